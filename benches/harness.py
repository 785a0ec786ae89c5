"""How long `noughts check` takes, start to finish. Run it as `python benches/harness.py`."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS = 3

COUNTERS = """
class TicTacToe:
    def __init__(self, n):
        self.n, self.rows, self.cols, self.diagonals = n, [0] * n, [0] * n, [0, 0]

    def move(self, row, col, player):
        step = 1 if player == 1 else -1
        self.rows[row] += step
        self.cols[col] += step
        self.diagonals[0] += step * (row == col)
        self.diagonals[1] += step * (row + col == self.n - 1)
        return player * (step * self.n in (self.rows[row], self.cols[col], *self.diagonals))
"""

GRID_SCAN = """
class TicTacToe:
    def __init__(self, n):
        self.span, self.grid = range(n), [[0] * n for _ in range(n)]

    def move(self, row, col, player):
        span, grid = self.span, self.grid
        grid[row][col] = player
        lines = [[grid[r][c] for c in span] for r in {rows}]
        lines += [[grid[r][c] for r in span] for c in {cols}]
        lines += [[grid[i][i] for i in span], [grid[i][~i] for i in span]]
        return player * ([player] * len(span) in lines)
"""

# What is graded: its source, and the most seconds that grading it should take.
SOLUTIONS = {
    "counters": (COUNTERS, 2),
    "a scan of the move's lines": (GRID_SCAN.format(rows="[row]", cols="[col]"), 10),
    "a scan of the whole board": (GRID_SCAN.format(rows="span", cols="span"), 10),
    "counters with one diagonal": (COUNTERS.replace("*self.diagonals", "self.diagonals[0]"), 2),
}


def grade(path: Path) -> tuple[float, str]:
    """Run the command once, and return its seconds and its finding."""
    command = [sys.executable, "-m", "noughts", "check", str(path), "--json"]
    start = time.perf_counter()
    output = subprocess.run(command, capture_output=True, check=False).stdout
    seconds = time.perf_counter() - start
    (solution,) = json.loads(output)["solutions"]
    return seconds, ", ".join(filter(None, (solution["verdict"], solution["time"])))


def main() -> None:
    print("\nThe practice harness: the whole command\n")
    print(f"| solution | finding | median of {RUNS} runs | target |")
    print("|---|---|---:|---:|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "solution.py")
        for name, (source, target) in SOLUTIONS.items():
            path.write_text(source, encoding="utf-8")
            seconds, findings = zip(*(grade(path) for _ in range(RUNS)), strict=True)
            finding = " or ".join(sorted(set(findings)))
            print(f"| {name} | {finding} | {statistics.median(seconds):.1f} s | {target} s |")


if __name__ == "__main__":
    main()
