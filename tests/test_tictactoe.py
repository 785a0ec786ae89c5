import copy
import inspect
import itertools
import pickle
import random
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from noughts import (
    CellOccupiedError,
    GameOverError,
    IllegalMoveError,
    OutOfBoundsError,
    TicTacToe,
)
from oracles import filled_sets, windows

EXAMPLE_1 = [(0, 0, 1), (0, 2, 2), (2, 2, 1), (1, 1, 2), (2, 0, 1), (1, 0, 2), (2, 1, 1)]


def counters(toe):
    return toe.rows, toe.cols, toe.diagonal, toe.anti_diagonal


@pytest.mark.parametrize(
    ("n", "moves", "results"),
    [
        (3, EXAMPLE_1, [0, 0, 0, 0, 0, 0, 1]),
        (2, [(0, 0, 2), (0, 1, 1), (1, 1, 2)], [0, 0, 2]),
        (2, [(0, 1, 1), (1, 1, 2), (1, 0, 1)], [0, 0, 1]),
        (2, [(0, 1, 2), (1, 1, 2)], [0, 2]),
        (1, [(0, 0, 2)], [2]),
    ],
)
def test_known_games_by_every_way_of_calling(n, moves, results):
    toe, by_name = TicTacToe(n), TicTacToe(n=n)
    assert [toe.move(*move) for move in moves] == results
    assert [by_name.move(col=c, row=r, player=p) for r, c, p in moves] == results
    assert toe.winner == results[-1]
    for form in (moves, tuple(moves), iter(moves), [list(m) for m in moves], np.array(moves)):
        assert TicTacToe(n).move_many(form) == results


def test_example_2_ends_on_its_third_move():
    toe = TicTacToe(2)
    assert [toe.move(0, 0, 1), toe.move(0, 1, 2), toe.move(1, 0, 1)] == [0, 0, 1]
    with pytest.raises(GameOverError, match="player 1 won on move 3"):
        toe.move(1, 1, 2)


def test_counters_step_by_step():
    toe = TicTacToe(3)
    for move, expected, result in [
        ((0, 0, 1), ((1, 0, 0), (1, 0, 0), 1, 0), 0),
        ((0, 1, 2), ((0, 0, 0), (1, -1, 0), 1, 0), 0),
        ((1, 1, 1), ((0, 1, 0), (1, 0, 0), 2, 1), 0),
        ((0, 2, 2), ((-1, 1, 0), (1, 0, -1), 2, 0), 0),
        ((2, 2, 1), ((-1, 1, 1), (1, 0, 0), 3, 0), 1),
    ]:
        assert toe.move(*move) == result
        assert counters(toe) == expected
    with pytest.raises(AttributeError):
        toe.diagonal = 0


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.data(), st.integers(1, 6))
def test_any_sequence_agrees_with_a_rescan(data, n):
    index = st.integers(-1, n)
    moves = data.draw(st.lists(st.tuples(index, index, st.sampled_from([1, 1, 2])), max_size=80))
    toe, owners, lines = TicTacToe(n), {}, windows(n, n, n)
    for row, col, player in moves:
        is_legal = 0 <= row < n and 0 <= col < n and (row, col) not in owners
        if is_legal and not filled_sets(owners, lines):
            owners[row, col] = player
            assert toe.move(row, col, player) == (player if filled_sets(owners, lines) else 0)
        else:
            with pytest.raises(IllegalMoveError):
                toe.move(row, col, player)
        signs = [[{1: 1, 2: -1}.get(owners.get((r, c)), 0) for c in range(n)] for r in range(n)]
        grid = np.array(signs)
        totals = tuple(grid.sum(1)), tuple(grid.sum(0)), grid.trace(), np.fliplr(grid).trace()
        assert counters(toe) == totals


@pytest.mark.parametrize("n", [2, 3, 4, 5, 10, 31, 64, 99, 100])
@pytest.mark.parametrize("player", [1, 2])
def test_every_line_wins_and_one_foreign_mark_spoils_it(n, player):
    rng = random.Random(n)
    for line in windows(n, n, n):
        moves = [(row, col, player) for row, col in rng.sample(sorted(line), n)]
        toe = TicTacToe(n)
        assert [toe.move(*move) for move in moves] == [0] * (n - 1) + [player]
        assert not any(TicTacToe(n).move_many([(*moves[0][:2], 3 - player), *moves[1:]]))


