"""From `noughts play`'s flags to a game whose people answer at the console."""

import argparse
from collections.abc import Callable
from typing import Any

from noughts import AiPlayer, Game, HumanPlayer, Piece, Player, PlayerFactory, RandomPlayer
from noughts._notation import Notation
from noughts._variants import same_rules
from noughts.cli import _save_file
from noughts.cli._flags import GAME_FLAGS, chosen_game

_SET_BY_A_SAVED_GAME = (*GAME_FLAGS, "players", "names", "pieces", "level", "seed")
_DEFAULT_NAMES = {"human": "Player", "ai": "Computer", "random": "Random"}


class ConsolePlayer(HumanPlayer):
    """A person whose questions go through the console, which draws the board and obeys commands."""

    def __init__(
        self, name: str, piece: Piece | str, *, notation: Notation, ask: Callable[[], str]
    ) -> None:
        super().__init__(name, piece)
        self._notation, self._ask_console = notation, ask

    def _show(self, game: Game) -> None:
        """The console has drawn the board already."""

    def _ask(self, game: Game) -> str:
        return self._ask_console()


def set_up(args: argparse.Namespace, notation: Notation, ask: Callable[[], str]) -> Game:
    factory = PlayerFactory()
    factory.register("human", ConsolePlayer)
    at_console = {"notation": notation, "ask": ask}
    if args.load is None:
        return _new_game(args, factory, at_console)
    for flag in _SET_BY_A_SAVED_GAME:
        if getattr(args, flag) is not None:
            raise ValueError(f"--{flag} cannot go with --load: the saved game has its own")
    return _reseat(_save_file.load(args.load), factory, at_console)


def _new_game(args: argparse.Namespace, factory: PlayerFactory, at_console: dict[str, Any]) -> Game:
    kinds: list[str] = args.players or ["human", "ai"]
    names, pieces = args.names or [], args.pieces or []
    for flag, given in (("--names", names), ("--pieces", pieces)):
        if len(given) > len(kinds):
            raise ValueError(
                f"{flag} lists {len(given)}, but there are {len(kinds)} players: "
                "list each of them with --players"
            )
    names += [_default_name(kinds, seat) for seat in range(len(names), len(kinds))]
    # A game of bare names hands out the pieces that nobody chose.
    seats = chosen_game(args, [*map(Player, names, pieces), *names[len(pieces) :]]).players
    options = {
        "human": at_console,
        "ai": {"level": args.level or "hard", "seed": args.seed},
        "random": {"seed": args.seed},
    }
    players = [
        factory.create(kind, seat.name, seat.piece, **options[kind])
        for kind, seat in zip(kinds, seats, strict=True)
    ]
    return chosen_game(args, players)


def _default_name(kinds: list[str], seat: int) -> str:
    name = _DEFAULT_NAMES[kinds[seat]]
    return name if kinds.count(kinds[seat]) == 1 else f"{name} {seat + 1}"


def _reseat(saved: Game, factory: PlayerFactory, at_console: dict[str, Any]) -> Game:
    players = [
        player
        if isinstance(player, AiPlayer | RandomPlayer)
        else factory.create("human", player.name, player.piece, **at_console)
        for player in saved.players
    ]
    game = same_rules(saved, players)
    for row, col, _ in saved.history:
        game.move(row, col)
    return game
