"""The results of a check as JSON."""

from __future__ import annotations

import json
from collections.abc import Sequence

from noughts.testing._model.result import Graded, Result, usual_problem

_FAILURE_FIELDS = ("arguments", "moves", "expected", "got", "hint")


def as_json(results: Sequence[Result], *, several: bool) -> str:
    """Describe one submission, or a list of them."""
    head = {"format": 1, "problem": usual_problem(results)}
    if not several:
        return json.dumps(head | _submission(results[0]))
    submissions = [{"path": result.name} | _submission(result) for result in results]
    return json.dumps(head | {"submissions": submissions})


def _submission(result: Result) -> dict[str, object]:
    return {
        "problem": result.problem,
        "solutions": [_solution(each) for each in result.solutions],
        "notes": result.notes,
        "error": result.error,
        "imports_noughts": result.imports_noughts,
    }


def _solution(solution: Graded) -> dict[str, object]:
    report = solution.report
    failures = [{name: getattr(each, name) for name in _FAILURE_FIELDS} for each in report.failures]
    return {
        "name": report.name,
        "line": solution.place.line,
        "verdict": report.verdict,
        "time": report.time,
        "space": report.space,
        "failure": failures[0] if failures else None,
        "failures": failures,
        "file": solution.file,
        "score": report.score,
        "checks": report.checks,
        "notes": report.notes,
    }
