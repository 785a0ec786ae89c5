"""Where and why the user's code stopped, with our own frames left out."""

from __future__ import annotations

import contextlib
import linecache
import os
import sysconfig
import traceback
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from types import FrameType

from noughts.testing._memory import too_much_memory

_PLACES_SHOWN = 3
_FRAMES_READ = 50
_LONGEST_TEXT = 200
_LIBRARIES = (
    "<frozen ",
    str(Path(__file__).parents[1]) + os.sep,
    *(sysconfig.get_path(name) + os.sep for name in ("stdlib", "purelib", "platlib")),
)


class InputRequested(BaseException):
    """Raised in place of waiting for a keyboard; `except Exception` does not swallow it."""


@dataclass(frozen=True)
class Place:
    """A line of the user's code."""

    file: str
    line: int
    function: str
    source: str


@dataclass(frozen=True)
class Crash:
    """Why a call gave no answer, and the user's lines that led there, innermost last."""

    message: str
    places: tuple[Place, ...] = ()
    timed_out: bool = False

    @property
    def verdict(self) -> str:
        return "timeout" if self.timed_out else "error"

    @property
    def line(self) -> int | None:
        return self.places[-1].line if self.places else None

    @property
    def ran_away(self) -> bool:
        """Whether it broke a limit, so that trying again would be slow and tell nothing."""
        return self.timed_out or self.message == too_much_memory()


def crash_from(error: BaseException) -> Crash:
    """Describe an exception that came out of the user's code."""
    if isinstance(error, InputRequested):
        message = "waits for input(), but nobody is there to type"
    elif isinstance(error, SystemExit):
        message = "calls sys.exit() instead of returning"
    elif isinstance(error, MemoryError):
        message = too_much_memory()
    else:
        message = type(error).__name__
        with contextlib.suppress(Exception):  # The user's `__str__` may be broken too.
            message += f": {shorten(str(error))}" if str(error) else ""
    frames = deque(traceback.walk_tb(error.__traceback__), maxlen=_FRAMES_READ)
    return Crash(message, _user_places(frames))


def crash_at(message: str, file: str, line: int, *, timed_out: bool = False) -> Crash:
    """Describe a fault at a line of a file that is on disk, or that `remember_source` was given."""
    return Crash(message, (place_at(file, line),), timed_out)


def place_at(file: str, line: int, function: str = "") -> Place:
    """Look up the text of a line."""
    return Place(file, line, function, shorten(linecache.getline(file, line).strip()))


def remember_source(file: str, text: str) -> None:
    """Have lines of `file` quoted from `text`, whatever its encoding on disk."""
    linecache.cache[file] = (len(text), None, [f"{line}\n" for line in text.split("\n")], file)


def places_running(frame: FrameType) -> tuple[Place, ...]:
    """Return the user's lines on the stack that ends in `frame`."""
    return _user_places(reversed(list(islice(traceback.walk_stack(frame), _FRAMES_READ))))


def _user_places(frames: Iterable[tuple[FrameType, int]]) -> tuple[Place, ...]:
    """Pick the innermost few distinct lines that the user wrote."""
    places = dict.fromkeys(
        (frame.f_code.co_filename, line or frame.f_code.co_firstlineno, frame.f_code.co_name)
        for frame, line in frames
        if not frame.f_code.co_filename.startswith(_LIBRARIES)
    )
    return tuple(place_at(*place) for place in list(places)[-_PLACES_SHOWN:])


def shorten(text: str, width: int = _LONGEST_TEXT) -> str:
    """Cut text that would flood a report."""
    return text if len(text) <= width else text[: width - 3] + "..."
