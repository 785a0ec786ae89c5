"""The flags that say which game is meant, shared by `play` and `solve`."""

import argparse
import re
from collections.abc import Iterable

from noughts import Board, Game, Player
from noughts._notation import tidy
from noughts._rules import LINE_RULES
from noughts._text import shown

SIZE = re.compile(r"(\d{1,30})(?:\s*[x×]\s*(\d{1,30}))?")


def add_game_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--size", type=size, help="4, or rows and columns as in 6x7 (default: 3)")
    parser.add_argument("--k", type=int, help="how many in a row win (default: the shorter side)")
    parser.add_argument(
        "--rule",
        type=tidy,
        choices=list(LINE_RULES),
        help="which lines count (default: standard, meaning rows, columns and diagonals)",
    )


def size(text: str) -> tuple[int, int]:
    match = SIZE.fullmatch(tidy(text))
    if not match:
        raise argparse.ArgumentTypeError(f"{shown(text)} is not a size: write 4 or 6x7")
    return int(match[1]), int(match[2] or match[1])


def chosen_game(
    args: argparse.Namespace, players: int | Iterable[Player | str] = 2, board: Board | None = None
) -> Game:
    """The game that the flags describe; otherwise a ValueError that names the cause."""
    return Game(board or args.size or 3, players, LINE_RULES[args.rule or "standard"](args.k))
