"""`noughts check`, end to end."""

import json

import pytest
from solution_sources import COUNTERS, FIND_WINNER, NO_ANTI_DIAGONAL, SUMS, edited, starting_with

from noughts.testing._problems import PROBLEMS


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
    assert json.loads(result.out) == {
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
        ("", [], "expected TicTacToe(n).move(row, col, player)"),
        (FIND_WINNER, ["--problem", "348"], "it would fit problem 1275"),
        (FIND_WINNER, ["--max-time", "O(1)"], "it would fit problem 1275"),
        (COUNTERS, ["--problem", "349"], "unknown problem '349'"),
        (COUNTERS, ["--max-time", "O(log n)"], "unknown complexity 'O(log n)'"),
        (FIND_WINNER, ["--problem", "1275", "--max-time", "O(1)"], "no n to grow"),
    ],
)
def test_nothing_to_run_exits_with_2(command, save, source, options, message):
    result = command(save(source), *options)
    assert result.status == 2
    assert message in result.err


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


def test_only_the_command_needs_rich_and_only_the_suite_needs_pytest(python):
    code = "import sys, noughts.testing, noughts.cli; print({'rich', 'pytest'} & set(sys.modules))"
    assert python("-c", code).stdout == "set()\n"
