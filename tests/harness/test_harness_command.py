"""`noughts check`, end to end."""

import json
import re

import pytest
from solution_sources import COUNTERS, FIND_WINNER, NO_ANTI_DIAGONAL, SUMS, edited, starting_with

from noughts.testing._grading import submission
from noughts.testing._problems import PROBLEMS

pytestmark = pytest.mark.slow


def test_json_has_the_documented_form(command, save):
    result = command(save(NO_ANTI_DIAGONAL, "348. Design (copy) [1] é.txt"), "--json")
    assert result.status == 1
    failure = {
        "arguments": [2],
        "moves": [[0, 1, 1], [1, 1, 2], [1, 0, 1]],
        "expected": 1,
        "got": 0,
        "hint": "misses wins on the anti-diagonal",
    }
    solution = {"name": "TicTacToe", "line": 1, "verdict": "wrong", "time": None, "space": None}
    checks = dict.fromkeys(PROBLEMS["348"].kinds(), "failed")
    checks |= dict.fromkeys(
        ("row_wins", "column_wins", "diagonal_wins", "mixed_lines", "draws"), "passed"
    )
    added = {"file": None, "score": 5 / 11, "checks": checks, "notes": []}
    output = json.loads(result.out)
    failures = output["solutions"][0].pop("failures")
    assert (len(failures), failures[0]) == (6, failure)
    assert all(each.keys() == failure.keys() and each["moves"] for each in failures)
    assert output == {
        "format": 1,
        "problem": "348",
        "solutions": [{**solution, "failure": failure, **added}],
        "notes": [],
        "error": None,
        "imports_noughts": False,
    }


def test_a_pass_shows_its_measurements(command, save):
    result = command(save(COUNTERS), "--max-time", "o(1)", "--max-space", "O(N²)")
    assert (result.status, result.err) == (0, "")
    for text in ("TicTacToe (line 1): pass", "O(1) per move", "lines run near a win", "n=96: "):
        assert text in result.out


@pytest.mark.parametrize(
    ("option", "maximum", "got"), [("--max-time", "O(1)", "O(n)"), ("--max-space", "n", "O(n^2)")]
)
def test_a_maximum_fails_a_right_solution_that_exceeds_it(command, save, option, maximum, got):
    result = command(save(SUMS), option, maximum, "--json")
    (solution,) = result.solutions
    assert (result.status, solution["verdict"]) == (1, "over-limit")
    assert (solution["time"], solution["space"]) == ("O(n)", "O(n^2)")
    assert solution["failure"]["got"] == got


def test_an_error_shows_the_users_line_as_plain_text(command, save):
    line = r"raise ValueError('[bold]:smile:[/x] \x1b[2J')"
    result = command(save(starting_with(line)))
    assert f"line 10, in move: {line}" in result.out
    assert r"ValueError: [bold]:smile:[/x] \x1b[2J" in result.out
    assert "\x1b" not in result.out
    assert "runner" not in result.out


def test_each_class_is_reported_though_others_kill_python(command, save):
    quits = "import os\nos._exit(0)\n"
    noisy = starting_with("os.write(1, b'x' * 10**5); os._exit(0)")
    result = command(save(quits + noisy + NO_ANTI_DIAGONAL), "--json")
    verdicts = [(each["line"], each["verdict"]) for each in result.solutions]
    assert (result.status, verdicts) == (1, [(3, "error"), (24, "wrong")])
    assert result.err.count("skipped the statement at line 2") == 1


def test_a_loop_inside_a_built_in_times_out(command, save):
    (solution,) = command(save(starting_with("sum(itertools.repeat(0))")), "--json").solutions
    assert solution["verdict"] == "timeout"
    assert solution["failure"]["hint"].startswith("line 10: ")


def test_a_loop_that_cannot_be_stopped_does_not_hold_up_the_next_class(command, save):
    stubborn = starting_with("while True:\n  try:\n    while True: print()\n  except: pass")
    result = command(save(stubborn + NO_ANTI_DIAGONAL), "--json")
    assert [each["verdict"] for each in result.solutions] == ["timeout", "wrong"]


