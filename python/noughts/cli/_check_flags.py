"""The flags of `noughts check` that choose a problem, belong to one, or say how to mark."""

from __future__ import annotations

import argparse
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from noughts._text import shown
from noughts.cli._flags import GAME_FLAGS, add_game_flags, chosen_game

if TYPE_CHECKING:
    from noughts.testing._problems.problem import Problem

# The name in `Problem.flags` of each flag of the command.
_OPTIONS = {
    **{name: name for name in ("run", "setup", "keys", "optimal", "stage", "skip")},
    **dict.fromkeys(GAME_FLAGS, "game"),
    "answer": "answers",
}


def add_marking_flags(parser: argparse.ArgumentParser) -> None:
    """Those that `noughts assignment` takes too, and passes on to its checks."""
    parser.add_argument(
        "--max-time",
        metavar="O",
        help='fail if a move costs more: "O(1)", "O(log n)", "O(n)" or "O(n^2)"',
    )
    parser.add_argument("--max-space", metavar="O", help="the same for the data that a game holds")
    parser.add_argument(
        "--points",
        metavar="KIND=N",
        action="append",
        default=[],
        help="what a kind of case, time or space is worth (repeatable; default: 1 for each kind)",
    )
    interview = parser.add_argument_group("for --problem interview")
    interview.add_argument("--stage", metavar="NAME", help="stop after this stage")
    interview.add_argument(
        "--skip", metavar="NAME", action="append", help="leave this stage out (repeatable)"
    )


def add_problem_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--problem",
        metavar="P",
        help="348, k-in-a-row, many-players, 1275, 794, interview, console, minimax or bot"
        " (default: 348, or else the one answered)",
    )
    console = parser.add_argument_group("for --problem console, when it cannot find out for itself")
    console.add_argument("--run", metavar="COMMAND", help="how to start it")
    console.add_argument(
        "--setup", metavar="LINE", action="append", help="an opening answer (repeatable)"
    )
    console.add_argument("--keys", help="the nine moves in reading order, as 7/8/9/4/5/6/1/2/3")
    console.add_argument(
        "--answer",
        metavar="PROMPT=LINE",
        action="append",
        help="a standing answer to any prompt that holds that text (repeatable)",
    )
    parser.add_argument(
        "--optimal",
        action="store_true",
        default=None,
        help="a bot must play best in every reachable position of the game below",
    )
    add_game_flags(parser)


def problem_flags(
    args: argparse.Namespace, problem: Problem, problems: Iterable[Problem]
) -> dict[str, Any]:
    """Return those that were given, by their names in `Problem.flags`. May raise `ValueError`."""
    flags = {}
    for flag, option in _OPTIONS.items():
        if getattr(args, flag, None) is None:
            continue
        if option not in problem.flags:
            owners = " or ".join(each.name for each in problems if option in each.flags)
            raise ValueError(f"--{flag} is for --problem {owners}, and not for {problem.name}")
        flags[option] = getattr(args, flag)
    if "answers" in flags:
        flags["answers"] = dict(map(_standing_answer, args.answer))
    if "game" in flags:
        flags["game"] = chosen_game(args)
    return flags


def _standing_answer(text: str) -> tuple[str, str]:
    prompt, _, line = text.rpartition("=")
    if not prompt.strip():
        raise ValueError(f"--answer takes PROMPT=LINE, as in undo=n, not {shown(text)}")
    return prompt.strip(), line
