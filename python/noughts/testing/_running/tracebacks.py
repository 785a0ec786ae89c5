"""Turns an exception or a stack of the user's Python into a `Crash`, leaving out our frames."""

import contextlib
import os
import re
import sysconfig
import traceback
from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path
from types import FrameType

from noughts.testing._model.crash import Cause, Crash, Place, out_of_memory, place_at, shorten

UNDEFINED = "__undefined__"
"""The global in which a loader records why a name, or with `*` any name, was not defined."""
_NEWER_NAMES = re.compile(
    r"'(Self|Never|override|ReadOnly|TypeIs|StrEnum|batched|sumprod)'( from|$)"
)
_PLACES_SHOWN = 3
_FRAMES_READ = 50
_LIBRARIES = (
    "<frozen ",
    str(Path(__file__).parents[2]) + os.sep,
    *(sysconfig.get_path(name) + os.sep for name in ("stdlib", "purelib", "platlib")),
)


class InputRequested(BaseException):
    """Raised in place of waiting for a keyboard; `except Exception` does not swallow it."""


def crash_from(error: BaseException) -> Crash:
    """Describe an exception that came out of the user's code."""
    frames = deque(traceback.walk_tb(error.__traceback__), maxlen=_FRAMES_READ)
    places = _user_places(frames)
    if isinstance(error, InputRequested):
        advice = _line_to_guard(reversed(frames))
        return Crash(f"waits for input(), but nobody is there to type{advice}", places)
    if isinstance(error, SystemExit):
        return Crash("calls sys.exit() instead of returning", places)
    if isinstance(error, MemoryError):
        return out_of_memory(places)
    if isinstance(error, ModuleNotFoundError):
        message = f"needs the module {error.name}: install it, or put it beside this file"
        return Crash(f"ModuleNotFoundError: {message}", places, Cause.MACHINE)
    if reason := _why_undefined(error):
        return replace(reason, places=reason.places or places)
    if isinstance(error, ImportError | AttributeError) and _NEWER_NAMES.search(str(error)):
        return Crash(f"needs a newer Python: {shorten(str(error))}", places, Cause.MACHINE)
    message = type(error).__name__
    with contextlib.suppress(Exception):  # The user's `__str__` may be broken too.
        message += f": {shorten(str(error))}" if str(error) else ""
    return Crash(message, places, exception=type(error).__name__)


def _why_undefined(error: BaseException) -> Crash | None:
    if type(error) is not NameError or not error.__traceback__:
        return None
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    reasons: dict[str, Crash] = frame.f_globals.get(UNDEFINED, {})
    return reasons.get(error.name or "") or reasons.get("*")


def is_users(file: str) -> bool:
    """Tell the user's code from ours, and from a library's."""
    return not file.startswith(_LIBRARIES)


def is_importing(frame: FrameType | None) -> bool:
    """Say whether the stack that ends in `frame` is loading a module."""
    stack = traceback.walk_stack(frame) if frame else ()
    return any(each.f_code.co_name == "_find_and_load" for each, _ in stack)


def places_running(frame: FrameType | None) -> tuple[Place, ...]:
    """Return the user's lines on the stack that ends in `frame`."""
    stack = traceback.walk_stack(frame) if frame else ()
    return _user_places(reversed(list(islice(stack, _FRAMES_READ))))


def stalled(why: str, frame: FrameType | None) -> Crash:
    """Describe code that gets no further than the stack that ends in `frame`."""
    advice = _line_to_guard(traceback.walk_stack(frame) if frame else ())
    return Crash(why + advice, places_running(frame), Cause.TIME)


def _line_to_guard(innermost_first: Iterable[tuple[FrameType, int]]) -> str:
    """Name the line of an imported script that starts its game."""
    files = [
        (Path(frame.f_code.co_filename).name, line)
        for frame, line in innermost_first
        if frame.f_code.co_name == "<module>" and is_users(frame.f_code.co_filename)
    ]
    if len(files) < 2:
        return ""
    name, line = files[0]
    return f'; {name} runs line {line} as it is imported: put that under if __name__ == "__main__":'


def _user_places(frames: Iterable[tuple[FrameType, int]]) -> tuple[Place, ...]:
    """Pick the innermost few distinct lines that the user wrote."""
    places = dict.fromkeys(
        (frame.f_code.co_filename, line or frame.f_code.co_firstlineno, frame.f_code.co_name)
        for frame, line in frames
        if is_users(frame.f_code.co_filename)
    )
    return tuple(place_at(*place) for place in list(places)[-_PLACES_SHOWN:])