def test_several_solutions_are_summed_up(command, save):
    source = FIND_WINNER + edited(FIND_WINNER, "== 9", "= 9")
    result = command(save(source), "--problem", "1275")
    assert result.status == 1
    assert "Solution (line 9): error" in result.out
    assert result.out.endswith("1 of 2 solutions passed.\n")


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (" \n", [], "is empty: expected TicTacToe(n).move(row, col, player)"),
        ("n = 3", [], "nothing to run in"),
        (FIND_WINNER, ["--problem", "348"], "it would fit problem 1275"),
        (FIND_WINNER, ["--max-time", "O(1)"], "it would fit problem 1275"),
        (COUNTERS, ["--problem", "349"], "unknown problem '349'"),
        (COUNTERS, ["--max-time", "O(n!)"], "unknown complexity 'O(n!)'"),
        (COUNTERS, ["--time-limit", "0"], "more than 0 seconds"),
        (
            COUNTERS,
            ["--only", "*a*x", "--only", "B"],
            "*a*x or B: it holds TicTacToe in attempt.py",
        ),
        (
            COUNTERS,
            ["--problem", "console", "--variant", "misere"],
            "--variant is for --problem bot",
        ),
        (COUNTERS, ["--answer", "undo=n"], "--answer is for --problem console, and not for 348"),
        (FIND_WINNER, ["--problem", "1275", "--max-time", "O(1)"], "no n to grow"),
    ],
)
def test_nothing_to_run_exits_with_2(command, save, source, options, message):
    result = command(save(source), *options)
    assert result.status == 2
    assert message in result.err


@pytest.mark.parametrize(
    ("patterns", "graded"),
    [
        (["Solution2"], [("Solution2", "b.py")]),
        (["a.py"], [("Solution", "a.py")]),
        (["a", "*2"], [("Solution", "a.py"), ("Solution2", "b.py")]),
        (["*test_only*"], []),  # The folder that it happens to be in is no part of a name.
    ],
)
def test_only_picks_by_class_or_by_file(patterns, graded, command, save, tmp_path):
    save(FIND_WINNER, "a.py")
    save(edited(FIND_WINNER, "Solution", "Solution2"), "b.py")
    result = command(str(tmp_path), "--json", *(f"--only={each}" for each in patterns))
    assert [(each["name"], each["file"]) for each in result.solutions] == graded


def test_a_place_in_a_notebook_names_the_cell(command, save, tmp_path):
    cells = [("markdown", "# Mine"), ("code", "n = 3"), ("code", "import os\n" + FIND_WINNER)]
    notebook = {"cells": [{"cell_type": kind, "source": [text]} for kind, text in cells]}
    page = tmp_path / "page.html"
    result = command(save(json.dumps(notebook), "mine.ipynb"), "--html", str(page))
    assert "Solution (cell 3, line 2): pass" in result.out
    assert "At cell 3, line 2:" in page.read_text(encoding="utf-8")


def test_a_worker_that_outlasts_the_time_limit_is_ended(command, save, monkeypatch):
    monkeypatch.setattr(submission, "_BUILDING_SECONDS", 0)
    path = save("import time\ntime.sleep(1)\n" + FIND_WINNER)
    result = command(path, path, "--time-limit", "0.01")
    assert result.status == 2
    assert re.search(r"attempt.py +unchecked +cannot load .*past its time limit", result.out)


def test_json_stays_valid_when_the_file_is_missing(command, tmp_path):
    result = command(str(tmp_path / "absent.py"), "--json")
    assert (result.status, result.solutions) == (2, [])
    assert "cannot read" in result.err


def test_neighbours_can_be_imported_but_shadow_nothing(command, save, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save("raise RuntimeError", "heapq.py")
    save(NO_ANTI_DIAGONAL, "my_base.py")
    path = save("import my_base\nclass TicTacToe(my_base.TicTacToe): pass\n", "random.py")
    assert command(path, "--json").solutions[0]["verdict"] == "wrong"
    assert not (tmp_path / "__pycache__").exists()


def test_a_solution_can_be_piped_in(python):
    result = python("-m", "noughts", "check", "-", "--problem", "1275", input=FIND_WINNER)
    assert (result.returncode, result.stdout.splitlines()[0]) == (0, "Solution (line 1): pass")


def test_only_a_page_needs_jinja(python):
    code = "import sys, noughts.cli._check_run; print('jinja2' in sys.modules)"
    assert python("-c", code).stdout == "False\n"


def test_only_the_command_needs_rich_and_only_the_suite_needs_pytest(python):
    code = "import sys, noughts.testing, noughts.cli; print({'rich', 'pytest'} & set(sys.modules))"
    assert python("-c", code).stdout == "set()\n"
