"""The results of a check as files: JSON, a CSV, and one HTML page."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from noughts._text import printable
from noughts.testing._model.result import GUESSED, IMPORTS_NOUGHTS, Graded, Result
from noughts.testing._render.html import as_html

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# A spreadsheet would turn these into a number, a date or a truth value: 007, 1e5, 3-4, May 5.
_NOT_TEXT = re.compile(
    rf"\s*(?:true|false|(?=.*\d)(?:[\d\s.,:/%$€£()e+-]|{_MONTH}|[ap]m)+)\s*", re.IGNORECASE
)
_MARKS = {"passed": "1", "failed": "0"}
_STYLE = """
:root { color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif }
body { max-width: 64rem; margin: 2rem auto; padding: 0 1rem }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; vertical-align: top; padding: .3rem .9rem .3rem 0 }
tr { border-bottom: 1px solid #8884 }
td:first-child, td:last-child, h2, pre { overflow-wrap: anywhere }
td:first-child, td:last-child { min-width: 9rem }
td:nth-child(2) { font-weight: 600; white-space: nowrap; color: #d8432f }
.pass td:nth-child(2) { color: #17895e }
.scrolls { overflow-x: auto }
h2 { margin: 2.5rem 0 .5rem; font-size: 1.2rem }
img { max-width: 100% }
section > div { margin-bottom: 1rem }
"""


class Row(NamedTuple):
    """One submission, in brief."""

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
    hints += [IMPORTS_NOUGHTS] * result.imports_noughts
    hints += [note for note in result.notes if note.startswith(GUESSED)]
    hints += ["cut short for time"] * any(note.startswith("slow on") for note in report.notes)
    if len(result.solutions) > 1:
        passed = sum(each.report.passed for each in result.solutions)
        hints.append(f"{passed} of {len(result.solutions)} solutions passed")
    score = "" if report.score is None else f"{round(report.score, 3):g}"
    times = report.time or "", report.space or ""
    return Row(result.name, report.verdict, score, *times, "; ".join(hints))


def as_csv(results: Sequence[Result]) -> str:
    """Write a row for each submission, with 1 or 0 for each kind of case."""
    usual = _usual_problem(results)
    usual_first = sorted(results, key=lambda result: result.problem != usual)
    kinds = list(dict.fromkeys(kind for result in usual_first for kind in result.kinds))
    # Without the mark, Excel reads UTF-8 as a legacy encoding.
    text = io.StringIO("\ufeff")
    text.seek(1)
    table = csv.writer(text)
    table.writerow([*Row._fields, *kinds, "problem", "imports_noughts", "notes"])
    for result in results:
        row, report = row_of(result), result.worst
        if report is not None:
            marks = {check.kind: _MARKS.get(check.outcome, "") for check in report._evidence.checks}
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
    return text.getvalue()


def text_cell(text: str) -> str:
    """Keep a spreadsheet from running `text` as a formula, or reading it as a number or date."""
    text = printable(text)
    return f"'{text}" if _FORMULA.match(text) or _NOT_TEXT.fullmatch(text) else text


def as_page(results: Sequence[Result]) -> str:
    """Write a table of the submissions above all of their reports."""
    rows = [row_of(result) for result in results]
    passed = sum(row.verdict == "pass" for row in rows)
    title = f"Problem {_usual_problem(results)}: {passed} of {len(rows)} submissions passed"
    lines = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title><style>{_STYLE}</style><h1>{title}</h1>",
        '<div class="scrolls"><table><tr>',
        *(f"<th>{heading}</th>" for heading in Row._fields),
        "</tr>",
    ]
    for index, row in enumerate(rows):
        name, *rest = map(as_html, row)
        link = f'<td><a href="#submission-{index + 1}">{name}</a></td>'
        cells = "".join(f"<td>{cell}</td>" for cell in rest)
        lines.append(f'<tr class="{row.verdict}">{link}{cells}</tr>')
    lines.append("</table></div>")
    for index, result in enumerate(results):
        lines.append(f'<section id="submission-{index + 1}"><h2>{as_html(result.name)}</h2>')
        lines += [f"<p>{as_html(result.error)}</p>"] if result.error else []
        lines += [f"<p><b>note</b> {as_html(note)}</p>" for note in result.notes]
        for each in result.solutions:
            if len(result.solutions) > 1 or each.file:
                lines.append(f"<p>At {as_html(each.place)}:</p>")
            lines.append(each.report._repr_html_())
        lines.append("</section>")
    return "\n".join([*lines, "</html>\n"])


def as_json(results: Sequence[Result], *, several: bool) -> dict[str, object]:
    """Describe one submission, or a list of them."""
    head = {"format": 1, "problem": _usual_problem(results)}
    if not several:
        return head | _submission_json(results[0])
    submissions = [{"path": result.name} | _submission_json(result) for result in results]
    return head | {"submissions": submissions}


def _submission_json(result: Result) -> dict[str, object]:
    return {
        "problem": result.problem,
        "solutions": [_solution_json(each) for each in result.solutions],
        "notes": result.notes,
        "error": result.error,
        "imports_noughts": result.imports_noughts,
    }


def _solution_json(solution: Graded) -> dict[str, object]:
    report = solution.report
    fields = ("arguments", "moves", "expected", "got", "hint")
    return {
        "name": report.name,
        "line": solution.line,
        "verdict": report.verdict,
        "time": report.time,
        "space": report.space,
        "failure": report.failure and {name: getattr(report.failure, name) for name in fields},
        "file": solution.file,
        "score": report.score,
        "checks": {check.kind: check.outcome for check in report._evidence.checks},
        "notes": report.notes,
    }


def _usual_problem(results: Sequence[Result]) -> str:
    answered = [result for result in results if result.solutions] or results
    return Counter(result.problem for result in answered).most_common(1)[0][0]
