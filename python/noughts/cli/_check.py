"""Check a solution: is it right, why not, and how do its time and space grow?"""

from __future__ import annotations

import argparse

from noughts.cli._check_flags import add_marking_flags, add_problem_flags


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument(
        "paths",
        metavar="PATH",
        nargs="*",
        help="a submission in Python, Java, C++, JavaScript or TypeScript: a file, "
        "a folder of files that belong together, or - for standard input",
    )
    parser.add_argument(
        "--each", action="store_true", help="each entry of the folder or zip file is a submission"
    )
    parser.add_argument(
        "--only",
        metavar="NAME",
        action="append",
        default=[],
        help="grade only the class, function or file of this name (repeatable; wildcards work)",
    )
    parser.add_argument(
        "--time-limit",
        metavar="S",
        type=float,
        help="the seconds that one solution may take in all; past them it is unchecked",
    )
    add_marking_flags(parser)
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    parser.add_argument("--csv", metavar="FILE", help="write a row for each submission")
    parser.add_argument("--html", metavar="FILE", help="write every report into one page")
    parser.add_argument("--feedback", metavar="FOLDER", help="write a page for each submission")
    parser.add_argument("--gradescope", metavar="FILE", help="write Gradescope's results.json")
    add_problem_flags(parser)
    parser.epilog = (
        "Exits with 0 if every solution passes, 1 if one does not, and 2 if there is nothing\n"
        "to run or no verdict. The code runs with your rights: this is no sandbox."
    )


def run(args: argparse.Namespace) -> int:
    """Grade the submissions, and return the exit status."""
    # Imported here so that the other commands start quickly.
    from noughts.cli._check_run import check_paths

    return check_paths(args)
