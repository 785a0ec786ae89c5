class ManyPlayers:
    """Each player has counters of their own, so nobody's marks cancel or help anybody else's."""

    def __init__(self, n, players):
        self.n = n
        self.rows = [[0] * n for _ in range(players)]
        self.cols = [[0] * n for _ in range(players)]
        self.diagonals = [[0, 0] for _ in range(players)]

    def move(self, row, col, player):
        seat = player - 1
        rows, cols, diagonals = self.rows[seat], self.cols[seat], self.diagonals[seat]
        rows[row] += 1
        cols[col] += 1
        if row == col:
            diagonals[0] += 1
        if row + col == self.n - 1:
            diagonals[1] += 1
        return player if self.n in (rows[row], cols[col], *diagonals) else 0
