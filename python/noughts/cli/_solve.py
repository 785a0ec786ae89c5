"""Find who wins under perfect play, and a best move."""

import argparse

from noughts import Board, Game, SearchLimitError
from noughts._notation import tidy
from noughts._rules import GravityPlacement
from noughts._text import shown
from noughts._variants import CATALOGUE
from noughts.cli._flags import SIZE, add_game_flags, chosen_game, size
from noughts.cli._solve_moves import split_moves

_EXAMPLES = """\
examples:
  noughts solve --size 5 --k 4       the empty 5x5 board, four in a row
  noughts solve 6x5 --k 4            a size may also stand alone
  noughts solve XX./OO./X..          a position of X and O, with / between the rows
  noughts solve --moves "b2 a1 c3"   the position after these moves
  noughts solve --variant misere     any variant, or --gravity, --misere, --exact, --wrap
  noughts solve --variant connect-four --moves 4453

X moves first. It exits with 1 if the search cannot finish."""
_UNFINISHED = 1
# Under gravity no larger square can be solved, so a larger number must be a list of columns.
_LARGEST_SQUARE = 11


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    parser.add_argument("position", nargs="?", help="rows of X, O and . with / between them")
    parser.add_argument(
        "--moves",
        help="moves to play first, typed as in noughts play, with spaces or commas between them",
    )
    add_game_flags(parser)
    parser.add_argument(
        "--time-limit", type=float, default=60.0, metavar="SECONDS", help="(default: 60)"
    )


def run(args: argparse.Namespace) -> int:
    # Imported here so that the other commands need not load rich to start.
    from noughts.cli._solving import solve_and_show
    from noughts.cli._terminal import refuse

    try:
        solve_and_show(_game(args), args.time_limit)
    except ValueError as why:
        return refuse("solve", why)
    except SearchLimitError as why:
        return refuse("solve", why, _UNFINISHED)
    return 0


def _game(args: argparse.Namespace) -> Game:
    game = chosen_game(args, board=_board(args))
    for number, move in enumerate(split_moves(args.moves or "", game), 1):
        try:
            if game.is_over:
                raise ValueError("the game is already over.")
            game.move(*game.parse_move(move))
        except ValueError as why:
            raise ValueError(f"move {number} of --moves, {shown(move)}: {why}") from None
    return game


def _board(args: argparse.Namespace) -> Board | None:
    if args.position is None:
        return None
    given = SIZE.fullmatch(tidy(args.position))
    drops = args.gravity or CATALOGUE[args.variant or "classic"].placement == GravityPlacement()
    if drops and given and not given[2] and (args.size or int(given[1]) > _LARGEST_SQUARE):
        raise ValueError(f"to play these columns first, write --moves {given[1]}")
    if args.size:
        raise ValueError("give a position or --size, not both")
    if given:
        return Board(size(args.position))
    board = Board.parse(args.position)
    if board.rows == 1 and args.k is None:
        raise ValueError(
            "the position has one row: put / between rows, as in XX./OO./X.., or give --k. "
            "A list of moves goes after --moves"
        )
    return board
