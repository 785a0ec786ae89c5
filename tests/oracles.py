"""Slow, plain judges that share no code with the engine."""

import math
from functools import cache
from itertools import product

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


def cube_lines(n):
    """Every line of an n-cube, as cells of the board that holds its layers side by side."""
    points = set(product(range(n), repeat=3))
    walks = (
        [tuple(at + by * step for at, by in zip(start, way, strict=True)) for step in range(n)]
        for start in points
        for way in product((-1, 0, 1), repeat=3)
        if any(way)
    )
    return {frozenset((r, z * n + c) for z, r, c in walk) for walk in walks if points >= set(walk)}


class Model:
    """The rules of a variant, worked out afresh from the list of moves every time."""

    def __init__(self, size, k, *, players=2, ways=ALL_WAYS, **options):
        self.rows, self.cols = size
        self.k, self.players, self.ways = k, players, ways
        self.options = {name for name, is_on in options.items() if is_on}
        self.cells = list(product(range(self.rows), range(self.cols)))
        self.cube = cube_lines(k) if "cube" in self.options else None

    def owners(self, moves):
        return {cell: index % self.players for index, cell in enumerate(moves)}

    def line(self, moves):
        """The cells of the lines that the last move made."""
        owners = self.owners(moves)
        if not moves:
            return set()
        if self.cube:
            return set().union(*filled_sets(owners, self.cube))
        if "ultimate" in self.options:
            won = self.small_wins(owners)
            boards = set().union(*filled_sets({b: owners[min(c)] for b, c in won.items()}, THREES))
            return set().union(*(won[board] for board in boards))
        runs = [self.run(owners, moves[-1], way) for way in self.ways]
        longest = self.k if "exact" in self.options else math.inf
        return set().union(*(run for run in runs if self.k <= len(run) <= longest))

    def run(self, owners, start, way):
        run = {start}
        for sign in (1, -1):
            row, col = start
            while True:
                row, col = row + sign * way[0], col + sign * way[1]
                if "wrap" in self.options:
                    row, col = row % self.rows, col % self.cols
                if owners.get((row, col)) != owners[start] or (row, col) in run:
                    break
                run.add((row, col))
        return run

    def small_wins(self, owners):
        """The cells of each won small board's lines."""
        lines = {
            (r, c): filled_sets(owners, [{(3 * r + i, 3 * c + j) for i, j in t} for t in THREES])
            for r, c in product(range(3), repeat=2)
        }
        return {board: set().union(*found) for board, found in lines.items() if found}

    def legal(self, moves):
        if self.line(moves):
            return []
        owners = self.owners(moves)
        empty = [cell for cell in self.cells if cell not in owners]
        if "gravity" in self.options:
            return [(r, c) for r, c in empty if all(r >= row for row, col in empty if col == c)]
        if "ultimate" in self.options:
            won = self.small_wins(owners)
            empty = [(r, c) for r, c in empty if (r // 3, c // 3) not in won]
            sent_to = (moves[-1][0] % 3, moves[-1][1] % 3) if moves else None
            return [(r, c) for r, c in empty if (r // 3, c // 3) == sent_to] or empty
        return empty

    def winner(self, moves):
        if self.line(moves):
            return (len(moves) - ("misere" not in self.options)) % self.players
        return None

    def value(self, moves):
        """For whoever moved last: +plies to a win, -plies to a loss, and 0 for a draw."""
        replies = self.legal(moves)
        if not replies:
            winner = self.winner(moves)
            return 0 if winner is None else 1 if winner == (len(moves) - 1) % 2 else -1
        reply = best_value(self.value([*moves, cell]) for cell in replies)
        return 0 if reply == 0 else -reply - 1 if reply > 0 else -reply + 1

    def endings(self, moves, chance=1.0):
        """The winner and the chance, under random play, of every game that can follow."""
        replies = self.legal(moves)
        if not replies:
            yield self.winner(moves), chance
        for cell in replies:
            yield from self.endings([*moves, cell], chance / len(replies))


THREES = windows(3, 3, 3)


def alpha_zero(model, moves, evaluate, simulations, exploration, mix=None):
    """The search of Silver and others (2017), one game and one node at a time.

    `evaluate(moves)` gives a weight for each legal cell, and a value for the player to move.
    `mix(priors)` may change the priors at the root. It returns visits by cell, and the mean value.
    """
    priors, visits, totals = {}, {}, {}

    def simulate(moves):
        if not (legal := model.legal(moves)):
            winner = model.winner(moves)
            return 0 if winner is None else 1 if winner == len(moves) % 2 else -1
        if moves not in priors:
            weights, value = evaluate(moves)
            priors[moves] = {cell: weights[cell] / sum(weights.values()) for cell in legal}
            visits[moves], totals[moves] = dict.fromkeys(legal, 0), dict.fromkeys(legal, 0.0)
            return value
        p, n, w = priors[moves], visits[moves], totals[moves]
        scale = exploration * math.sqrt(1 + sum(n.values()))
        cell = max(legal, key=lambda a: (w[a] / n[a] if n[a] else 0) + scale * p[a] / (1 + n[a]))
        value = -simulate((*moves, cell))
        n[cell], w[cell] = n[cell] + 1, w[cell] + value
        return value

    root = tuple(moves)
    simulate(root)
    if mix:
        priors[root] = mix(priors[root])
    values = [simulate(root) for _ in range(simulations)]
    return visits[root], sum(values) / simulations
