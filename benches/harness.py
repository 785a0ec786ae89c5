"""How long `noughts check` takes, and whether its classes of growth ever waver.

Run it as `python benches/harness.py`, or as `python benches/harness.py steady CONDITION [RUNS]`.
"""

import contextlib
import cProfile
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

from _timing import at_most, print_table
from noughts.testing._interview.model import model_sources
from noughts.testing._languages.python.runner import PythonRunner
from noughts.testing._model.errors import UnmeasurableError
from noughts.testing._model.session import Options, Session
from noughts.testing._problems.method.design import DesignTicTacToe

RUNS = 3
CLASS_SIZE = 30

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

MOVE = """
    int move(int row, int col, int player) {
        int step = player == 1 ? 1 : -1, goal = step * n;
        rows[row] += step;
        cols[col] += step;
        if (row == col) down += step;
        if (row + col == n - 1) up += step;
        return rows[row] == goal || cols[col] == goal || down == goal || up == goal ? player : 0;
    }
"""
JAVA = f"""class TicTacToe {{ int n, down, up; int[] rows, cols;
    TicTacToe(int n) {{ this.n = n; rows = new int[n]; cols = new int[n]; }} {MOVE} }}"""
CPP = f"""struct TicTacToe {{ int n, down = 0, up = 0; vector<int> rows, cols;
    TicTacToe(int n) : n(n), rows(n), cols(n) {{}} {MOVE} }};"""
TYPESCRIPT = """class TicTacToe { counts: number[];
    constructor(n: number) { this.counts = Array(6 * n).fill(0); }
    move(row: number, col: number, player: number) {
        const n = this.counts.length / 6, step = player === 1 ? 1 : -1;
        const lines = [row, n + col, 2 * n + row + col, 5 * n + row - col];
        return lines.map((at) => (this.counts[at] += step)).includes(step * n) ? player : 0;
    } }"""
JAVASCRIPT = TYPESCRIPT.replace(" counts: number[];", "").replace(": number", "")

# What is graded, and the most seconds that grading it should take.
PYTHON = {
    "counters": (COUNTERS, 2),
    "a scan of the move's lines": (GRID_SCAN.format(rows="[row]", cols="[col]"), 10),
    "a scan of the whole board": (GRID_SCAN.format(rows="span", cols="span"), 60),
    "counters with one diagonal": (COUNTERS.replace("*self.diagonals", "self.diagonals[0]"), 2),
    "counters beside a 1001×1001 grid": (
        COUNTERS.replace("n):", "n):\n        self.grid = [[0] * 1001 for _ in range(1001)]"),
        60,
    ),
}
OTHER_LANGUAGES = {
    "Java": ("java", "javac", JAVA),
    "C++": ("cpp", "g++", CPP),
    "JavaScript": ("js", "node", JAVASCRIPT),
    "TypeScript": ("ts", "node", TYPESCRIPT),
}

LINES = """
class TicTacToe:
    def __init__(self, n):
        self.n, self.counts, self.tally, self.played = n, [0] * (6 * n), {{}}, set()
        self.lines = [[0] * n for _ in range(6 * n)]
        self.full = {{player: [player] * n for player in (1, 2)}}

    def move(self, row, col, player):
        n, counts, tally, won = self.n, self.counts, self.tally, False
        for at in (row, n + col, 2 * n + row + col, 5 * n + row - col):
            line = self.lines[at]
            line[col if at < n else row] = player
            counts[at] += 3 - 2 * player
            tally[player, at] = tally.get((player, at), 0) + 1
            won = won or {test}
        return player if won else 0
"""
# Ways to tell a win that only the counts or only the clock can tell apart, with their true times.
BORDERLINE = {
    "line == self.full[player]": "O(n)",
    "n in counts or -n in counts": "O(n)",
    "line.count(player) == n": "O(n)",
    "abs(counts[at]) == n and max(tally.values()) == n": "O(n)",
    "set(map(tally.get, range(n))) and abs(counts[at]) == n": "O(n)",
    "sum(range(n)) and abs(counts[at]) == n": "O(n)",
    "abs(counts[at]) == n and sum(range(n))": "O(n)",
    "tally[player, at] == n": "O(1)",
    "self.played.add((at, row, col)) or abs(counts[at]) == n": "O(1)",
}


def run_check(*arguments: object) -> tuple[float, dict]:
    """Run the command once, and return its seconds and its JSON."""
    command = [sys.executable, "-m", "noughts", "check", *map(str, arguments), "--json"]
    start = time.perf_counter()
    output = subprocess.run(command, capture_output=True, check=False).stdout
    return time.perf_counter() - start, json.loads(output)


def grade(paths: list[Path], runs: int = RUNS) -> list[tuple[str, float]]:
    """Return each file's finding and median seconds. The files take turns."""
    rounds = [[run_check(path) for path in paths] for _ in range(runs)]
    results = []
    for tries in zip(*rounds, strict=True):
        solutions = [each for _, result in tries for each in result["solutions"]]
        findings = {", ".join(filter(None, (each["verdict"], each["time"]))) for each in solutions}
        results.append((" or ".join(sorted(findings)), statistics.median(s for s, _ in tries)))
    return results


