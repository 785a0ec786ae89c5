"""Play a game in the terminal."""

import argparse
from pathlib import Path

from noughts._factory import BUILT_IN_KINDS
from noughts._notation import tidy
from noughts._players import LEVELS
from noughts._text import shown
from noughts.cli._flags import add_game_flags

_EXAMPLES = """\
examples:
  noughts play                                 3x3 against the computer
  noughts play --level easy                    a computer that a child can beat
  noughts play --variant connect-four          or gomoku, ultimate, qubic and more
  noughts play --size 5 --k 4 --wrap --misere  rules of your own
  noughts play --players human,human --names Ada,Bo
  noughts play --size 6x7 --k 4 --players human,ai,random --pieces A,B,C
  noughts play --save game.json                save after every move
  noughts play --load game.json --save game.json

Type a move as a cell number (8), as row and column (3 2), or as a column letter
and row number (b3). Where pieces drop, type a column alone (4 or d). You can
also type undo, hint, save, help and quit."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    add_game_flags(parser)
    add = parser.add_argument
    add("--players", type=_kinds, help="human, ai or random for each seat (default: human,ai)")
    add("--names", type=_items, help="the players' names, with commas between")
    add("--pieces", type=_items, help="one symbol for each player, with commas between")
    add("--level", type=tidy, choices=LEVELS, help="how well the computer plays (default: hard)")
    add("--seed", type=int, help="make the computer's choices repeat")
    add("--save", type=Path, metavar="FILE", help="write the game here after every move")
    add("--load", type=Path, metavar="FILE", help="resume a saved game, with its players and rule")
    add("--zero-based", action="store_true", help="count cells, rows and columns from 0")
    add("--xy", action="store_true", help="give the column before the row")


def run(args: argparse.Namespace) -> int:
    # Imported here so that the other commands need not load rich to start.
    from noughts.cli._session import Session
    from noughts.cli._terminal import refuse

    try:
        session = Session(args)
    except ValueError as why:
        return refuse("play", why)
    session.run()
    return 0


def _items(text: str) -> list[str]:
    items = [item.strip() for item in text.split(",")]
    if not all(items):
        raise argparse.ArgumentTypeError(f"{shown(text)} has an empty item")
    return items


def _kinds(text: str) -> list[str]:
    kinds = _items(tidy(text))
    for kind in kinds:
        if kind not in BUILT_IN_KINDS:
            raise argparse.ArgumentTypeError(
                f"{shown(kind)} is not a kind of player: list human, ai or random for each seat, "
                "as in human,ai"
            )
    return kinds
