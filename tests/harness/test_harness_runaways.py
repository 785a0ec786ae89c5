"""Code that never returns, or disturbs its surroundings, still gets a verdict."""

import builtins
import sys
import threading

import pytest
from solution_sources import build, starting_with

from noughts.testing import _guard, _judge, check

pytestmark = pytest.mark.usefixtures("impatient")


@pytest.mark.parametrize(
    "loop",
    [
        "while True: pass",
        "while True: print('again')",
        "while True:\n    try: input()\n    except Exception: pass\n    except: continue",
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


def test_a_wait_times_out(monkeypatch):
    monkeypatch.setattr(_guard, "CALL_WALL_SECONDS", 0.5)
    solution = build(starting_with("self.released.wait()"))
    solution.released = threading.Event()
    report = check(solution)
    solution.released.set()
    assert "still waiting" in report.failure.hint


def test_a_solution_too_slow_for_the_small_boards_times_out(monkeypatch):
    monkeypatch.setattr(_judge, "_STAGE_SECONDS", 0.5)
    report = check(build(starting_with("__import__('time').sleep(0.01)")))
    assert "too slow" in report.failure.hint


def test_runaway_memory_is_an_error(command, save):
    source = starting_with("hoard = []\nwhile True: hoard.append(b'x' * 10**7)")
    (solution,) = command(save(source), "--json").solutions
    assert solution["verdict"] in ("error", "timeout")  # A slow machine runs out of time first.
    assert solution["failure"]["hint"].startswith("line 11: ")


def test_memory_is_watched_in_this_process_too(monkeypatch):
    readings = iter(range(0, 2**40, 2**25))
    monkeypatch.setattr(_guard, "resident_bytes", lambda: next(readings))
    report = check(build(starting_with("while True: pass")))
    assert "took over 64 MB of memory" in report.failure.hint


def test_failing_beyond_the_limits_costs_a_solution_nothing():
    report = check(build(starting_with("while self.n > 100: pass")))
    assert report.passed
    assert (report.time, report.space) == ("O(1)", "O(n)")
