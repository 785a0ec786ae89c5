"""The second witness to a claim of less than O(n): the clock, which sees the library's work too.

A busy machine only ever adds time, so the least of several tries is kept. Caches and page faults
do make a large board dearer, but by a step: only a cost that keeps rising with n is growth.
"""

from __future__ import annotations

from statistics import median

from noughts.testing._model.growth import LINEAR, QUADRATIC, Series
from noughts.testing._model.runner import Action, Runner
from noughts.testing._problems.method.complexity.workload import Workload

_SMALLEST_N = 6
_LARGE_SIZES = (96, 420, 1500)
_TRIES = 5
# How much dearer than on the smallest board a move must be: as a ratio, and in seconds. On a busy
# machine, cold caches alone can reach the first pair.
_SUSPICIOUS = (3.5, 1.5e-6)
_DECISIVE = (8.0, 3e-6)
# The next size could take 64 times as long. This is processor time, so that load changes nothing.
_SLOW_GAME_SECONDS = 0.12


class Clock:
    """Times the last moves of games near a win, on ever larger boards."""

    def __init__(self, runner: Runner, workload: Workload) -> None:
        self._runner, self._workload = runner, workload
        self._least: dict[tuple[int, int], list[float]] = {}
        self.reached = 0
        """The largest n up to which it has seen no growth."""

    def growth(self) -> Series | None:
        """Return the times if they grow with n. Code that cannot take a large n raises."""
        directions = range(len(self._workload.near_wins(_SMALLEST_N)))
        for _ in range(_TRIES):
            for direction in directions:
                self._time(_SMALLEST_N, direction)
        for n in _LARGE_SIZES:
            game_seconds = []
            for direction in directions:
                began = self._runner.processor_seconds()
                self._time(n, direction)
                game_seconds.append(self._runner.processor_seconds() - began)
                series = self._confirmed(n, direction)
                if not series and n == _LARGE_SIZES[-1] and self._stays_suspicious(n, direction):
                    self._time(2 * n, direction)
                    series = self._confirmed(2 * n, direction)
                if series:
                    return series
            self.reached = n
            if min(game_seconds) > _SLOW_GAME_SECONDS:
                break
        return None

    def _confirmed(self, n: int, direction: int) -> Series | None:
        """Time a suspect game again and again, beside smaller ones, for as long as it stays so."""
        # Not quite a quarter and a half, or a hash table that doubles could be resized at each.
        sizes = (_SMALLEST_N, round(0.23 * n), round(0.54 * n), n)
        for tries in range(1, 3 * _TRIES):
            if not self._is_dearer(n, direction, *_DECISIVE):
                return None
            values = {size: self._time(size, direction) for size in sizes}
            base, *others = values.values()
            quarter, half, whole = (each - base for each in others)
            keeps_rising = whole / 40 < quarter < half / 1.4 < whole / 1.4**2
            if keeps_rising and tries >= _TRIES and self._is_dearer(n, direction, *_DECISIVE):
                # On the larger boards, a column's cache misses could pass for a square.
                is_square = n == _LARGE_SIZES[0] and whole > max(12 * quarter, 2.7 * half)
                growth = QUADRATIC if is_square else LINEAR
                return Series("processor time near a win", "seconds", values, growth)
        return None

    def _stays_suspicious(self, n: int, direction: int) -> bool:
        for _ in range(2):
            if self._is_dearer(n, direction, *_SUSPICIOUS):
                self._time(n, direction)
        return self._is_dearer(n, direction, *_SUSPICIOUS)

    def _is_dearer(self, n: int, direction: int, ratio: float, seconds: float) -> bool:
        base, large = (self._best(size, direction) for size in (_SMALLEST_N, n))
        return large >= ratio * base and large - base >= seconds

    def _time(self, n: int, direction: int) -> float:
        """Play one game, and return the best time yet."""
        # The longer a game, the longer since the code for a win last ran, and the colder it is.
        warm_up, game = (self._workload.near_wins(size)[direction] for size in (_SMALLEST_N, n))
        times = [each.nanoseconds / 1e9 for each in self._runner.costs(game, Action.TIME, warm_up)]
        earlier = self._least.get((n, direction), times)
        self._least[n, direction] = list(map(min, earlier, times))
        return self._best(n, direction)

    def _best(self, n: int, direction: int) -> float:
        """A scan is in most moves or in the winning one, but a table may be resized in any."""
        times = self._least[n, direction]
        return max(median(times), times[-1])
