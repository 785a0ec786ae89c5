"""How a `Report` looks in a notebook."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from noughts.testing._report import Report


def report_html(report: Report) -> str:
    """Return the report as HTML, in which the user's text stays text."""
    return f'<pre style="white-space: pre-wrap">{escape(str(report))}</pre>'
