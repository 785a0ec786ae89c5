"""The games that solutions are given: legal, rightly judged, and covering what is promised."""

from collections import Counter
from functools import cache
from itertools import product

import pytest
from line_oracle import answers

from noughts.testing._problems import PROBLEMS

pytestmark = pytest.mark.slow

GAME_PROBLEMS = ["348", "k-in-a-row", "many-players"]


@cache
def stages(name):
    return {
        stage.name: [*stage.cases(), *(stage.repeats or list)()] for stage in PROBLEMS[name].stages
    }


def assert_right(problem, case):
    rules = problem.rules(*case.arguments)
    assert list(case.expected) == answers(case.calls, rules.n, rules.k, rules.players)


@pytest.mark.parametrize("name", GAME_PROBLEMS)
def test_every_game_is_legal_and_within_the_limits(name):
    for cases in stages(name).values():
        assert cases
        for case in cases:
            assert 2 <= case.arguments[0] <= 100
            assert_right(PROBLEMS[name], case)
            if case.beside:
                assert_right(PROBLEMS[name], case.beside)


@pytest.mark.parametrize(("name", "n"), list(product(GAME_PROBLEMS, [6, 12, 48])))
def test_games_for_measuring_end_as_intended(name, n):
    problem = PROBLEMS[name]

    def results(case):
        rules = problem.rules(*case.arguments)
        return answers(case.calls, rules.n, rules.k, rules.players)

    for case in problem.workload.near_wins(n):
        assert results(case) == [0] * (len(case.calls) - 1) + [case.calls[-1][2]]
    for case in problem.workload.full_boards(n):
        assert results(case) == [0] * n * n


def wins_in(cases):
    for case in cases:
        if case.expected[-1]:
            line = PROBLEMS["348"].rules(*case.arguments).winning_cells(case.calls)
            yield case.arguments[0], line, case.expected[-1], case.calls[0][2]


def test_every_small_line_is_won_by_each_player_with_each_starting():
    won = set(wins_in(case for cases in stages("348").values() for case in cases))
    for n in range(3, 9):
        lines = [tuple((row, col) for col in range(n)) for row in range(n)]
        lines += [tuple((row, col) for row in range(n)) for col in range(n)]
        lines += [tuple((i, i) for i in range(n)), tuple((i, n - 1 - i) for i in range(n))]
        assert won >= set(product([n], lines, (1, 2), (1, 2)))


def test_every_large_size_is_won_in_each_direction_by_each_player():
    won = {
        (n, (line[1][0] - line[0][0], line[1][1] - line[0][1]), winner)
        for n, line, winner, _ in wins_in(stages("348")["large_boards"])
    }
    assert won >= set(product(range(9, 101), [(0, 1), (1, 0), (1, 1), (1, -1)], (1, 2)))


@pytest.mark.parametrize(("stage", "won"), [("draws", False), ("win_on_the_last_cell", True)])
def test_full_boards_end_both_ways(stage, won):
    cases = stages("348")[stage]
    assert {case.arguments[0] for case in cases} == set(range(3, 9))
    assert all(len(case.calls) == case.arguments[0] ** 2 for case in cases)
    assert all(bool(case.expected[-1]) == won for case in cases)


def test_794_knows_the_published_count_of_positions():
    assert len(stages("794")["reachable_boards"]) == 5478
    assert sum(map(len, stages("794").values())) == 3**9


def test_1275_reaches_every_position():
    positions = {
        (frozenset(moves[::2]), frozenset(moves[1::2])): case.expected[0]
        for cases in stages("1275").values()
        for case in cases
        for (moves,) in case.calls
    }
    assert Counter(positions.values()) == {"A": 626, "B": 316, "Draw": 16, "Pending": 5477 - 958}
