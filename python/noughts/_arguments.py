"""Reading the arguments that games, players and searches share."""

import hashlib
import math
import numbers
import operator
import os
import struct
from collections.abc import Iterator
from typing import Any, SupportsIndex

from noughts._text import shown


def wrong_type(name: str, expected: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {expected}, not {shown(value)} ({type(value).__name__})")


def iterate(items: Any) -> Iterator[Any]:
    """Like `iter`, but an array of any kind gives its rows, each with one dimension fewer."""
    if isinstance(items, memoryview):
        return (_row_of_memory(items, row) for row in range(len(items)))
    # A numpy.matrix gives rows that are matrices again, and a data frame the names of its columns.
    for conversion in ("getA", "to_numpy"):
        if hasattr(type(items), conversion):
            items = getattr(items, conversion)()
    iterator: Iterator[Any] = iter(items)
    return iterator


def _row_of_memory(memory: memoryview, row: int) -> object:
    one_row = memory[row : row + 1]
    try:
        values = [value for (value,) in struct.iter_unpack(memory.format, one_row.tobytes())]
    except (struct.error, ValueError):
        raise TypeError(f"cannot read a memoryview of the format {memory.format!r}") from None
    if memory.ndim > 2:
        raise TypeError(f"cannot read a memoryview of {memory.ndim} dimensions")
    return values if memory.ndim == 2 else values[0]


def check_seed(seed: SupportsIndex | None) -> int | None:
    try:
        return None if seed is None else operator.index(seed)
    except TypeError:
        raise wrong_type("seed", "an integer or None", seed) from None


def native_seed(seed: int | None, stream: str = "") -> int:
    """64 bits for the core's generator: unrelated for each seed and stream, and new if unseeded.

    They come from the operating system so that forked workers do not repeat each other.
    """
    material = os.urandom(8) if seed is None else f"{seed:x}/{stream}".encode()
    return int.from_bytes(hashlib.blake2b(material, digest_size=8).digest(), "little")


def check_time_limit(seconds: object) -> float:
    if not isinstance(seconds, numbers.Real):
        raise wrong_type("time_limit", "a number of seconds", seconds)
    if seconds <= 0 or seconds != seconds:
        raise ValueError(f"time_limit must be more than 0 seconds, not {shown(seconds)}")
    try:
        return float(seconds)
    except OverflowError:
        return math.inf
