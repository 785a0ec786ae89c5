"""The functions that return widgets. They import anywidget only when called."""

from __future__ import annotations

import importlib.util
from collections.abc import Iterable
from typing import TYPE_CHECKING, SupportsIndex

from noughts._core import Game, TicTacToe
from noughts.notebook._analysis import check_game

if TYPE_CHECKING:
    from noughts.notebook._widget import Widget


def play(game: Game) -> Widget:
    """A board to click on, with undo, hint and new game. Every move is made on `game` itself.

    Players that have their own `choose_move` answer by themselves; the rest, and any
    `HumanPlayer`, are played with the mouse or the keyboard.
    """
    check_game(game)
    _require_anywidget("play")
    from noughts.notebook._play import PlayWidget

    return PlayWidget(game)


def replay(game: Game) -> Widget:
    """A slider over the moves that `game` has had so far. It never changes the game."""
    check_game(game)
    _require_anywidget("replay")
    from noughts.notebook._replay import ReplayWidget

    return ReplayWidget(game)


def explain(n: SupportsIndex, moves: Iterable[Iterable[SupportsIndex]]) -> Widget:
    """Step through `TicTacToe(n)` playing these (row, col, player), and watch its counters."""
    toe = TicTacToe(n)
    toe.move_many(moves)
    _require_anywidget("explain")
    from noughts.notebook._explain import ExplainWidget

    return ExplainWidget(toe)


def _require_anywidget(function: str) -> None:
    if importlib.util.find_spec("anywidget") is None:
        raise ModuleNotFoundError(
            f"{function}() needs anywidget: run `pip install anywidget` "
            '(or `pip install ".[notebook]"` in a clone of noughts), '
            "then restart the kernel and reload the page",
            name="anywidget",
        )
