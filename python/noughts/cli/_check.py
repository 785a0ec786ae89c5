"""Check a solution: is it right, why not, and how do its time and space grow?"""

from __future__ import annotations

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument(
        "file", metavar="FILE", help="Python, Markdown or a notebook; - for standard input"
    )
    parser.add_argument(
        "--problem",
        metavar="P",
        default="348",
        help="348 (the default), k-in-a-row, many-players, 1275 or 794",
    )
    parser.add_argument(
        "--max-time", metavar="O", help='fail if a move costs more: "O(1)", "O(n)" or "O(n^2)"'
    )
    parser.add_argument("--max-space", metavar="O", help="the same for the data that a game holds")
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    parser.epilog = (
        "Exits with 0 if every solution in FILE passes, 1 if one does not, and 2 if there is\n"
        "nothing to run. FILE's code runs with your rights: this is no sandbox."
    )


def run(args: argparse.Namespace) -> int:
    """Grade the file, and return the exit status."""
    # Imported here so that the other commands start quickly.
    from noughts.cli._check_run import check_file

    return check_file(args)
