"""Whether a class and a tournament grow as they should, and no faster.

Run it as `python benches/classes.py`, or name one part: `grading` or `bots`.
"""

import contextlib
import csv
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import psutil

from _timing import at_most, print_table
from harness import COUNTERS

WRONG = COUNTERS.replace("*self.diagonals", "self.diagonals[0]")
# It trains as it loads, and keeps about 20 MB.
BOT = """
table = {number: str(number) for number in range(200_000)}

def choose_move(game):
    cells = game.legal_moves()
    return cells[int(table[%d]) %% len(cells)]
"""


def measure(folder: Path, files: dict[str, str], *arguments: str) -> tuple[float, float]:
    """Run a command on a download, and return its seconds and its processes' peak megabytes."""
    with zipfile.ZipFile(folder / "class.zip", "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    command = [sys.executable, "-m", "noughts", *arguments, "--each", "class.zip", "--csv", "t.csv"]
    start, peak = time.perf_counter(), 0
    with psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                # A child that has not yet replaced its program would count its parent twice.
                children = [each for each in process.children(True) if each.cmdline() != command]
                peak = max(peak, sum(each.memory_info().rss for each in [process, *children]))
            time.sleep(0.05)
    seconds = time.perf_counter() - start
    with (folder / "t.csv").open(encoding="utf-8-sig") as table:
        rows = list(csv.DictReader(table))
    assert len(rows) == len(files)
    assert all(row["points"] and row.get("forfeits", "0") == "0" for row in rows), rows
    return seconds, peak / 2**20


def download(sources: list[str]) -> dict[str, str]:
    return {f"student_{100 + at}_{9000 + at}_game.py": text for at, text in enumerate(sources)}


def grading(folder: Path) -> list[list[str]]:
    small, large = (
        measure(folder, download([COUNTERS, WRONG, COUNTERS] * third), "check", "--feedback", "f")
        for third in (10, 100)
    )
    return [
        compared("a class of 300 against 30: time", large[0], small[0], "s", 11),
        compared("a class of 300 against 30: memory", large[1], small[1], "MB", 1.5),
    ]


def bots(folder: Path) -> list[list[str]]:
    small, large = (
        measure(folder, download([BOT % at for at in range(count)]), "match", "--time-limit", "60")
        for count in (3, 30)
    )
    name = f"30 bots against 3, in {large[0]:.0f} s and {small[0]:.0f} s: memory"
    return [compared(name, large[1], small[1], "MB", 2)]


def compared(name: str, large: float, small: float, unit: str, target: float) -> list[str]:
    return [name, f"{large:.0f} {unit}", f"{small:.0f} {unit}", *at_most(large / small, target)]


def main() -> None:
    parts = {part.__name__: part for part in (grading, bots)}
    with tempfile.TemporaryDirectory() as folder:
        rows = [row for name in sys.argv[1:] or parts for row in parts[name](Path(folder))]
    print_table("A class", ["", "large", "small", "ratio", "target", ""], rows)


if __name__ == "__main__":
    main()