def saved(path: Path, source: str) -> Path:
    path.write_text(source, encoding="utf-8")
    return path


def python_solutions(folder: Path) -> None:
    rows = []
    for name, (source, target) in PYTHON.items():
        path = saved(folder / "solution.py", source)
        ((finding, seconds),) = grade([path], RUNS if target < 20 else 1)
        rows.append([name, finding, *at_most(seconds, target, " s")])
    print_table("The whole command", ["solution", "finding", "time", "target", ""], rows)


def other_languages(folder: Path) -> None:
    paths = {
        name: saved(folder / f"solution.{suffix}", source)
        for name, (suffix, tool, source) in OTHER_LANGUAGES.items()
        if shutil.which(tool)
    }
    (_, python), *others = grade([saved(folder / "solution.py", COUNTERS), *paths.values()])
    rows = [
        [name, finding, f"{seconds:.1f} s", *at_most(seconds / python, 5)]
        for name, (finding, seconds) in zip(paths, others, strict=True)
    ]
    header = ["language", "finding", "time", "of Python's", "target", ""]
    print_table(f"Counters, compiling included; Python took {python:.1f} s", header, rows)


def a_class(folder: Path) -> None:
    sources = [COUNTERS, PYTHON["counters with one diagonal"][0], COUNTERS]
    (folder / "class").mkdir()
    paths = [saved(folder / "class" / f"{at}.py", sources[at % 3]) for at in range(CLASS_SIZE)]
    apart = sum(run_check(path)[0] for path in paths)
    together, result = run_check(folder / "class", "--each")
    assert len(result["submissions"]) == CLASS_SIZE
    row = [f"{apart:.1f} s", f"{together:.1f} s", *at_most(together / apart, 0.6)]
    header = ["separate runs", "--each", "ratio", "target", ""]
    print_table(f"{CLASS_SIZE} Python submissions", header, [row])


def the_interview(folder: Path) -> None:
    rows = []
    for language, target in (("Python", 5), ("Java", 10)):
        (folder / language).mkdir()
        for name, text in model_sources(language).items():
            saved(folder / language / name, text)
        ((finding, seconds),) = grade([folder / language])
        rows.append([language, finding, *at_most(seconds, target, " s")])
    header = ["model design", "finding", "time", "target", ""]
    print_table("All nine stages of the interview, compiling included", header, rows)


class OnlyMeasured(DesignTicTacToe):
    """Problem 348 without its games, which have no bearing on a class of growth."""

    stages = ()


class OnlyTimed(PythonRunner):
    """Leaves out the weighing, which takes as long again."""

    def held(self, case: object) -> NoReturn:
        raise UnmeasurableError


@contextlib.contextmanager
def under(condition: str) -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        if condition == "busy":
            for _ in range(4):
                spinner = subprocess.Popen([sys.executable, "-c", "while True: pass"])
                stack.callback(stack.enter_context(spinner).kill)
        elif condition == "cprofile":
            if sys.version_info < (3, 12):  # Before then, it followed only its own thread.
                threading.setprofile(lambda *_: cProfile.Profile().enable())
            stack.enter_context(cProfile.Profile())
        elif condition == "coverage":
            import coverage

            stack.enter_context(coverage.Coverage(data_file=None).collect())
        elif condition != "idle":
            sys.exit("the condition is idle, busy, cprofile or coverage")
        yield


def steady(condition: str, runs: str = "100") -> None:
    problem, rows = OnlyMeasured(), []
    with tempfile.TemporaryDirectory() as folder, under(condition):
        for test, truth in BORDERLINE.items():
            path = saved(Path(folder, f"solution{len(rows)}.py"), LINES.format(test=test))
            namespace = {"__name__": "solution", "__file__": str(path)}
            exec(compile(path.read_text(encoding="utf-8"), path, "exec"), namespace)
            expected = ("pass" if truth == "O(1)" else "over-limit", truth)
            session = Session(Options(max_time="O(1)"))
            runner = OnlyTimed(namespace["TicTacToe"], "move")
            reports = (problem.grade(runner, session) for _ in range(int(runs)))
            right = sum((each.verdict, each.time) == expected for each in reports)
            rows.append([f"`{test}`", truth, f"{right} of {runs}"])
    version = sys.version.split()[0]
    print_table(f"Steadiness: {condition}, Python {version}", ["test", "time", "right"], rows)


def main() -> None:
    if sys.argv[1:2] == ["steady"]:
        return steady(*sys.argv[2:])
    parts = {
        part.__name__: part for part in (python_solutions, other_languages, the_interview, a_class)
    }
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or parts:
            parts[name](Path(folder))


if __name__ == "__main__":
    main()
