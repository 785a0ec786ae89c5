"""Code that never returns, or disturbs its surroundings, still gets a verdict."""

import builtins
import re
import sys
import threading
import time

import pytest
from solution_sources import COUNTERS, build, starting_with

from noughts.testing import check
from noughts.testing._model import limits
from noughts.testing._problems.method import judge
from noughts.testing._running import memory

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("impatient", "small_memory")]


@pytest.mark.parametrize(
    "loop",
    [
        "while True: pass",
        "while True: print('again')",
        "while True:\n    try: 1 / 0\n    except Exception: pass\n    except: continue",
    ],
)
def test_an_endless_loop_times_out_and_is_stopped(loop, capsys):
    console, threads = (sys.stdin, sys.stdout, builtins.input), set(threading.enumerate())
    report = check(build(starting_with(loop)))
    assert str(report).startswith("TicTacToe: timeout")
    assert "in move" in str(report)
    assert len(report.failure.moves) == 1
    assert (sys.stdin, sys.stdout, builtins.input) == console
    for thread in set(threading.enumerate()) - threads:
        thread.join(30)
        assert not thread.is_alive()
    assert capsys.readouterr() == ("", "")


def test_a_loop_on_one_kind_of_move_shows_that_move():
    failure = check(build(starting_with("while self.n == 4 and row == col == 3: pass"))).failure
    assert (failure.arguments, failure.moves[-1][:2]) == ([4], [3, 3])
    assert failure.hint.startswith("line 10: still running")


def test_a_wait_times_out_and_does_not_disturb_the_next_check(monkeypatch):
    monkeypatch.setattr(limits, "CALL_WALL_SECONDS", 0.5)
    solution = build(starting_with("self.released.wait()"))
    solution.released = threading.Event()
    report = check(solution)
    monkeypatch.undo()
    next_report = check(build(COUNTERS))
    solution.released.set()
    assert "still waiting" in report.failure.hint
    assert next_report.time == "O(1)"


@pytest.fixture
def costs(monkeypatch):
    """Return a solution whose every move is charged to the budget, as if it took that long."""
    budgets = []
    guarded = judge.guarded

    def spy(task, budget, **options):
        budgets.append(budget)
        return guarded(task, budget, **options)

    monkeypatch.setattr(judge, "guarded", spy)

    def solution(seconds):
        built = build(starting_with("self.spend()"))
        built.spend = staticmethod(lambda: budgets[-1].spend(seconds))
        return built

    return solution


def test_a_slow_solution_plays_every_size_and_only_its_repeats_are_thinned(costs):
    report = check(costs(0.05), time_limit=14_000)
    assert (report.passed, report.score) == (True, 1)
    assert report.notes[0] == "slow on large boards: every size was played, but not twice"


def test_a_solution_too_slow_for_every_size_is_unchecked_with_how_far_it_got(costs):
    report = check(costs(0.18), time_limit=14_000)
    assert (report.verdict, report.score, report.time) == ("unchecked", None, None)
    assert re.search(r"10 of 11 kinds of case, and large boards up to n=\d\d;", report.failure.hint)
    assert (report.checks["draws"], report.checks["large_boards"]) == ("passed", "not checked")


def test_waiting_beside_a_busy_thread_is_not_an_endless_loop(monkeypatch):
    monkeypatch.setattr(limits, "CALL_CPU_SECONDS", 0.1)
    monkeypatch.setattr(limits, "CALL_WALL_SECONDS", 60)
    solution = build(starting_with("self.busy.join(); return 'done'"))

    def spin():
        while time.thread_time() < 0.5:
            pass

    solution.busy = threading.Thread(target=spin)
    solution.busy.start()
    assert check(solution).failure.got == "done"


def test_endless_recursion_is_named_whatever_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "CALL_CPU_SECONDS", 10)
    limit = sys.getrecursionlimit()
    source = starting_with("__import__('sys').setrecursionlimit(10**8); self.move(0, 0, 1)")
    assert "RecursionError" in check(build(source)).failure.hint
    assert sys.getrecursionlimit() == limit


def test_runaway_memory_is_an_error(command, save):
    source = starting_with("hoard = []\nwhile True: hoard.append(b'x' * 10**7)")
    (solution,) = command(save(source), "--json").solutions
    assert solution["verdict"] == "error"
    assert solution["failure"]["hint"] == "line 11: took over 512 MB of memory"


@pytest.mark.parametrize("has_proc", [True, False])
def test_memory_that_is_taken_for_a_moment_is_an_error_every_time(has_proc, monkeypatch):
    def missing(*_):
        raise FileNotFoundError

    if not has_proc:
        monkeypatch.setattr(memory, "_status_bytes", missing)
        monkeypatch.setattr(memory, "Path", missing)
    for _ in range(3):
        report = check(build(starting_with("if self.n == 4: b'x' * (100 << 20)")))
        assert str(report).startswith("TicTacToe: error")
        assert "took over 64 MB of memory" in report.failure.hint
        assert report.failure.arguments == [4]


def test_failing_beyond_the_limits_costs_a_solution_nothing():
    report = check(build(starting_with("while self.n > 100: pass")))
    assert report.passed
    assert (report.time, report.space) == ("O(1)", "O(n)")
