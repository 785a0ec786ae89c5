"""A report as HTML.

It takes a notebook's own colours, and its styles are ones that an untrusted notebook keeps.
"""

from __future__ import annotations

from collections.abc import Iterable
from html import escape

from noughts._text import printable
from noughts.testing._model.failure import NO_MARK
from noughts.testing._model.report import Report
from noughts.testing._render import text
from noughts.testing._render.board import image

_PASS_COLOUR, _FAIL_COLOUR, _NEUTRAL_COLOUR = "#1a9c6b", "#e0523f", "#c98a00"


def report_html(report: Report) -> str:
    looks = {"pass": ("✓", _PASS_COLOUR)} | dict.fromkeys(NO_MARK, ("?", _NEUTRAL_COLOUR))
    sign, colour = looks.get(report.verdict, ("✗", _FAIL_COLOUR))
    title = f"{sign} {as_html(report.name)}: {report.verdict}"
    parts = [f'<p style="font-size: 16px"><b>{title}</b></p>', _block(text.checklist_lines(report))]
    for failure in text.failures_shown(report):
        parts.append(f"<p>{as_html(failure.headline)}</p>")
        if failure.picture:
            parts.append(f"<p>{image(failure.picture)}</p>")
        parts.append(_block(map(text.detail_line, failure.details)))
    parts.append(_block(text.finding_lines(report)))
    style = f"border-left: 4px solid {colour}; padding: 4px 0 4px 14px"
    return f'<div style="{style}">{"".join(parts)}</div>'


def as_html(text: str) -> str:
    """Make the user's text stay text."""
    return escape(printable(text))


def _block(lines: Iterable[str]) -> str:
    text = "\n".join(map(_with_bold_label, lines))
    return f'<pre style="white-space: pre-wrap; margin: 0">{text}</pre>' if text else ""


def _with_bold_label(line: str) -> str:
    label, gap, rest = line.partition("  ")
    return f"<b>{as_html(label)}</b>{gap}{as_html(rest)}" if label and gap else as_html(line)
