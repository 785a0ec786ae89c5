"""Play bots against each other, and print the table."""

import argparse

from noughts.cli._flags import add_game_flags

_EXAMPLES = """\
examples:
  noughts match mine.py random hard                  a file against two of ours
  noughts match --each class.zip --html games.html   every student against every other
  noughts match a.py b.py --variant connect-four --games 100 --openings 4

A bot's file defines choose_move(game), which returns (row, col), or under gravity a column.
It runs with your rights. A bot that fails, hangs or moves illegally forfeits that game."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    parser.add_argument(
        "bots", nargs="+", metavar="BOT", help="a file, or random, easy, medium or hard"
    )
    parser.add_argument(
        "--each", action="store_true", help="each submission in a folder or zip file is a bot"
    )
    add_game_flags(parser)
    parser.add_argument(
        "--games", type=int, default=10, metavar="N", help="for each pair (default: 10)"
    )
    parser.add_argument(
        "--time-limit", type=float, default=1.0, metavar="SECONDS", help="for a move (default: 1)"
    )
    parser.add_argument(
        "--openings", type=int, default=0, metavar="N", help="start each game with N random moves"
    )
    parser.add_argument("--seed", type=int, help="repeat the same games")
    parser.add_argument("--csv", metavar="FILE", help="also save the table there")
    parser.add_argument("--html", metavar="FILE", help="write the table and every game into a page")


def run(args: argparse.Namespace) -> int:
    # Imported here so that the other commands need not load the harness to start.
    from noughts.cli._match_run import match_bots

    return match_bots(args)
