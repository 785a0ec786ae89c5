"""Slow, plain judges that share no code with the engine."""

from functools import cache

ROW, COLUMN, DIAGONALS = [(0, 1)], [(1, 0)], [(1, 1), (1, -1)]
ALL_WAYS = ROW + COLUMN + DIAGONALS


def windows(rows, cols, k, ways=ALL_WAYS):
    """Every set of k cells in a line."""
    return [
        frozenset((row + down * step, col + right * step) for step in range(k))
        for row in range(rows)
        for col in range(cols)
        for down, right in ways
        if 0 <= row + down * (k - 1) < rows and 0 <= col + right * (k - 1) < cols
    ]


def filled_sets(owners, winning_sets):
    """The winning sets that one owner holds whole, given a dict from cell to owner."""
    return [
        cells
        for cells in winning_sets
        if cells <= owners.keys() and len({owners[cell] for cell in cells}) == 1
    ]


def minimax_values(mine, theirs, empty, winning_sets):
    """For each move: +plies if the mover wins, -plies if they lose, and 0 for a draw."""

    @cache
    def after(cell, mine, theirs, empty):
        mine, empty = mine | {cell}, empty - {cell}
        if any(cells <= mine for cells in winning_sets):
            return 1
        if not empty:
            return 0
        reply = best_value(after(other, theirs, mine, empty) for other in empty)
        return 0 if reply == 0 else -reply - 1 if reply > 0 else -reply + 1

    sets = frozenset(mine), frozenset(theirs), frozenset(empty)
    return {cell: after(cell, *sets) for cell in empty}


def best_value(values):
    """The quickest win, else a draw, else the slowest loss."""
    return max(values, key=lambda value: 1 / value if value else 0)
