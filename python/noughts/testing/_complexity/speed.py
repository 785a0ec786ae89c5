"""Decides a solution's time per move from counted work and from the clock."""

from __future__ import annotations

import contextlib
import io
import time
from collections.abc import Iterator
from functools import cache, partial

from noughts.testing._case import Case
from noughts.testing._complexity.clock import Stopwatch
from noughts.testing._complexity.counting import count_work, items_scanned, lines_run
from noughts.testing._complexity.growth import CLASSES, CONSTANT, QUADRATIC, Series, steepest
from noughts.testing._complexity.probe import play
from noughts.testing._complexity.workload import Workload
from noughts.testing._runner import Runner

_USUAL_SIZES = (15, 60, 240)
_HUGE_SIZE = 960
_SIZES_WITHIN_LIMITS = (6, 24, 96)
_FULL_BOARD_SIZES = (12, 48)
# A grid of the huge size takes 16 times as long to build as one of the last usual size.
_AFFORDABLE_SECONDS = 0.1 / 16
_AFFORDABLE_MOVE_NS = 60_000


def measure_time(runner: Runner, workload: Workload, found: list[Series]) -> None:
    """Add measurements to `found` as they are taken, until nothing worse can turn up."""
    for series in _measurements(runner, workload, found):
        found.append(series)
        if series.growth == QUADRATIC:
            return


def prints_while_moving(runner: Runner, workload: Workload) -> bool:
    """Say whether a move prints: showing a whole board can cost more than the move itself."""
    game = workload.near_wins(_FULL_BOARD_SIZES[0])[0]
    with contextlib.redirect_stdout(io.StringIO()) as screen:
        instance = runner.create(game)
        before = screen.tell()
        play(runner, instance, game.calls)
        return screen.tell() > before


def _measurements(runner: Runner, workload: Workload, found: list[Series]) -> Iterator[Series]:
    yield count_work(runner, "lines run near a win", lines_run, workload.near_wins)
    yield count_work(runner, "lines run on a full board", lines_run, workload.full_boards)
    scans = count_work(runner, "items scanned near a win", items_scanned, workload.near_wins)
    vectorised = steepest(found) == CONSTANT != scans.growth
    if scans.growth != CONSTANT:
        yield scans
    # A search through the moves so far looks linear until the board fills up. These boards are
    # small, so they also catch a quadratic move before it is asked to play the large ones.
    stopwatch = Stopwatch(runner, lambda n: workload.full_boards(n)[0], workload.players)
    full_board = stopwatch.series("time on a full board", _FULL_BOARD_SIZES)
    if full_board.growth != QUADRATIC:
        yield _time_near_wins(runner, workload, steepest(found), vectorised=vectorised)
    if full_board.growth == QUADRATIC or steepest(found) != CONSTANT:
        yield full_board


def _time_near_wins(
    runner: Runner, workload: Workload, counted: str | None, *, vectorised: bool
) -> Series:
    """Time the largest boards that the solution can play: it need not work beyond n = 100."""
    games = cache(workload.near_wins)
    watches = [
        Stopwatch(runner, partial(lambda which, n: games(n)[which], which), workload.players)
        for which in range(len(games(_USUAL_SIZES[0])))
    ]
    series = None
    with contextlib.suppress(Exception):
        large = games(_USUAL_SIZES[-1])[0]
        if runner.attempt(large) is None:
            series = _worst_time(watches, _USUAL_SIZES)
            # A light scan, such as one `==`, shows only on a huge board.
            unseen = counted == series.growth == CONSTANT
            # So does the difference between NumPy's pass over a line and over the whole board.
            quick = vectorised and max(series.values.values()) < _AFFORDABLE_MOVE_NS
            if (unseen or quick) and _is_cheap_to_build(runner, large):
                series = _worst_time(watches, (*_USUAL_SIZES, _HUGE_SIZE))
    return series or _worst_time(watches, _SIZES_WITHIN_LIMITS)


def _worst_time(watches: list[Stopwatch], sizes: tuple[int, ...]) -> Series:
    series = []
    for watch in watches:
        series.append(watch.series("time near a win", sizes))
        if series[-1].growth == QUADRATIC:
            break
    return max(series, key=lambda one: (CLASSES.index(one.growth), one.values[sizes[-1]]))


def _is_cheap_to_build(runner: Runner, game: Case) -> bool:
    def build() -> float:
        start = time.perf_counter()
        runner.create(game)
        return time.perf_counter() - start

    return any(build() < _AFFORDABLE_SECONDS for _ in range(3))
