"""Measures what a solution's object holds, by walking it."""

from __future__ import annotations

import gc
import sys
from collections import deque
from collections.abc import Callable
from types import BuiltinFunctionType, CodeType, FrameType, FunctionType, ModuleType
from typing import Any

from noughts.testing._model.errors import UnmeasurableError

SHARED_BY_ALL = (type, ModuleType, CodeType, FrameType, BuiltinFunctionType)
_PLAIN = (list, tuple, dict, set, str)
_WORD_BYTES = 8
# A counter fits in its slot; a bit mask is data of its own.
_COUNTER_BITS = 16


def weigh(root: object, step: Callable[[], object]) -> tuple[float, int, int]:
    """Add up the data reachable from `root`, leaving out spare capacity, which grows in jumps."""
    total, grid = 0.0, (0, 0)
    seen: set[int] = set()
    pending = [root]
    while pending:
        item = pending.pop()
        if isinstance(item, int):
            total += item.bit_length() / 8 if item.bit_length() > _COUNTER_BITS else 0
        elif id(item) not in seen and not isinstance(item, SHARED_BY_ALL):
            step()
            if type(item) not in _PLAIN and (native := compiled_class(type(item))):
                raise UnmeasurableError(f"it keeps data in {native}, which is compiled code")
            seen.add(id(item))
            total += _own_bytes(item)
            grid = max(grid, _table_size(item), key=min)
            pending += _parts(item)
    return total, *grid


def compiled_class(kind: type) -> str | None:
    """Name the extension class behind `kind`, if what it holds and does is out of sight."""
    for base in kind.__mro__:
        package = str(base.__module__).partition(".")[0]
        is_known = package == "numpy" or package in sys.stdlib_module_names
        if not is_known and isinstance(vars(base).get("__new__"), BuiltinFunctionType):
            return f"{package}.{base.__name__}"
    return None


def _own_bytes(item: object) -> int:
    if isinstance(item, dict):
        return 2 * _WORD_BYTES * len(item)
    if isinstance(item, (list, tuple, set, frozenset, deque)):
        return _WORD_BYTES * len(item)
    if isinstance(item, (str, bytes, bytearray)):
        return len(item)
    array_bytes = getattr(item, "nbytes", None)
    return array_bytes if isinstance(array_bytes, int) else sys.getsizeof(item, 0)


def _table_size(item: Any) -> tuple[int, int]:
    if type(item).__name__ == "ndarray" and item.ndim > 1:
        rows, cols = sorted(item.shape)[-2:]
        return rows, cols
    if isinstance(item, list) and item and isinstance(item[0], (list, bytearray, str)):
        return len(item), len(item[0])
    return 0, 0


def _parts(item: object) -> list[object]:
    if isinstance(item, FunctionType):
        return list(item.__closure__ or ())
    if isinstance(item, dict):
        return [*item, *item.values()]
    parts = gc.get_referents(item)
    if type(item) is list and set(map(type, parts)) == {int}:
        # A large grid is mostly small numbers, which need not be visited one by one.
        return parts if max(map(int.bit_length, set(parts))) > _COUNTER_BITS else []
    return parts
