"""The checks on lesson 4's exercises."""

import inspect
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from itertools import chain
from types import CodeType, FrameType

from noughts import Board, Game, analyze, count_games, solve
from noughts.lessons.checking import (
    answer_of,
    exercise,
    forgetting,
    numbers,
    random_positions,
    require,
    require_own_work,
)

POSITIONS = ["X../.../...", "XO./.../...", "XO./.X./...", "XX./OO./...", "X../.O./..X"]
# No win on 3×3 takes more than five moves, so a search that stops there would never be found out.
_LONG_ENDINGS = ["..O./X..X/.O..", "O..X/OX../....", "..XX/..O./...."]
_MOVES = ("move", "step", "drop")


@exercise
def check_winning_move(game: Game, move: tuple[int, int]) -> str:
    """Check that `move` wins `game` against any defence."""
    row, col = numbers(move, "(row, col)")
    evaluations = analyze(game)
    require((row, col) in evaluations, f"{move} is not an empty cell.")
    winner, plies = evaluations[row, col]
    require(winner == game.current_player, f"The other player has an answer to {move}.")
    return f"It wins in {plies}, counting both players' moves."


@exercise
def check_count(count: Callable[[Game], int]) -> str:
    """Check that your function counts every possible game from a position."""
    require_own_work(count, count_games)
    for game in [Game(2), Game((2, 3), 3), *(Game(Board.parse(text)) for text in POSITIONS[1:])]:
        tally = count_games(game)
        with forgetting(count):
            answer = answer_of(count, game.copy())
        require(answer == tally.draws, f"It says {answer}, not {tally.draws}.", game.board)
    return "It agrees with count_games."


@exercise
def check_quicker(search: Callable[[Game], int]) -> str:
    """Check that your search is right, and tries fewer moves than plain minimax."""
    require_own_work(search, solve, analyze)
    quick = slow = 0
    for text in POSITIONS:
        game = Game(Board.parse(text))
        with forgetting(search):
            quick += _moves_tried(partial(_require_value, search, game))
        slow += _tree_size(game)
    counts = f"it tried {quick:,} moves where minimax tried {slow:,}."
    require(2 * quick < slow, f"The values are right so far, but {counts}")
    later = (game for game in random_positions(Game(3), games=30) if len(game.history) > 2)
    for game in chain(later, (Game(Board.parse(text)) for text in _LONG_ENDINGS)):
        with forgetting(search) if game.board.cols > 3 else nullcontext():
            _require_value(search, game)
    return f"The values are right, and {counts}"


def _require_value(search: Callable[[Game], int], game: Game) -> None:
    winner = game.winner if game.is_over else solve(game).winner
    value = 0 if winner is None else -1 if game.is_over or winner != game.current_player else 1
    answer = answer_of(search, game.copy())
    require(answer == value, f"It says {answer}, not {value}, for this position.", game.board)


def _moves_tried(search: Callable[[], object]) -> int:
    """Count the moves made on any `Game`; or, on a board of its own, how often it calls itself."""
    moves, running, repeats = 0, Counter[CodeType](), Counter[CodeType]()

    def note(frame: FrameType, event: str, called: object) -> None:
        nonlocal moves
        code = frame.f_code
        if event == "c_call":
            is_on_a_game = isinstance(getattr(called, "__self__", None), Game)
            moves += is_on_a_game and getattr(called, "__name__", "") in _MOVES
        elif event in ("call", "return") and not code.co_flags & inspect.CO_GENERATOR:
            repeats[code] += event == "call" and running[code] > 0
            running[code] += 1 if event == "call" else -1

    sys.setprofile(note)
    try:
        search()
    finally:
        sys.setprofile(None)
    return max(moves, *repeats.values())


def _tree_size(game: Game) -> int:
    """Count the moves that plain minimax tries, whatever has become of the notebook's own."""
    size = 0
    for cell in game.legal_moves():
        game.move(*cell)
        size += 1 + _tree_size(game)
        game.undo()
    return size
