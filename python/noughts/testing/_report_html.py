"""How a `Report` looks in a notebook.

The text takes the notebook's own colours, and the styles are ones that an untrusted notebook keeps.
"""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from typing import TYPE_CHECKING

from noughts._pictures.picture import image_tag
from noughts._pictures.scene import Mark, Scene, Window
from noughts._text import printable
from noughts.testing._diagram import Diagram

if TYPE_CHECKING:
    from noughts.testing._report import Report

_PASS_COLOUR, _FAIL_COLOUR = "#1a9c6b", "#e0523f"


def report_html(report: Report) -> str:
    """Return the report as HTML, in which the user's text stays text."""
    sign, colour = ("✓", _PASS_COLOUR) if report.passed else ("✗", _FAIL_COLOUR)
    title = f"{sign} {_safe(report._name)}: {report._verdict}"
    parts = [f'<p style="font-size: 16px"><b>{title}</b></p>']
    if (failure := report.failure) is not None:
        parts.append(f"<p>{_safe(failure._headline)}</p>")
        if failure._diagram:
            parts.append(f"<p>{image_tag(_scene(failure._diagram))}</p>")
        parts.append(_block(failure._details))
    parts.append(_block(report._findings()))
    style = f"border-left: 4px solid {colour}; padding: 4px 0 4px 14px"
    return f'<div style="{style}">{"".join(parts)}</div>'


def _scene(diagram: Diagram) -> Scene:
    window = Window.around(diagram.deciding or (0, 0), (diagram.size, diagram.size))
    marks = {
        (row, col): Mark(diagram.symbols[player - 1], player - 1)
        for row, col, player in diagram.moves
        if window.shows(row, col)
    }
    line = frozenset(diagram.line)
    line_key = "Filled: the winning line" if diagram.won else "Dashed: not a win"
    return Scene(
        window,
        marks,
        f"Deciding move: {diagram.deciding}" if diagram.deciding else "The position",
        last=diagram.deciding,
        winning=line if diagram.won else frozenset(),
        doubted=frozenset() if diagram.won else line,
        notes=(diagram.key, line_key if line else ""),
    )


def _block(lines: Iterable[str]) -> str:
    text = "\n".join(map(_with_bold_label, lines))
    return f'<pre style="white-space: pre-wrap; margin: 0">{text}</pre>' if text else ""


def _with_bold_label(line: str) -> str:
    label, gap, rest = line.partition("  ")
    return f"<b>{_safe(label)}</b>{gap}{_safe(rest)}" if label and gap else _safe(line)


def _safe(text: str) -> str:
    return escape(printable(text))
