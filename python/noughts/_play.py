"""The game loop behind `Game.play`. It is Python so that Rust never calls a player."""

import sys
from collections.abc import Callable

from noughts._arguments import wrong_type
from noughts._bots import where_it_lands
from noughts._core import Game, IllegalMoveError
from noughts._factory import BUILT_IN_KINDS
from noughts._players import Player
from noughts._text import shown
from noughts._values import Move, Status


def play(game: Game, on_move: Callable[[Game, Move], object] | None) -> Status:
    if on_move is not None and not callable(on_move):
        raise wrong_type("on_move", "a function of (game, move)", on_move)
    if not game.is_over:
        _check_everyone_can_choose(game)
    while not game.is_over:
        player = game.current_player
        row, col = _ask(player, game)
        try:
            game.move(row, col)
        except IllegalMoveError as why:
            if why.__traceback__ and why.__traceback__.tb_next:
                raise  # It came from inside a user's rule.
            raise type(why)(f"{shown(player.name)} chose an illegal move: {why}") from None
        if on_move is not None and (move := game._last_move):
            on_move(game, move)
    return game.status


def _check_everyone_can_choose(game: Game) -> None:
    for player in game.players:
        if getattr(player.choose_move, "__func__", None) is Player.choose_move:
            raise TypeError(
                f"{shown(player.name)} cannot choose a move: play() needs a HumanPlayer, "
                "RandomPlayer, AiPlayer or Player subclass with choose_move(game) in every seat"
            )


def _ask(player: Player, game: Game) -> tuple[int, int]:
    # The built-in players only read the game, which spares a long game a copy at every move.
    is_built_in = type(player) in BUILT_IN_KINDS.values() and "choose_move" not in vars(player)
    try:
        choice = player.choose_move(game if is_built_in else game.copy())
    except Exception as error:
        if not is_built_in:
            _add_note(error, f"It came from the player {shown(player.name)}, choosing a move.")
        raise
    try:
        row, col = where_it_lands(choice, game)
    except (TypeError, ValueError):
        raise wrong_type(
            f"the move that {shown(player.name)} chose", "(row, col)", choice
        ) from None
    return row, col


def _add_note(error: Exception, note: str) -> None:
    """It stays the same exception, so that whoever catches it by its type still does."""
    notes = vars(error).setdefault("__notes__", [])
    if note in notes:
        return
    notes.append(note)
    # Before 3.11 a traceback shows no notes.
    if sys.version_info < (3, 11) and type(error).__str__ is BaseException.__str__:
        error.args = (f"{error}\n{note}".lstrip(),)
