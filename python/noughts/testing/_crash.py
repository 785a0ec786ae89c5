"""Where and why the user's code stopped, with our own frames left out."""

from __future__ import annotations

import linecache
import os
import sysconfig
import traceback
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from types import FrameType

_PLACES_SHOWN = 3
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


def crash_from(error: BaseException) -> Crash:
    """Describe an exception that came out of the user's code."""
    if isinstance(error, InputRequested):
        message = "waits for input(), but nobody is there to type"
    elif isinstance(error, SystemExit):
        message = "calls sys.exit() instead of returning"
    else:
        message = shorten(traceback.format_exception_only(error)[-1].strip())
    return Crash(message, user_places(traceback.walk_tb(error.__traceback__)))


def user_places(frames: Iterable[tuple[FrameType, int]]) -> tuple[Place, ...]:
    """Pick the innermost few distinct lines that the user wrote."""
    places = dict.fromkeys(
        (frame.f_code.co_filename, line or frame.f_code.co_firstlineno, frame.f_code.co_name)
        for frame, line in frames
        if not frame.f_code.co_filename.startswith(_LIBRARIES)
    )
    return tuple(
        Place(file, line, function, shorten(linecache.getline(file, line).strip()))
        for file, line, function in list(places)[-_PLACES_SHOWN:]
    )


def shorten(text: str, width: int = _LONGEST_TEXT) -> str:
    """Cut text that would flood a report."""
    return text if len(text) <= width else text[: width - 3] + "..."
