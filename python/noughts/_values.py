"""The small values that a game hands out."""

import enum
from typing import NamedTuple

from noughts._core import Piece


class Move(NamedTuple):
    """A piece put on a cell."""

    row: int
    col: int
    piece: Piece


class Symmetry(NamedTuple):
    """A turn or reflection: `flat_board[cells]` and `policy[actions]` are the image."""

    cells: list[int]
    actions: list[int]


class Status(enum.Enum):
    """How a game stands. In a draw, nobody has a line and there is no move to make."""

    ONGOING = "ongoing"
    WON = "won"
    DRAW = "draw"
