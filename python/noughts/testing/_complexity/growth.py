"""The three classes of growth, and the measurements that put a solution in one."""

from __future__ import annotations

import re
from dataclasses import dataclass

CONSTANT, LINEAR, QUADRATIC = CLASSES = ("O(1)", "O(n)", "O(n^2)")

_SPELLINGS = {
    **dict.fromkeys(("1", "constant"), CONSTANT),
    **dict.fromkeys(("n", "linear"), LINEAR),
    **dict.fromkeys(("n^2", "n2", "n²", "n**2", "n*n", "quadratic"), QUADRATIC),
}


@dataclass(frozen=True)
class Series:
    """One quantity at several sizes of board, and the growth it shows."""

    label: str
    unit: str
    """`"count"`, `"ns"` or `"bytes"`."""
    values: dict[int, float]
    growth: str


def steepest(series: list[Series]) -> str | None:
    """Return the fastest growth among `series`, if there are any."""
    return max((one.growth for one in series), key=CLASSES.index, default=None)


def exceeds(growth: str | None, maximum: str | None) -> bool:
    """Say whether a measured class is worse than one that was asked for."""
    if growth is None or maximum is None:
        return False
    return CLASSES.index(growth) > CLASSES.index(maximum)


def parse_growth(text: object) -> str:
    """Read a class of growth however it is spelled: `O(n^2)`, `o(N²)`, `n**2`."""
    inside = re.sub(r"^o\((.*)\)$", r"\1", "".join(str(text).lower().split()))
    if inside not in _SPELLINGS:
        raise ValueError(f"unknown complexity {text!r}: choose from {', '.join(CLASSES)}")
    return _SPELLINGS[inside]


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
