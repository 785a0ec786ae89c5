"""Wrong solutions to problem 348: name -> (source, verdict, smallest n, part of the hint)."""

from solution_sources import COUNTERS, GRID, NO_ANTI_DIAGONAL, edited, starting_with

WIN = "if any(abs(total) == self.n for total in totals):"
ANTI = "if row + col == self.n - 1:"
SCAN = "all(mark == player for mark in line)"


def counters(*changes):
    return edited(COUNTERS, *changes)


def grid(*changes):
    return edited(GRID, *changes)


def winning_only_if(condition):
    return counters(WIN, f"{WIN[:-1]} and {condition}:")


def remembering(source):
    """Give the object a list of the players who have moved."""
    return edited(
        source,
        *("self.n = n", "self.n, self.turns = n, []"),
        *("step = 1 if", "self.turns.append(player)\n        step = 1 if"),
    )


# fmt: off
WRONG = {
    "no anti-diagonal": (NO_ANTI_DIAGONAL, "wrong", 2, "misses wins on the anti-diagonal"),
    "no main diagonal": (counters(" self.diag,", ""), "wrong", 2, "on the main diagonal"),
    "no diagonals": (counters(", self.diag, self.anti]", "]"), "wrong", 2, "on both diagonals"),
    "no rows": (counters("[self.rows[row], ", "["), "wrong", 2, "misses wins in rows"),
    "no columns": (counters(" self.cols[col],", ""), "wrong", 2, "misses wins in columns"),
    "anti-diagonal off by one": (
        counters(ANTI, "if row + col == self.n:"), "wrong", 2, "on the anti-diagonal"),
    "centre counted once": (
        counters(ANTI, f"el{ANTI}"), "wrong", 3, "on the anti-diagonal when n is odd"),
    "diagonals only for odd n": (
        grid("lines += [", "lines += n % 2 * ["), "wrong", 2, "both diagonals when n is even"),
    "no abs": (counters("abs(total)", "total"), "wrong", 2, "player 2 never wins"),
    "never wins": (counters("== self.n for", "> self.n for"), "wrong", 2, "never reports a win"),
    "last row ignored": (
        counters("[self.rows[row],", "[self.rows[row] * (row < self.n - 1),"),
        "wrong", 2, "in the last row"),
    "only up to n = 9": (winning_only_if("self.n < 10"), "wrong", 10, "when n is 10 or more"),
    "only up to n = 64": (winning_only_if("self.n <= 64"), "wrong", 65, "when n is 65 or more"),
    "not at n = 100": (winning_only_if("self.n < 100"), "wrong", 100, "when n is 100"),
    "not at n = 47": (winning_only_if("self.n != 47"), "wrong", 47, "when n is 47"),
    "draw before win": (
        remembering(winning_only_if("len(self.turns) < self.n ** 2")),
        "wrong", 3, "the move that fills the board"),
    "assumes player 1 starts": (
        remembering(counters("return player", "return 2 - len(self.turns) % 2")),
        "wrong", 2, "names the wrong player"),
    "always player 1": (
        counters("return player", "return 1"), "wrong", 2, "every win by player 2 as player 1's"),
    "returns the step": (counters("return player", "return step"), "wrong", 2, "returns -1"),
    "returns True": (counters("return player", "return True"), "wrong", 2, "is a number"),
    "returns text": (counters("return player", "return str(player)"), "wrong", 2, "returns '1'"),
    "no final return": (counters("        return 0\n", ""), "wrong", 2, "returns None"),
    "-1 for a draw": (
        remembering(counters("return 0", "return -(len(self.turns) == self.n ** 2)")),
        "wrong", 3, "for a draw"),
    "any full line": (grid(SCAN, "all(line)"), "wrong", 2, "different players' marks"),
    "one mark short": (
        grid(SCAN, "line.count(player) >= n - 1"), "wrong", 2, "one mark short"),
    "adds player numbers": (grid(SCAN, "sum(line) == n * player"), "wrong", 2, None),
    "adds up to either player": (grid(SCAN, "sum(line) in (n, 2 * n)"), "wrong", 2, "adds up"),
    "three is enough": (grid(SCAN, "line.count(player) == 3"), "wrong", 2, "only when n is 3"),
    "wrapped diagonal": (
        grid("[grid[i][i] for", "[grid[i][(i + col - row) % n] for"), "wrong", 3, None),
    "one row n times": (
        grid("[[0] * n for _ in range(n)]", "[[0] * n] * n"), "wrong", 2, "every item of"),
    "rows are cols": (
        counters("self.cols = [0] * n", "self.cols = self.rows"), "wrong", 2, "the same object"),
    "state on the class": (
        counters("        self.rows = [0] * n\n", "", "Toe:\n", "Toe:\n    rows = [0] * 100\n"),
        "wrong", 3, "remembers earlier games"),
    "state reset on the class": (
        counters("self.rows = [0]", "TicTacToe.rows = [0]"), "wrong", 2, "disturb each other"),
    "guard refuses a used row": (
        starting_with("if self.rows[row] and self.cols[col]:\n    return 0"), "wrong", 2, None),
    "guard raises for player 2 first": (
        starting_with("assert player == 1 or any(self.rows)"), "error", 2, "AssertionError"),
    "any of four": (counters(WIN, "if any(1, 2, 3, 4):"), "error", 2, "line 18: TypeError"),
    "misspelled attribute": (
        counters("self.anti += step", "self.anit += step"), "error", 2, "AttributeError"),
    "lists too short": (counters("[0] * n", "[0] * min(n, 20)"), "error", 21, "IndexError"),
    "constructor raises": (counters("self.n = n", "self.n = size"), "error", 2, "3: NameError"),
    "endless recursion": (
        starting_with("self.move(row, col, player)"), "error", 2, "RecursionError"),
    "asks for input": (starting_with("input('Your move? ')"), "error", 2, "input()"),
    "reads stdin": (starting_with("__import__('sys').stdin.readline()"), "error", 2, "input()"),
    "exits": (starting_with("raise SystemExit(0)"), "error", 2, "sys.exit"),
    "interrupts": (starting_with("raise KeyboardInterrupt"), "error", 2, "KeyboardInterrupt"),
}
# fmt: on
