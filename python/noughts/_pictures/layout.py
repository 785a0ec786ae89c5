"""Where everything in a picture goes, in pixels."""

import math
from collections.abc import Sequence
from itertools import pairwise

from noughts._pictures.canvas import text_width
from noughts._pictures.scene import Scene

MARGIN = 16
CAPTION_SIZE = 14
CAPTION_ICON = 24
LABEL_SIZE = 11
NOTE_HEIGHT = 16
TITLE_HEIGHT = 18
COUNTER_WIDTH, COUNTER_HEIGHT, COUNTER_GAP = 40, 24, 10


class Layout:
    """From the top: the caption, the column numbers, the grid, any counters, then the notes."""

    def __init__(self, scene: Scene) -> None:
        window, blocks = scene.window, scene.blocks
        self.cell = _cell_size(scene)
        self.gap = max(2, round(self.cell / 14))
        self.has_layers = blocks is not None and blocks.kind == "layer"
        self._tops = self._offsets(window.rows, blocks.rows if blocks else window.size[0])
        self._lefts = self._offsets(window.cols, blocks.cols if blocks else window.size[1])
        self.grid_width = self._lefts[window.cols[-1]] + self.cell
        self.grid_height = self._tops[window.rows[-1]] + self.cell

        before = text_width(str(window.rows[-1]), LABEL_SIZE) + 8
        after, below = min(before, 8), 0
        if scene.counters:
            before = after = max(before, COUNTER_GAP + COUNTER_WIDTH + 14)
            below = COUNTER_GAP + COUNTER_HEIGHT + 20
        board_width = before + self.grid_width + after
        # Bold type runs wider than the guess.
        caption_width = 1.1 * text_width(scene.caption, CAPTION_SIZE) + CAPTION_ICON
        words = [text_width(word, LABEL_SIZE) for word in " ".join(scene.notes).split()]
        inner_width = max(board_width, caption_width, 170, *words)

        self.left = round(MARGIN + (inner_width - board_width) / 2 + before)
        self.top = MARGIN + 46 + TITLE_HEIGHT * self.has_layers
        self.notes_top = self.top + self.grid_height + below + 10
        self.notes = [line for note in scene.footnotes() for line in _wrap(note, inner_width)]
        self.width = math.ceil(inner_width) + 2 * MARGIN
        self.height = self.notes_top + NOTE_HEIGHT * len(self.notes) + MARGIN - 6

    def x(self, col: int) -> float:
        """The middle of a column."""
        return self.left + self._lefts[col] + self.cell / 2

    def y(self, row: int) -> float:
        """The middle of a row."""
        return self.top + self._tops[row] + self.cell / 2

    def _offsets(self, shown: Sequence[int], block: int) -> dict[int, int]:
        """Where each row or column starts. Blocks stand apart, as do the sides of a gap."""
        offsets = {shown[0]: 0}
        for before, index in pairwise(shown):
            apart = 14 if index > before + 1 or self.has_layers else 7
            is_apart = index > before + 1 or index % block == 0
            offsets[index] = offsets[before] + self.cell + self.gap + apart * is_apart
        return offsets


def _cell_size(scene: Scene) -> int:
    side = max(len(scene.window.rows), len(scene.window.cols))
    size = 56 if side <= 4 else 42 if side <= 7 else 32 if side <= 11 else 26
    needed = 46 if scene.outcomes else 32 if scene.counters else 0
    return max(size, needed, math.ceil(text_width(str(scene.window.cols[-1]), LABEL_SIZE)) + 4)


def _wrap(note: str, width: float) -> list[str]:
    lines: list[str] = []
    for word in note.split():
        if lines and text_width(f"{lines[-1]} {word}", LABEL_SIZE) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
