"""Words a mismatch for the person who wrote the solution."""

from __future__ import annotations

import json
from typing import Any

from noughts.testing._model.cases import Case, Mismatch, Signature, as_lists
from noughts.testing._model.failure import Detail, Failure, crash_details
from noughts.testing._model.runner import Runner
from noughts.testing._problems.method.exam import Exam


def explain(mismatch: Mismatch, hint: str | None, exam: Exam, runner: Runner) -> Failure:
    """Describe `mismatch` for the person who wrote the solution."""
    case, crash = mismatch.case, mismatch.crash
    signature, class_name, file = exam.signature, runner.name, runner.file
    details: list[Detail | str] = (
        [Detail("expected", repr(mismatch.expected))] if case.calls else []
    )
    details += crash_details(crash, file) if crash else [Detail("got", repr(mismatch.got))]
    if hint:
        details.append(Detail("hint", hint))
    if crash:
        hint = "; ".join(filter(None, (crash.summary(file), hint)))
    if case.beside:
        other = _call_text(class_name, case.beside.arguments)
        theirs = _compact(case.beside.calls[: len(case.calls)])
        details += ["", f"A second object, {other}, played one of these before each move:", theirs]
    details += ["", "The input, in LeetCode's format:", *_two_lists(case, signature)]
    arguments, moves = exam.arguments_and_moves(case) if case.calls else ([*case.arguments], [])
    return Failure(
        arguments=arguments,
        moves=moves,
        picture=exam.diagram(mismatch) if case.calls else None,
        expected=mismatch.expected,
        got=mismatch.got,
        hint=hint,
        verdict=mismatch.verdict,
        headline=_headline(mismatch, signature, class_name),
        crash=crash,
        details=tuple(details),
    )


def _headline(mismatch: Mismatch, signature: Signature, class_name: str) -> str:
    case = mismatch.case
    what = {
        "wrong": "Wrong answer",
        "error": "Error",
    }.get(mismatch.verdict, "No answer")
    constructor = _call_text(class_name, case.arguments)
    if not case.calls:
        return f"{what} from {constructor}."
    call = _call_text(signature.method, case.calls[-1])
    if not case.arguments:
        return f"{what} from {constructor}.{call}."
    return f"{what} on move {len(case.calls)} of a game on {constructor}: {call}."


def _call_text(name: str, arguments: tuple[Any, ...]) -> str:
    return f"{name}({', '.join(map(repr, as_lists(arguments)))})"


def _two_lists(case: Case, signature: Signature) -> list[str]:
    calls: list[str] = []
    arguments: list[tuple[Any, ...]] = []
    for played in (*case.after, case):
        calls += [signature.class_name] + [signature.method] * len(played.calls)
        arguments += [played.arguments, *played.calls]
    return [_compact(calls), _compact(arguments)]


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
