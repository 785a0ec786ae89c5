"""Why a solution did not pass."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from noughts._pictures.scene import Scene
from noughts._text import printable
from noughts.testing._crash import Crash, Place
from noughts.testing._diagram import Diagram, draw
from noughts.testing._solution import Case, Mismatch, Signature, as_lists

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
    _diagram: Diagram | Scene | None = field(default=None, repr=False)
    _crash: Crash | None = field(default=None, repr=False)
    _details: tuple[str, ...] = field(default=(), repr=False)
    """The lines that go under the picture."""

    def __str__(self) -> str:
        picture = ["", *(f"  {line}" for line in draw(self._diagram))] if self._diagram else []
        lines = [self._headline, *picture, *([""] if self._details else []), *self._details]
        return "\n".join(printable(line).rstrip() for line in lines)


def failure_without_game(crash: Crash, file: str | None = None) -> Failure:
    """Describe a crash that no one input is known to have caused, in a solution in `file`."""
    return Failure(
        hint=_crash_summary(crash, file),
        _headline="The solution could not be run to the end.",
        _crash=crash,
        _details=tuple(crash_lines(crash, file)),
    )


def explain(
    mismatch: Mismatch, hint: str | None, signature: Signature, class_name: str, file: str | None
) -> Failure:
    """Describe `mismatch` for the person who wrote the solution."""
    case, crash = mismatch.case, mismatch.crash
    details = [labelled("expected", repr(mismatch.expected))] if case.calls else []
    details += crash_lines(crash, file) if crash else [labelled("got", repr(mismatch.got))]
    if hint:
        details.append(labelled("hint", hint))
    if crash:
        hint = "; ".join(filter(None, (_crash_summary(crash, file), hint)))
    if case.beside:
        other = _call_text(class_name, case.beside.arguments)
        theirs = _compact(case.beside.calls[: len(case.calls)])
        details += ["", f"A second object, {other}, played one of these before each move:", theirs]
    details += ["", "The input, in LeetCode's format:", *_two_lists(case, signature)]
    return Failure(
        expected=mismatch.expected,
        got=mismatch.got,
        hint=hint,
        _headline=_headline(mismatch, signature, class_name),
        _crash=crash,
        _details=tuple(details),
    )


def labelled(label: str, text: str) -> str:
    """Set `text` in the column after `label`."""
    return f"{label:<{_LABEL_WIDTH - 2}}  {text}"


def _headline(mismatch: Mismatch, signature: Signature, class_name: str) -> str:
    case = mismatch.case
    what = {"wrong": "Wrong answer", "error": "Error", "timeout": "No answer"}[mismatch.verdict]
    constructor = _call_text(class_name, case.arguments)
    if not case.calls:
        return f"{what} from {constructor}."
    call = _call_text(signature.method, case.calls[-1])
    if not case.arguments:
        return f"{what} from {constructor}.{call}."
    return f"{what} on move {len(case.calls)} of a game on {constructor}: {call}."


def _call_text(name: str, arguments: tuple[Any, ...]) -> str:
    return f"{name}({', '.join(map(repr, as_lists(arguments)))})"


def _crash_summary(crash: Crash, file: str | None) -> str:
    return f"{_line(crash.places[-1], file)}: {crash.message}" if crash.places else crash.message


def crash_lines(crash: Crash, file: str | None = None) -> list[str]:
    """Set out a crash and its places, naming the file of any that is not in `file`."""
    lines = [labelled(crash.verdict, crash.message)]
    for place in crash.places:
        where = _line(place, file) + (f", in {place.function}" if place.function else "")
        lines.append(labelled("at", f"{where}: {place.source}" if place.source else where))
    return lines


def _line(place: Place, file: str | None) -> str:
    is_elsewhere = file is not None and place.file != file
    return f"line {place.line}" + (f" of {Path(place.file).name}" if is_elsewhere else "")


def _two_lists(case: Case, signature: Signature) -> list[str]:
    calls: list[str] = []
    arguments: list[tuple[Any, ...]] = []
    for played in (*case.after, case):
        calls += [signature.class_name] + [signature.method] * len(played.calls)
        arguments += [played.arguments, *played.calls]
    return [_compact(calls), _compact(arguments)]


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
