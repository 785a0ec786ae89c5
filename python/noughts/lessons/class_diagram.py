"""The class diagram of `whiteboard`. It looks up every class and member, so it cannot go stale."""

import base64
from typing import NamedTuple

from noughts._pictures.canvas import Canvas
from noughts.lessons import whiteboard
from noughts.lessons.layout import show

WIDTH, LINE = 176, 17


class Box(NamedTuple):
    """A class in the diagram, and where it stands."""

    name: str
    members: str
    x: int
    y: int

    @property
    def bottom(self) -> int:
        return self.y + 36 + LINE * len(self.members.split())

    @property
    def middle(self) -> float:
        return self.x + WIDTH / 2


GAME = Box("Game", "turn_queue winner current_player is_over legal_moves move", 292, 20)
BOARD = Box("Board", "place_piece get_piece is_full", 20, 226)
PLAYER = Box("Player", "name piece choose_move", 292, 226)
RULE = Box("WinStrategy", "check_win", 564, 226)
PIECE = Box("Piece", "X O STAR", 20, 366)
FACTORY = Box("PlayerFactory", "create register", 564, 88)

# Some members exist only on an instance.
_PLAYERS: list[whiteboard.Player] = [whiteboard.RandomPlayer("", each) for each in whiteboard.Piece]
_EXAMPLES = {
    "Player": _PLAYERS[0],
    "Game": whiteboard.Game(whiteboard.Board(3, 3), _PLAYERS, whiteboard.InARow(3)),
}


def class_diagram() -> None:
    """Show the classes of the object design, and which holds which."""
    canvas = Canvas()
    for part, how_many in [(BOARD, "has one"), (PLAYER, "has two or more"), (RULE, "has one")]:
        _arrow(canvas, f"M{GAME.middle} {GAME.bottom}V192H{part.middle}", part, how_many)
    _arrow(canvas, f"M{BOARD.middle} {BOARD.bottom}", PIECE, "holds")
    route = f"M{FACTORY.x} {FACTORY.y + 34}H516V246H{PLAYER.x + WIDTH}m7-4-7 4 7 4"
    canvas.add("path", d=route, stroke="faint", stroke_dasharray="4 3")
    canvas.label(538, FACTORY.y + 24, "makes", 11)
    for box in (GAME, BOARD, PLAYER, RULE, PIECE, FACTORY):
        _class(canvas, box)
    families = [_family(canvas, PLAYER), _family(canvas, RULE)]
    description = (
        "Class diagram. A Game has one Board, two or more Players and one WinStrategy. "
        f"A Board holds Pieces. A PlayerFactory makes Players. {' '.join(families)}"
    )
    svg = canvas.finish(780, 474, description)
    source = "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
    show(f'<img src="{source}" alt="{description}">', description)


def _class(canvas: Canvas, box: Box) -> None:
    example = _EXAMPLES.get(box.name) or getattr(whiteboard, box.name)
    canvas.box(box.x, box.y, WIDTH, box.bottom - box.y, rx=8, fill="tile", stroke="edge")
    canvas.label(box.middle, box.y + 15, box.name, 14, fill="seat-0", font_weight=700)
    canvas.add("path", d=f"M{box.x} {box.y + 29}h{WIDTH}", stroke="edge")
    for number, member in enumerate(box.members.split()):
        text = f"{member}()" if callable(getattr(example, member)) else member
        y = box.y + 41 + LINE * number
        canvas.label(box.x + 12, y, text, 12, fill="ink", text_anchor="start")


def _arrow(canvas: Canvas, route: str, target: Box, label: str) -> None:
    canvas.add("path", d=f"{route}V{target.y}m-4-7 4 7 4-7", stroke="faint")
    canvas.label(target.middle + 9, target.y - 16, label, 11, text_anchor="start")


def _family(canvas: Canvas, box: Box) -> str:
    """Hang a class's subclasses below it, and say who they are."""
    kinds = getattr(whiteboard, box.name).__subclasses__()
    names = [cls.__name__ for cls in kinds if cls.__module__ == whiteboard.__name__]
    x, top = box.x + 14, box.bottom + 12
    canvas.add("path", d=f"M{x} {box.bottom}l7 12h-14z", stroke="faint")
    for number, name in enumerate([*names, "… and yours"]):
        y = top + 22 + 27 * number
        canvas.add("path", d=f"M{x} {top}V{y}h12", stroke="faint")
        canvas.box(x + 12, y - 11, WIDTH - 6, 22, rx=6, stroke="edge")
        canvas.label(x + 20, y, name, 12, fill="ink", text_anchor="start")
    return f"Kinds of {box.name}: {', '.join(names)}."
