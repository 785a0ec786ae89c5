"""The minimax homework."""

import importlib
import json
import sys
import time

import pytest
from homework import BASICS, CACHES_BOUNDS, PLAIN, PRUNED, REMEMBERING

from noughts.cli import main
from noughts.testing import SolutionSuite, check
from noughts.testing._model.session import Session
from noughts.testing._problems import PROBLEMS
from noughts.testing._problems import minimax as examination
from noughts.testing._problems.minimax import homework
from noughts.testing._problems.minimax.questions import all_positions
from noughts.testing._submission import open_submission

pytestmark = pytest.mark.slow

RIGHT = BASICS + REMEMBERING


def functions_of(source, old="", new=""):
    assert old in source
    namespace = {}
    exec(compile(source.replace(old, new) if old else source, "tictactoe.py", "exec"), namespace)
    return namespace


def graded(*arguments):
    return check(functions_of(*arguments), problem="minimax")


def failed(report):
    return [each.kind for each in report._evidence.checks if each.outcome == "failed"]


def rows(text):
    return tuple(tuple(None if cell == "." else cell for cell in row) for row in text.split("/"))


def test_the_positions_are_the_known_ones():
    positions = all_positions()
    assert (len(positions), positions[rows(".../.../...")].tree_size) == (5478, 549_945)
    assert positions[rows(".../XOO/.X.")].best_moves() == [(2, 0)]


def test_any_optimal_move_is_accepted():
    report = graded(RIGHT)
    assert report.passed
    assert report.score == 1


def test_pruning_is_counted():
    facts = dict(graded(BASICS + PRUNED)._evidence.facts)
    assert facts["searched"].startswith("18,296 positions")
    assert facts["pruning"].startswith("yes")


def test_slow_code_passes_with_a_word_on_pruning():
    # Only the empty board gets the full search, which keeps this test quick.
    once = "def minimax(board):\n    return (quick if any(map(any, board)) else slow)(board)"
    slow = PLAIN.replace("value", "worth").replace("minimax", "slow")
    report = graded(BASICS + slow + REMEMBERING.replace("minimax", "quick") + once)
    assert report.passed
    assert dict(report._evidence.facts)["searched"].startswith("549,945 positions")
    assert dict(report._evidence.facts)["pruning"].startswith("none")


@pytest.mark.parametrize(
    ("old", "new", "blamed", "words"),
    [
        ("[[EMPTY] * 3 for _ in range(3)]", "[[EMPTY] * 3] * 3", "initial_state", "same list"),
        ("% 2 == 0 else X", "% 2 == 1 else X", "player", "expected  'X'"),
        ("{(i, j) for i", "{(j, i) for i", "actions", "actions is wrong"),
        ("min(i, j) < 0 or ", "", "result", "(-1, 0)"),
        ("copy.deepcopy(board)", "board.copy()", "result", "changes the board"),
        (" and a is not EMPTY", "", "winner", "three empty cells"),
        (" or not actions(board)", "", "terminal", "expected  True"),
        ("{X: 1, O: -1, None: 0}", "{X: 1, O: -1}", "utility", "KeyError"),
        ("def utility", "def score", "utility", "not defined"),
        (
            "    if terminal(board):\n        return None\n    best = [",
            "    best = [",
            "minimax",
            "None",
        ),
    ],
)
def test_only_the_wrong_function_is_blamed(old, new, blamed, words):
    report = graded(RIGHT, old, new)
    assert failed(report) == [blamed]
    assert words in str(report.failure)


def test_the_board_shown_is_a_smallest():
    failure = graded(RIGHT, " and a is not EMPTY", "").failure
    assert failure.arguments == [[list(row) for row in rows(".XO/.XO/.X.")]]
    assert (failure.expected, failure.got) == ("X", None)


def test_a_bad_move_is_shown_with_the_line_that_punishes_it():
    board = [list(row) for row in rows(".../XOO/.X.")]
    slip = f"def minimax(board):\n    if board == {board}:\n        return (0, 0)\n"
    failure = graded(RIGHT, "def minimax(board):\n", slip).failure
    assert (failure.expected, failure.got) == ([(2, 0)], (0, 0))
    assert "yours     X (0, 0), O (2, 0), X (0, 2), O (0, 1), X (2, 2): a draw" in str(failure)
    assert "best      X (2, 0), O" in str(failure)
    assert str(failure).endswith("a win for X")


def test_a_hang_is_a_verdict(monkeypatch):
    monkeypatch.setattr(examination, "_CALL_SECONDS", 0.5)
    hang = "def minimax(board):\n    while not terminal(board) and len(actions(board)) == 2: pass\n"
    report = graded(RIGHT, "def minimax(board):\n", hang)
    assert (report.verdict, failed(report)) == ("timeout", ["minimax"])
    assert len(report.failure.moves) == 7


def test_a_first_call_may_fill_a_table(monkeypatch):
    allowed, guarded = [], homework.guarded

    def noting(task, budget=None, **limits):
        allowed.append(limits.get("call_seconds"))
        return guarded(task, budget, **limits)

    monkeypatch.setattr(homework, "guarded", noting)
    functions, first_allowed = functions_of(RIGHT), {}
    search = functions["minimax"]

    def minimax(board):
        first_allowed.setdefault(functions["terminal"](board), allowed[-1])
        return search(board)

    assert check(functions | {"minimax": minimax}, problem="minimax").passed
    assert first_allowed == {True: 60, False: 60}


def saved(folder, source, name="tictactoe.py"):
    (folder / name).write_text(source)
    return folder / name


