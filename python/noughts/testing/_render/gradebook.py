"""Results as data: a row for each submission, a CSV that a spreadsheet opens well, and JSON."""

import csv
import io
import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from noughts._text import printable
from noughts.testing._model.result import GUESSED, IMPORTS_NOUGHTS, Graded, Result, usual_problem

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# A spreadsheet would turn these into a number, a date or a truth value: 007, 1e5, 3-4, May 5.
_NOT_TEXT = re.compile(
    rf"\s*(?:true|false|(?=.*\d)(?:[\d\s.,:/%$€£()e+-]|{_MONTH}|[ap]m)+)\s*", re.IGNORECASE
)
_MARKS = {"passed": "1", "failed": "0"}
_FAILURE_FIELDS = ("arguments", "moves", "expected", "got", "hint")


class Row(NamedTuple):
    submission: str
    verdict: str
    score: str
    time: str
    space: str
    hint: str


def row_of(result: Result) -> Row:
    """Sum up a submission by its worst solution."""
    report = result.worst
    if report is None:
        hint = "; ".join([result.error or "", *result.notes])
        verdict, score = ("unchecked", "") if result.is_uncheckable else ("error", "0")
        return Row(result.name, verdict, score, "", "", hint)
    failure = report.failure
    hints = [failure.hint or failure.headline] if failure else []
    if result.imports_noughts:
        hints.append(IMPORTS_NOUGHTS)
    if result.is_guessed:
        hints.append(GUESSED.format(result.problem))
    if len(result.solutions) > 1:
        passed = sum(each.report.passed for each in result.solutions)
        hints.append(f"{passed} of {len(result.solutions)} solutions passed")
    score = "" if report.score is None else f"{round(report.score, 3):g}"
    times = report.time or "", report.space or ""
    return Row(result.name, report.verdict, score, *times, "; ".join(hints))


def as_csv(results: Sequence[Result]) -> str:
    """Write a row for each submission, with 1 or 0 for each kind of case."""
    usual = usual_problem(results)
    usual_first = sorted(results, key=lambda result: result.problem != usual)
    kinds = list(dict.fromkeys(kind for result in usual_first for kind in result.kinds))
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow([*Row._fields, *kinds, "problem", "imports_noughts", "notes"])
    for result in results:
        row, report = row_of(result), result.worst
        if report is not None:
            marks = {kind: _MARKS.get(outcome, "") for kind, outcome in report.checks.items()}
        else:
            marks = dict.fromkeys(result.kinds, row.score)
        notes = [*result.notes, *report.notes] if report is not None else []
        table.writerow(
            [
                *row._replace(submission=text_cell(row.submission), hint=text_cell(row.hint)),
                *(marks.get(kind, "") for kind in kinds),
                result.problem,
                "yes" if result.imports_noughts else "no",
                text_cell("; ".join(notes)),
            ]
        )
    # Without a byte order mark, Excel reads UTF-8 as a legacy encoding.
    return "\ufeff" + text.getvalue()


def text_cell(text: str) -> str:
    """Keep a spreadsheet from running `text` as a formula, or reading it as a number or date."""
    text = printable(text)
    return f"'{text}" if _FORMULA.match(text) or _NOT_TEXT.fullmatch(text) else text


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
