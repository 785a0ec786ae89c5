"""Explains a false win at k-in-a-row, made of marks that are not next to each other."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from noughts.testing._model.cases import Mismatch
from noughts.testing._model.failure import Cell
from noughts.testing._model.runner import Runner
from noughts.testing._problems.method.games.rules import DIRECTIONS, Rules

# On the small board that is shown, a gap and a wrap look alike; on this one they do not.
_ROOMY = Rules(n=9, k=3, players=2, arguments=(9, 3))
_BYSTANDERS = ((8, 3), (7, 6))


@dataclass(frozen=True)
class _Fault:
    hint: str
    fools: tuple[Cell, ...]
    """Marks that a solution with this fault takes for a win."""
    does_not_fool: tuple[Cell, ...]
    explains: Callable[[Rules, set[Cell], Cell], bool]


def describe_broken_run(mismatch: Mismatch, rules: Rules, runner: Runner) -> str | None:
    """Name the fault that fits the false win in `mismatch`, if two more games bear it out."""
    row, col, player = mismatch.case.calls[-1]
    marks = {move[:2] for move in mismatch.case.calls if move[2] == player}
    for fault in _FAULTS:
        if (
            fault.explains(rules, marks, (row, col))
            and _calls_a_win(fault.fools, runner)
            and not _calls_a_win(fault.does_not_fool, runner)
        ):
            return fault.hint
    return None


def _calls_a_win(marks: tuple[Cell, ...], runner: Runner) -> bool:
    cells = (marks[0], _BYSTANDERS[0], marks[1], _BYSTANDERS[1], marks[2])
    outcome = runner.attempt(_ROOMY.referee(_ROOMY.take_turns(cells, 1)))
    return outcome is not None and outcome.got == 1


def _spread_along_a_line(rules: Rules, marks: set[Cell], last: Cell) -> bool:
    return any(
        sum((row - last[0]) * across == (col - last[1]) * down for row, col in marks) >= rules.k
        for down, across in DIRECTIONS
    )


def _joined_by(land: Callable[[int, int, int], Cell]) -> Callable[[Rules, set[Cell], Cell], bool]:
    """Look for a run on a board where `land(row, col, n)` says where a step off the edge goes."""

    def explains(rules: Rules, marks: set[Cell], last: Cell) -> bool:
        runs = (
            rules.line((last[0] - back * down, last[1] - back * across), (down, across))
            for down, across in DIRECTIONS
            for back in range(rules.k)
        )
        return any(all(land(row, col, rules.n) in marks for row, col in run) for run in runs)

    return explains


_FAULTS = (
    _Fault(
        "counts k marks in a line as a win even with gaps between them",
        ((2, 1), (2, 5), (2, 3)),
        ((1, 1), (4, 2), (2, 5)),
        _spread_along_a_line,
    ),
    _Fault(
        "lets a run wrap round to the opposite edge: is an index of -1 reading the last cell?",
        ((2, 8), (2, 1), (2, 0)),
        ((2, 5), (2, 1), (2, 0)),
        _joined_by(lambda row, col, n: (row % n, col % n)),
    ),
    _Fault(
        "lets a run carry on from the end of one row to the start of the next",
        ((1, 8), (2, 1), (2, 0)),
        ((1, 5), (2, 1), (2, 0)),
        _joined_by(lambda row, col, n: divmod(row * n + col, n)),
    ),
)
