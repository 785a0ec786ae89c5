"""Words a game that went wrong for a bot."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from noughts._bots import Cell
from noughts._core import Game
from noughts._pictures.subjects import game_scene
from noughts.testing._model.crash import Crash
from noughts.testing._model.failure import Detail, Failure, crash_details, crash_failure
from noughts.testing._problems.bot.games import after, line_of

RESULTS = {1: "a win", 0: "a draw", -1: "a loss"}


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
