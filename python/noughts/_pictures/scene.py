"""What is shown of a position, whether it then becomes text, SVG or a board to click on."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import NamedTuple

Cell = tuple[int, int]

LARGEST_WHOLE = 19
_WINDOW_SIDE = 13
_EDGE, _REACH = 2, 4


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


class Blocks(NamedTuple):
    """The equal parts that a board is drawn in: each is a small "board", or a cube's "layer"."""

    rows: int
    cols: int
    kind: str
    won: Mapping[Cell, Mark]

    def of(self, cell: Cell) -> Cell:
        return cell[0] // self.rows, cell[1] // self.cols


class Window(NamedTuple):
    """The rows and columns in view, in order, out of a board of `size`."""

    size: tuple[int, int]
    rows: Sequence[int]
    cols: Sequence[int]

    @classmethod
    def around(
        cls, focus: Cell, size: tuple[int, int], room: tuple[int, int] | None = None
    ) -> "Window":
        """One piece of the board, with at most `room` rows and columns."""
        most = room or [side if side <= LARGEST_WHOLE else _WINDOW_SIDE for side in size]
        return cls(size, *map(_stretch, focus, size, most))

    @classmethod
    def with_edges(cls, focus: Cell, size: tuple[int, int]) -> "Window":
        """The cells near `focus` and the board's edges, where a full line ends."""
        return cls(size, *map(_with_edges, focus, size))

    @property
    def is_whole(self) -> bool:
        return (len(self.rows), len(self.cols)) == self.size

    @property
    def has_gaps(self) -> bool:
        return any(side[-1] - side[0] >= len(side) for side in (self.rows, self.cols))

    def cells(self) -> list[Cell]:
        return [(row, col) for row in self.rows for col in self.cols]

    def shows(self, row: int, col: int) -> bool:
        return row in self.rows and col in self.cols

    def label(self) -> str:
        """Which part of the board this is; nothing if it is the whole."""
        if self.is_whole:
            return ""
        rows, cols = (f"{side[0]}–{side[-1]}" for side in (self.rows, self.cols))
        part = "parts" if self.has_gaps else f"rows {rows} and columns {cols}"
        return f"Showing {part} of {self.size[0]}×{self.size[1]}"


@dataclass(frozen=True)
class Scene:
    window: Window
    marks: Mapping[Cell, Mark]
    """The pieces, which may include some outside the window."""
    caption: str
    caption_mark: Mark | None = None
    """The piece of whoever the caption is about."""
    pieces: Sequence[Mark] = ()
    """Every seat's piece, on the board yet or not."""
    last: Cell | None = None
    last_name: str = "the last move"
    winning: Set[Cell] = frozenset()
    losing: Set[Cell] = frozenset()
    """A line that lost the game for its maker."""
    doubted: Set[Cell] = frozenset()
    """Cells that look like a win and are not."""
    legal: Set[Cell] | None = None
    """Where the next move may go; None for any empty cell."""
    drops: bool = False
    """Whether a column alone names a move."""
    blocks: Blocks | None = None
    outcomes: Mapping[Cell, Outcome] = field(default_factory=dict)
    counters: Counters | None = None
    notes: tuple[str, ...] = ()

    def footnotes(self) -> list[str]:
        return [note for note in (*self.notes, self.window.label()) if note]


def _stretch(focus: int, length: int, most: int) -> range:
    first = max(0, min(focus - most // 2, length - most))
    return range(first, min(length, first + most))


def _with_edges(focus: int, length: int) -> Sequence[int]:
    if length <= LARGEST_WHOLE:
        return range(length)
    near = range(max(0, focus - _REACH), min(length, focus + _REACH + 1))
    return sorted({*range(_EDGE), *near, *range(length - _EDGE, length)})
