"""The checks on lesson 1's exercises."""

from collections.abc import Sequence
from typing import Any

from course.checking import exercise, require, require_answer, require_fast_and_right
from noughts import CellOccupiedError, TicTacToe

Moves = Sequence[tuple[int, int, int]]


@exercise
def check_prediction(moves: Moves, prediction: dict[str, Any]) -> str:
    toe = TicTacToe(4)
    toe.move_many(moves)
    for name in ("rows", "cols", "diagonal", "anti_diagonal"):
        guess = prediction.get(name, ...)
        require_answer(guess)
        guess = tuple(guess) if isinstance(guess, list) else guess
        require(guess == getattr(toe, name), f"Look again at {name}.")
    return "The engine's counters are the same."


@exercise
def check_false_win(solution: type, moves: Moves) -> str:
    require_answer(moves)
    on_board = all(0 <= row < 3 and 0 <= col < 3 and who in (1, 2) for row, col, who in moves)
    require(on_board, "Stay on the 3×3 board, with players 1 and 2.")
    unguarded = solution(3)
    claims = [number for number, move in enumerate(moves, 1) if unguarded.move(*move)]
    require(claims, "The counters never report a win on these moves.")
    refusal = _refusal(moves[: claims[0]])
    require(refusal, "That win is a real one.")
    return f"The counters report a win, and the engine refuses: {refusal}"


@exercise
def check_solution(solution: type) -> str:
    return require_fast_and_right(solution, "348")


def _refusal(moves: Moves) -> str:
    try:
        TicTacToe(3).move_many(moves)
    except CellOccupiedError as error:
        return str(error)
    return ""
