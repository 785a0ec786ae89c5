"""A report as plain text, safe for a terminal."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from noughts._text import printable
from noughts.testing._model.failure import Detail, Failure
from noughts.testing._model.growth import Series, Unit
from noughts.testing._model.report import Report, spoken
from noughts.testing._render.board import draw

_LABEL_WIDTH = 8
_SCALES = {"bytes": (1, ("B", "kB", "MB")), "seconds": (1e9, ("ns", "µs", "ms"))}


def report_text(report: Report) -> str:
    """Write the title, and the body under it."""
    return "\n".join([f"{printable(report.name)}: {report.verdict}", *body_lines(report)])


def body_lines(report: Report) -> list[str]:
    """Return the lines under the title, indented."""
    failures = map(failure_lines, failures_shown(report))
    paragraphs = filter(None, [checklist_lines(report), *failures, finding_lines(report)])
    lines = [line for paragraph in paragraphs for line in ["", *paragraph]][1:]
    return [f"  {printable(line)}".rstrip() for line in lines]


def failures_shown(report: Report) -> list[Failure]:
    return report.failures if report._evidence.is_checklist else report.failures[:1]


def failure_lines(failure: Failure) -> list[str]:
    lines = [failure.headline]
    if failure.picture:
        lines += ["", *(f"  {line}" for line in draw(failure.picture))]
    if failure.details:
        lines += ["", *detail_lines(failure.details)]
    return [printable(line).rstrip() for line in lines]


def detail_lines(details: Iterable[Detail | str]) -> list[str]:
    return [
        each if isinstance(each, str) else f"{each.label:<{_LABEL_WIDTH}}  {each.text}"
        for each in details
    ]


def checklist_lines(report: Report) -> list[str]:
    return [
        f"{check.outcome:<13}{spoken(check.kind)}" + (f": {check.remark}" if check.remark else "")
        for check in report._evidence.checks
        if report._evidence.is_checklist
    ]


def finding_lines(report: Report) -> list[str]:
    """Return the lines on everything but the checks and the failures."""
    evidence = report._evidence
    return [
        *detail_lines(evidence.facts),
        *measurement_lines("time", f"{report.time} per move", evidence.time),
        *measurement_lines("space", f"{report.space}", evidence.space),
        *detail_lines(Detail("note", note) for note in report.notes),
    ]


def measurement_lines(label: str, conclusion: str, series: Sequence[Series]) -> list[str]:
    """Set out a class of growth above the measurements behind it."""
    if not series:
        return []
    lines = detail_lines([Detail(label, conclusion)])
    for one in series:
        values = "  ".join(f"n={n}: {_amount(value, one.unit)}" for n, value in one.values.items())
        lines.append(f"  {one.label:<33}{values}")
    return lines


def _amount(value: float, unit: Unit) -> str:
    if unit == "count":
        return f"{value:,.0f}"
    scale, names = _SCALES[unit]
    value *= scale
    for name in names:
        text = f"{value:.3g} {name}"
        if value < 999.5:
            break
        value /= 1000
    return text
