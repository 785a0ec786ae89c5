"""The games on which `move` and `result` are timed: those of 348, as calls on a referee."""

from __future__ import annotations

from noughts.testing._model.cases import Case
from noughts.testing._problems.interview.calls import Call, Member, Setup
from noughts.testing._problems.interview.games import rules_of
from noughts.testing._problems.method.complexity.workload import Workload


class _Workload(Workload):
    def _near_wins(self, n: int) -> list[Case]:
        return [_on_a_referee(n, case) for case in super()._near_wins(n)]

    def _full_boards(self, n: int) -> list[Case]:
        return [_on_a_referee(n, case) for case in super()._full_boards(n)]


def _on_a_referee(size: int, case: Case) -> Case:
    moves = (Call(0, Member.MOVE_AND_RESULT, (row, col)) for row, col, _ in case.calls)
    return Case((), (Call(0, Member.NEW, Setup(size)), *moves), ())


WORKLOAD = _Workload(lambda n: rules_of(Setup(n)))
