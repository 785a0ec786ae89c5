"""Building games for tests."""

from noughts import (
    ColumnWinStrategy,
    DiagonalWinStrategy,
    Game,
    PatternWinStrategy,
    RowColWinStrategy,
    RowWinStrategy,
    StandardWinStrategy,
    WinStrategy,
)
from oracles import ALL_WAYS, COLUMN, DIAGONALS, ROW, windows

LINE_RULES = {
    StandardWinStrategy: ALL_WAYS,
    RowWinStrategy: ROW,
    ColumnWinStrategy: COLUMN,
    RowColWinStrategy: ROW + COLUMN,
    DiagonalWinStrategy: DIAGONALS,
}
RULE_KINDS = [*LINE_RULES, "pattern", "union"]


class SetRule(WinStrategy):
    """A user-written rule: fill one of these sets."""

    def __init__(self, winning_sets):
        self.winning_sets = winning_sets

    def check_win(self, board, move):
        return any(
            all(board.get_piece(*cell) == move.piece for cell in cells)
            for cells in self.winning_sets
            if (move.row, move.col) in cells
        )


def played(game, *cells):
    for cell in cells:
        game.move(*cell)
    return game


def numbered(*numbers):
    """A 3x3 game from cells numbered 1 to 9."""
    return played(Game(), *(divmod(number - 1, 3) for number in numbers))


def random_rule(rng, rows, cols, kind=None):
    """A built-in rule, and the sets of cells that win under it."""
    kind = kind or rng.choice(RULE_KINDS)
    if kind == "union":
        a, b = (random_rule(rng, rows, cols, rng.choice(RULE_KINDS[:-1])) for _ in range(2))
        return a[0] | b[0], a[1] + b[1]
    if kind == "pattern":
        cells = [(row, col) for row in range(rows) for col in range(cols)]
        sizes = (min(len(cells), rng.randint(2, 4)) for _ in range(rng.randint(1, 8)))
        sets = [frozenset(rng.sample(cells, size)) for size in sizes]
        return PatternWinStrategy(sets), sets
    ways = LINE_RULES[kind]
    possible = [k for k in range(1, max(rows, cols) + 1) if windows(rows, cols, k, ways)]
    k = rng.choice([None, *possible[1:], *possible[2:]])
    return kind(k), windows(rows, cols, k or min(rows, cols), ways)


def play_at_random(game, rng, moves):
    """Up to this many random moves that leave the game ongoing."""
    for _ in range(moves):
        game.move(*rng.choice(game.legal_moves()))
        if game.is_over:
            game.undo()
    return game


def state(game):
    return (
        str(game.board),
        game.history,
        game.status,
        game.winner,
        game.winning_cells,
        game.turn_order,
    )