@pytest.mark.parametrize("form", ["file", "helper", "module"])
def test_a_cache_of_bounds_is_shown_the_game_that_it_loses(form, tmp_path, monkeypatch):
    solution = saved(tmp_path, BASICS + CACHES_BOUNDS, "bounds.py")
    if form == "helper":
        own = "from bounds import *\ndef minimax(board):\n    return value(board, -2, 2)[1]"
        solution = saved(tmp_path, own)
    elif form == "module":
        monkeypatch.syspath_prepend(tmp_path)
        solution = importlib.import_module("bounds")
        del sys.modules["bounds"]
        for position in reversed(all_positions().values()):
            solution.minimax(position.board())  # This hides the fault.
    failure = check(solution, problem="minimax").failure
    assert "it plays this game from a fresh import" in str(failure)
    fresh, position = functions_of(BASICS + CACHES_BOUNDS), all_positions()[rows(".../.../...")]
    moves = [*map(tuple, failure.moves), failure.got]
    for left, move in zip(range(len(moves), 0, -1), moves, strict=True):
        assert left % 2 == 0 or fresh["minimax"](position.board()) == move
        mover, position = position.player, position.children[move]
    assert position.value == {"X": -1, "O": 1}[mover]


def test_a_cache_of_bounds_fails_in_a_notebook_too():
    assert failed(graded(BASICS + CACHES_BOUNDS)) == ["minimax"]


def test_a_table_that_is_slow_to_fill_is_not_filled_again(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(examination, "_AFRESH_SECONDS", 0.1)
    path = saved(tmp_path, RIGHT + "value(initial_state())\nimport time\ntime.sleep(0.1)")
    problem, session = PROBLEMS["minimax"], Session()
    [candidate] = problem.find(open_submission(path, tmp_path), session).candidates
    report = problem.grade(candidate.solution, session)
    assert report.passed
    assert "without importing it again" in str(report)


def test_out_of_time_is_no_verdict_and_no_pass_under_pytest():
    class Suite(SolutionSuite):
        solution = functions_of(RIGHT) | {"minimax": lambda board: time.sleep(30)}
        problem, time_limit = "minimax", 0.05

    report = check(Suite.solution, problem="minimax", time_limit=0.05)
    assert (report.verdict, report.score, failed(report)) == ("unchecked", None, [])
    assert "calls when the time ran out" in report.failure.hint
    with pytest.raises(pytest.fail.Exception, match=r"not finished in 0\.05 s"):
        Suite().test_initial_state()


@pytest.mark.parametrize(
    ("old", "new", "blames_python"),
    [
        ("min(i, j) < 0 or ", "", True),
        ("    if min(i, j) < 0", "    if min(i, j) < 0: return board\n    if False", False),
    ],
)
def test_a_move_off_the_board_must_raise(old, new, blames_python):
    hint = graded(RIGHT, old, new).failure.hint
    assert "must raise, as that cell is off the board" in hint
    assert ("index -1" in hint) == blames_python


def test_a_missing_module_is_neither_a_fault_nor_a_refusal():
    report = graded(RIGHT, "raise ValueError(action)", "import not_on_this_machine")
    assert (report.verdict, report.checks["result"]) == ("unchecked", "not checked")


def test_a_search_that_remembers_a_wrong_function_is_not_blamed():
    assert failed(graded(RIGHT, "{X: 1, O: -1, None: 0}", "{X: 1, O: 0, None: 0}")) == ["utility"]


def test_homework_may_be_split_over_files(tmp_path):
    saved(tmp_path, BASICS, "rules.py")
    saved(tmp_path, "from rules import *" + REMEMBERING)
    saved(tmp_path, "from tictactoe import *\nresult = minimax(initial_state())", "try_it.py")
    report = check(tmp_path, problem="minimax")
    assert (report.name, report.verdict) == ("tictactoe.py", "pass")


def test_a_one_line_function_with_a_syntax_error_is_given_its_line(tmp_path):
    report = check(saved(tmp_path, "def minimax(board): return )\n" + BASICS), problem="minimax")
    assert (report.verdict, report.failure.crash.line) == ("error", 1)


def test_any_exception_refuses_a_move():
    assert graded(RIGHT, "raise ValueError", "raise BaseException").passed


def test_the_homework_is_left_as_it_was():
    functions = functions_of(RIGHT)
    before = dict(functions)
    check(functions, problem="minimax")
    assert functions == before


def test_a_folder_from_the_command(tmp_path, capfd):
    (tmp_path / "runner.py").write_text("import pygame\nimport tictactoe as ttt\n")
    (tmp_path / "tictactoe.py").write_text(RIGHT.replace("min(i, j) < 0 or ", ""), "utf-16")
    assert main(["check", str(tmp_path), "--json"]) == 1
    output = json.loads(capfd.readouterr().out)
    assert output["problem"] == "minimax"
    assert output["solutions"][0]["failure"]["arguments"][1] == [-1, 0]


def test_each_function_is_a_test_under_pytest():
    class Suite(SolutionSuite):
        solution = functions_of(RIGHT, " or not actions(board)", "")
        problem = "minimax"

    Suite().test_winner()
    with pytest.raises(pytest.fail.Exception, match="terminal is wrong"):
        Suite().test_terminal()
    with pytest.raises(pytest.skip.Exception, match="relies on terminal"):
        Suite().test_minimax()


def test_something_else_is_refused():
    with pytest.raises(TypeError, match="initial_state, player"):
        check(len, problem="minimax")
