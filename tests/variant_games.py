"""A short game of each variant, for the tests of every front end. X makes the last move."""

from typing import NamedTuple

from noughts import Game


def cells(names):
    return [(int(name[1:]) - 1, ord(name[0]) - ord("a")) for name in names.split()]


class Sample(NamedTuple):
    title: str
    moves: str
    line: str
    rule_says: str

    def game(self, name, moves=None):
        game = Game.variant(name, ["Ada", "Bo"])
        for cell in cells(self.moves)[:moves]:
            game.move(*cell)
        return game


SAMPLES = {
    "classic": Sample("Classic", "a1 a2 b1 b2 c1", "a1 b1 c1", "3 in a row"),
    "misere": Sample("Misère", "a1 a2 b1 b2 c1", "a1 b1 c1", "Avoid"),
    "connect-four": Sample("Connect Four", "d6 e6 d5 e5 d4 e4 d3", "d3 d4 d5 d6", "drop"),
    "gomoku": Sample("Gomoku", "a8 a1 b8 b1 c8 c1 d8 d1 e8", "a8 b8 c8 d8 e8", "5 in a row"),
    # Six across wins nothing, and play goes on.
    "gomoku-exact": Sample(
        "Gomoku Exact",
        "a8 a1 b8 c1 c8 e1 e8 g1 f8 i1 d8 k1 a9 m1 a10 o1 a11 a3 a12",
        "a8 a9 a10 a11 a12",
        "exactly 5",
    ),
    "torus": Sample("Torus", "b1 a1 c2 b2 d3 c3 a4", "b1 c2 d3 a4", "edges"),
    "qubic": Sample("Qubic", "a1 b2 f2 e1 k3 j2 p4", "a1 f2 k3 p4", "layer"),
    "ultimate": Sample(
        "Ultimate",
        "b3 d7 a3 b7 d3 c7 h3 e7 e3 f7 i3 i7 g3 a7 c3 h7 f3",
        "a3 b3 c3 d3 e3 f3 g3 h3 i3",
        "small boards",
    ),
}


def winner(name):
    return "Bo" if name == "misere" else "Ada"
