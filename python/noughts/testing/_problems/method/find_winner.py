"""Problem 1275: given the moves of a 3x3 game, say how it stands."""

from __future__ import annotations

from functools import cache, cached_property, partial
from random import Random
from typing import Any

from noughts import Game, Status
from noughts.testing._model.cases import Case, Mismatch, Signature, as_lists
from noughts.testing._model.failure import Cell, Diagram
from noughts.testing._model.runner import Runner
from noughts.testing._problems.method.exam import Stage
from noughts.testing._problems.method.games.missed_wins import describe_missed_wins
from noughts.testing._problems.method.games.rules import Rules
from noughts.testing._problems.method.problem import SingleCallProblem

_RULES = Rules(n=3, k=3, players=2, arguments=())
_STAGES = {"A": "wins_by_a", "B": "wins_by_b", "Draw": "draws", "Pending": "unfinished_games"}


class FindWinner(SingleCallProblem):
    def __init__(self) -> None:
        call = ("tictactoe", ("moves",), ("int[][]",))
        super().__init__(Signature("1275", "Solution", (), *call, function_clue="pending"))

    @cached_property
    def stages(self) -> list[Stage]:
        return [Stage(name, partial(_games_ending, answer)) for answer, name in _STAGES.items()]

    def example(self) -> Case:
        return _games_ending("A")[0]

    def marks(self, case: Case) -> int:
        return len(_cells(case))

    def hint(self, mismatch: Mismatch, runner: Runner) -> str | None:
        expected, got = mismatch.expected, mismatch.got
        if mismatch.crash:
            return None
        if got not in _STAGES:
            return f"returns {got!r}, but the answer is one of {', '.join(map(repr, _STAGES))}"
        alike = list(runner.attempts(_games_ending(str(expected))))
        if all(outcome and outcome.got == got for outcome in alike):
            return f"answers {got!r} whenever it should answer {expected!r}"
        if expected not in ("A", "B") or got in ("A", "B"):
            return None
        won = _games_ending("A") + _games_ending("B")
        trials = [
            (_RULES, _move_by_move(case), outcome is None)
            for case, outcome in zip(won, runner.attempts(won), strict=True)
        ]
        return describe_missed_wins(_RULES, _move_by_move(mismatch.case), trials)

    def diagram(self, mismatch: Mismatch) -> Diagram:
        cells = _cells(mismatch.case)
        line = _RULES.winning_cells(cells)
        moves = tuple(_RULES.take_turns(cells, 1))
        return Diagram(3, moves, cells[-1], line, bool(line), key="X is A, O is B")

    def arguments_and_moves(self, case: Case) -> tuple[list[Any], list[list[int]]]:
        return as_lists(case.calls[0]), as_lists(_cells(case))


def _cells(case: Case) -> tuple[Cell, ...]:
    cells: tuple[Cell, ...] = case.calls[0][0]
    return cells


def _move_by_move(case: Case) -> Case:
    return _RULES.referee(_RULES.take_turns(_cells(case), 1))


def _games_ending(answer: str) -> list[Case]:
    return [case for case in _games() if case.expected == (answer,)]


@cache
def _games() -> list[Case]:
    """Reach every position by every possible last move, shortest games first."""
    rng = Random(0)
    game = Game(3)
    cases = []
    seen: set[tuple[frozenset[Cell], frozenset[Cell]]] = set()

    def explore(played: tuple[Cell, ...]) -> None:
        choices = game.legal_moves()
        rng.shuffle(choices)
        for cell in choices:
            cells = (*played, cell)
            status = game.move(*cell)
            if status is Status.WON:
                answer = "A" if len(cells) % 2 else "B"
            else:
                answer = "Draw" if status is Status.DRAW else "Pending"
            cases.append(Case((), ((cells,),), (answer,)))
            position = (frozenset(cells[0::2]), frozenset(cells[1::2]))
            if position not in seen:
                seen.add(position)
                explore(cells)
            game.undo()

    explore(())
    return sorted(cases, key=lambda case: len(_cells(case)))
