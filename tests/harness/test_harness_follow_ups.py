"""The four problems besides 348."""

import pytest
from line_oracle import answers
from solution_sources import (
    COUNTERS,
    FIND_WINNER,
    K_IN_A_ROW,
    MANY_PLAYERS,
    VALID_STATE,
    build,
    edited,
)

from noughts.testing import check, replay

pytestmark = pytest.mark.slow

SOURCES = {
    "k-in-a-row": K_IN_A_ROW,
    "many-players": MANY_PLAYERS,
    "1275": FIND_WINNER,
    "794": VALID_STATE,
}


@pytest.mark.parametrize(
    ("problem", "complexity"),
    [
        ("k-in-a-row", ("O(1)", "O(n^2)")),
        ("many-players", ("O(1)", "O(n)")),
        ("1275", (None, None)),
        ("794", (None, None)),
    ],
)
def test_a_right_solution_passes(problem, complexity):
    report = check(build(SOURCES[problem]), problem=problem)
    assert report.passed, str(report)
    assert (report.time, report.space) == complexity


@pytest.mark.parametrize(
    ("problem", "old", "new", "hint"),
    [
        ("k-in-a-row", ", (1, -1)]", "]", "misses wins on anti-diagonals"),
        ("k-in-a-row", "(1, -1):", "(1,):", "unless the last mark goes at the line's start"),
        ("k-in-a-row", ">= self.k", ">= self.n", "misses wins when k is less than n"),
        ("k-in-a-row", ">= self.k", "== self.k", "longer than k"),
        ("k-in-a-row", "get((r, c))", "get((r, c + self.n if c == -1 else c))", "opposite edge"),
        ("k-in-a-row", "get((r, c))", "get(divmod(r * self.n + c, self.n))", "start of the next"),
        (
            "k-in-a-row",
            "if run >=",
            "if sum(self.marks.get((row, c)) == player for c in range(self.n)) >= self.k or run >=",
            "even with gaps",
        ),
        ("many-players", "return player", "return min(player, 2)", "win by player 3 as player 2's"),
        ("many-players", "players + 1", "3", "IndexError"),
        ("1275", ", [r + c for r, c in mine]", "", "misses wins on the anti-diagonal"),
        ("1275", '"Draw" if', '"Pending" if', "'Pending' whenever it should answer 'Draw'"),
        ("1275", '"Draw"', '"draw"', "returns 'draw'"),
        ("1275", "if any(", "if len(moves) < 9 and any(", "the move that fills the board"),
        ("1275", "moves[::-2]", "moves[::-2] + [moves[1]][:0]", "IndexError"),
        ("794", "lead in (0, 1)", "abs(lead) <= 1", "no legal game reaches"),
        ("794", " and lead != 0", "", "O has fairly won"),
        ("794", '"XXX" in lines and', '"XXX" in board and', "no legal game reaches"),
        ("794", "lead != 1", 'lead + lines.count("XXX") != 2', "one move made two lines"),
        ("794", "return lead in (0, 1)", "return lead == 1", "nobody has won"),
        ("794", "return False", "return", "True or False"),
    ],
)
def test_a_fault_is_found_named_and_reproducible(problem, old, new, hint):
    solution = build(edited(SOURCES[problem], old, new))
    failure = check(solution, problem=problem).failure
    assert hint in (failure.hint or "")
    pasted = str(failure).splitlines()[-2:]
    assert replay(build(SOURCES[problem]), *pasted)[-1] == failure.expected
    if "Error" not in hint:
        assert replay(solution, *pasted)[-1] == failure.got != failure.expected


def test_plus_and_minus_counters_break_with_three_players():
    solution = build(edited(COUNTERS, "(self, n)", "(self, n, players)"))
    failure = check(solution, problem="many-players").failure
    assert failure.arguments == [3, 3]
    assert answers(failure.moves, 3, players=3)[-1] == failure.expected == 0


def test_a_solution_may_change_the_lists_it_is_given():
    source = edited(FIND_WINNER, "mine = ", "moves[0].append(moves[0].pop())\n        mine = ")
    assert check(build(source), problem=1275).passed


def test_794_reports_the_emptiest_board():
    failure = check(build(edited(VALID_STATE, "lead in (0, 1)", "True")), problem="794").failure
    assert (failure.arguments, failure.moves) == ([["O  ", "   ", "   "]], [])


def test_1275_reports_the_shortest_game_of_any_kind():
    source = edited(FIND_WINNER, '"A"', '"B"', '"Pending"', '"Draw"')
    failure = check(build(source), problem="1275").failure
    assert (len(failure.moves), failure.expected, failure.got) == (1, "Pending", "Draw")


@pytest.mark.parametrize("problem", ["1275", "794"])
def test_a_constructor_that_raises_is_an_error(problem):
    source = SOURCES[problem] + "    def __init__(self):\n        raise KeyError\n"
    failure = check(build(source), problem=problem).failure
    assert failure.hint.endswith("KeyError")
    assert (failure.arguments, failure.moves) == ([], [])
