"""Python in several files, answers to other problems, and what a check leaves behind."""

import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from foreign_sources import needs, no_anti_diagonal
from solution_sources import (
    COUNTERS,
    FIND_WINNER,
    K_IN_A_ROW,
    NO_ANTI_DIAGONAL,
    VALID_STATE,
    edited,
)

from noughts.testing import SolutionSuite, check

pytestmark = pytest.mark.slow

GAME = edited(NO_ANTI_DIAGONAL, "TicTacToe", "Game")
HEIR = "\nclass TicTacToe(Game): pass\n"
HINT = "misses wins on the anti-diagonal"

LAYOUTS = {
    "relative": ({"game.py": GAME, "main.py": "from .game import Game" + HEIR}, "main.py"),
    "through __init__": (
        {
            "game.py": GAME,
            "__init__.py": "from .game import Game",
            "main.py": "from . import Game" + HEIR,
        },
        "main.py",
    ),
    "from above": (
        {"game.py": GAME, "app/main.py": "from ..game import Game" + HEIR},
        "app/main.py",
    ),
    "a package": (
        {
            "src/ttt/__init__.py": "",
            "src/ttt/game.py": GAME,
            "src/ttt/main.py": "from ttt.game import Game" + HEIR,
            "tests/test_it.py": "import os; os._exit(1)",
        },
        "src/ttt/main.py",
    ),
    "its own folder": (
        {"game.py": GAME, "main.py": "from work.game import Game" + HEIR},
        "main.py",
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_files_that_import_each_other_are_one_submission(layout, tmp_path):
    files, entry = LAYOUTS[layout]
    for name, text in files.items():
        (tmp_path / "work" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "work" / name).write_text(text)
    for path in (tmp_path / "work", tmp_path / "work" / entry):
        report = check(path)
        assert str(report).startswith("TicTacToe: wrong")
        assert report.failure.hint == HINT
    assert not list(tmp_path.rglob("__pycache__"))


BARE = edited(FIND_WINNER, "class Solution:", "if True:", "tictactoe(self, ", "who_won(")


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        (edited(K_IN_A_ROW, ", (1, -1)]", "]"), "k-in-a-row"),
        (edited(VALID_STATE, "lead in (0, 1)", "True"), "794"),
        (edited(BARE, "if True:\n", "", '"Draw"', '"Tie"').replace("\n    ", "\n")[4:], "1275"),
    ],
    ids=["k-in-a-row", "794", "a bare function"],
)
def test_with_no_problem_named_the_one_answered_is_graded(source, problem, command, save):
    result = command(save(source))
    assert result.status == 1
    assert result.out.startswith(
        f"note: found no answer to 348, so grading it as problem {problem}"
    )
    assert "(line 1): wrong" in result.out
    assert "cannot run" not in result.out + result.err


def test_a_maximum_that_could_not_be_measured_never_passes(command, save):
    wrapper = "import noughts\n" + edited(
        COUNTERS, "self.n = n", "self.n, self.picture = n, noughts.TicTacToe(n)"
    )
    result = command(save(wrapper), "--max-space", "O(1)")
    assert result.status == 1
    for text in ("unmeasured", "keeps data in noughts.TicTacToe"):
        assert text in result.out


def test_the_only_class_lacking_a_colon_is_an_error(command, save):
    result = command(save(edited(COUNTERS, "Toe:", "Toe")), "--json")
    assert (result.status, result.solutions[0]["verdict"]) == (1, "error")
    assert result.solutions[0]["failure"]["hint"].startswith("line 1: SyntaxError")


@needs("js")
def test_a_suite_takes_a_path_in_any_language(save):
    class TestMine(SolutionSuite):
        solution = Path(save(no_anti_diagonal("ts"), "mine.ts"))

    TestMine().test_row_wins()
    with pytest.raises(pytest.fail.Exception, match=HINT):
        TestMine().test_anti_diagonal_wins()


def test_a_path_with_nothing_to_run_is_refused(save, tmp_path):
    with pytest.raises(TypeError, match="nothing to run"):
        check(Path(save("x = 1")))
    with pytest.raises(FileNotFoundError):
        check(tmp_path / "absent.py")


def test_a_closed_pipe_is_not_a_wrong_answer(save):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "noughts", "check", save(NO_ANTI_DIAGONAL)]
    run = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (run.returncode, run.stderr) == (141, b"")


def has_ended(pid):
    """Wait for as long as it takes, within reason."""
    for _ in range(600):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.1)
    psutil.Process(pid).kill()
    return False


def starts_a_process(record, then):
    return f"""
import os, subprocess, sys, time
sleeper = [sys.executable, "-c", "import time; time.sleep(300)"]
child = subprocess.Popen(sleeper, start_new_session=True)
open("log.txt", "w").close()
with open({str(record) + ".new"!r}, "w") as file: file.write(f"{{child.pid}} {{os.getpid()}}")
os.replace({str(record) + ".new"!r}, {str(record)!r})
{then}
"""


def test_no_process_outlives_a_check_and_no_file_is_left(save, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = save(starts_a_process(tmp_path / "pids", NO_ANTI_DIAGONAL))
    assert check(Path(path)).failure.hint == HINT
    assert all(has_ended(int(pid)) for pid in (tmp_path / "pids").read_text().split())
    assert {each.name for each in tmp_path.iterdir()} == {"attempt.py", "pids"}


def test_no_process_outlives_a_check_that_is_killed(save, tmp_path):
    record = tmp_path / "pids"
    path = save(starts_a_process(record, "time.sleep(300)\n" * 9))
    with subprocess.Popen([sys.executable, "-m", "noughts", "check", path]) as command:
        while not record.exists() and command.poll() is None:
            time.sleep(0.05)
        command.kill()
    assert all(has_ended(int(pid)) for pid in record.read_text().split())
