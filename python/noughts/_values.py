"""The small values that a game hands out."""

import enum
from typing import NamedTuple

from noughts._core import Piece


class Move(NamedTuple):
    """A piece put on a cell."""

    row: int
    col: int
    piece: Piece


class Status(enum.Enum):
    """How a game stands. In a draw, nobody has a line and there is no move to make."""

    ONGOING = "ongoing"
    WON = "won"
    DRAW = "draw"
