"""Checks on the options that players and searches share."""

import hashlib
import math
import numbers
import operator
import os
from typing import SupportsIndex

from noughts._text import shown


def wrong_type(name: str, expected: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {expected}, not {shown(value)} ({type(value).__name__})")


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
