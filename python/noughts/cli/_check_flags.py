"""The flags of `noughts check` that choose a problem, or belong to one."""

from __future__ import annotations

import argparse
from typing import Any


def add_problem_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--problem",
        metavar="P",
        help="348, k-in-a-row, many-players, 1275 or 794 (default: 348, or else the one answered)",
    )


def problem_flags(args: argparse.Namespace) -> dict[str, Any]:
    """Return those that were given, by their names in `Problem.flags`. May raise `ValueError`."""
    return {}
