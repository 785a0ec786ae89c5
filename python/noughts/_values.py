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
    """How a game stands. A draw is a full board with no winner."""

    ONGOING = "ongoing"
    WON = "won"
    DRAW = "draw"
