"""Counts the work in a move. Counts are exact, but miss most of what happens inside built-ins."""

from __future__ import annotations

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from noughts.testing._case import Case
from noughts.testing._complexity.growth import Series, growth_of_counts
from noughts.testing._complexity.probe import Step, last_moves, untraced
from noughts.testing._runner import Runner

_SIZES = (12, 24, 48)
_MOVES_COUNTED = 6
_LEAST_WORK_PER_N = 0.45
_ARRAY_SCANS = frozenset(
    ("all", "any", "array_equal", "count_nonzero", "max", "min", "prod", "sum", "trace", "unique")
)


def count_work(
    runner: Runner, label: str, counter: Callable[[Step], int], games: Callable[[int], list[Case]]
) -> Series:
    """Apply `counter` to the last moves of `games`, and keep the highest count at each size."""
    values: dict[int, float] = {}
    for n in _SIZES:
        with untraced():
            steps = (step for game in games(n) for step in last_moves(runner, game, _MOVES_COUNTED))
            values[n] = max(map(counter, steps))
    return Series(label, "count", values, growth_of_counts(values, _LEAST_WORK_PER_N))


def lines_run(step: Step) -> int:
    """Count the lines of Python that `step` runs."""
    lines = 0

    def trace(_frame: FrameType, event: str, _argument: object) -> Any:
        nonlocal lines
        lines += event == "line"
        return trace

    sys.settrace(trace)
    try:
        step()
    finally:
        sys.settrace(None)
    return lines


def items_scanned(step: Step) -> int:
    """Count the items that `step` hands to NumPy and to `count`, which outrun the clock."""
    items = 0

    def profile(frame: FrameType, event: str, function: Any) -> None:
        nonlocal items
        if event == "c_call":
            items += _scan_length(function.__name__, getattr(function, "__self__", None))
        elif event == "call" and frame.f_globals.get("__name__", "").startswith("numpy."):
            code = frame.f_code
            if code.co_name in _ARRAY_SCANS and code.co_argcount:
                items += _scan_length(code.co_name, frame.f_locals.get(code.co_varnames[0]))

    sys.setprofile(profile)
    try:
        step()
    finally:
        sys.setprofile(None)
    return items


def _scan_length(function: str, subject: Any) -> int:
    if function == "count" and isinstance(subject, (list, tuple, str, bytes, bytearray)):
        return len(subject)
    if function in _ARRAY_SCANS and type(subject).__name__ == "ndarray":
        return len(subject) if function == "trace" else int(subject.size)
    return 0
