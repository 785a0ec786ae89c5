"""Games as a bot is led through them: which are small enough, and how one went wrong."""

from collections.abc import Callable
from typing import Any

from noughts._bots import Cell
from noughts._core import Game, SearchLimitError
from noughts._pictures.subjects import game_scene
from noughts._players import Player
from noughts.testing._model.crash import Crash
from noughts.testing._model.failure import Detail, Failure, crash_details, crash_failure

MOST_POSITIONS = 120_000
MOST_EMPTY_CELLS = 36

Line = tuple[Cell, ...]
RESULTS = {1: "a win", 0: "a draw", -1: "a loss"}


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


def no_move(game: Game, crash: Crash) -> Failure:
    if crash.verdict == "unchecked":
        return crash_failure(crash)
    fields = {"hint": crash.message, "verdict": crash.verdict, "crash": crash}
    return _failure(game, game, "gives no move", *crash_details(crash), **fields)


def illegal_move(game: Game, move: Cell, why: str) -> Failure:
    details = Detail("got", str(move)), Detail("hint", why)
    return _failure(game, game, "makes an illegal move", *details, got=move, hint=why)


def lost_game(start: Game, game: Game, value: Callable[[Game], int]) -> Failure:
    """Point to the last move that gave away the result, as `value` judges it for the bot."""
    position = start
    for move in line_of(game)[len(start.history) :]:
        if value(after(position, move)) < value(position):
            before, slip = position, move
        position = after(position, move)
    due, left = value(before), value(after(before, slip))
    best = [move for move in before.legal_moves() if value(after(before, move)) == due]
    hint = f"move {len(before.history) + 1}, {slip}, turns {RESULTS[due]} into {RESULTS[left]}"
    hint += f"; {' or '.join(map(str, best))} does not"
    ends = "loses" if value(game) < 0 else "only draws"
    what = f"{ends} a game that it could have {'won' if due > 0 else 'drawn'}"
    return _failure(game, before, what, Detail("hint", hint), expected=best, got=slip, hint=hint)


def _failure(game: Game, its_turn: Game, what: str, *details: Detail, **fields: Any) -> Failure:
    moves = ", ".join(f"{move.piece} {move.row, move.col}" for move in game.history)
    return Failure(
        moves=[list(move) for move in line_of(game)],
        headline=f"As {its_turn.current_player.piece}, the bot {what}.",
        picture=game_scene(game),
        details=(Detail("moves", moves or "none yet"), *details),
        **fields,
    )
