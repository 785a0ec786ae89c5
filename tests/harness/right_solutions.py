"""Right solutions to problem 348 in many styles, each marked with its true time and space."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

RIGHT = {}


def right(time, space):
    def register(solution):
        RIGHT[solution] = (time, space)
        return solution

    return register


@right("O(1)", "O(n)")
class Counters:
    def __init__(self, n):
        self.n = n
        self.rows = [0] * n
        self.cols = [0] * n
        self.diagonal = 0
        self.anti = 0

    def move(self, row, col, player):
        step = 1 if player == 1 else -1
        self.rows[row] += step
        self.cols[col] += step
        if row == col:
            self.diagonal += step
        if row + col == self.n - 1:
            self.anti += step
        totals = (self.rows[row], self.cols[col], self.diagonal, self.anti)
        if self.n in map(abs, totals):
            return player
        return 0


@right("O(1)", "O(n)")
class OneCounter:
    def __init__(self, n):
        self.n, self.count = n, Counter()

    def move(self, row, col, player):
        for key in enumerate((row, col, row + col, row - col)):
            self.count[key, player] += 1
            if self.count[key, player] == self.n:
                return player
        return 0


@right("O(1)", "O(n)")
class Closure:
    def __init__(self, n):
        tally = defaultdict(int)

        def place(*lines):
            for line in lines:
                tally[line] += 1
            return any(tally[line] == n for line in lines)

        self.place = place

    def move(self, r, c, p):
        return p * self.place((p, "-", r), (p, "|", c), (p, "/", r + c), (p, "\\", r - c))


@right("O(1)", "O(n^2)")
class CountersBesideGrid(Counters):
    def __init__(self, n):
        super().__init__(n)
        self.grid = [[0] * n for _ in range(n)]

    def move(self, row, col, player):
        self.grid[row][col] = player
        return super().move(row, col, player)


@right("O(1)", "O(n^2)")
class StrictAndChatty(Counters):
    """Refuses everything that the problem promises will not happen."""

    def __init__(self, n):
        if not 2 <= n <= 100:
            raise ValueError("n is out of range")
        super().__init__(n)
        self.played, self.previous, self.winner = set(), None, 0

    def move(self, row, col, player):
        print("move", row, col, player)
        on_board = 0 <= row < self.n and 0 <= col < self.n
        if not on_board or (row, col) in self.played or player == self.previous or self.winner:
            raise ValueError("illegal move")
        self.played.add((row, col))
        self.previous, self.winner = player, super().move(row, col, player)
        return self.winner


@right("O(1)", "O(n^2)")
class CountersBesideArray(Counters):
    def __init__(self, n):
        super().__init__(n)
        self.grid = np.zeros((n, n), dtype=int)

    def move(self, row, col, player):
        self.grid[row, col] = player
        return np.int64(super().move(row, col, player))


@right("O(n)", "O(n)")
class CountersSearchedWithIn(Counters):
    def move(self, row, col, player):
        on_diagonal = super().move(row, col, player)
        goal = self.n if player == 1 else -self.n
        return player if goal in self.rows or goal in self.cols else on_diagonal


@right("O(n)", "O(n)")
class MaxWithinLimits(Counters):
    """Has room for n up to 100, and no more."""

    def __init__(self, n):
        super().__init__(min(n, 100))

    def move(self, row, col, player):
        on_diagonal = super().move(row, col, player)
        return player if max(map(abs, self.rows + self.cols)) == self.n else on_diagonal


@right("O(n)", "O(n)")
class RecountsOnAWin(Counters):
    def move(self, row, col, player):
        winner = super().move(row, col, player)
        return winner if winner and max(map(abs, self.rows + self.cols)) <= self.n else 0


@dataclass
class Grid:
    n: int

    def __post_init__(self):
        self.grid = [[0] * self.n for _ in range(self.n)]


@right("O(n)", "O(n^2)")
class ScanThroughTheMove(Grid):
    def move(self, row, col, player):
        grid, span = self.grid, range(self.n)
        grid[row][col] = player
        won = (
            all(grid[row][i] == player for i in span)
            or all(grid[i][col] == player for i in span)
            or all(grid[i][i] == player for i in span)
            or all(grid[i][~i] == player for i in span)
        )
        return player if won else 0


class Lines:
    """Keeps each line as a list, so that one built-in can judge it."""

    def __init__(self, n):
        self.n = n
        self.lines = [[0] * n for _ in range(2 * n + 2)]

    def move(self, row, col, player):
        n = self.n
        through = [(row, col), (n + col, row)]
        through += [(-1, row)] * (row == col) + [(-2, row)] * (row + col == n - 1)
        for line, place in through:
            self.lines[line][place] = player
            if self.is_won(self.lines[line], player):
                return player
        return 0


@right("O(n)", "O(n^2)")
class ComparesLists(Lines):
    def is_won(self, line, player):
        return line == [player] * self.n


@right("O(n)", "O(n^2)")
class MakesSets(Lines):
    def is_won(self, line, player):
        return set(line) == {player}


@right("O(n)", "O(n^2)")
class CountsMarks(Lines):
    def is_won(self, line, player):
        return line.count(player) == self.n


@right("O(n)", "O(n^2)")
class ArraySlices:
    def __init__(self, n):
        self.grid = np.zeros((n, n), dtype=int)

    def move(self, row, col, player):
        grid = self.grid
        grid[row, col] = player
        lines = (grid[row], grid[:, col], grid.diagonal(), np.fliplr(grid).diagonal())
        return player if any((line == player).all() for line in lines) else 0


@right("O(n^2)", "O(n^2)")
class ScanEverything(Grid):
    def move(self, row, col, player):
        grid, span = self.grid, range(self.n)
        grid[row][col] = player
        lines = [[grid[r][c] for c in span] for r in span]
        lines += [[grid[r][c] for r in span] for c in span]
        lines += [[grid[i][i] for i in span], [grid[i][~i] for i in span]]
        return player if [player] * self.n in lines else 0


@right("O(n^2)", "O(n^2)")
class ScanEverythingWithEarlyExits(Grid):
    def move(self, row, col, player):
        grid, span = self.grid, range(self.n)
        grid[row][col] = player
        won = (
            any(all(grid[r][c] == player for c in span) for r in span)
            or any(all(grid[r][c] == player for r in span) for c in span)
            or all(grid[i][i] == player for i in span)
            or all(grid[i][~i] == player for i in span)
        )
        return player if won else 0


@right("O(n^2)", "O(n^2)")
class TransposesWithZip(Grid):
    def move(self, row, col, player):
        grid, span = self.grid, range(self.n)
        grid[row][col] = player
        column = list(zip(*grid, strict=True))[col]
        lines = (grid[row], column, [grid[i][i] for i in span], [grid[i][~i] for i in span])
        return player if any(set(line) == {player} for line in lines) else 0


@right("O(n^2)", "O(n^2)")
class MasksTheWholeArray:
    def __init__(self, n):
        self.cells = np.zeros((n, n))

    def move(self, row, col, player):
        self.cells[row, col] = player
        mine = self.cells == player
        lines = (mine[row], mine[:, col], mine.diagonal(), mine[::-1].diagonal())
        return player if any(line.all() for line in lines) else 0


@right("O(1)", "O(n)")
class MakesItsMethodInTheConstructor:
    def __init__(self, n):
        tally = Counters(n)

        def play(row, col, player):
            return tally.move(row, col, player)

        self.move = play


@right("O(n^2)", "O(n^2)")
class SearchesItsHistory(Counters):
    def __init__(self, n):
        super().__init__(n)
        self.history = []

    def move(self, row, col, player):
        if (row, col) in self.history:
            raise ValueError("taken")
        self.history.append((row, col))
        return super().move(row, col, player)


@right("O(n)", "O(n^2)")
class ComparesWithAStoredLine(Lines):
    def __init__(self, n):
        super().__init__(n)
        self.full = {1: [1] * n, 2: [2] * n}

    def is_won(self, line, player):
        return line == self.full[player]


@right("O(n)", "O(n)")
class SearchesOneListOfCounts:
    __slots__ = ("counts", "n")

    def __init__(self, n):
        self.n, self.counts = n, [0] * (2 * n + 2)

    def move(self, row, col, player):
        n, counts = self.n, self.counts
        for line in [row, n + col] + [-1] * (row == col) + [-2] * (row + col == n - 1):
            counts[line] += 3 - 2 * player
        return player if n in counts or -n in counts else 0


@right("O(n)", "O(n)")
class SearchesTheValuesOfADict:
    def __init__(self, n):
        tally = Counter()

        def move(row, col, player):
            tally.update((player, *line) for line in enumerate((row, col, row + col, row - col)))
            return player if n in tally.values() else 0

        self.move = move


@right("O(n)", "O(n)")
class BuildsALine(Counters):
    def move(self, row, col, player):
        is_player = all([player] * self.n)
        return super().move(row, col, player) * is_player


@right("O(n)", "O(n)")
class BuildsALineBesideSomethingFixed(BuildsALine):
    def move(self, row, col, player):
        is_blank = not any(bytes(210))
        return super().move(row, col, player) * is_blank


@right("O(1)", "O(n^2)")
class MeasuresSetsOfCells:
    def __init__(self, n):
        self.n, self.lines = n, defaultdict(set)

    def move(self, row, col, player):
        for line in enumerate((row, col, row + col, row - col)):
            self.lines[player, line].add((row, col))
            if len(self.lines[player, line]) == self.n:
                return player
        return 0


@right("O(1)", "O(n^2)")
class KeepsAFixedGrid(Counters):
    def __init__(self, n):
        super().__init__(n)
        self.grid = [[0] * 100 for _ in range(100)]


@right("O(n)", "O(n^2)")
class CountsInPartOfAFlatBoard:
    def __init__(self, k):
        self.n, self.cells = k, bytearray(k * k)

    def move(self, row, col, player):
        n, cells = self.n, self.cells
        cells[row * n + col] = player
        across = cells.count(player, row * n, row * n + n)
        others = (cells[col::n], cells[:: n + 1], cells[n - 1 : -1 : n - 1])
        return player if across == n or bytes([player]) * n in others else 0


@right("O(n)", "O(n^2)")
class TakesLinesOfAnArray(Counters):
    def __init__(self, n):
        super().__init__(n)
        self.grid = np.zeros((n, n), int)

    def move(self, row, col, player):
        np.put(self.grid, row * self.n + col, player)
        self.sums = np.take(self.grid, row, axis=0).sum(), np.einsum("ii", self.grid)
        return super().move(row, col, player)
