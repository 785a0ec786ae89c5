"""Finds the growth in what a move can be counted doing."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import fmean, median
from typing import NamedTuple

from noughts.testing._model.cases import Case
from noughts.testing._model.growth import (
    CONSTANT,
    LINEAR,
    LOGARITHMIC,
    QUADRATIC,
    Growth,
    Series,
    Unit,
    steepest,
)
from noughts.testing._model.runner import Action, Cost, Runner
from noughts.testing._problems.method.complexity.workload import Workload
from noughts.testing._problems.method.games.rules import LARGEST_N

Count = Callable[[Case], Sequence[int]]
"""Plays a game, and returns a number for each of its last moves."""

_LEAST_WORK_PER_N = 0.45
_LEAST_BYTES_PER_N = 0.9
# Less than this from one size to the next may be the luck of a hash table.
_LEAST_LOGARITHMIC_RISE = 0.05
_NEIGHBOUR_GAP = 6


class Games(NamedTuple):
    """One kind of hard game, and the three sizes at which it is counted."""

    where: str
    of_size: Callable[[int], list[Case]]
    sizes: tuple[int, int, int]

    @property
    def factor(self) -> int:
        """What each size is multiplied by to give the next."""
        return self.sizes[1] // self.sizes[0]


class Counts:
    """Counts one solution's work, playing no game twice."""

    def __init__(self, runner: Runner, workload: Workload) -> None:
        self._runner, self._workload = runner, workload
        self._work: dict[int, list[Cost]] = {}
        # A search through the moves so far looks linear until the board fills up.
        self._near_wins = Games("near a win", workload.near_wins, (6, 24, 96))
        self._full_boards = Games("on a full board", workload.full_boards, (6, 18, 54))

    def measure(self, notes: list[str]) -> list[Series]:
        """Count the work in the costliest move, until nothing worse can turn up."""
        found: list[Series] = []
        for series in self._series(notes):
            found.append(series)
            if series.growth == QUADRATIC:
                break
        if steepest(found) != CONSTANT and self._runner.prints(self._workload.near_wins(12)[0]):
            notes.append("move prints, and the printing counts towards its time")
        return [each for each in found if _is_telling(each)] or found[:1]

    def logarithmic(self) -> Iterator[Series]:
        """Look for a steady rise in a typical move, which must go on beyond the usual sizes."""
        for games in (self._near_wins, self._full_boards):
            values: dict[int, float] = {}
            for n in (*games.sizes, games.sizes[-1] * games.factor):
                try:
                    values[n] = fmean(median(self._steps(game)) for game in games.of_size(n))
                except Exception:
                    if n in games.sizes:
                        raise
                least_rise = _LEAST_LOGARITHMIC_RISE * values[games.sizes[0]]
                if any(after - before <= least_rise for before, after in pairwise(values.values())):
                    break
            else:
                yield Series(
                    f"{self._runner.step_noun} {games.where}", "count", values, LOGARITHMIC
                )

    def _series(self, notes: list[str]) -> Iterator[Series]:
        for games in (self._near_wins, self._full_boards):
            yield _worst(self._runner.step_noun, "count", games, self._steps, _LEAST_WORK_PER_N)
            items = _worst("items scanned", "count", games, self._items, _LEAST_WORK_PER_N)
            is_room = min(items.values.values()) >= LARGEST_N and not self._workload.held
            if items.growth == CONSTANT and is_room:
                items = replace(items, growth=LINEAR)
                if (note := "a move scans room for the largest board, whatever n is") not in notes:
                    notes.append(note)
            yield items
            yield _worst("temporary data", "bytes", games, self._temporaries, _LEAST_BYTES_PER_N)

    def _steps(self, game: Case) -> list[int]:
        return [each.steps for each in self._work_in(game)]

    def _items(self, game: Case) -> list[int]:
        return [each.items for each in self._work_in(game)]

    def _work_in(self, game: Case) -> list[Cost]:
        if id(game) not in self._work:  # The workload keeps its games.
            self._work[id(game)] = self._runner.costs(game, Action.COUNT)
        return self._work[id(game)]

    def _temporaries(self, game: Case) -> list[int]:
        # Another thread may add to a reading, but hardly to the same one every time.
        plays = [self._runner.costs(game, Action.ALLOCATE) for _ in range(3)]
        return [min(each.temporary_bytes for each in move) for move in zip(*plays, strict=True)]


def _is_telling(series: Series) -> bool:
    return series.growth != CONSTANT or (series.unit == "count" and any(series.values.values()))


def _worst(noun: str, unit: Unit, games: Games, count: Count, least_slope: float) -> Series:
    """Count the costliest move at each size."""
    costs = {n: [max(count(game)) for game in games.of_size(n)] for n in games.sizes}
    values: dict[int, float] = {n: max(each) for n, each in costs.items()}
    growth = _growth_of(values, games.factor, least_slope)
    if growth != CONSTANT:
        # A container that happens to be resized in the last moves is not at a nearby size too.
        _, middle_n, large_n = games.sizes
        costliest = costs[large_n].index(max(costs[large_n]))
        nearby = max(count(games.of_size(large_n - _NEIGHBOUR_GAP)[costliest]))
        if nearby - values[middle_n] < 0.6 * (values[large_n] - values[middle_n]):
            values[large_n] = nearby
            growth = _growth_of(values, games.factor, least_slope)
    return Series(f"{noun} {games.where}", unit, values, growth)


def _growth_of(values: dict[int, float], factor: int, least_slope: float) -> Growth:
    """Classify counts at three sizes, each `factor` times the last. A logarithm is no growth."""
    (_, small), (middle_n, middle), (large_n, large) = values.items()
    if not middle or large - middle < least_slope * (large_n - middle_n):
        return CONSTANT
    # Python reuses small objects, so a linear count of bytes may start late. A square is large.
    if large > 1.5 * factor * middle and large >= least_slope * large_n**2 / 8:
        return QUADRATIC
    # Differences cancel a constant term that would hide the growth.
    is_proportional = abs((large - middle) - factor * (middle - small)) < 0.1 * (large - middle)
    return LINEAR if is_proportional or large > 1.7 * middle else CONSTANT
