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

PYTHON, JAVA = "Python, 3x3", "Java, with 4x4, 5x5 and three players"
# What is checked, and the most seconds that it should take.
PROGRAMS = {PYTHON: ("game.py", 5), JAVA: ("java", 20), "C, 3x3": ("c", 5)}
MOST_JAVA_TO_PYTHON = 4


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
    times = {name: [] for name in PROGRAMS}
    for _ in range(RUNS):  # They take turns, so a busy spell slows them all alike.
        for name, (sample, _most) in PROGRAMS.items():
            times[name].append(seconds_to_check(SAMPLES / sample))
    seconds = {name: statistics.median(each) for name, each in times.items()}
    rows = [[name, *at_most(seconds[name], most, " s")] for name, (_, most) in PROGRAMS.items()]
    ratio = seconds[JAVA] / seconds[PYTHON]
    rows.append(["Java against Python", *at_most(ratio, MOST_JAVA_TO_PYTHON)])
    title = f"noughts check --problem console, the median of {RUNS} runs"
    print_table(title, ["program", "time", "target", ""], rows)


if __name__ == "__main__":
    main()
