"""The board at the moment a solution went wrong, and its drawing in text."""

from __future__ import annotations

from dataclasses import dataclass

Cell = tuple[int, int]
Move = tuple[int, int, int]

_LARGEST_IN_FULL = 16
_GAP = "~"


@dataclass(frozen=True)
class Diagram:
    """Everything that a picture of a failure needs."""

    size: int
    moves: tuple[Move, ...]
    """`(row, col, player)`, players from 1; in the order played if there is a deciding move."""
    deciding: Cell | None = None
    """The move that got the wrong answer."""
    line: tuple[Cell, ...] = ()
    """The winning line; or, unless `won`, a full line that may have been taken for one."""
    won: bool = False
    symbols: tuple[str, ...] = ("X", "O")
    """Each player's mark."""
    key: str = ""
    """Who is who, where the marks do not say."""


def draw(diagram: Diagram) -> list[str]:
    """Draw the board with coordinates and a legend, leaving out the far parts of a large one."""
    marks = {(row, col): diagram.symbols[player - 1] for row, col, player in diagram.moves}
    focus_row, focus_col = diagram.deciding or (0, 0)
    rows, cols = _shown(diagram.size, focus_row), _shown(diagram.size, focus_col)
    width = max(len(str(diagram.size - 1)), *map(len, diagram.symbols))

    def label(index: int | None) -> str:
        return f"{_GAP if index is None else index:>{width}}"

    def square(row: int | None, col: int | None) -> str:
        if row is None or col is None:
            return f" {label(None)} "
        cell = (row, col)
        left, right = "[]" if cell == diagram.deciding else "()" if cell in diagram.line else "  "
        return f"{left + marks.get(cell, '.'):>{width + 1}}{right}"

    lines = [" " * (width + 1) + "".join(f" {label(col)} " for col in cols)]
    lines += [f"{label(row)} " + "".join(square(row, col) for col in cols) for row in rows]
    legend = [
        diagram.key,
        "[ ] the deciding move" if diagram.deciding else "",
        "" if not diagram.line else "( ) the winning line" if diagram.won else "( ) not a win",
        f"{_GAP} left out" if None in rows else "",
    ]
    if any(legend):
        lines += ["", "; ".join(filter(None, legend))]
    return [line.rstrip() for line in lines]


def _shown(size: int, focus: int) -> list[int | None]:
    """List the rows or columns to draw, with `None` for a stretch left out."""
    shown: list[int | None] = []
    for index in range(size):
        if size <= _LARGEST_IN_FULL or min(index, size - 1 - index) < 2 or abs(index - focus) < 5:
            shown.append(index)
        elif shown[-1] is not None:
            shown.append(None)
    return shown
