"""Every position of the 3x3 game, with what each of the homework's functions must say of it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

from noughts._core import Game
from noughts._search import analyze

Cell = tuple[int, int]
Rows = tuple[tuple[str | None, ...], ...]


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
