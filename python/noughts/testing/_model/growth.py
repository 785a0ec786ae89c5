"""The classes of growth, and the measurements that put a solution in one."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, get_args

Growth = Literal["O(1)", "O(log n)", "O(n)", "O(n^2)"]
CLASSES: tuple[Growth, ...] = get_args(Growth)
CONSTANT, LOGARITHMIC, LINEAR, QUADRATIC = CLASSES

Unit = Literal["count", "bytes", "seconds"]

_SPELLINGS = {
    **dict.fromkeys(("1", "constant"), CONSTANT),
    **dict.fromkeys(("logn", "log(n)", "lgn", "log", "logarithmic"), LOGARITHMIC),
    **dict.fromkeys(("n", "linear"), LINEAR),
    **dict.fromkeys(("n^2", "n2", "n²", "n**2", "n*n", "quadratic"), QUADRATIC),
}


@dataclass(frozen=True)
class Series:
    """One quantity at several sizes of board, and the growth it shows."""

    label: str
    unit: Unit
    values: dict[int, float]
    growth: Growth


def steepest(series: Iterable[Series]) -> Growth | None:
    """Return the fastest growth among `series`, if there are any."""
    return max((one.growth for one in series), key=CLASSES.index, default=None)


def parse_growth(text: object) -> str:
    """Read a class of growth however it is spelled: `O(n^2)`, `o(N²)`, `n**2`."""
    inside = re.sub(r"^o\((.*)\)$", r"\1", "".join(str(text).lower().split()))
    if inside not in _SPELLINGS:
        raise ValueError(f"unknown complexity {text!r}: choose from {', '.join(CLASSES)}")
    return _SPELLINGS[inside]
