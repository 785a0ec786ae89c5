"""What the interviewer's follow-ups add to the design in `whiteboard`, which none of them edits."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable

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


def number_of(piece: Piece | None) -> int:
    """Players are dealt the pieces in order, so a piece tells its player. 0 is nobody."""
    return _NUMBERS[piece] if piece else 0


_NUMBERS = {piece: number for number, piece in enumerate(Piece, 1)}


class CountingBoard(Board):  # since any-size
    """Counts each piece on each line. That is a fact about the grid, so no rule needs a memory."""

    def __init__(self, size: int) -> None:
        super().__init__(size, size)
        self._counts: dict[Piece, list[int]] = defaultdict(lambda: [0] * (6 * size))

    def place_piece(self, row: int, col: int, piece: Piece) -> None:
        super().place_piece(row, col, piece)
        counts = self._counts[piece]
        for line in self._lines(row, col):
            counts[line] += 1

    def remove_piece(self, row: int, col: int) -> None:  # since undo
        counts = self._counts[self._pieces.pop((row, col))]
        for line in self._lines(row, col):
            counts[line] -= 1

    def has_whole_line(self, move: Move) -> bool:
        counts = self._counts[move.piece]
        across, down, rising, falling = self._lines(move.row, move.col)
        return self.rows in (counts[across], counts[down], counts[rising], counts[falling])

    def _lines(self, row: int, col: int) -> tuple[int, int, int, int]:
        """Every diagonal has a number, though only the two long ones can ever be whole."""
        size = self.rows
        return row, size + col, 2 * size + row + col, 5 * size + row - col


class WholeLine(WinStrategy):  # since any-size
    """A row, a column or a long diagonal, in O(1) however large the board is."""

    def check_win(self, board: Board, move: Move) -> bool:
        assert isinstance(board, CountingBoard)
        return board.has_whole_line(move)


class UndoGame(Game):  # since undo
    """Keeps a stack of the moves, which is all that it takes to go back."""

    board: CountingBoard

    def __init__(self, board: CountingBoard, players: list[Player], strategy: WinStrategy) -> None:
        super().__init__(board, players, strategy)
        self.history: list[Cell] = []

    def move(self, row: int, col: int) -> None:
        super().move(row, col)
        self.history.append((row, col))  # Not reached if the move is refused.

    def undo(self) -> None:
        if not self.history:
            raise IllegalMoveError("there is no move to undo")
        self.board.remove_piece(*self.history.pop())
        self.turn_queue.rotate(1)
        self.winner = None  # Play had gone on, so nobody had won before this move.


class GridRule(WinStrategy):  # since rule
    """Adapts a function of plain numbers, so that Game cannot tell it from a rule of ours."""

    def __init__(self, wins: Wins) -> None:
        self.wins = wins

    def check_win(self, board: Board, move: Move) -> bool:
        cols = range(board.cols)
        grid = [[number_of(board.get_piece(row, col)) for col in cols] for row in range(board.rows)]
        return self.wins(grid, (move.row, move.col))


class MinimaxPlayer(Player):  # since bot
    """Looks ahead to the end, with alpha-beta. It asks the game, and so knows no rules."""

    def choose_move(self, game: Game) -> Cell:
        assert isinstance(game, UndoGame)
        return self._best(game, -1, 1)[1]

    def _best(self, game: UndoGame, alpha: int, beta: int) -> tuple[int, Cell]:
        """The value for this player, from -1 to 1, if all of the others play against it."""
        is_mine, moves = game.current_player.piece is self.piece, game.legal_moves()
        if (middle := (game.board.rows // 2, game.board.cols // 2)) in moves:
            moves.sort(key=middle.__ne__)  # A good move first prunes most.
        choice = moves[0]
        for cell in moves:
            game.move(*cell)
            value = self._outcome(game) if game.is_over else self._best(game, alpha, beta)[0]
            game.undo()
            if is_mine and value > alpha:
                alpha, choice = value, cell
            elif not is_mine and value < beta:
                beta, choice = value, cell
            if alpha >= beta:
                break
        return alpha if is_mine else beta, choice

    def _outcome(self, game: Game) -> int:
        if game.winner is None:
            return 0
        return 1 if game.winner.piece is self.piece else -1


class GravityGame(UndoGame):  # since gravity
    """Changes what is legal, and nothing else. Undo and the bot go on working."""

    def legal_moves(self) -> list[Cell]:
        return [cell for cell in super().legal_moves() if self._is_supported(*cell)]

    def move(self, row: int, col: int) -> None:
        if not self._is_supported(row, col):
            raise IllegalMoveError("that piece would fall")
        super().move(row, col)

    def _is_supported(self, row: int, col: int) -> bool:
        return row == self.board.rows - 1 or self.board.get_piece(row + 1, col) is not None
