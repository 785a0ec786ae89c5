"""The minimax homework."""

import json

import pytest
from homework import BASICS, PLAIN, PRUNED, REMEMBERING

from noughts.cli import main
from noughts.testing import SolutionSuite, check
from noughts.testing._problems.minimax import grading
from noughts.testing._problems.minimax.positions import all_positions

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
    monkeypatch.setattr(grading, "_CALL_SECONDS", 0.5)
    hang = "def minimax(board):\n    while not terminal(board) and len(actions(board)) == 2: pass\n"
    report = graded(RIGHT, "def minimax(board):\n", hang)
    assert (report.verdict, failed(report)) == ("timeout", ["minimax"])
    assert len(report.failure.moves) == 7


def test_a_first_call_may_fill_a_table(monkeypatch):
    allowed, guarded = [], grading.guarded

    def noting(task, *budget, call_seconds):
        allowed.append(call_seconds)
        return guarded(task, *budget, call_seconds=call_seconds)

    monkeypatch.setattr(grading, "guarded", noting)
    functions, first_allowed = functions_of(RIGHT), {}
    search = functions["minimax"]

    def minimax(board):
        first_allowed.setdefault(functions["terminal"](board), allowed[-1])
        return search(board)

    assert check(functions | {"minimax": minimax}, problem="minimax").passed
    assert first_allowed == {True: 60, False: 60}


def test_a_table_is_not_taken_for_pruning():
    fill = "    if not filled:\n        filled.append(search(initial_state()))\n"
    lazy = f"filled = []\ndef minimax(board):\n{fill}    return search(board)\n"
    report = graded(BASICS + REMEMBERING.replace("minimax", "search") + lazy)
    assert report.passed
    assert list(dict(report._evidence.facts)) == ["searched"]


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
