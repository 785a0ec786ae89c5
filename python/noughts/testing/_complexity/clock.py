"""Times moves on boards of very different sizes, to catch scans hidden in built-ins.

A busy machine only ever adds time, so each move keeps its best time over several plays, and
growth is believed only if it survives more of them.
"""

from __future__ import annotations

import gc
import time
from collections.abc import Callable
from statistics import median

from noughts.testing._case import Case
from noughts.testing._complexity.growth import CONSTANT, LINEAR, QUADRATIC, Series
from noughts.testing._complexity.probe import last_moves, play, untraced
from noughts.testing._runner import Runner

_ROUNDS_TIMED = 8
_PLAYS = 2
_PLAYS_TO_CONFIRM = 4
_MOST_CONFIRMATIONS = 3
_DOUBTFUL_RATIOS = (1.5, 5.0)
# Cache misses alone make an O(1) move up to twice as slow on the largest board.
_GROWTH_RATIO = 2.5
_GROWTH_RATIO_OF_ONE_MOVE = 4.0
_LEAST_GROWTH_NS = 900
# Four times the size costs at most 4 times as much if linear, and nearly 16 if quadratic.
_QUADRATIC_RATIO = 8.0
# A large fixed cost, such as NumPy's, dilutes that ratio, so it is also taken net of that cost.
_DILUTED_RATIO = 5.0
_NET_QUADRATIC_RATIO = 11.0


class Stopwatch:
    """The best times of the last moves of one kind of game, by size of board."""

    def __init__(self, runner: Runner, game_for: Callable[[int], Case], players: int) -> None:
        self._runner = runner
        self._game_for = game_for
        self._players = players
        self._games: dict[int, Case] = {}
        self._best: dict[int, list[int]] = {}

    def series(self, label: str, sizes: tuple[int, ...]) -> Series:
        """Time the game at `sizes`, each four times the one before, and classify the growth."""
        self._play(sizes, _PLAYS)
        for _round in range(_MOST_CONFIRMATIONS):
            first, *_, last = self._classify(label, sizes).values.values()
            if last < _DOUBTFUL_RATIOS[0] * first:
                break
            self._play(sizes, _PLAYS_TO_CONFIRM)
            if last > _DOUBTFUL_RATIOS[1] * first:
                break
        return self._classify(label, sizes)

    def _play(self, sizes: tuple[int, ...], times: int) -> None:
        # The sizes alternate, so that a slow spell on the machine touches all of them.
        for n in sizes * times:
            if n not in self._games:
                self._games[n] = self._game_for(n)
            taken = self._time_last_moves(self._games[n], warm_up=self._games[sizes[0]])
            self._best[n] = list(map(min, taken, self._best.get(n, taken)))

    def _time_last_moves(self, game: Case, warm_up: Case) -> list[int]:
        """Return the nanoseconds taken by the last player's last few moves, the final one first."""
        clock = time.perf_counter_ns
        collecting = gc.isenabled()
        taken = []
        with untraced():
            gc.disable()
            try:
                steps = last_moves(self._runner, game, _ROUNDS_TIMED * self._players)
                # Building a large board pushes the solution's code out of the processor's caches.
                play(self._runner, self._runner.create(warm_up), warm_up.calls)
                for step in steps:
                    self._runner.watch.step()
                    start = clock()
                    step()
                    taken.append(clock() - start)
            finally:
                if collecting:
                    gc.enable()
        return taken[:: -self._players]

    def _classify(self, label: str, sizes: tuple[int, ...]) -> Series:
        typical = {n: float(median(self._best[n][1:])) for n in sizes}
        final = {n: float(self._best[n][0]) for n in sizes}
        growth = _growth_of_times(typical, _GROWTH_RATIO)
        # Some solutions scan only when a win is in reach.
        growth_of_final = _growth_of_times(final, _GROWTH_RATIO_OF_ONE_MOVE)
        if growth == CONSTANT != growth_of_final and _rises_throughout(final):
            return Series(label, "ns", final, growth_of_final)
        return Series(label, "ns", typical, growth)


def _growth_of_times(values: dict[int, float], ratio: float) -> str:
    times = list(values.values())
    if times[-1] < ratio * times[0] or times[-1] - times[0] < _LEAST_GROWTH_NS:
        return CONSTANT
    fixed, previous, last = times[0], times[-2], times[-1]
    steep_net = len(times) > 2 and last - fixed > _NET_QUADRATIC_RATIO * (previous - fixed)
    needed = _DILUTED_RATIO if steep_net else _QUADRATIC_RATIO
    return QUADRATIC if last > needed * previous else LINEAR


def _rises_throughout(values: dict[int, float]) -> bool:
    """Tell a scan from a dictionary that happened to be resized on one board's final move."""
    times = list(values.values())
    return times[-2] - times[0] > (times[-1] - times[0]) / 25
