"""A scene as SVG. No mark needs colour: each also differs in shape, weight or words."""

from itertools import groupby

from noughts._pictures import layout
from noughts._pictures.canvas import Canvas, seat_colour, text_width
from noughts._pictures.layout import LABEL_SIZE, MARGIN, Layout
from noughts._pictures.scene import Blocks, Cell, Counter, Counters, Mark, Outcome, Scene
from noughts._pictures.wording import describe

_OUTCOME_COLOURS = {"win": "seat-2", "draw": "faint", "loss": "danger"}
_LOSS_FRAME: dict[str, str | float] = {
    "stroke": "danger",
    "stroke_width": 2,
    "stroke_dasharray": "5 3",
}


def draw(scene: Scene) -> str:
    return _Drawing(scene).finish()


class _Drawing:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.at = Layout(scene)
        self.canvas = Canvas()

    def finish(self) -> str:
        self.caption()
        self.coordinates()
        for cell in self.scene.window.cells():
            self.cell(cell)
        if self.scene.blocks:
            self.blocks(self.scene.blocks)
        if self.scene.counters:
            self.counters(self.scene.counters)
        for number, note in enumerate(self.at.notes):
            y = self.at.notes_top + (number + 0.5) * layout.NOTE_HEIGHT
            self.canvas.label(MARGIN, y, note, LABEL_SIZE, text_anchor="start")
        return self.canvas.finish(self.at.width, self.at.height, describe(self.scene))

    def caption(self) -> None:
        x, y = MARGIN, MARGIN + 9
        if mark := self.scene.caption_mark:
            self.canvas.piece(x + 8, y, layout.CAPTION_ICON, mark.symbol, seat_colour(mark.seat))
            x += layout.CAPTION_ICON
        text, size = self.scene.caption, layout.CAPTION_SIZE
        self.canvas.label(x, y, text, size, fill="ink", font_weight=600, text_anchor="start")

    def coordinates(self) -> None:
        at = self.at
        for col in self.scene.window.cols:
            self.canvas.label(at.x(col), at.top - 10, str(col), LABEL_SIZE)
        for row in self.scene.window.rows:
            self.canvas.label(at.left - 7, at.y(row), str(row), LABEL_SIZE, text_anchor="end")

    def cell(self, cell: Cell) -> None:
        scene, mark = self.scene, self.scene.marks.get(cell)
        colour = seat_colour(mark.seat) if mark else "ink"
        is_winning = cell in scene.winning
        self.square(cell, 0, fill=colour if is_winning else "tile")
        ink = "paper" if is_winning else colour
        if mark and scene.drops:
            self.square(cell, 0, fill=colour, opacity=0.16)
        if cell == scene.last:
            is_in_line = is_winning or cell in scene.losing
            self.square(cell, self.at.cell / 12 if is_in_line else 1, stroke=ink, stroke_width=2)
        elif cell in scene.doubted:
            self.square(cell, 1, stroke="ink", stroke_width=1.5, stroke_dasharray="4 3")
        if cell in scene.losing:
            self.loss(cell)
        x, y = self.at.x(cell[1]), self.at.y(cell[0])
        if mark:
            self.canvas.piece(x, y, self.at.cell, mark.symbol, ink)
        elif outcome := scene.outcomes.get(cell):
            self.outcome(cell, outcome)
        elif scene.legal and cell in scene.legal:
            self.square(cell, 0, fill="lit")
            self.canvas.add("circle", cx=x, cy=y, r=self.at.cell / 14, fill="faint")

    def square(self, cell: Cell, inset: float, **style: str | float) -> None:
        """A cell's shape, which is a round hole where pieces drop."""
        side = self.at.cell - 2 * inset
        x, y = self.at.x(cell[1]) - side / 2, self.at.y(cell[0]) - side / 2
        self.canvas.box(x, y, side, side, rx=side * (0.5 if self.scene.drops else 0.14), **style)

    def loss(self, cell: Cell) -> None:
        """Red, with a broken frame and a "!", where a winning cell is filled."""
        self.square(cell, 0, fill="danger", opacity=0.22)
        self.square(cell, 1, **_LOSS_FRAME)
        radius = self.at.cell * 0.16
        x, y = self.at.x(cell[1]) + 2.3 * radius, self.at.y(cell[0]) - 2.3 * radius
        self.canvas.add("circle", cx=x, cy=y, r=radius, fill="danger")
        self.canvas.label(x, y, "!", 1.5 * radius, fill="paper", font_weight=700)

    def blocks(self, blocks: Blocks) -> None:
        """Each layer's title, and a large piece over each small board that is won."""
        at, window = self.at, self.scene.window
        if at.has_layers:
            for layer, group in groupby(window.cols, lambda col: col // blocks.cols):
                cols = list(group)
                middle, top = (at.x(cols[0]) + at.x(cols[-1])) / 2, at.top - layout.TITLE_HEIGHT
                self.canvas.label(middle, top - 10, f"layer {layer}", LABEL_SIZE, font_weight=700)
        for block, mark in blocks.won.items():
            self.won_block(blocks, block, mark)

    def won_block(self, blocks: Blocks, block: Cell, mark: Mark) -> None:
        at, colour = self.at, seat_colour(mark.seat)
        side = blocks.cols * (at.cell + at.gap) - at.gap
        x = at.x(block[1] * blocks.cols) - at.cell / 2
        y = at.y(block[0] * blocks.rows) - at.cell / 2
        is_winning = block in map(blocks.of, self.scene.winning)
        veil, ink = (colour, "paper") if is_winning else ("paper", colour)
        self.canvas.box(x, y, side, side, rx=5, fill=veil, opacity=0.72)
        if block in map(blocks.of, self.scene.losing):
            self.canvas.box(x, y, side, side, rx=5, **_LOSS_FRAME)
        self.canvas.piece(x + side / 2, y + side / 2, side * 1.2, mark.symbol, ink)

    def outcome(self, cell: Cell, outcome: Outcome) -> None:
        x, y, colour = self.at.x(cell[1]), self.at.y(cell[0]), _OUTCOME_COLOURS[outcome.word]
        if outcome.moves is None:
            self.canvas.label(x, y, outcome.word, 13, fill=colour)
            return
        self.square(cell, 0, fill=colour, opacity=0.14)
        self.canvas.label(x, y - 8, outcome.word, 14, fill=colour, font_weight=700)
        self.canvas.label(x, y + 9, f"in {outcome.moves}", 12, fill="ink")

    def counters(self, counters: Counters) -> None:
        """Each counter sits just past the end of its line, the diagonals' in the corners."""
        at, window = self.at, self.scene.window
        reach = layout.COUNTER_GAP + layout.COUNTER_WIDTH / 2
        left, right = at.left - reach, at.left + at.grid_width + reach
        bottom = at.top + at.grid_height + layout.COUNTER_GAP + layout.COUNTER_HEIGHT / 2
        for row, counter in zip(window.rows, counters.rows, strict=True):
            self.counter(right, at.y(row), counter)
        for col, counter in zip(window.cols, counters.cols, strict=True):
            self.counter(at.x(col), bottom, counter, min(at.cell, layout.COUNTER_WIDTH))
        # Square corners and a slanting stalk set these two apart from the columns' counters.
        for x, outward, counter in [
            (right, 1, counters.diagonal),
            (left, -1, counters.anti_diagonal),
        ]:
            stalk = f"M{x - outward * (reach - 1)} {at.top + at.grid_height + 1}l{outward * 9} 9"
            self.canvas.add("path", d=stalk, stroke="faint", stroke_width=1.5)
            self.counter(x, bottom, counter, radius=3)
        self.canvas.label(right, at.top - 10, "rows", LABEL_SIZE)
        names = {left: "anti_diagonal", (left + right) / 2: "cols", right: "diagonal"}
        for x, name in names.items():
            self.canvas.label(x, bottom + 22, name, LABEL_SIZE)

    def counter(
        self,
        x: float,
        y: float,
        counter: Counter,
        width: float = layout.COUNTER_WIDTH,
        radius: float = layout.COUNTER_HEIGHT / 2,
    ) -> None:
        colour = seat_colour(0 if counter.value > 0 else 1) if counter.value else "faint"
        style: dict[str, str | float] = {"stroke": "edge"}
        if counter.is_full:
            style, colour = {"fill": colour}, "paper"
        elif counter.just_changed:
            style = {"stroke": "ink", "stroke_width": 2}
        height, text = layout.COUNTER_HEIGHT, str(counter)
        self.canvas.box(x - width / 2, y - height / 2, width, height, rx=radius, **style)
        size = min(13, (width - 8) / text_width(text, 1))
        weight = 700 if counter.just_changed else 400
        self.canvas.label(x, y, text, size, fill=colour, font_weight=weight)
