"""Find who wins under perfect play, and a best move."""

import argparse

from noughts import Board, SearchLimitError
from noughts._notation import tidy
from noughts.cli._flags import SIZE, add_game_flags, chosen_game, size

_EXAMPLES = """\
examples:
  noughts solve --size 5 --k 4       the empty 5x5 board, four in a row
  noughts solve 6x5 --k 4            a size may also stand alone
  noughts solve XX./OO./X..          a position of X and O, with / between the rows
  noughts solve --variant misere     any variant, or --gravity, --misere, --exact, --wrap

X moves first. It exits with 1 if the search cannot finish."""
_UNFINISHED = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    parser.add_argument("position", nargs="?", help="rows of X, O and . with / between them")
    add_game_flags(parser)
    parser.add_argument(
        "--time-limit", type=float, default=60.0, metavar="SECONDS", help="(default: 60)"
    )


def run(args: argparse.Namespace) -> int:
    # Imported here so that the other commands need not load rich to start.
    from noughts.cli._solving import solve_and_show
    from noughts.cli._terminal import refuse

    try:
        solve_and_show(chosen_game(args, board=_board(args)), args.time_limit)
    except ValueError as why:
        return refuse("solve", why)
    except SearchLimitError as why:
        return refuse("solve", why, _UNFINISHED)
    return 0


def _board(args: argparse.Namespace) -> Board | None:
    if args.position is None:
        return None
    if args.size:
        raise ValueError("give a position or --size, not both")
    if SIZE.fullmatch(tidy(args.position)):
        return Board(size(args.position))
    board = Board.parse(args.position)
    if board.rows == 1 and args.k is None:
        raise ValueError(
            "the position has one row: put / between rows, as in XX./OO./X.., or give --k"
        )
    return board
