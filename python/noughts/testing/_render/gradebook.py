"""Results as data: a row for each submission, a CSV that a spreadsheet opens well, and JSON."""

import csv
import io
import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from noughts._text import printable
from noughts.testing._model.result import GUESSED, Graded, Result, usual_problem

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# A spreadsheet would turn these into a number, a date or a truth value: 007, 1e5, 3-4, May 5.
_NOT_TEXT = re.compile(
    rf"\s*(?:true|false|(?=.*\d)(?:[\d\s.,:/%$€£()e+-]|{_MONTH}|[ap]m)+)\s*", re.IGNORECASE
)
_EXACT_NUMBER = re.compile(r"[1-9][0-9]{0,10}")
_CLASS_FIELDS = ("student", "student_id", "late", "points", "max_points")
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
    """Sum up a submission by the solution that counts."""
    report = result.worst
    guess = GUESSED.format(result.problem) if result.is_guessed else ""
    hint = "; ".join(filter(None, [hint_of(result), guess]))
    if report is None:
        return Row(result.name, "unchecked" if result.is_uncheckable else "error", "", "", "", hint)
    times = report.time or "", report.space or ""
    return Row(result.name, report.verdict, figure(report.score), *times, hint)


def hint_of(result: Result) -> str:
    """Give the likely fault or the reason for no mark, and whatever else bears on the mark."""
    if (counted := result.counted) is None:
        return "; ".join([result.error or "", *result.remarks, *result.notes])
    failure = counted.report.failure
    hints = [failure.hint or failure.headline] if failure else []
    if len(result.solutions) > 1:
        passed = sum(each.report.passed for each in result.solutions)
        tally = f"{passed} of {len(result.solutions)} solutions passed"
        hints.append(f"{tally}; counted {counted.title}")
    return "; ".join([*hints, *result.remarks])


def notes_of(result: Result) -> list[str]:
    """Give the notes on the files, after one on the problem if that was guessed."""
    return [GUESSED.format(result.problem), *result.notes] if result.is_guessed else result.notes


def table_of(results: Sequence[Result]) -> list[dict[str, str]]:
    """Give the rows to show, with `points` and `late` only where they have something to say."""
    has_late, rows = any(result.student.is_late for result in results), []
    for result in results:
        row = row_of(result)._asdict()
        if result.scheme.points:
            row["points"] = figure(result.mark.points)
        if has_late:
            row["late"] = "yes" if result.student.is_late else ""
        row["hint"] = row.pop("hint")
        rows.append(row)
    return rows


def summary_of(results: Sequence[Result]) -> str:
    """Count the passes, and apart from them what has no mark."""
    marked = [result for result in results if result.mark.points is not None]
    passes = f"{sum(bool(result.worst) for result in marked)} of {len(marked)} submissions passed."
    if rest := len(results) - len(marked):
        return f"{passes} {rest} more could not be graded."
    return passes


def figure(number: float | None) -> str:
    """Write a score or some points, or nothing where there is no mark."""
    return "" if number is None else f"{number:.3f}".rstrip("0").removesuffix(".")


def as_csv(results: Sequence[Result]) -> str:
    """Write a row for each submission, with 1 or 0 for each kind of case."""
    usual = usual_problem(results)
    usual_first = sorted(results, key=lambda result: result.problem != usual)
    kinds = list(dict.fromkeys(kind for result in usual_first for kind in result.kinds))
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow([*Row._fields, *kinds, "problem", "imports_noughts", "notes", *_CLASS_FIELDS])
    for result in results:
        row, report, mark = row_of(result), result.worst, result.mark
        outcomes = report.checks if report is not None and mark.points is not None else {}
        notes = [*notes_of(result), *report.notes] if report is not None else []
        name, number, is_late = result.student
        table.writerow(
            [
                *row._replace(submission=text_cell(row.submission), hint=text_cell(row.hint)),
                *(_MARKS.get(outcomes.get(kind, ""), "") for kind in kinds),
                result.problem,
                "yes" if result.imports_noughts else "no",
                text_cell("; ".join(notes)),
                text_cell(name),
                # As a number, it can be looked up in the gradebook's own export.
                number if _EXACT_NUMBER.fullmatch(number) else text_cell(number),
                "yes" if is_late else "",
                figure(mark.points),
                figure(mark.maximum),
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
        marks = _marks(results[0]) if results[0].scheme.points else {}
        return json.dumps(head | _submission(results[0]) | marks)
    submissions = [{"path": each.name} | _submission(each) | _marks(each) for each in results]
    return json.dumps(head | {"submissions": submissions})


def _marks(result: Result) -> dict[str, object]:
    points, maximum, _ = result.mark
    values = (*result.student, points and round(points, 3), maximum)
    return dict(zip(_CLASS_FIELDS, values, strict=True))


def _submission(result: Result) -> dict[str, object]:
    return {
        "problem": result.problem,
        "solutions": [_solution(each) for each in result.solutions],
        "notes": notes_of(result) + result.remarks,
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
