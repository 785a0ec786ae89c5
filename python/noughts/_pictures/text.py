"""A scene as a grid of text: for the console, IPython and the reports of `noughts check`."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from noughts._notation import Notation, column_letters
from noughts._pictures.scene import Cell, Scene
from noughts._pictures.wording import describe_diagonals

Role = Literal["faint", "legal", "piece", "winning", "losing"]

ASCII_RULES, BOX_RULES = "|-+", "│─┼"
_LARGEST_RULED_SIDE = 6
_RULED_WIDTH = 5
_LEGAL, _LEFT_OUT, _RULE = "_", "~", "|"
# A row or column to draw: its index, _LEFT_OUT, or a _RULE between blocks.
_Slot = int | str


class Span(NamedTuple):
    """Some text, and what it is, for a terminal to colour. The text alone says everything."""

    text: str
    role: Role = "faint"
    seat: int = 0


def write(scene: Scene) -> str:
    """The plain-text form of a picture."""
    lines = [scene.caption, *grid(scene), "; ".join(legend(scene)), *scene.footnotes()]
    return "\n".join(filter(None, lines))


def grid(scene: Scene, notation: Notation | None = None) -> list[str]:
    """The board and its coordinates."""
    return ["".join(span.text for span in line).rstrip() for line in Grid(scene, notation).lines()]


def legend(scene: Scene) -> list[str]:
    """What the marks in use mean."""
    entries = {
        f"[ ] {scene.last_name}": scene.last,
        "( ) the winning line": scene.winning,
        "( ) not a win": scene.doubted,
        "! ! the losing line": scene.losing,
        f"{_LEGAL} open to play": scene.legal and not scene.outcomes,
        f"{_LEFT_OUT} left out": scene.window.has_gaps,
    }
    return [entry for entry, is_used in entries.items() if is_used]


class Grid:
    """Coordinates count from 0 as in Python, or, given a notation, are those that a player types.

    A small board to type on is ruled, and its cells show their numbers.
    """

    def __init__(
        self, scene: Scene, notation: Notation | None = None, rules: str = ASCII_RULES
    ) -> None:
        self._scene, self._notation = scene, notation
        self._bar, self._dash, self._cross = list(rules)
        window, blocks = scene.window, scene.blocks
        is_ruled = bool(notation) and not blocks and max(window.size) <= _LARGEST_RULED_SIDE
        symbols = {mark.symbol for mark in scene.pieces or scene.marks.values()}
        has_digit_pieces = any(map(str.isdigit, symbols))
        self._is_numbered = is_ruled and not scene.drops and not has_digit_pieces
        self._first = notation.first if notation else 0
        steps = (1, 1) if is_ruled else (blocks.rows, blocks.cols) if blocks else window.size
        self._rows, self._cols = map(_slots, (window.rows, window.cols), steps)
        counters = scene.counters.cols if scene.counters else []
        self._width = max(
            _RULED_WIDTH if is_ruled else 3,
            *(2 + _columns(str(text)) for text in (*symbols, *scene.outcomes.values())),
            *(1 + len(str(label)) for label in (window.cols[-1] + self._first, *counters)),
        )
        longest_label = "cols" if scene.counters else ""
        longest_label = max(longest_label, str(window.rows[-1] + self._first), key=len)
        self._margin = len(longest_label) + (2 if notation else 1)

    def columns_within(self, width: int) -> int:
        """How many of the board's columns fit in a line of this width."""
        return max(1, (width - self._margin - self._cols.count(_RULE)) // self._width)

    def lines(self) -> Iterator[list[Span]]:
        scene, counters = self._scene, self._scene.counters
        if scene.blocks and scene.blocks.kind == "layer":
            yield self._layer_titles(scene.blocks.cols)
        header = self._edge("", column_letters if self._notation else str)
        yield [*header, Span(self._beside_header())]
        for row in self._rows:
            if row == _RULE:
                rule = self._dash * self._width
                crossings = (self._cross if col == _RULE else rule for col in self._cols)
                yield [self._label(""), Span("".join(crossings))]
            else:
                yield self._row(row)
        if self._notation:
            yield self._edge("", lambda col: str(col + self._first))
        if counters:
            totals = dict(zip(scene.window.cols, counters.cols, strict=True))
            yield self._edge("cols", lambda col: str(totals[col]))
            yield [Span(describe_diagonals(counters))]

    def _row(self, row: _Slot) -> list[Span]:
        spans = [self._label(str(row + self._first) if isinstance(row, int) else row)]
        for col in self._cols:
            if col == _RULE:
                spans.append(Span(self._bar))
            elif isinstance(row, int) and isinstance(col, int):
                text, role, seat = self._cell((row, col))
                spans.append(Span(self._centred(text), role, seat))
            else:
                spans.append(Span(self._centred(_LEFT_OUT)))
        return spans + (self._beside(row) if isinstance(row, int) else [])

    def _cell(self, cell: Cell) -> Span:
        scene, mark = self._scene, self._scene.marks.get(cell)
        if outcome := scene.outcomes.get(cell):
            return Span(str(outcome))
        if mark is None and cell != scene.last:
            if self._is_numbered and (scene.legal is None or cell in scene.legal):
                return Span(str(cell[0] * scene.window.size[1] + cell[1] + self._first))
            return Span(_LEGAL, "legal") if scene.legal and cell in scene.legal else Span(".")
        role: Role = "piece"
        frame = "({})" if cell in scene.doubted else "{}"
        if cell in scene.winning:
            role, frame = "winning", "({})"
        elif cell in scene.losing:
            role, frame = "losing", "!{}!"
        symbol, seat = mark or (".", 0)
        return Span(("[{}]" if cell == scene.last else frame).format(symbol), role, seat)

    def _beside_header(self) -> str:
        if self._scene.counters:
            return "  rows"
        return "   boards won" if self._scene.blocks and self._scene.blocks.won else ""

    def _beside(self, row: int) -> list[Span]:
        """A row's counter; or, level with the middle of some small boards, who has won each."""
        scene, blocks = self._scene, self._scene.blocks
        if scene.counters:
            return [Span(f"{scene.counters.rows[scene.window.rows.index(row)]!s:>6}")]
        if not (blocks and blocks.won and row % blocks.rows == blocks.rows // 2):
            return []
        spans = [Span("   ")]
        for col in range(0, scene.window.size[1], blocks.cols):
            mark = blocks.won.get(blocks.of((row, col)))
            text = self._centred(mark.symbol if mark else ".")
            spans.append(Span(text, "piece", mark.seat) if mark else Span(text))
        return spans

    def _edge(self, label: str, name: Callable[[int], str]) -> list[Span]:
        names = (name(col) if isinstance(col, int) else col for col in self._cols)
        texts = (" " if text == _RULE else self._centred(text) for text in names)
        return [self._label(label), Span("".join(texts))]

    def _layer_titles(self, side: int) -> list[Span]:
        titles = []
        for layer, cols in groupby(self._scene.window.cols, lambda col: col // side):
            room, title = len(list(cols)) * self._width, f"layer {layer + self._first}"
            titles.append((title if len(title) <= room else "").center(room))
        return [self._label(""), Span(" ".join(titles))]

    def _label(self, text: str) -> Span:
        return Span(f"{text:>{self._margin - 1}} ")

    def _centred(self, text: str) -> str:
        spare = self._width - _columns(text)
        return " " * (spare // 2) + text + " " * (spare - spare // 2)


def _slots(shown: Sequence[int], block: int) -> list[_Slot]:
    slots: list[_Slot] = [shown[0]]
    for before, index in pairwise(shown):
        if index > before + 1:
            slots.append(_LEFT_OUT)
        elif index % block == 0:
            slots.append(_RULE)
        slots.append(index)
    return slots


def _columns(text: str) -> int:
    """How much room a cell's text takes in a terminal, where an emoji is two columns wide."""
    plain = sum(char.isascii() for char in text)
    symbol = [char for char in text if not char.isascii() and unicodedata.category(char) != "Mn"]
    is_wide = any(unicodedata.east_asian_width(char) in "WF" for char in symbol)
    is_emoji = "\ufe0f" in text and bool(symbol)
    return plain + (2 if is_wide or is_emoji else min(len(symbol), 2))
