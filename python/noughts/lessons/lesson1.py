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
    rows, cols = (numbers(entry(prediction, name), "[a, b, c, d]") for name in ("rows", "cols"))
    side = range(4)
    counters = [
        *((f"rows[{r}]", rows[r], toe.rows[r], [(r, c) for c in side]) for r in side),
        *((f"cols[{c}]", cols[c], toe.cols[c], [(r, c) for r in side]) for c in side),
    ]
    for name, across in (("diagonal", side), ("anti_diagonal", side[::-1])):
        counters.append((name, entry(prediction, name), getattr(toe, name), [*enumerate(across)]))
    for name, guess, count, cells in counters:
        on_it = ", ".join(str(move) for move in moves if move[:2] in cells) or "none"
        rule = "A counter starts at 0. Player 1 adds 1 to it, and player 2 takes 1 away."
        require(guess == count, f"{name} is not {guess!r}. The moves on that line: {on_it}. {rule}")
    return "The engine's counters are the same."


@exercise
def check_false_win(solution: type, moves: Moves) -> str:
    """Check that `moves` trick unguarded counters into a win."""
    unguarded, marks = solution(3), {}
    for move in listed(moves, "(row, col, player)"):
        row, col, who = numbers(move, "(row, col, player)")
        on_board = 0 <= row < 3 and 0 <= col < 3 and who in (1, 2)
        require(on_board, "Stay on the 3×3 board, with players 1 and 2.")
        marks[row, col] = who
        if unguarded.move(row, col, who):
            require(not _has_full_line(marks), "That win is a real one: a line is full.")
            return f"The counters give player {who} a win, and no line is full."
    raise NotYetError("The counters never report a win on these moves.")


@exercise
def check_solution(solution: type) -> str:
    """Check that your class is right, with O(1) time and O(n) space."""
    report = require_fast_and_right(solution, "348")
    require(report.space, f"The answers are right, but the space was not measured:\n\n{report}")
    require(report.space != "O(n^2)", "It is right and quick, but it keeps O(n^2) of data.")
    return f"The harness says:\n\n{report}"


def _has_full_line(marks: dict[tuple[int, int], int]) -> bool:
    """Each player's cells go on a board of their own, where they need not take turns."""
    boards = {1: TicTacToe(3), 2: TicTacToe(3)}
    return any(boards[who].move(*cell, who) for cell, who in marks.items())
