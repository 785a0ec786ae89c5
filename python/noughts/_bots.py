"""A bot is a `Player`, or a function from a game to `(row, col)`. This seats either in any game."""

from __future__ import annotations

import copy
import operator
from collections.abc import Callable
from typing import Any

from noughts._arguments import wrong_type
from noughts._core import Board, Game, Piece
from noughts._human import HumanPlayer
from noughts._players import Player

Cell = tuple[int, int]
Bot = Player | Callable[[Game], Any]


def check_is_bot(bot: object) -> None:
    """Raise `TypeError` unless `bot` can choose a move with nobody's help."""
    if isinstance(bot, type):
        raise TypeError(f"a bot is an instance or a function, not the class {bot.__name__}")
    if isinstance(bot, HumanPlayer):
        raise TypeError("a HumanPlayer is not a bot")
    if isinstance(bot, Player):
        if getattr(bot.choose_move, "__func__", None) is Player.choose_move:
            raise TypeError(f"{type(bot).__name__} does not define choose_move(game)")
    elif not callable(bot):
        raise wrong_type("a bot", "a Player or a function of a game", bot)


def seated(bot: Bot, game: Game, seat: int) -> Callable[[Game], Cell]:
    """Return a function that asks `bot` for the move of `game.players[seat]`.

    It takes `game` at any later point, and hands the bot a game of its own to experiment on. A
    `Player` finds itself among that game's players. The move may be illegal, but it is a cell.
    """
    check_is_bot(bot)
    if not isinstance(bot, Player):
        return lambda position: _as_cell(bot(position.copy()))
    player, own = bot, game.players[seat].piece
    if player.piece != own and not _treats_pieces_alike(game):
        player = copy.copy(bot)
        vars(player)["_piece"] = own
    start = _with_player(game, seat, player)

    def ask(position: Game) -> Cell:
        view = start.copy()
        for move in position.history:
            view.move(move.row, move.col)
        return _as_cell(player.choose_move(view))

    return ask


def _treats_pieces_alike(game: Game) -> bool:
    """A user's rule may favour one piece. Then it is the player who changes, not the game."""
    rules = [*getattr(game.strategy, "_parts", [game.strategy]), game.placement]
    return all(rule is None or type(rule).__module__.startswith("noughts.") for rule in rules)


def _with_player(game: Game, seat: int, player: Player) -> Game:
    """Return the start of `game`, with the seat's piece and the player's exchanged."""
    start = game.copy()
    start.reset()
    exchange = {game.players[seat].piece: player.piece, player.piece: game.players[seat].piece}

    def exchanged(piece: Piece | None) -> Piece | None:
        return piece and exchange.get(piece, piece)

    board = start.board
    cells = ((board.get_piece(r, c) for c in range(board.cols)) for r in range(board.rows))
    names = (
        f"Not {player.name}" if each.name == player.name else each.name for each in game.players
    )
    players = [
        Player(name, exchange.get(each.piece, each.piece))
        for name, each in zip(names, game.players, strict=True)
    ]
    players[seat] = player
    board = Board.parse([[exchanged(piece) for piece in row] for row in cells])
    return Game(board, players, game.strategy, placement=game.placement, misere=game.misere)


def _as_cell(choice: Any) -> Cell:
    try:
        row, col = map(operator.index, choice)
    except (TypeError, ValueError):
        raise wrong_type("a bot's move", "(row, col)", choice) from None
    return row, col
