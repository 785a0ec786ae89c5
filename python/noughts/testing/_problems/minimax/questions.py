"""What each of the homework's functions is asked, and which answers are right."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from noughts.testing._problems.minimax.positions import Cell, Position, all_positions

FUNCTIONS = (
    "initial_state",
    "player",
    "actions",
    "result",
    "winner",
    "terminal",
    "utility",
    "minimax",
)
AN_EXCEPTION = "an exception"
_OFF_THE_BOARD = ((-1, 0), (0, -1), (3, 0), (0, 3))


@dataclass(frozen=True, eq=False)
class Question:
    """One call."""

    function: str
    position: Position
    expected: Any
    """For `minimax` on an unfinished board, a list of which any one will do."""
    action: Cell | None = None

    def arguments(self) -> list[Any]:
        board = [] if self.function == "initial_state" else [self.position.board()]
        return board if self.action is None else [*board, self.action]

    def read(self, got: Any) -> Any:
        """Take any collection of cells for a list, and a cell that is a list for a tuple."""
        if self.function == "actions" and isinstance(got, Iterable):
            return [tuple(each) if isinstance(each, list) else each for each in got]
        return tuple(got) if self.function == "minimax" and isinstance(got, list) else got

    def accepts(self, got: Any, arguments: Sequence[Any]) -> bool:
        """Judge an answer that has been `read`, and what became of the arguments."""
        if not self.is_left_alone(arguments):
            return False
        if self.function == "actions":
            return isinstance(got, list) and sorted(got, key=repr) == self.expected
        if self.function == "minimax" and self.expected:
            return isinstance(got, tuple) and got in self.expected
        return bool(got == self.expected)

    def is_left_alone(self, arguments: Sequence[Any]) -> bool:
        return not arguments or tuple(map(tuple, arguments[0])) == self.position.rows


@cache
def questions(function: str) -> dict[tuple[object, ...], Question]:
    """Return the calls of one function, the simplest first, by their cells and their action."""
    return {
        (*each.position.cells, *filter(None, [each.action])): each for each in _questions(function)
    }


def _questions(function: str) -> Iterator[Question]:
    everything = list(all_positions().values())
    unfinished = [each for each in everything if each.children]
    finished = [each for each in everything if not each.children]
    if function == "result":
        yield from _results(unfinished)
        return
    cases: dict[str, tuple[list[Position], Callable[[Position], object]]] = {
        "initial_state": (everything[:1], Position.board),
        "player": (unfinished, lambda each: each.player),
        "actions": (unfinished, lambda each: sorted(each.children)),
        "winner": (everything, lambda each: each.winner),
        "terminal": (everything, lambda each: not each.children),
        "utility": (finished, lambda each: each.value),
        # A search is the easier to follow, the fewer cells are left.
        "minimax": ([*finished, *reversed(unfinished)], lambda each: each.best_moves() or None),
    }
    positions, expected = cases[function]
    for position in positions:
        yield Question(function, position, expected(position))


def _results(unfinished: list[Position]) -> Iterator[Question]:
    for position in unfinished:
        for move, child in position.children.items():
            yield Question("result", position, child.board(), move)
    for position in unfinished:
        taken = [(move.row, move.col) for move in position.game.history]
        for action in (*taken, *_OFF_THE_BOARD):
            yield Question("result", position, AN_EXCEPTION, action)
