"""Every position of the 3x3 game, and what each of the homework's functions must say of it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from noughts._bots import Cell
from noughts._core import Game
from noughts._search import analyze

Rows = tuple[tuple[str | None, ...], ...]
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
class Position:
    """A board that play can reach."""

    rows: Rows
    game: Game
    children: dict[Cell, Position]
    value: int
    """For X, under perfect play."""
    tree_size: int
    """How many positions a search without pruning visits below this one."""

    @property
    def cells(self) -> tuple[object, ...]:
        return sum(self.rows, ())

    @property
    def player(self) -> str:
        return self.game.current_player.piece.symbol

    @property
    def winner(self) -> str | None:
        return self.game.winner.piece.symbol if self.game.winner else None

    def board(self) -> list[list[str | None]]:
        """Return a new board in the homework's form."""
        return [list(row) for row in self.rows]

    def best_moves(self) -> list[Cell]:
        return [move for move, child in self.children.items() if child.value == self.value]

    def best_play(self) -> list[tuple[str, Cell]]:
        """Return who plays where from here, if the winner hurries and the loser delays."""
        if not self.children:
            return []
        outcomes = analyze(self.game)
        hurry = 1 if self.value == (1 if self.player == "X" else -1) else -1
        move = min(self.best_moves(), key=lambda move: hurry * (outcomes[move].plies or 0))
        return [(self.player, move), *self.children[move].best_play()]


def empty_board() -> Position:
    return next(iter(all_positions().values()))


@cache
def all_positions() -> dict[Rows, Position]:
    """Return the positions by their rows, those with the fewest marks first."""
    found: dict[Rows, Position] = {}

    def visit(game: Game, rows: Rows) -> Position:
        children = {}
        for row, col in game.legal_moves():
            board = [list(line) for line in rows]
            board[row][col] = game.current_player.piece.symbol
            after = tuple(map(tuple, board))
            if after not in found:
                child = game.copy()
                child.move(row, col)
                visit(child, after)
            children[row, col] = found[after]
        if children:
            best = max if game.current_player == game.players[0] else min
            value = best(child.value for child in children.values())
        else:
            value = 0 if game.winner is None else 1 if game.winner == game.players[0] else -1
        size = sum(1 + child.tree_size for child in children.values())
        found[rows] = Position(rows, game, children, value, size)
        return found[rows]

    visit(Game(3), ((None,) * 3,) * 3)
    return dict(sorted(found.items(), key=lambda item: len(item[1].game.history)))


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
        for position in unfinished:
            for move, child in position.children.items():
                yield Question(function, position, child.board(), move)
        for position in unfinished:
            taken = [(move.row, move.col) for move in position.game.history]
            for action in (*taken, *_OFF_THE_BOARD):
                yield Question(function, position, AN_EXCEPTION, action)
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
