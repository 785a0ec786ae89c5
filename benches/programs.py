"""How long checking a whole program takes, with its build: `python benches/programs.py`."""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

from _timing import at_most, print_table

RUNS = 3
SAMPLES = Path(__file__).parents[1] / "tests" / "programs" / "samples"

# What is checked, and the most seconds that it should take.
PROGRAMS = {
    "Python, 3x3": ("game.py", 5),
    "Java, with 4x4, 5x5 and three players": ("java", 20),
    "C, 3x3": ("c", 5),
}


def seconds_to_check(path: Path) -> float:
    command = [sys.executable, "-m", "noughts", "check", "--problem", "console", "--json"]
    start = time.perf_counter()
    output = subprocess.run([*command, str(path)], capture_output=True, check=False).stdout
    seconds = time.perf_counter() - start
    (solution,) = json.loads(output)["solutions"]
    if solution["verdict"] != "pass":
        raise SystemExit(f"{path.name} is right, but the verdict is {solution['verdict']}")
    return seconds


def main() -> None:
    rows = []
    for name, (sample, most) in PROGRAMS.items():
        seconds = statistics.median(seconds_to_check(SAMPLES / sample) for _ in range(RUNS))
        rows.append([name, *at_most(seconds, most, " s")])
    title = f"noughts check --problem console, the median of {RUNS} runs"
    print_table(title, ["program", "time", "target", ""], rows)


if __name__ == "__main__":
    main()
