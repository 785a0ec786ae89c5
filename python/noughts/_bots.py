"""A bot is a `Player`, a function from a game to a move, or the name of one of our own."""

from __future__ import annotations

import copy
import operator
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, Literal, get_args

from noughts._arguments import native_seed, wrong_type
from noughts._core import Board, Game, Piece
from noughts._human import HumanPlayer
from noughts._players import LEVELS, AiPlayer, Level, Player, RandomPlayer, _Computer
from noughts._text import shown
from noughts._variants import same_rules

Cell = tuple[int, int]
Bot = Player | Callable[[Game], Any]
Computer = Literal["random", Level]
COMPUTERS: tuple[Computer, ...] = get_args(Computer)


def as_bot(bot: Any) -> Bot:
    """Return `bot`, or the computer that it names, if it can choose a move with nobody's help."""
    if isinstance(bot, str):
        if bot not in COMPUTERS:
            raise ValueError(f"the built-in bots are {', '.join(COMPUTERS)}, not {shown(bot)}")
        levels = (AiPlayer(bot, "X", level=level) for level in LEVELS if level == bot)
        return next(levels, RandomPlayer(bot, "X"))
    if isinstance(bot, type):
        raise TypeError(f"a bot is an instance or a function, not the class {bot.__name__}")
    if isinstance(bot, HumanPlayer):
        raise TypeError("a HumanPlayer is not a bot")
    if isinstance(bot, Player):
        if getattr(bot.choose_move, "__func__", None) is Player.choose_move:
            raise TypeError(f"{type(bot).__name__} does not define choose_move(game)")
        return bot
    if not callable(bot):
        raise wrong_type("a bot", "a Player or a function of a game", bot)
    function: Bot = bot
    return function


def with_names(game: Game, names: Iterable[str]) -> Game:
    """Return `game` as it stands, between plain players with these names and the same pieces."""
    players = [Player(name, each.piece) for name, each in zip(names, game.players, strict=True)]
    twin = same_rules(game, players)
    for move in game.history:
        twin.move(move.row, move.col)
    return twin


def reseeded(bot: Bot, seed: int | None, stream: str) -> Bot:
    """Return a copy of a computer player whose rolls follow from `seed`, its own and `stream`.

    With neither seed, or with any other bot, there is nothing to change.
    """
    if not isinstance(bot, _Computer) or (seed is None and bot.seed is None):
        return bot
    twin = copy.copy(bot)
    twin._seed, twin._choices = native_seed(seed or 0, f"{bot.seed or 0:x}/{stream}"), 0
    return twin


def seated(
    bot: Bot | str,
    game: Game,
    seat: int,
    call: Callable[[Callable[[Game], Any], Game], Any] = lambda choose, view: choose(view),
) -> Callable[[Game], Cell]:
    """Return a function that asks `bot` for the move of `game.players[seat]`.

    It takes `game` at any later point, and hands the bot a game of its own to experiment on. A
    `Player` finds itself among that game's players. The move may be illegal, but it is a cell.
    `call` is how the bot's own function is run on that game.
    """
    bot = as_bot(bot)
    if not isinstance(bot, Player):
        return lambda position: _as_cell(call(bot, position.copy()), position)
    player, own = bot, game.players[seat].piece
    if player.piece != own and not _treats_pieces_alike(game):
        player = copy.copy(bot)
        vars(player)["_piece"] = own
    start = _with_player(game, seat, player)

    def ask(position: Game) -> Cell:
        view = start.copy()
        for move in position.history:
            view.move(move.row, move.col)
        return _as_cell(call(player.choose_move, view), position)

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
    return Game._from_saved_start(board, players, game.strategy, game.placement, game.misere)


def where_it_lands(choice: Any, game: Game) -> Any:
    """Under gravity, turn a column into a cell: an illegal one, if the column is full or absent.

    Elsewhere a bare number stays as it is, to be refused: numbering from 1 would be off by one.
    """
    if game._drops and not isinstance(choice, tuple | bool):
        with suppress(TypeError):
            column = operator.index(choice)
            return next((cell for cell in game.legal_moves() if cell[1] == column), (0, column))
    return choice


def _as_cell(choice: Any, game: Game) -> Cell:
    try:
        row, col = map(operator.index, where_it_lands(choice, game))
    except (TypeError, ValueError):
        wanted = "(row, col) or a column" if game._drops else "(row, col)"
        raise wrong_type("a bot's move", wanted, choice) from None
    return row, col
