"""The small values that a game hands out."""

import enum
from typing import Literal, NamedTuple, TypedDict

from noughts._core import Piece


class Move(NamedTuple):
    """A piece put on a cell, as the named tuple `(row, col, piece)`."""

    row: int
    """Counted from 0 at the top."""
    col: int
    """Counted from 0 at the left."""
    piece: Piece
    """What was put there."""


class Symmetry(NamedTuple):
    """A turn or reflection: `flat_board[cells]` and `policy[actions]` are the image."""

    cells: list[int]
    """For each cell of the image, row by row, the cell that it comes from."""
    actions: list[int]
    """For each action of the image, the action that it comes from."""


class Status(str, enum.Enum):
    """How a game stands. Each member is also a `str`.

    >>> import json
    >>> from noughts import Game
    >>> json.dumps(Game().status)
    '"ongoing"'
    """

    ONGOING = "ongoing"
    """There is a move to make."""
    WON = "won"
    """The last move made a line, and the game has a `winner`."""
    DRAW = "draw"
    """Nobody has a line, and there is no move to make."""

    def __format__(self, spec: str) -> str:
        # Python 3.10 would give the value here, and later versions give the name.
        return format(str(self), spec)


class PlayerDict(TypedDict):
    """One of the players in a `GameDict`."""

    name: str
    """What messages call the player."""
    piece: str
    """The symbol of the player's piece."""


class GameDict(TypedDict):
    """What `Game.to_dict` returns. Outside `players`, a piece's symbol stands for its player."""

    board: list[list[str | None]]
    """The rows, with None for an empty cell."""
    status: Literal["ongoing", "won", "draw"]
    """How the game stands."""
    winner: str | None
    """The piece that won, or None."""
    to_move: str | None
    """The piece whose turn it is, or None once the game is over."""
    legal_moves: list[list[int]]
    """Each cell that may be played, as `[row, col]`."""
    winning_cells: list[list[int]]
    """The line that ended the game, each cell as `[row, col]`."""
    history: list[list[int | str]]
    """Each move since the starting position, as `[row, col, piece]`."""
    players: list[PlayerDict]
    """Each player's `name` and `piece`, in the order given."""
