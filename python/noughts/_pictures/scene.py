"""What a picture shows, whichever way it is then drawn."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from typing import NamedTuple

Cell = tuple[int, int]

LARGEST_WHOLE = 19
WINDOW_SIDE = 13


class Mark(NamedTuple):
    """A piece, and the seat whose colour it has."""

    symbol: str
    seat: int


class Outcome(NamedTuple):
    """What a move leads to: "win", "draw" or "loss", and after how many moves."""

    word: str
    moves: int | None

    def __str__(self) -> str:
        return self.word if self.moves is None else f"{self.word} in {self.moves}"


class Counter(NamedTuple):
    """One line's running total."""

    value: int
    just_changed: bool
    is_full: bool

    def __str__(self) -> str:
        return f"{self.value:+}" if self.value else "0"


class Counters(NamedTuple):
    """The counters of the rows and columns in the window, and of both diagonals."""

    rows: list[Counter]
    cols: list[Counter]
    diagonal: Counter
    anti_diagonal: Counter


class Window(NamedTuple):
    """The rows and columns in view, out of a board of `size`."""

    size: tuple[int, int]
    rows: range
    cols: range

    @classmethod
    def around(cls, focus: Cell, size: tuple[int, int]) -> "Window":
        return cls(size, _span(focus[0], size[0]), _span(focus[1], size[1]))

    def cells(self) -> list[Cell]:
        return [(row, col) for row in self.rows for col in self.cols]

    def shows(self, row: int, col: int) -> bool:
        return row in self.rows and col in self.cols

    def label(self) -> str:
        """Which part of the board this is; nothing if it is the whole."""
        if (len(self.rows), len(self.cols)) == self.size:
            return ""
        rows, cols = (f"{span[0]}–{span[-1]}" for span in (self.rows, self.cols))
        return f"Showing rows {rows} and columns {cols} of {self.size[0]}×{self.size[1]}"


@dataclass(frozen=True)
class Scene:
    window: Window
    marks: Mapping[Cell, Mark]
    caption: str
    caption_mark: Mark | None = None
    """The piece of whoever the caption is about."""
    last: Cell | None = None
    winning: Set[Cell] = frozenset()
    doubted: Set[Cell] = frozenset()
    """Cells that look like a win and are not."""
    outcomes: Mapping[Cell, Outcome] = field(default_factory=dict)
    counters: Counters | None = None
    notes: tuple[str, ...] = ()

    def footnotes(self) -> list[str]:
        return [note for note in (*self.notes, self.window.label()) if note]


def _span(focus: int, length: int) -> range:
    if length <= LARGEST_WHOLE:
        return range(length)
    first = min(max(focus - WINDOW_SIDE // 2, 0), length - WINDOW_SIDE)
    return range(first, first + WINDOW_SIDE)
