"""The one interface to a solution's class, in whatever language, and what passes through it."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from noughts.testing._crash import Crash
from noughts.testing._guard import Watch

_PLAYER = re.compile(r"player|piece|mark|symbol|token|who|turn|^p$|^pid$", re.IGNORECASE)
_METHODS_SHOWN = 4


@dataclass(frozen=True)
class Signature:
    """How a problem calls a solution."""

    problem: str
    class_name: str
    constructor_parameters: tuple[str, ...]
    method: str
    parameters: tuple[str, ...]
    types: tuple[str, ...]
    """Of the method's parameters: `int`, `int[][]` or `string[]`. A constructor takes `int`s."""
    function_clue: str | None = None
    """If a bare function of any name will do, a pattern that its text matches."""

    def __str__(self) -> str:
        constructor = f"{self.class_name}({', '.join(self.constructor_parameters)})"
        return f"{constructor}.{self.method}({', '.join(self.parameters)})"

    def suits(self, constructor: Sequence[str], method: Sequence[str]) -> bool:
        """Judge a class's parameters: other names are fine, but not ours in the wrong places."""
        for name, expected in zip(constructor, self.constructor_parameters, strict=False):
            is_length = name == "k" and len(constructor) > 1
            is_players = name == "p" or "player" in name.lower()
            if (is_length and expected != "k") or (is_players and expected != "players"):
                return False
        names = method[: len(self.parameters)]
        player_places = [place for place, name in enumerate(names) if _PLAYER.search(name)]
        return len(names) != 3 or len(player_places) != 1 or player_places == [2]

    def is_mirrored_by(self, method: Sequence[str]) -> bool:
        """Spot `move(col, row, player)`, which mirrors the board and so gives the same answers."""
        first, second, *_ = *method, "", ""
        return first.startswith("col") and second.startswith("row")

    def is_expected_name(self, name: str) -> bool:
        """Recognise the class's name, and numbered attempts such as `TicTacToe2`."""
        return bool(re.fullmatch(rf"{self.class_name}_?v?\d*", name, re.IGNORECASE))

    def contrast(self, constructor: str, methods: Sequence[str], fits: Sequence[Signature]) -> str:
        """Say what was found in a class that does not fit, and what was expected."""
        listed = ", ".join(methods[:_METHODS_SHOWN]) or "no methods"
        found = f"{constructor}.{listed}" if len(methods) == 1 else f"{constructor} with {listed}"
        others = " or ".join(other.problem for other in fits)
        message = f"found {found}, but problem {self.problem} calls {self}"
        return f"{message}; it would fit problem {others}" if others else message


@dataclass(frozen=True)
class Case:
    """Build an object from `arguments`, make the `calls` on it, and expect these answers."""

    arguments: tuple[int, ...]
    calls: tuple[tuple[Any, ...], ...]
    expected: tuple[object, ...]
    beside: Case | None = None
    """A second object's game, played move for move alongside this one."""
    after: tuple[Case, ...] = ()
    """Cases that had to be played first, on other objects, for this one to go wrong."""

    def cut(self, length: int) -> Case:
        """Keep the first `length` calls."""
        return replace(self, calls=self.calls[:length], expected=self.expected[:length])


@dataclass(frozen=True)
class Mismatch:
    """A case cut at the call that went wrong; with no calls left, the constructor did."""

    case: Case
    got: object = None
    crash: Crash | None = None

    @property
    def expected(self) -> object:
        return self.case.expected[-1] if self.case.expected else None

    @property
    def verdict(self) -> str:
        return self.crash.verdict if self.crash else "wrong"


class Work(NamedTuple):
    """The most that any one of a game's last moves did."""

    steps: int
    """Lines run, or turns of loops and calls of functions."""
    items: int
    """Items of containers that the language's own library went through."""
    copied: int = 0
    """Bytes taken and given back again, as when a board is passed by value."""


class Held(NamedTuple):
    """The most data that an object held during a game."""

    size: float
    """In bytes."""
    grid: tuple[int, int] = (0, 0)
    """The rows and columns of its largest table."""


class BuildError(Exception):
    """The user's code does not compile."""

    def __init__(self, crash: Crash) -> None:
        super().__init__(crash.message)
        self.crash = crash


class UnmeasurableError(Exception):
    """The solution's work or data is out of sight, for the reason given."""


class Runner(ABC):
    """Puts cases to one solution. Its methods run inside `guarded`, and step its `watch`."""

    name: str
    file: str | None = None
    watch: Watch
    step_noun: str
    shared_state: str
    """Where the language lets two objects share something by mistake."""
    case: Case | None = None
    """The case in play, and below it how many of its calls have begun."""
    calls_begun = 0

    @abstractmethod
    def attempts(self, cases: Iterable[Case]) -> Iterator[Mismatch | None]:
        """Play each case on a new object. Raise `StoppedError` if it ran away."""

    @abstractmethod
    def work(self, case: Case, last: int) -> Work:
        """Play `case`, and count the work in its `last` moves."""

    @abstractmethod
    def held(self, case: Case) -> Held:
        """Play `case`, and weigh the object at its start, middle and end."""

    def temporary_bytes(self, case: Case, last: int) -> int:
        """Count the memory that one of the `last` moves takes and gives back, where that shows."""
        return 0

    def prints(self, case: Case) -> bool:
        """Say whether a move is known to print."""
        return False

    def inspect(self, case: Case) -> str | None:
        """Name a fault of the language's own behind `case`, such as one list in two places."""
        return None

    def prepare(self) -> None:  # noqa: B027
        """Get ready to play, outside the guard. May raise `BuildError`."""

    def close(self) -> None:  # noqa: B027
        """End whatever was started to run the solution."""

    def attempt(self, case: Case) -> Mismatch | None:
        """Play one case."""
        return next(self.attempts([case]))

    def mismatches(self, cases: Iterable[Case]) -> Iterator[Mismatch]:
        """Yield what goes wrong, case by case."""
        return filter(None, self.attempts(cases))


class Repr(str):
    """Text that stands for some other object, and so is shown without quotes."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(self)


def as_lists(value: Any) -> Any:
    """Copy nested sequences into fresh lists, as an online judge would pass them."""
    if isinstance(value, (tuple, list)):
        return [as_lists(item) for item in value]
    return value
