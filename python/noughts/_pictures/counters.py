"""Reading the counters of a `TicTacToe` for display."""

from noughts._core import TicTacToe
from noughts._pictures.scene import Cell, Counter, Counters, Window


def read_counters(toe: TicTacToe, window: Window, last: Cell | None) -> Counters:
    # Each of these properties copies all n counters, so read them once.
    n, rows, cols = toe.n, toe.rows, toe.cols

    def counter(value: int, just_changed: bool) -> Counter:
        return Counter(value, just_changed, is_full=abs(value) == n)

    return Counters(
        [counter(rows[row], last is not None and last[0] == row) for row in window.rows],
        [counter(cols[col], last is not None and last[1] == col) for col in window.cols],
        counter(toe.diagonal, last is not None and last[0] == last[1]),
        counter(toe.anti_diagonal, last is not None and sum(last) == n - 1),
    )


def winning_cells(counters: Counters, window: Window) -> set[Cell]:
    """The cells in view that lie on a line whose counter is full."""
    return {
        (row, col)
        for row, row_counter in zip(window.rows, counters.rows, strict=True)
        for col, col_counter in zip(window.cols, counters.cols, strict=True)
        if row_counter.is_full
        or col_counter.is_full
        or (counters.diagonal.is_full and row == col)
        or (counters.anti_diagonal.is_full and row + col == window.size[0] - 1)
    }
