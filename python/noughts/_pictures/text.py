"""A scene in words: a grid for plain-text output, and sentences for a screen reader."""

import unicodedata
from collections.abc import Iterable

from noughts._pictures.scene import Cell, Counters, Scene

_MOST_LISTED = 25


def write(scene: Scene) -> str:
    """The plain-text form of a picture."""
    window, counters = scene.window, scene.counters
    table = [["", *(f" {col} " for col in window.cols)]]
    table += [[str(row), *(_cell(scene, (row, col)) for col in window.cols)] for row in window.rows]
    if counters:
        for line, total in zip(table, ["rows", *counters.rows], strict=True):
            line.append(f" {total}")
        table.append(["cols", *(f"{counter} " for counter in counters.cols), ""])
    widths = [max(map(_columns, column)) for column in zip(*table, strict=True)]
    widths[1 : len(window.cols) + 1] = [max(widths[1 : len(window.cols) + 1])] * len(window.cols)
    lines = [scene.caption]
    for line in table:
        padded = (" " * (w - _columns(text)) + text for text, w in zip(line, widths, strict=True))
        lines.append(" ".join(padded).rstrip())
    if counters:
        lines.append(_diagonals(counters))
    key = {"[ ] last move": scene.last, "( ) winning cell": scene.winning}
    if used := [entry for entry, cells in key.items() if cells]:
        lines.append(", ".join(used))
    return "\n".join(lines + scene.footnotes())


def describe(scene: Scene) -> str:
    """The alt text of a picture."""
    rows, cols = scene.window.size
    sentences = [f"A board of {rows} by {cols}", scene.caption]
    holdings: dict[str, list[Cell]] = {}
    for cell, mark in scene.marks.items():
        holdings.setdefault(f"{mark.symbol} on", []).append(cell)
    holdings["Last move:"] = [scene.last] if scene.last else []
    holdings["Winning cells:"] = list(scene.winning)
    for cell, outcome in scene.outcomes.items():
        holdings.setdefault(f"{str(outcome).capitalize()}:", []).append(cell)
    sentences += [f"{title} {_listed(cells)}" for title, cells in holdings.items() if cells]
    if counters := scene.counters:
        sentences.append(
            f"Counters: rows {' '.join(map(str, counters.rows))}, "
            f"cols {' '.join(map(str, counters.cols))}, {_diagonals(counters)}"
        )
    return ". ".join(sentences + scene.footnotes()) + "."


def _cell(scene: Scene, cell: Cell) -> str:
    if outcome := scene.outcomes.get(cell):
        return f"{outcome} "
    mark = scene.marks.get(cell)
    frame = "[{}]" if cell == scene.last else "({})" if cell in scene.winning else " {} "
    return frame.format(mark.symbol if mark else ".")


def _diagonals(counters: Counters) -> str:
    return f"diagonal {counters.diagonal}, anti_diagonal {counters.anti_diagonal}"


def _listed(cells: Iterable[Cell]) -> str:
    names = [str(cell) for cell in sorted(cells)]
    rest = f" and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
    return ", ".join(names[:_MOST_LISTED]) + rest


def _columns(text: str) -> int:
    """How much room a cell's text takes in a terminal, where an emoji is two columns wide."""
    plain = sum(char.isascii() for char in text)
    symbol = [char for char in text if not char.isascii() and unicodedata.category(char) != "Mn"]
    is_wide = any(unicodedata.east_asian_width(char) in "WF" for char in symbol)
    return plain + (2 if is_wide else min(len(symbol), 2))
