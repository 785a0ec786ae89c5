"""The flags that say which game is meant, shared by every command that sets one up."""

import argparse
import re
from collections.abc import Iterable

from noughts import Board, Game, Player
from noughts._notation import tidy
from noughts._rules import LINE_RULES
from noughts._text import shown
from noughts._variants import VARIANTS, build_game, variant_name

SIZE = re.compile(r"(\d{1,30})(?:\s*[x×]\s*(\d{1,30}))?")
_SWITCHES = {
    "gravity": "pieces drop to the bottom of their column",
    "misere": "making a line loses",
    "exact": "a run longer than k does not count",
    "wrap": "opposite edges of the board join",
}
# Each is None unless it was given.
GAME_FLAGS = ("variant", "size", "k", "rule", *_SWITCHES)


def add_game_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--variant",
        type=_variant,
        metavar="NAME",
        help=f"a game to start from, which the next flags change: {', '.join(VARIANTS)}",
    )
    parser.add_argument("--size", type=size, help="4, or rows and columns as in 6x7 (default: 3)")
    parser.add_argument("--k", type=int, help="how many in a row win (default: the shorter side)")
    parser.add_argument(
        "--rule",
        type=tidy,
        choices=list(LINE_RULES),
        help="which lines count (default: standard, meaning rows, columns and diagonals)",
    )
    for name, meaning in _SWITCHES.items():
        parser.add_argument(f"--{name}", action="store_true", default=None, help=meaning)


def _variant(text: str) -> str:
    try:
        return variant_name(tidy(text))
    except ValueError as why:
        raise argparse.ArgumentTypeError(str(why)) from None


def size(text: str) -> tuple[int, int]:
    match = SIZE.fullmatch(tidy(text))
    if not match:
        raise argparse.ArgumentTypeError(f"{shown(text)} is not a size: write 4 or 6x7")
    return int(match[1]), int(match[2] or match[1])


def chosen_game(
    args: argparse.Namespace, players: int | Iterable[Player | str] = 2, board: Board | None = None
) -> Game:
    """The game that the flags describe; otherwise a ValueError that names the cause."""
    return build_game(
        variant=args.variant,
        board=args.size if board is None else board,
        players=players,
        k=args.k,
        rule=args.rule,
        **{name: bool(getattr(args, name)) for name in _SWITCHES},
    )
