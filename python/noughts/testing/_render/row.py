"""A submission in brief: its row of the class table, the CSV and the HTML page."""

from __future__ import annotations

from typing import NamedTuple

from noughts.testing._model.result import GUESSED, IMPORTS_NOUGHTS, Result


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
