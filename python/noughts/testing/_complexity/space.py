"""Measures what a solution's object holds, by walking it."""

from __future__ import annotations

import gc
import sys
from collections import deque
from types import BuiltinFunctionType, CodeType, FrameType, FunctionType, ModuleType

from noughts.testing._case import Case
from noughts.testing._complexity.growth import CONSTANT, Series, growth_of_counts
from noughts.testing._complexity.probe import play, untraced
from noughts.testing._complexity.workload import Workload
from noughts.testing._runner import Runner

_SIZES = (24, 48, 96)
_SIZES_IF_SLOW = (12, 24, 48)
_WORD_BYTES = 8
_LEAST_BYTES_PER_N = 0.1
# Anything that can play n = 100 holds more than this; an object that seems not to is opaque.
_LEAST_CREDIBLE_BYTES = 800
_SHARED_BY_ALL = (type, ModuleType, CodeType, FrameType, BuiltinFunctionType)


def measure_space(runner: Runner, workload: Workload, *, slow: bool) -> Series | None:
    """Measure the most held during a full game, or return `None` if the state is out of sight."""
    sizes = _SIZES_IF_SLOW if slow else _SIZES
    with untraced():
        values = {n: _most_held(runner, workload.full_boards(n)[0]) for n in sizes}
    growth = growth_of_counts(values, _LEAST_BYTES_PER_N)
    if growth == CONSTANT and max(values.values()) < _LEAST_CREDIBLE_BYTES:
        return None
    return Series("data held in a full game", "bytes", values, growth)


def _most_held(runner: Runner, game: Case) -> float:
    # Some solutions start large and forget lines as they are blocked.
    instance = runner.create(game)
    held = [_bytes_held(instance)]
    half = len(game.calls) // 2
    for moves in (game.calls[:half], game.calls[half:]):
        play(runner, instance, moves)
        held.append(_bytes_held(instance))
    return max(held)


def _bytes_held(root: object) -> float:
    """Add up the data reachable from `root`, leaving out spare capacity, which grows in jumps."""
    total = 0.0
    seen: set[int] = set()
    pending = [root]
    while pending:
        item = pending.pop()
        if isinstance(item, int):
            # A counter fits in its slot; a bit mask is data of its own.
            total += item.bit_length() / 8 if item.bit_length() > 16 else 0
        elif id(item) not in seen and not isinstance(item, _SHARED_BY_ALL):
            seen.add(id(item))
            total += _own_bytes(item)
            pending += _parts(item)
    return total


def _own_bytes(item: object) -> int:
    if isinstance(item, dict):
        return 2 * _WORD_BYTES * len(item)
    if isinstance(item, (list, tuple, set, frozenset, deque)):
        return _WORD_BYTES * len(item)
    if isinstance(item, (str, bytes, bytearray)):
        return len(item)
    array_bytes = getattr(item, "nbytes", None)
    return array_bytes if isinstance(array_bytes, int) else sys.getsizeof(item, 0)


def _parts(item: object) -> list[object]:
    if isinstance(item, FunctionType):
        return list(item.__closure__ or ())
    if isinstance(item, dict):
        return [*item, *item.values()]
    return gc.get_referents(item)
