"""One variant of the game, with the native engine as its referee."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product

from noughts import Game, Status
from noughts.testing._model.cases import Case
from noughts.testing._model.failure import Cell, Move

Line = tuple[Cell, ...]

ROW, COLUMN, DIAGONAL, ANTI_DIAGONAL = DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))
SMALLEST_N, LARGEST_N = 2, 100


def direction_of(line: Line) -> Cell:
    """Return the step from a line's first cell to its second."""
    (first_row, first_col), (second_row, second_col) = line[:2]
    return second_row - first_row, second_col - first_col


@dataclass(frozen=True)
class Rules:
    """An n x n board on which `players` take turns to get `k` in a line."""

    n: int
    k: int
    players: int
    arguments: tuple[int, ...]
    """What a solution's constructor is given for this variant."""

    @property
    def everyone(self) -> range:
        return range(1, self.players + 1)

    def after(self, player: int, turns: int = 1) -> int:
        """Return who moves `turns` turns after `player`."""
        return (player - 1 + turns) % self.players + 1

    def take_turns(self, cells: Iterable[Cell], starter: int) -> list[Move]:
        """Deal `cells` out to the players in turn."""
        return [(row, col, self.after(starter, turn)) for turn, (row, col) in enumerate(cells)]

    def line(self, start: Cell, direction: Cell) -> Line:
        """Return the `k` cells from `start` onwards."""
        (row, col), (down, across) = start, direction
        return tuple((row + step * down, col + step * across) for step in range(self.k))

    def starts(self, direction: Cell) -> tuple[range, range]:
        """Return the rows and the columns from which a line in `direction` stays on the board."""
        down, across = direction
        reach = self.k - 1
        cols = range(reach, self.n) if across < 0 else range(self.n - reach * across)
        return range(self.n - reach * down), cols

    def lines(self, directions: Iterable[Cell] = DIRECTIONS) -> list[Line]:
        """List every line on the board in these directions."""
        return [self.line(start, way) for way in directions for start in product(*self.starts(way))]

    def referee(self, moves: Sequence[Move]) -> Case:
        """Have the engine play `moves`, which are in turn order, and stop at the first win."""
        game = Game(self.n, self.players, k=self.k)
        answers = []
        for row, col, player in moves:
            if game.move(row, col) is Status.WON:
                answers.append(player)
                break
            answers.append(0)
        return Case(self.arguments, tuple(moves[: len(answers)]), tuple(answers))

    def winning_cells(self, moves: Iterable[Sequence[int]]) -> Line:
        """Ask the engine which cells won the game."""
        game = Game(self.n, self.players, k=self.k)
        for row, col, *_ in moves:
            game.move(row, col)
        return tuple(game.winning_cells)

    def owners_around(self, moves: Sequence[Sequence[int]]) -> dict[Line, list[int]]:
        """Map each line through the last move to who holds its cells, 0 for nobody."""
        owners = {(row, col): player for row, col, player in moves}
        row, col, _ = moves[-1]
        lines = (
            self.line((row - back * down, col - back * across), (down, across))
            for down, across in DIRECTIONS
            for back in range(self.k)
        )
        return {
            line: [owners.get(cell, 0) for cell in line]
            for line in lines
            if all(0 <= index < self.n for index in line[0] + line[-1])
        }
