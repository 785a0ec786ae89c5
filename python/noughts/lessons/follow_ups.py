"""What the interviewer's follow-ups add to the design in `whiteboard`, which none of them edits."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from typing import Protocol

from noughts.lessons.whiteboard import (
    Board,
    Cell,
    Game,
    IllegalMoveError,
    Move,
    Piece,
    Player,
    WinStrategy,
)

Wins = Callable[[list[list[int]], Cell], bool]
NUMBERS = {piece: number for number, piece in enumerate([None, *Piece])}
"""Players are dealt the pieces in order, so a piece tells its player. 0 is nobody."""


class LineCounts:
    """How many of one player's pieces lie on each row, each column and each long diagonal."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.rows, self.cols = [0] * size, [0] * size
        self.diagonal = self.anti_diagonal = 0

    def add(self, row: int, col: int, change: int) -> None:
        self.rows[row] += change
        self.cols[col] += change
        if row == col:
            self.diagonal += change
        if row + col == self.size - 1:
            self.anti_diagonal += change

    def has_whole_line(self, row: int, col: int) -> bool:
        return self.size in (self.rows[row], self.cols[col], self.diagonal, self.anti_diagonal)


class CountingBoard(Board):
    """Keeps the counts beside the pieces. They are a fact about the grid, and no rule's own."""

    def __init__(self, size: int) -> None:
        super().__init__(size, size)
        self.counts: dict[Piece, LineCounts] = defaultdict(lambda: LineCounts(size))

    def place_piece(self, row: int, col: int, piece: Piece) -> None:
        super().place_piece(row, col, piece)
        self.counts[piece].add(row, col, 1)

    def remove_piece(self, row: int, col: int) -> None:  # since undo
        self.counts[self._pieces.pop((row, col))].add(row, col, -1)


class WholeLine(WinStrategy):
    """A row, a column or a long diagonal, in O(1) however large the board is."""

    def __init__(self, board: CountingBoard) -> None:
        self.counts = board.counts

    def check_win(self, board: Board, move: Move) -> bool:
        return self.counts[move.piece].has_whole_line(move.row, move.col)


class GridRule(WinStrategy):  # since rule
    """Adapts a function of plain numbers, so that Game cannot tell it from a rule of ours."""

    def __init__(self, wins: Wins) -> None:
        self.wins = wins

    def check_win(self, board: Board, move: Move) -> bool:
        cols = range(board.cols)
        grid = [[NUMBERS[board.get_piece(row, col)] for col in cols] for row in range(board.rows)]
        return self.wins(grid, (move.row, move.col))


class PlacementStrategy(Protocol):  # since gravity
    """Says where a move may go."""

    def allows(self, board: Board, row: int, col: int) -> bool:
        """Whether this cell may be played, if it is on the board and empty."""


class Gravity(PlacementStrategy):  # since gravity
    """A piece must rest on the floor, or on another piece."""

    def allows(self, board: Board, row: int, col: int) -> bool:
        return row == board.rows - 1 or board.get_piece(row + 1, col) is not None


class UndoGame(Game):  # since undo
    """Keeps a stack of the moves, which is all that it takes to go back."""

    board: CountingBoard

    def __init__(self, board: CountingBoard, players: list[Player], strategy: WinStrategy) -> None:
        super().__init__(board, players, strategy)
        self.history: list[Cell] = []
        self.placement: PlacementStrategy | None = None  # since gravity

    def legal_moves(self) -> list[Cell]:  # since gravity
        cells, placement = super().legal_moves(), self.placement
        return [c for c in cells if placement.allows(self.board, *c)] if placement else cells

    def move(self, row: int, col: int) -> None:
        if self.placement and not self.placement.allows(self.board, row, col):  # since gravity
            raise IllegalMoveError("that cell is closed")
        super().move(row, col)
        self.history.append((row, col))  # Not reached if the move is refused.

    def undo(self) -> None:
        if not self.history:
            raise IllegalMoveError("there is no move to undo")
        self.board.remove_piece(*self.history.pop())
        self.turn_queue.rotate(1)
        self.winner = None  # Play had gone on, so nobody had won before this move.


class Minimax:  # since bot
    """Looks ahead to the end, with alpha-beta. It asks the game, and so knows no rules."""

    def __init__(self, game: UndoGame) -> None:
        self.game, self.me = game, game.current_player
        self.middle = game.board.rows // 2, game.board.cols // 2

    def best_move(self) -> Cell:
        return self._search(-1, 1)[1]

    def _search(self, alpha: int, beta: int) -> tuple[int, Cell]:
        """The value for me, from -1 to 1, if all of the others play against me; and the move."""
        game = self.game
        is_mine, moves = game.current_player is self.me, game.legal_moves()
        if self.middle in moves:  # A good move first prunes the most.
            moves.sort(key=lambda cell: cell != self.middle)
        choice = moves[0]
        for cell in moves:
            game.move(*cell)
            value = self._outcome() if game.is_over else self._search(alpha, beta)[0]
            game.undo()
            if is_mine and value > alpha:
                alpha, choice = value, cell
            elif not is_mine and value < beta:
                beta, choice = value, cell
            if alpha >= beta:
                break
        return alpha if is_mine else beta, choice

    def _outcome(self) -> int:
        if self.game.winner is None:
            return 0
        return 1 if self.game.winner is self.me else -1