@pytest.mark.parametrize("n", [3, 5000])
@pytest.mark.parametrize(
    ("move", "error", "message"),
    [
        ((0, 0, 1), CellOccupiedError, r"\(0, 0\) is already taken"),
        ((0, 0, 2), CellOccupiedError, "taken"),
        ((-1, 0, 1), OutOfBoundsError, r"\(-1, 0\) is off .* from 0 to"),
        ((0, 5000, 1), OutOfBoundsError, "5000"),
        ((2**32, 1, 1), OutOfBoundsError, str(2**32)),
        ((10**30, 0, 1), OutOfBoundsError, str(10**30)),
        ((0, -(10**5000), 1), OutOfBoundsError, "off"),
        ((1, 1, 0), IllegalMoveError, "1 or 2, not 0"),
        ((1, 1, 3), IllegalMoveError, "not 3"),
        ((1, 1, -1), IllegalMoveError, "not -1"),
        ((1, 1, 10**30), IllegalMoveError, "1 or 2"),
        ((1.0, 1, 1), TypeError, "row must be an integer, not 1.0"),
        ((1, "1", 1), TypeError, "col must be an integer, not '1'"),
        ((1, 1, None), TypeError, "player must be an integer, not None"),
    ],
    ids=lambda value: "move" if isinstance(value, tuple) else None,
)
def test_a_bad_move_is_explained_and_changes_nothing(n, move, error, message):
    toe = TicTacToe(n)
    toe.move(0, 0, 1)
    before = copy.copy(toe)
    with pytest.raises(error, match=message) as alone:
        toe.move(*move)
    with pytest.raises(error, match=f"index 1: .*{message}") as in_batch:
        toe.move_many([(2, 1, 2), move])
    assert alone.type is in_batch.type is error
    assert toe == before
    assert toe.move(2, 1, 2) == 0


def test_a_full_board_is_over():
    toe = TicTacToe(3)
    toe.move_many((i // 3, i % 3, int(p)) for i, p in enumerate("121122211"))
    with pytest.raises(GameOverError, match="draw on move 9"):
        toe.move(0, 0, 1)


@pytest.mark.parametrize("n", [0, -1, 1_000_001, 10**12, 10**30])
def test_sizes_out_of_range(n):
    with pytest.raises(ValueError, match=f"from 1 to 1000000, not {n}"):
        TicTacToe(n)


@pytest.mark.parametrize("n", [3.0, "3", None])
def test_sizes_of_the_wrong_type(n):
    with pytest.raises(TypeError, match="n must be an integer"):
        TicTacToe(n)


def test_move_many_takes_back_a_win_and_stops_an_endless_iterable():
    toe = TicTacToe(3)
    with pytest.raises(GameOverError, match="index 7"):
        toe.move_many([*EXAMPLE_1, (0, 1, 2)])
    with pytest.raises(CellOccupiedError, match="index 1"):
        toe.move_many(itertools.repeat((0, 0, 1)))
    with pytest.raises(CellOccupiedError, match="index 1"):
        toe.move_many([(0, 0, 1), (0, 0, 1), None])
    with pytest.raises(ValueError, match=r"index 0: .*not \(0, 0\)"):
        toe.move_many([(0, 0)])
    with pytest.raises(ZeroDivisionError):
        toe.move_many((0, col, 1 // (1 - col)) for col in range(2))
    assert toe.move_many([]) == []
    assert toe == TicTacToe(3)


def test_the_moves_may_read_the_game():
    toe = TicTacToe(4)
    assert toe.move_many((i, toe.n - 1 - i, 2) for i in range(4)) == [0, 0, 0, 2]


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_copies_are_equal_and_independent(clone):
    toe = TicTacToe(3)
    toe.move_many(EXAMPLE_1[:-1])
    other = clone(toe)
    assert other == toe
    assert other.move(*EXAMPLE_1[-1]) == 1
    assert (toe.winner, clone(other).winner) == (0, 1)
    assert other != toe


def test_equal_counters_are_not_enough_for_equality():
    a, b = TicTacToe(7), TicTacToe(7)
    a.move_many([(0, 2, 1), (1, 3, 1)])
    b.move_many([(0, 3, 1), (1, 2, 1)])
    assert counters(a) == counters(b)
    assert a != b


def test_help_shows_the_real_signature():
    assert str(inspect.signature(TicTacToe(3).move)) == "(row, col, player)"
    assert TicTacToe.move.__doc__.startswith("Mark the zero-based cell")


def test_the_largest_board_plays_a_diagonal_in_a_capped_address_space():
    script = """
import sys, noughts
if sys.platform == "linux":
    import resource
    resource.setrlimit(resource.RLIMIT_AS, (200_000_000, 200_000_000))
toe = noughts.TicTacToe(1_000_000)
print(sum(toe.move(i, i, 2) for i in range(1_000_000)), toe.diagonal)
"""
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"2", b"-1000000"]
