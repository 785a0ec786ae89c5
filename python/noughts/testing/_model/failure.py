"""Why a solution did not pass."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from noughts._pictures.scene import Scene
from noughts.testing._model.crash import Crash
from noughts.testing._model.growth import CLASSES, Series, steepest

Verdict = Literal[
    "pass", "wrong", "error", "timeout", "over-limit", "unmeasured", "undriven", "unchecked"
]
NO_MARK = ("undriven", "unchecked")
"""The verdicts that say nothing against the code."""

Cell = tuple[int, int]
Move = tuple[int, int, int]


class Detail(NamedTuple):
    """A line of an explanation, such as what was expected, beside its label."""

    label: str
    text: str


@dataclass(frozen=True)
class Diagram:
    """A square board and the moves on it. For any other game, a failure holds a `Scene`."""

    size: int
    moves: tuple[Move, ...]
    """`(row, col, player)`, players from 1; in the order played if there is a deciding move."""
    deciding: Cell | None = None
    """The move that got the wrong answer."""
    line: tuple[Cell, ...] = ()
    """The winning line; or, unless `won`, a full line that may have been taken for one."""
    won: bool = False
    symbols: tuple[str, ...] = ("X", "O")
    """Each player's mark."""
    key: str = ""
    """Who is who, where the marks do not say."""


@dataclass(frozen=True)
class Failure:
    """The smallest failing input that was found. `str()` explains it."""

    arguments: list[Any] = field(default_factory=list)
    """The constructor's arguments; for problems 1275 and 794, the method's."""
    moves: list[list[int]] = field(default_factory=list)
    """The game, up to the move that went wrong."""
    expected: object = None
    """The right answer."""
    got: object = None
    """The solution's answer; `None` too if it gave none."""
    hint: str | None = None
    """The likely fault, or the error, where there is evidence of one."""
    verdict: Verdict = field(default="wrong", repr=False)
    """What follows from it."""
    headline: str = field(default="", repr=False)
    """What went wrong, in one line."""
    picture: Diagram | Scene | None = field(default=None, repr=False)
    """The board on which it went wrong."""
    crash: Crash | None = field(default=None, repr=False)
    """The error that the solution raised, if that is the fault."""
    details: tuple[Detail | str, ...] = field(default=(), repr=False)
    """The lines that go under the picture."""

    def __str__(self) -> str:
        from noughts.testing._render.text import failure_lines

        return "\n".join(failure_lines(self))


def crash_failure(crash: Crash, home: str | None = None) -> Failure:
    """Describe a crash that no one input is known to have caused, in a solution in `home`."""
    is_unchecked = crash.verdict == "unchecked"
    return Failure(
        hint=crash.summary(home),
        verdict=crash.verdict,
        headline=(
            "It could not be checked here. This is not a verdict on the solution."
            if is_unchecked
            else "The solution could not be run to the end."
        ),
        crash=crash,
        details=crash_details(crash, home),
    )


def crash_details(crash: Crash, home: str | None = None) -> tuple[Detail, ...]:
    """Set out a crash and its places, naming the file of any that is not in `home`."""
    details = [Detail("why" if crash.verdict == "unchecked" else crash.verdict, crash.message)]
    for place in crash.places:
        where = place.describe(home) + (f", in {place.function}" if place.function else "")
        details.append(Detail("at", f"{where}: {place.source}" if place.source else where))
    return tuple(details)


def out_of_time(seconds: float, how_far: str) -> Failure:
    """Describe a check that found no fault, but did not finish within its time limit."""
    hint = f"not finished in {seconds:g} s: {how_far}; a larger --time-limit lets it finish"
    headline = "It ran out of time with no fault found. This is not a verdict on the solution."
    return Failure(
        hint=hint, verdict="unchecked", headline=headline, details=(Detail("hint", hint),)
    )


def limit_failure(what: str, series: Sequence[Series], maximum: str | None) -> Failure | None:
    """Return a failure unless `series` shows that growth stays within `maximum`."""
    growth = steepest(series)
    if maximum is None or (growth and CLASSES.index(growth) <= CLASSES.index(maximum)):
        return None
    finding = f"is {growth}" if growth else "could not be measured"
    hint = f"{what} {finding}, and the most allowed is {maximum}"
    return Failure(
        expected=maximum,
        got=growth,
        hint=hint,
        verdict="over-limit" if growth else "unmeasured",
        headline=f"Right, but {hint}.",
    )
