"""Pictures in a row, small tables, and source code."""

import inspect
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any

from IPython.display import display
from IPython.lib.pretty import pretty


def side_by_side(pictures: Mapping[str, Any]) -> None:
    """Show anything that draws itself, each under its title."""
    text = "\n\n".join(f"{title}\n{_plain(picture)}" for title, picture in pictures.items())
    show(row_html(pictures), text)


def row_html(pictures: Mapping[str, Any]) -> str:
    """Set pictures side by side, each under its title."""
    return "".join(
        '<div style="display: inline-block; vertical-align: top; margin: 0 10px 10px 0">'
        f"<div><b>{escape(title)}</b></div>{picture._repr_html_()}</div>"
        for title, picture in pictures.items()
    )


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Show rows under their headings."""
    lines = [[f"{cell:,}" if type(cell) is int else str(cell) for cell in row] for row in rows]
    html = _row("th", headings) + "".join(_row("td", line) for line in lines)
    show(f"<table>{html}</table>", "\n".join(" | ".join(line) for line in [headings, *lines]))


def show_source(*parts: Any) -> None:
    """Show classes and functions as they are written."""
    source = "\n\n".join(map(inspect.getsource, parts))
    bundle = {"text/markdown": f"```python\n{source}```", "text/plain": source}
    display(bundle, raw=True)  # type: ignore[no-untyped-call]


def show(html: str, text: str) -> None:
    """Show `html` in a notebook, and `text` where HTML cannot be shown."""
    display({"text/html": html, "text/plain": text}, raw=True)  # type: ignore[no-untyped-call]


def _plain(picture: object) -> str:
    return str(pretty(picture))  # type: ignore[no-untyped-call]


def _row(tag: str, cells: Iterable[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"
