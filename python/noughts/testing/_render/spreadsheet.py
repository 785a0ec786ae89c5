"""A class's results as a CSV that a spreadsheet opens correctly."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Sequence

from noughts._text import printable
from noughts.testing._model.result import Result, usual_problem
from noughts.testing._render.row import Row, row_of

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# A spreadsheet would turn these into a number, a date or a truth value: 007, 1e5, 3-4, May 5.
_NOT_TEXT = re.compile(
    rf"\s*(?:true|false|(?=.*\d)(?:[\d\s.,:/%$€£()e+-]|{_MONTH}|[ap]m)+)\s*", re.IGNORECASE
)
_MARKS = {"passed": "1", "failed": "0"}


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
