"""Play bots against each other, and print the table."""

import argparse
from collections import Counter
from pathlib import Path

from noughts.cli._flags import add_game_flags, chosen_game

_EXAMPLES = """\
examples:
  noughts match mine.py random hard                  a file against two of ours
  noughts match class/*.py --csv table.csv           every file against every other
  noughts match a.py b.py --variant connect-four --games 100 --seed 1

A bot's file defines choose_move(game), which returns (row, col). It runs with your rights.
A bot that fails, hangs or moves illegally forfeits that game, and the rest go on."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    parser.add_argument(
        "bots", nargs="+", metavar="BOT", help="a file, or random, easy, medium or hard"
    )
    add_game_flags(parser)
    parser.add_argument(
        "--games", type=int, default=10, metavar="N", help="for each pair (default: 10)"
    )
    parser.add_argument(
        "--time-limit", type=float, default=1.0, metavar="SECONDS", help="for a move (default: 1)"
    )
    parser.add_argument("--seed", type=int, help="repeat the same games")
    parser.add_argument("--csv", metavar="FILE", help="also save the table there")


def run(args: argparse.Namespace) -> int:
    # Imported here so that the other commands need not load the harness to start.
    from noughts.cli._check_run import _require_sensible
    from noughts.cli._terminal import refuse
    from noughts.testing import tournament

    try:
        _require_sensible(args.bots, [args.csv])
        result = tournament(
            chosen_game(args),
            dict(zip(_names(args.bots), args.bots, strict=True)),
            games=args.games,
            time_limit=args.time_limit,
            seed=args.seed,
        )
    except ValueError as why:
        return refuse("match", why)
    code = 0
    # The file first, so that a closed pipe does not lose it.
    try:
        result.to_csv(args.csv)
    except OSError as why:
        code = refuse("match", f"cannot write {args.csv}: {why.strerror or why}")
    print(result)
    return code


def _names(bots: list[str]) -> list[str]:
    """A file's name without its suffix; its path if that is not enough; and then a number."""
    stems = Counter(Path(bot).stem for bot in set(bots))
    names: list[str] = []
    for bot in bots:
        first = Path(bot).stem if stems[Path(bot).stem] == 1 else bot
        # A file's name may be in any encoding, and a player's must be valid Unicode.
        name = first = first.encode(errors="backslashreplace").decode() or bot
        copies = 1
        while name in names:
            copies += 1
            name = f"{first} ({copies})"
        names.append(name)
    return names
