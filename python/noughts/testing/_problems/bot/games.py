"""Games as a bot is led through them, and which are small enough for that."""

from __future__ import annotations

from noughts._bots import Cell
from noughts._core import Game, SearchLimitError
from noughts._players import Player

MOST_POSITIONS = 120_000
MOST_EMPTY_CELLS = 36

Line = tuple[Cell, ...]


class GameTooLargeError(SearchLimitError, ValueError):
    """A search that is refused for the value of an argument."""


def line_of(game: Game) -> Line:
    return tuple((move.row, move.col) for move in game.history)


def after(game: Game, move: Cell) -> Game:
    following = game.copy()
    following.move(*move)
    return following


def require_small(game: Game, *, optimal: bool) -> None:
    """Raise `GameTooLargeError` if there are too many positions, before any bot is asked."""
    board, seats = game.board, [None] if optimal else game.players
    if str(board).count(".") > MOST_EMPTY_CELLS or not all(
        _has_few_positions(game.copy(), seat, set()) for seat in seats
    ):
        raise GameTooLargeError(
            f"this {board.rows}x{board.cols} game is too large to check a bot on: the limit is "
            f"{MOST_EMPTY_CELLS} empty cells and {MOST_POSITIONS:,} positions"
        )


def _has_few_positions(game: Game, bot: Player | None, seen: set[bytes]) -> bool:
    """Count them against a stand-in for the bot, which wins at once if it can."""
    moves = game.legal_moves()
    if game.current_player == bot:
        moves = [
            next((m for m in moves if after(game, m).winner == bot), moves[len(seen) % len(moves)])
        ]
    for move in moves:
        game.move(*move)
        if not game.is_over and game.key not in seen:
            seen.add(game.key)
            if len(seen) > MOST_POSITIONS or not _has_few_positions(game, bot, seen):
                return False
        game.undo()
    return True
