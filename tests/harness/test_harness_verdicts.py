"""The verdict, hint and complexity that `check` gives to solutions whose truth is known."""

import cProfile
import threading
from types import SimpleNamespace

import pytest
from line_oracle import answers
from right_solutions import (
    RIGHT,
    Counters,
    CountersSearchedWithIn,
    KeepsAFixedGrid,
    MakesItsMethodInTheConstructor,
    SearchesOneListOfCounts,
)
from solution_sources import COUNTERS, GRID, NO_ANTI_DIAGONAL, build, edited, starting_with
from wrong_solutions import WRONG

from noughts import TicTacToe
from noughts.testing import check, replay

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("solution", RIGHT, ids=lambda solution: solution.__name__)
def test_a_right_solution_passes_with_its_true_complexity(solution, few_large_boards, capsys):
    report = check(solution)
    assert report.passed, str(report)
    assert report.failure is None
    assert (report.time, report.space) == RIGHT[solution], str(report)
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_solution_fails_on_the_smallest_board_that_shows_it(name):
    source, verdict, n, hint = WRONG[name]
    report = check(build(source))
    failure = report.failure
    assert not report.passed
    assert str(report).startswith(f"TicTacToe: {verdict}\n")
    assert (report.time, report.space) == (None, None)
    assert failure.arguments == [n]
    assert hint in failure.hint if hint else failure.hint is None
    assert len(failure.moves) <= (9 if n == 3 else 2 * n)
    if failure.moves:
        assert answers(failure.moves, n)[-1] == failure.expected != failure.got


@pytest.mark.parametrize("name", ["no abs", "centre counted once", "state on the class"])
def test_the_input_shown_reproduces_the_failure(name):
    failure = check(build(WRONG[name][0])).failure
    calls, arguments = str(failure).splitlines()[-2:]
    assert replay(build(WRONG[name][0]), calls, arguments)[-1] == failure.got


def test_a_failure_is_drawn_and_explained():
    assert str(check(build(NO_ANTI_DIAGONAL))).splitlines() == [
        "TicTacToe: wrong",
        "  Wrong answer on move 3 of a game on TicTacToe(2): move(1, 0, 1).",
        "",
        "       0  1",
        "    0  . (X)",
        "    1 [X] O",
        "",
        "    X is player 1, O is player 2; [ ] the deciding move; ( ) the winning line",
        "",
        "  expected  1",
        "  got       0",
        "  hint      misses wins on the anti-diagonal",
        "",
        "  The input, in LeetCode's format:",
        '  ["TicTacToe","move","move","move"]',
        "  [[2],[0,1,1],[1,1,2],[1,0,1]]",
    ]


def test_a_large_board_is_drawn_in_part():
    text = str(check(build(WRONG["not at n = 47"][0])))
    board = [line for line in text.splitlines() if line.startswith("    ")]
    assert len(board) < 20
    assert max(map(len, board)) < 100
    assert "[X]" in text or "[O]" in text


def test_printing_the_board_counts_and_the_report_says_so(few_large_boards):
    report = check(build(edited(GRID, "return 0", "return print(grid) or 0")))
    assert report.time == "O(n^2)"
    assert "move prints" in str(report)
    assert "measuring" not in str(report)


def test_a_method_made_in_the_constructor_can_be_replayed():
    calls, arguments = ["TicTacToe", "move"], [[2], [0, 0, 1]]
    assert replay(MakesItsMethodInTheConstructor, calls, arguments) == [None, 0]


def test_a_fault_that_spares_the_smallest_even_board_is_named():
    source = edited(GRID, "lines += ", "if n % 2 or n == 2: lines += ")
    hint = check(build(source)).failure.hint
    assert hint == "misses wins on both diagonals when n is even and 4 or more"


def test_the_native_class_passes_in_constant_time():
    report = check(TicTacToe)
    assert report
    assert report.time == "O(1)"


@pytest.mark.parametrize("solution", [Counters, CountersSearchedWithIn])
def test_a_tracer_such_as_coverage_changes_no_class(solution, few_large_boards):
    def trace(frame, event, argument):
        return trace if frame.f_code.co_name == "move" else None

    before = threading.gettrace()
    threading.settrace(trace)
    try:
        assert check(solution).time == RIGHT[solution][0]
    finally:
        threading.settrace(before)


def test_users_text_stays_text():
    source = WRONG["returns text"][0].replace("str(player)", r"'<b>\x1b[2J'")
    solution = build(source)
    solution.__name__ = "<i>\x07"
    report = check(solution)
    assert not {"\x1b", "\x07"} & set(str(report))
    assert "&lt;b&gt;" in report._repr_html_()
    assert "<i>" not in report._repr_html_()


@pytest.mark.parametrize(
    ("solution", "options", "error", "message"),
    [
        (Counters(3), {}, TypeError, "must be a class"),
        ("attempt.py", {}, TypeError, "must be a class"),
        (Counters, {"problem": "349"}, ValueError, "unknown problem '349': choose from 348"),
        (Counters, {"problem": 1275}, TypeError, r"Counters\(n\).move.*would fit problem 348"),
    ],
)
def test_bad_arguments_are_refused_with_the_cause(solution, options, error, message):
    with pytest.raises(error, match=message):
        check(solution, **options)


@pytest.mark.parametrize(
    ("answer", "got"),
    [
        ("10**5000", "a huge integer"),
        ("[0]", "[0]"),
        ("__import__('numpy').arange(2)", "array([0, 1])"),
    ],
)
def test_any_answer_at_all_is_reported_as_plain_data(answer, got):
    assert check(build(starting_with(f"return {answer}"))).failure.got == got


def test_the_counts_behind_a_class_are_the_same_every_time_and_under_a_profiler():
    profiler = cProfile.Profile()
    alone = str(check(SearchesOneListOfCounts))
    assert "items scanned near a win         n=6: 28  n=24: 100  n=96: 388" in alone
    assert str(profiler.runcall(check, SearchesOneListOfCounts)) == alone


def test_a_fixed_grid_is_pointed_out():
    assert "keeps a fixed 100x100 grid" in str(check(KeepsAFixedGrid))


def test_counting_leaves_what_objects_share_as_it_was():
    shared = SimpleNamespace(table=list(range(50)))
    table, solution = (
        shared.table,
        build(edited(COUNTERS, "self.n = n", "self.n, self.kept = n, self.shared")),
    )
    solution.shared = shared
    assert check(solution).time == "O(1)"
    assert shared.table is table
