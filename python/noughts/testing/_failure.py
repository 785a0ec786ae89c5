"""Why a solution did not pass."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Any

from noughts._text import printable
from noughts.testing._case import Case, Mismatch, as_lists
from noughts.testing._crash import Crash
from noughts.testing._diagram import Diagram, draw
from noughts.testing._problem import Problem

_LABEL_WIDTH = 10


@dataclass(frozen=True)
class Failure:
    """The smallest failing input that was found. `str()` explains it."""

    arguments: list[Any] = field(default_factory=list)
    """The constructor's arguments; for problems 1275 and 794, the method's."""
    moves: list[list[int]] = field(default_factory=list)
    """The game, up to the move that went wrong."""
    expected: object = None
    got: object = None
    """The solution's answer; `None` too if it gave none."""
    hint: str | None = None
    """The likely fault, or the error, where there is evidence of one."""
    _headline: str = field(default="", repr=False)
    _diagram: Diagram | None = field(default=None, repr=False)
    _crash: Crash | None = field(default=None, repr=False)
    _details: tuple[str, ...] = field(default=(), repr=False)
    """The lines that go under the picture."""

    def __str__(self) -> str:
        picture = ["", *(f"  {line}" for line in draw(self._diagram))] if self._diagram else []
        lines = [self._headline, *picture, *([""] if self._details else []), *self._details]
        return "\n".join(printable(line).rstrip() for line in lines)


def failure_without_game(crash: Crash) -> Failure:
    """Describe a crash that no one input is known to have caused."""
    return Failure(
        hint=_crash_summary(crash),
        _headline="The solution could not be run to the end.",
        _crash=crash,
        _details=tuple(_crash_lines(crash)),
    )


def explain(mismatch: Mismatch, hint: str | None, problem: Problem, class_name: str) -> Failure:
    """Describe `mismatch` for the person who wrote the solution."""
    case, crash = mismatch.case, mismatch.crash
    details = [labelled("expected", repr(mismatch.expected))] if case.calls else []
    details += _crash_lines(crash) if crash else [labelled("got", repr(mismatch.got))]
    if hint:
        details.append(labelled("hint", hint))
    if crash:
        hint = "; ".join(filter(None, (_crash_summary(crash), hint)))
    if case.beside:
        other = _call_text(class_name, case.beside.arguments)
        theirs = _compact(case.beside.calls[: len(case.calls)])
        details += ["", f"A second object, {other}, played one of these before each move:", theirs]
    details += ["", "The input, in LeetCode's format:", *_two_lists(case, problem)]
    diagram = problem.diagram(mismatch) if case.calls else None
    arguments, moves = problem.arguments_and_moves(case) if case.calls else ([*case.arguments], [])
    return Failure(
        arguments,
        moves,
        expected=mismatch.expected,
        got=mismatch.got,
        hint=hint,
        _headline=_headline(mismatch, problem, class_name),
        _diagram=diagram,
        _crash=crash,
        _details=tuple(details),
    )


def labelled(label: str, text: str) -> str:
    """Set `text` in the column after `label`."""
    return f"{label:<{_LABEL_WIDTH}}{text}"


def _headline(mismatch: Mismatch, problem: Problem, class_name: str) -> str:
    case = mismatch.case
    what = {"wrong": "Wrong answer", "error": "Error", "timeout": "No answer"}[mismatch.verdict]
    constructor = _call_text(class_name, case.arguments)
    if not case.calls:
        return f"{what} from {constructor}."
    call = _call_text(problem.method, case.calls[-1])
    if not case.arguments:
        return f"{what} from {constructor}.{call}."
    return f"{what} on move {len(case.calls)} of a game on {constructor}: {call}."


def _call_text(name: str, arguments: tuple[Any, ...]) -> str:
    return f"{name}({', '.join(map(repr, as_lists(arguments)))})"


def _crash_summary(crash: Crash) -> str:
    return f"line {crash.line}: {crash.message}" if crash.line else crash.message


def _crash_lines(crash: Crash) -> list[str]:
    lines = [labelled(crash.verdict, crash.message)]
    for place in crash.places:
        where = (
            f"line {place.line}, in {place.function}" if place.function else f"line {place.line}"
        )
        lines.append(labelled("at", f"{where}: {place.source}" if place.source else where))
    return lines


def _two_lists(case: Case, problem: Problem) -> list[str]:
    calls: list[str] = []
    arguments: list[tuple[Any, ...]] = []
    for played in (*case.after, case):
        calls += [problem.class_name] + [problem.method] * len(played.calls)
        arguments += [played.arguments, *played.calls]
    return [_compact(calls), _compact(arguments)]


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
