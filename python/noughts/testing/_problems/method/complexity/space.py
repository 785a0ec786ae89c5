"""Weighs what a solution's object holds."""

from __future__ import annotations

from noughts.testing._model.errors import UnmeasurableError
from noughts.testing._model.growth import CONSTANT, LINEAR, QUADRATIC, Growth, Series
from noughts.testing._model.runner import Runner
from noughts.testing._problems.method.complexity.workload import Workload
from noughts.testing._problems.method.games.rules import LARGEST_N

_SIZES = (24, 48, 96)
_SIZES_IF_SLOW = (12, 24, 48)
_LEAST_BYTES_PER_N = 0.1
# Anything that can play n = 100 holds more than this; an object that seems not to is opaque.
_LEAST_CREDIBLE_BYTES = 800


def measure_space(runner: Runner, workload: Workload, notes: list[str], *, slow: bool) -> Series:
    """Weigh the most that an object holds during a full game."""
    sizes = _SIZES_IF_SLOW if slow else _SIZES
    held = {n: runner.held(workload.full_boards(n)[0]) for n in sizes}
    values = {n: each[0] for n, each in held.items()}
    growth = _growth_of(values)
    # Room for the largest board does not grow with n, but it would have to if the limit did.
    grids = {each[1:] for each in held.values()}
    if len(grids) == 1 and min(grid := grids.pop()) >= LARGEST_N:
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


def _growth_of(values: dict[int, float]) -> Growth:
    """Differences cancel the constant term: as n doubles they double, or else quadruple."""
    (small_n, small), (_, middle), (large_n, large) = values.items()
    least_step = _LEAST_BYTES_PER_N * (large_n - small_n) / 3
    if middle - small < least_step or large - middle < least_step:
        return CONSTANT
    return QUADRATIC if large - middle > 2.6 * (middle - small) else LINEAR
