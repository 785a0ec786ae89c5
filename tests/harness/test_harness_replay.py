"""`replay` and LeetCode's two-list format."""

import pytest
from right_solutions import Counters

from noughts import GameOverError, TicTacToe
from noughts.testing import replay

CALLS = ["TicTacToe", "move", "move", "move"]
ARGUMENTS = [[2], [0, 0, 2], [0, 1, 1], [1, 1, 2]]


@pytest.mark.parametrize(
    ("calls", "arguments"),
    [
        (CALLS, ARGUMENTS),
        (tuple(CALLS), tuple(map(tuple, ARGUMENTS))),
        (str(CALLS), ARGUMENTS),
        ('Input\n["TicTacToe","move",\r\n"move","move"]\n', f"\ufeff {ARGUMENTS}\n"),
        ("[“TicTacToe”,\xa0“move”, “move”, “move”]", str(ARGUMENTS)),
    ],
)
def test_lists_and_pasted_text_give_the_same_results(calls, arguments):
    assert replay(Counters, calls, arguments) == [None, 0, 0, 2]


def test_the_solutions_own_errors_come_through():
    with pytest.raises(GameOverError):
        replay(TicTacToe, [*CALLS, "move"], [*ARGUMENTS, [1, 0, 1]])


@pytest.mark.parametrize(
    ("calls", "arguments", "error", "message"),
    [
        (CALLS, ARGUMENTS[1:], ValueError, "4 calls but 3 lists"),
        (CALLS[1:], ARGUMENTS[1:], ValueError, "first call must be the class's name"),
        (["TicTacToe", "mov"], ARGUMENTS[:2], ValueError, r"calls\[1\] is 'mov'"),
        (["TicTacToe"], [2], TypeError, r"arguments\[0\] must be a list"),
        (ARGUMENTS, CALLS, TypeError, r"calls\[0\] must be a name"),
        ("[print(1)]", "[[2]]", ValueError, "calls must be the text of one list"),
        (CALLS, "2", ValueError, "arguments must be the text of one list"),
        (None, ARGUMENTS, TypeError, "calls must be a list or its text"),
    ],
)
def test_bad_input_is_refused_with_the_cause(calls, arguments, error, message):
    with pytest.raises(error, match=message):
        replay(Counters, calls, arguments)
