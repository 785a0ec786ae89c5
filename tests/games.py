"""Building games for tests."""

import math
import random

from noughts import (
    ColumnWinStrategy,
    DiagonalWinStrategy,
    Game,
    GravityPlacement,
    PatternWinStrategy,
    PlacementStrategy,
    Player,
    RowColWinStrategy,
    RowWinStrategy,
    StandardWinStrategy,
    WinStrategy,
    _core,
)
from oracles import ALL_WAYS, COLUMN, DIAGONALS, ROW, Model, windows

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


class Steady(Player):
    """The hard computer with no clock: it does `seconds` of work, however busy the machine."""

    def __init__(self, name="hard", piece="X", *, seconds=0.1, seed=0):
        super().__init__(name, piece)
        self.steps, self.rng, self.memory = int(seconds * 6e8), random.Random(seed), _core.Memory()

    def choose_move(self, game):
        seed = self.rng.getrandbits(64)
        return _core.ai_move(game, "hard", math.inf, seed, True, self.memory, self.steps)


class Closed(PlacementStrategy):
    """Any cell but these, for these pieces."""

    def __init__(self, cells, pieces="XO"):
        self.cells, self.pieces = frozenset(cells), pieces

    def allows(self, board, move, last):
        return move[:2] not in self.cells or move.piece.symbol not in self.pieces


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


def variant(name, size, k, players=2, **options):
    return Game.variant(name, players), Model(size, k, players=players, **options)


def mixed(size, k, rule=StandardWinStrategy, players=2, *, gravity=False, misere=False, **flags):
    placement = GravityPlacement() if gravity else None
    game = Game(size, players, rule(k, **flags), placement=placement, misere=misere)
    options = {"gravity": gravity, "misere": misere, **flags}
    return game, Model(size, k, players=players, ways=LINE_RULES[rule], **options)


def rebuilt(name, size, k, *, misere=False, placement=None, **options):
    base = Game.variant(name)
    game = Game(size, 2, base.strategy, placement=placement or base.placement, misere=misere)
    return game, Model(size, k, misere=misere, **options)


class Falling(PlacementStrategy):
    """Gravity, as a user would write it."""

    def allows(self, board, move, last):
        return move.row == board.rows - 1 or board.get_piece(move.row + 1, move.col) is not None


# Each makes a new game and its model: the catalogue, then other mixtures.
CATALOGUE = {
    "classic": lambda: variant("classic", (3, 3), 3),
    "misere": lambda: variant("misere", (3, 3), 3, misere=True),
    "connect-four": lambda: variant("connect-four", (6, 7), 4, gravity=True),
    "gomoku": lambda: variant("gomoku", (15, 15), 5),
    "gomoku-exact": lambda: variant("gomoku-exact", (15, 15), 5, exact=True),
    "torus": lambda: variant("torus", (4, 4), 4, wrap=True),
    "qubic": lambda: variant("qubic", (4, 16), 4, cube=True),
    "ultimate": lambda: variant("ultimate", (9, 9), 3, ultimate=True),
}
ALL_GAMES = CATALOGUE | {
    "connect-four for three": lambda: variant("connect-four", (6, 7), 4, 3, gravity=True),
    "ultimate for three": lambda: variant("ultimate", (9, 9), 3, 3, ultimate=True),
    "misere ultimate": lambda: rebuilt("ultimate", (9, 9), 3, misere=True, ultimate=True),
    "qubic on pegs": lambda: rebuilt(
        "qubic", (4, 16), 4, placement=GravityPlacement(), gravity=True, cube=True
    ),
    "gravity in Python": lambda: rebuilt(
        "connect-four", (4, 5), 4, placement=Falling(), gravity=True
    ),
    "misere gravity": lambda: mixed((4, 5), 3, gravity=True, misere=True),
    "exact gravity": lambda: mixed((4, 6), 3, gravity=True, exact=True),
    "tall gravity": lambda: mixed((12, 9), 4, RowColWinStrategy, gravity=True),
    "exact ring": lambda: mixed((2, 7), 3, RowWinStrategy, exact=True, wrap=True),
    "long spiral": lambda: mixed((3, 4), 5, DiagonalWinStrategy, wrap=True),
    "two spirals": lambda: mixed((4, 6), 3, players=4, wrap=True),
    "everything": lambda: mixed((4, 4), 3, gravity=True, misere=True, exact=True, wrap=True),
}
