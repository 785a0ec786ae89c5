"""The checks on lesson 1's exercises."""

from collections.abc import Sequence
from typing import Any

from noughts import TicTacToe
from noughts.lessons.checking import (
    NotYetError,
    entry,
    exercise,
    listed,
    numbers,
    require,
    require_fast_and_right,
)

Moves = Sequence[tuple[int, int, int]]


@exercise
def check_prediction(moves: Moves, prediction: dict[str, Any]) -> str:
    """Check the counters that you predict after `moves` on 4×4."""
    toe = TicTacToe(4)
    toe.move_many(moves)
    for name in ("rows", "cols", "diagonal", "anti_diagonal"):
        guess = entry(prediction, name)
        guess = tuple(guess) if isinstance(guess, list) else guess
        require(guess == getattr(toe, name), f"Look again at {name}.")
    return "The engine's counters are the same."


@exercise
def check_false_win(solution: type, moves: Moves) -> str:
    """Check that `moves` trick unguarded counters into a win."""
    unguarded, played = solution(3), set()
    for move in listed(moves, "(row, col, player)"):
        row, col, who = numbers(move, "(row, col, player)")
        on_board = 0 <= row < 3 and 0 <= col < 3 and who in (1, 2)
        require(on_board, "Stay on the 3×3 board, with players 1 and 2.")
        played.add((row, col, who))
        if unguarded.move(row, col, who):
            require(not _has_full_line(played), "That win is a real one: a line is full.")
            return f"The counters give player {who} a win, and no line is full."
    raise NotYetError("The counters never report a win on these moves.")


@exercise
def check_solution(solution: type) -> str:
    """Check that your class is right, with O(1) time and O(n) space."""
    report = require_fast_and_right(solution, "348")
    require(report.space, f"The answers are right, but the space was not measured:\n\n{report}")
    require(report.space != "O(n^2)", "It is right and quick, but it keeps O(n^2) of data.")
    return f"The harness says:\n\n{report}"


def _has_full_line(played: set[tuple[int, int, int]]) -> bool:
    """Each player's cells go on a board of their own, where a repeated move counts once."""
    boards = {1: TicTacToe(3), 2: TicTacToe(3)}
    return any(boards[who].move(row, col, who) for row, col, who in played)
