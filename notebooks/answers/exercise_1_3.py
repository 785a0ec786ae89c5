from collections import Counter


class MyTicTacToe:
    """The same idea in other clothes: count each player's marks on each line."""

    def __init__(self, n):
        self.n = n
        self.marks = Counter()

    def move(self, row, col, player):
        lines = [("row", row), ("col", col)]
        if row == col:
            lines.append(("diagonal", 0))
        if row + col == self.n - 1:
            lines.append(("anti-diagonal", 0))
        for line in lines:
            self.marks[player, line] += 1
        return player if any(self.marks[player, line] == self.n for line in lines) else 0
