"""A right solution to each problem as text, for tests to plant faults in."""

COUNTERS = """\
class TicTacToe:
    def __init__(self, n):
        self.n = n
        self.rows = [0] * n
        self.cols = [0] * n
        self.diag = 0
        self.anti = 0

    def move(self, row, col, player):
        step = 1 if player == 1 else -1
        self.rows[row] += step
        self.cols[col] += step
        if row == col:
            self.diag += step
        if row + col == self.n - 1:
            self.anti += step
        totals = [self.rows[row], self.cols[col], self.diag, self.anti]
        if any(abs(total) == self.n for total in totals):
            return player
        return 0
"""

GRID = """\
class TicTacToe:
    def __init__(self, n):
        self.n = n
        self.grid = [[0] * n for _ in range(n)]

    def move(self, row, col, player):
        grid, n = self.grid, self.n
        grid[row][col] = player
        lines = [grid[row], [grid[i][col] for i in range(n)]]
        lines += [[grid[i][i] for i in range(n)], [grid[i][n - 1 - i] for i in range(n)]]
        if any(all(mark == player for mark in line) for line in lines):
            return player
        return 0
"""

K_IN_A_ROW = """\
class TicTacToe:
    def __init__(self, n, k):
        self.n, self.k = n, k
        self.marks = {}

    def move(self, row, col, player):
        self.marks[row, col] = player
        for down, across in [(0, 1), (1, 0), (1, 1), (1, -1)]:
            run = 1
            for sign in (1, -1):
                r, c = row + sign * down, col + sign * across
                while self.marks.get((r, c)) == player:
                    run += 1
                    r, c = r + sign * down, c + sign * across
            if run >= self.k:
                return player
        return 0
"""

MANY_PLAYERS = """\
class TicTacToe:
    def __init__(self, n, players):
        self.n = n
        self.counts = [{} for _ in range(players + 1)]

    def move(self, row, col, player):
        counts = self.counts[player]
        for line in enumerate([row, col, row - col, row + col]):
            counts[line] = counts.get(line, 0) + 1
            if counts[line] == self.n:
                return player
        return 0
"""

FIND_WINNER = """\
class Solution:
    def tictactoe(self, moves):
        mine = moves[::-2]
        lines = [[r for r, c in mine], [c for r, c in mine]]
        lines += [[r - c for r, c in mine], [r + c for r, c in mine]]
        if any(line.count(value) == 3 for line in lines for value in line):
            return "A" if len(moves) % 2 else "B"
        return "Draw" if len(moves) == 9 else "Pending"
"""

VALID_STATE = """\
class Solution:
    def validTicTacToe(self, board):
        cells = "".join(board)
        lines = board + [cells[i::3] for i in range(3)] + [cells[::4], cells[2:7:2]]
        lead = cells.count("X") - cells.count("O")
        if "XXX" in lines and lead != 1:
            return False
        if "OOO" in lines and lead != 0:
            return False
        return lead in (0, 1)
"""

FIRST_LINE_OF_MOVE = "step = 1 if player == 1 else -1"


def edited(source, *changes):
    """Replace each text in `changes` with the one after it."""
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return source


def starting_with(statement):
    """Return the counters solution with `statement` as line 10, the first of `move`."""
    lines = statement.replace("\n", "\n        ")
    return edited(COUNTERS, FIRST_LINE_OF_MOVE, f"{lines}\n        {FIRST_LINE_OF_MOVE}")


def build(source):
    """Define the class as a notebook cell would: in no module that could be imported."""
    namespace = {"__name__": "cell"}
    exec(compile(source, "<cell>", "exec"), namespace)
    return namespace.get("TicTacToe") or namespace["Solution"]


NO_ANTI_DIAGONAL = edited(COUNTERS, ", self.anti]", "]")

# O(n) time inside a built-in, and O(n^2) space.
SUMS = edited(
    starting_with("self.played.add((row, col, sum(self.rows)))"),
    *("self.n = n", "self.n, self.played = n, set()"),
)
