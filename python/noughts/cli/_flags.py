"""The flags that say which game is meant, shared by `play` and `solve`."""

import argparse
import re

from noughts import WinStrategy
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


def chosen_rule(args: argparse.Namespace) -> WinStrategy:
    return LINE_RULES[args.rule or "standard"](args.k)
