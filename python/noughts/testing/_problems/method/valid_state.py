"""Problem 794: can this 3x3 position arise in play?"""

from __future__ import annotations

from functools import cache, cached_property, partial
from itertools import product
from typing import Any

from noughts import Board, Game
from noughts.testing._model.cases import Case, Mismatch, Signature, as_lists
from noughts.testing._model.failure import Diagram
from noughts.testing._model.runner import Runner
from noughts.testing._problems.method.exam import Stage
from noughts.testing._problems.method.problem import SingleCallProblem

_Rows = tuple[str, ...]


class ValidState(SingleCallProblem):
    case_noun = "boards"

    def __init__(self) -> None:
        call = ("validTicTacToe", ("board",), ("string[]",))
        super().__init__(Signature("794", "Solution", (), *call, function_clue=r"\A[^(]*valid"))

    @cached_property
    def stages(self) -> list[Stage]:
        names = ("reachable_boards", "moves_out_of_turn", "moves_after_a_win")
        return [Stage(name, partial(_boards_in, name)) for name in names]

    def example(self) -> Case:
        return _case(("XXX", "OO ", "   "))

    def marks(self, case: Case) -> int:
        return 9 - "".join(_rows(case)).count(" ")

    def hint(self, mismatch: Mismatch, runner: Runner) -> str | None:
        if mismatch.crash:
            return None
        if not isinstance(mismatch.got, int):
            return f"returns {mismatch.got!r}, but the answer is True or False"
        rows = _rows(mismatch.case)
        if objection := _objection(rows):
            return f"returns {mismatch.got}, but {objection}"
        game = Game(Board.parse(rows))
        if len(game.winning_cells) > 3:
            return "refuses a board on which one move made two lines"
        if game.winner:
            return f"refuses a board that {game.winner.piece.symbol} has fairly won"
        return "refuses a board that nobody has won, and whose counts of X and O are fine"

    def diagram(self, mismatch: Mismatch) -> Diagram:
        rows = _rows(mismatch.case)
        marks = tuple(
            (row, col, " XO".index(rows[row][col]))
            for row, col in product(range(3), repeat=2)
            if rows[row][col] != " "
        )
        line = () if _objection(rows) else tuple(Game(Board.parse(rows)).winning_cells)
        return Diagram(3, marks, line=line, won=bool(line))

    def arguments_and_moves(self, case: Case) -> tuple[list[Any], list[list[int]]]:
        return as_lists(case.calls[0]), []


def _rows(case: Case) -> _Rows:
    rows: _Rows = case.calls[0][0]
    return rows


def _objection(rows: _Rows) -> str | None:
    """Return the engine's reason why no game reaches this position, if it has one."""
    try:
        Game(Board.parse(rows))
    except ValueError as error:
        return str(error)
    return None


def _case(rows: _Rows) -> Case:
    return Case((), ((rows,),), (_objection(rows) is None,))


def _boards_in(stage: str) -> list[Case]:
    return _boards()[stage]


@cache
def _boards() -> dict[str, list[Case]]:
    """Sort all 19,683 boards into stages, emptiest first."""
    stages: dict[str, list[Case]] = {}
    for cells in sorted(map("".join, product("XO ", repeat=9)), key=lambda b: -b.count(" ")):
        case = _case((cells[:3], cells[3:6], cells[6:]))
        in_turn = cells.count("X") - cells.count("O") in (0, 1)
        unreachable = "moves_after_a_win" if in_turn else "moves_out_of_turn"
        stages.setdefault("reachable_boards" if case.expected[0] else unreachable, []).append(case)
    return stages
