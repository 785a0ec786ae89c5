"""`SolutionSuite`, as pytest sees it."""

from importlib.metadata import distribution

import pytest
from solution_sources import FIND_WINNER, NO_ANTI_DIAGONAL, SUMS, build

from noughts.testing import SolutionSuite

pytestmark = pytest.mark.slow


def suite(base=SolutionSuite, **attributes):
    return type("TestAttempt", (base,), attributes)()


def names_in(attempt):
    return {name for name in dir(attempt) if name.startswith("test") and getattr(attempt, name)}


def test_each_kind_of_game_is_a_test_and_the_explanation_is_its_message(python, save):
    save(NO_ANTI_DIAGONAL, "my_attempt.py")
    save(
        "from noughts.testing import SolutionSuite\n"
        "from my_attempt import TicTacToe\n"
        "class TestMyAttempt(SolutionSuite):\n"
        "    solution = TicTacToe\n"
        "    max_time = 'O(1)'\n",
        "test_mine.py",
    )
    output = python("-m", "pytest", "-v", "-k", "diagonal or time").stdout
    assert "TestMyAttempt::test_diagonal_wins PASSED" in output
    assert "TestMyAttempt::test_anti_diagonal_wins FAILED" in output
    assert "TestMyAttempt::test_time SKIPPED" in output
    assert "misses wins on the anti-diagonal" in output
    assert "_suite.py" not in output


def test_a_maximum_is_a_test_of_its_own():
    attempt = suite(solution=build(SUMS), max_time="O(1)", max_space="O(n^2)")
    attempt.test_space()
    with pytest.raises(
        pytest.fail.Exception, match=r"(?s)time per move is O\(n\).*items scanned near a win"
    ):
        attempt.test_time()


def test_a_subclass_with_another_problem_has_only_that_problems_tests():
    parent = suite(solution=build(SUMS), max_time="O(1)")
    child = suite(type(parent), solution=build(FIND_WINNER), problem="1275", max_time=None)
    assert names_in(child) == {
        "test_wins_by_a",
        "test_wins_by_b",
        "test_draws",
        "test_unfinished_games",
    }
    child.test_draws()
    assert {"test_row_wins", "test_time"} <= names_in(parent)


def test_a_missing_solution_is_named():
    with pytest.raises(pytest.fail.Exception, match="set `solution = YourClass`"):
        suite().test_draws()


@pytest.mark.parametrize(
    ("attributes", "message"),
    [
        ({"problem": "349"}, "unknown problem"),
        ({"max_time": "fast"}, "unknown complexity"),
        ({"problem": "794", "max_space": "O(1)"}, "no n to grow"),
        ({"time_limit": -1}, "more than 0 seconds"),
    ],
)
def test_a_bad_setting_is_refused_when_the_class_is_made(attributes, message):
    with pytest.raises(ValueError, match=message):
        suite(**attributes)


def test_installing_adds_no_pytest_plugin():
    assert "pytest11" not in {entry.group for entry in distribution("noughts").entry_points}
