"""Practise the object-design interview, one follow-up at a time."""

from __future__ import annotations

import argparse

_USE = """\
The first run writes a starter and asks the first question. Each later run checks your work, and
on a pass asks the next. It never changes your files.

Exits with 1 while a stage fails, and 2 if it cannot go on."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.epilog = _USE
    parser.add_argument(
        "folder",
        metavar="FOLDER",
        nargs="?",
        help="(default: this folder if it holds an interview, or else noughts-interview)",
    )
    parser.add_argument(
        "--language", type=str.lower, choices=("python", "java"), help="(default: python)"
    )
    parser.add_argument(
        "--time-limit", metavar="S", type=float, help="the seconds that a check may take in all"
    )
    actions = parser.add_mutually_exclusive_group()
    for action, meaning in (
        ("hint", "give the next hint for this stage"),
        ("skip", "leave this stage out, and go on to the next"),
        ("review", "give the debrief on your design so far, here and as a page"),
        ("answer", "write the model design, for every stage, to a folder of its own"),
    ):
        actions.add_argument(
            f"--{action}", dest="action", action="store_const", const=action, help=meaning
        )


def run(args: argparse.Namespace) -> int:
    """Take the interview one step on, and return the exit status."""
    # Imported here so that the other commands start quickly.
    from noughts.cli._interview_run import interview

    return interview(args)
