"""Puts a right solution's time per move and its space in one of three classes.

Everything here is counted, never timed, so no class depends on the machine or on its load.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Protocol

from noughts.testing._model.cases import Case
from noughts.testing._model.errors import UnmeasurableError
from noughts.testing._model.growth import CONSTANT, LINEAR, QUADRATIC, Series, steepest
from noughts.testing._model.runner import Runner

_SIZES = (12, 24, 48)
_SPACE_SIZES = (24, 48, 96)
_MOVES_COUNTED = 6
_LEAST_WORK_PER_N = 0.45
_LEAST_TEMPORARY_BYTES_PER_N = 0.9
_LEAST_HELD_BYTES_PER_N = 0.1
# Anything that can play n = 100 holds more than this; an object that seems not to is opaque.
_LEAST_CREDIBLE_BYTES = 800
_LARGEST_N = 100


class Workload(Protocol):
    """Hard games for any n that is a multiple of the number of players."""

    @property
    def held(self) -> str:
        """What stays fixed while n grows, such as `k = 5`."""

    @property
    def near_wins(self) -> Callable[[int], list[Case]]:
        """For each n, short games that end in a win."""

    @property
    def full_boards(self) -> Callable[[int], list[Case]]:
        """For each n, drawn games of n * n moves."""


def measure_time(runner: Runner, workload: Workload, notes: list[str]) -> list[Series]:
    """Count the work in the costliest move, until nothing worse can turn up."""
    found: list[Series] = []
    for series in _counts(runner, workload, notes):
        found.append(series)
        if series.growth == QUADRATIC:
            break
    if steepest(found) == CONSTANT:
        found += _temporaries(runner, workload)
    if steepest(found) != CONSTANT and runner.prints(workload.near_wins(_SIZES[0])[0]):
        notes.append("move prints, and the printing counts towards its time")
    return [each for each in found if each.growth != CONSTANT or _is_telling(each)] or found[:1]


def _is_telling(series: Series) -> bool:
    return series.unit == "count" and any(series.values.values())


def _counts(runner: Runner, workload: Workload, notes: list[str]) -> Iterator[Series]:
    # A search through the moves so far looks linear until the board fills up.
    kinds: dict[str, Callable[[int], list[Case]]] = {
        "near a win": workload.near_wins,
        "on a full board": workload.full_boards,
    }
    for where, games in kinds.items():
        work = {n: [runner.work(game, _MOVES_COUNTED) for game in games(n)] for n in _SIZES}
        steps: dict[int, float] = {n: max(each.steps for each in work[n]) for n in _SIZES}
        items: dict[int, float] = {n: max(each.items for each in work[n]) for n in _SIZES}
        growth = growth_of_counts(steps, _LEAST_WORK_PER_N)
        yield Series(f"{runner.step_noun} {where}", "count", steps, growth)
        growth = growth_of_counts(items, _LEAST_WORK_PER_N)
        if growth == CONSTANT and min(items.values()) >= _LARGEST_N and not workload.held:
            growth = LINEAR
            if (note := "a move scans room for the largest board, whatever n is") not in notes:
                notes.append(note)
        yield Series(f"items scanned {where}", "count", items, growth)
        copied: dict[int, float] = {n: max(each.copied for each in work[n]) for n in _SIZES}
        growth = growth_of_counts(copied, _LEAST_TEMPORARY_BYTES_PER_N)
        yield Series(f"data copied {where}", "bytes", copied, growth)


def _temporaries(runner: Runner, workload: Workload) -> list[Series]:
    """Look for a line or a board that a move builds and throws away, as in `[player] * n`."""
    games = {n: workload.near_wins(n) for n in _SPACE_SIZES}
    values: dict[int, float] = {
        n: max(runner.temporary_bytes(game, _MOVES_COUNTED) for game in games[n]) for n in games
    }
    growth = growth_of_counts(values, _LEAST_TEMPORARY_BYTES_PER_N)
    small, middle, large = values.values()
    if large - middle < 1.5 * (middle - small):  # Steps in the sizes of numbers, not a line.
        growth = CONSTANT
    elif growth == QUADRATIC and large < 2.6 * middle:  # A larger constant hid the shortest line.
        growth = LINEAR
    return [Series("temporary data near a win", "bytes", values, growth)]


def measure_space(runner: Runner, workload: Workload, notes: list[str], *, slow: bool) -> Series:
    """Weigh the most that an object holds during a full game."""
    held = {n: runner.held(workload.full_boards(n)[0]) for n in (_SIZES if slow else _SPACE_SIZES)}
    values = {n: each.size for n, each in held.items()}
    growth = growth_of_counts(values, _LEAST_HELD_BYTES_PER_N)
    # Room for the largest board does not grow with n, but it would have to if the limit did.
    grids = {each.grid for each in held.values()}
    if len(grids) == 1 and min(grid := grids.pop()) >= _LARGEST_N:
        growth = QUADRATIC
        notes.append(
            f"keeps a fixed {grid[0]}x{grid[1]} grid whatever n is, which counts as O(n^2)"
        )
    elif growth == CONSTANT:
        if max(values.values()) < _LEAST_CREDIBLE_BYTES:
            raise UnmeasurableError("only data held by the object can be seen")
        growth = LINEAR
        notes.append("keeps fixed room for the largest board whatever n is, which counts as O(n)")
    return Series("data held in a full game", "bytes", values, growth)


def growth_of_counts(values: dict[int, float], least_slope: float) -> str:
    """Classify exact counts, taken at n, 2n and 4n.

    Differences cancel the constant term: from one to the next they double under linear growth
    and quadruple under quadratic. Less than `least_slope` for each unit of n is no growth.
    """
    (small_n, small), (_, middle), (large_n, large) = values.items()
    least_step = least_slope * (large_n - small_n) / 3
    if middle - small < least_step or large - middle < least_step:
        return CONSTANT
    return QUADRATIC if large - middle > 2.6 * (middle - small) else LINEAR
