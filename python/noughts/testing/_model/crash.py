"""Where and why the user's code stopped."""

from __future__ import annotations

import linecache
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import Literal

from noughts.testing._model import limits

_LONGEST_TEXT = 200
_cell_starts: dict[str, Sequence[int]] = {}


@dataclass(frozen=True)
class Place:
    """A line of the user's code."""

    file: str
    line: int
    function: str = ""
    source: str = ""
    cell: tuple[int, int] | None = None
    """In a notebook, the number of the cell, and of the line within it."""

    def describe(self, home: str | None = None) -> str:
        """Say where this is, naming the file unless it is `home`."""
        where = f"cell {self.cell[0]}, line {self.cell[1]}" if self.cell else f"line {self.line}"
        return where if home in (None, self.file) else f"{where} of {Path(self.file).name}"


class Cause(Enum):
    """The kind of reason why code gave no answer."""

    ERROR = "error"
    TIME = "time"
    MEMORY = "memory"
    MACHINE = "machine"
    """It needs something that this machine lacks, which is not its author's mistake."""


@dataclass(frozen=True)
class Crash:
    """Why a call gave no answer, and the user's lines that led there, innermost last."""

    message: str
    places: tuple[Place, ...] = ()
    cause: Cause = Cause.ERROR
    exception: str | None = None
    """The name of the exception's class, if one was raised."""

    @property
    def verdict(self) -> Literal["error", "timeout", "unchecked"]:
        if self.cause is Cause.MACHINE:
            return "unchecked"
        return "timeout" if self.cause is Cause.TIME else "error"

    @property
    def line(self) -> int | None:
        return self.places[-1].line if self.places else None

    @property
    def ran_away(self) -> bool:
        """Whether it broke a limit, so that trying again would be slow and tell nothing."""
        return self.cause in (Cause.TIME, Cause.MEMORY)

    def summary(self, home: str | None = None) -> str:
        """Put the line and the message together."""
        return f"{self.places[-1].describe(home)}: {self.message}" if self.places else self.message


def out_of_memory(places: tuple[Place, ...] = ()) -> Crash:
    """Describe code that broke the limit on memory."""
    return Crash(f"took over {limits.MEMORY_MEGABYTES} MB of memory", places, Cause.MEMORY)


def endless_loop(seconds: float) -> Crash:
    """Describe a call that computed for too long."""
    return Crash(f"still running after {seconds:g} s: an endless loop?", cause=Cause.TIME)


def crash_at(message: str, file: str, line: int, cause: Cause = Cause.ERROR) -> Crash:
    """Describe a fault at a line of a file that is on disk, or that `remember_source` was given."""
    return Crash(message, (place_at(file, line),), cause)


def place_at(file: str, line: int, function: str = "") -> Place:
    """Look up the text of a line."""
    starts = _cell_starts.get(file, ())
    number = bisect(starts, line)
    cell = (number, line - starts[number - 1] + 1) if number else None
    return Place(file, line, function, shorten(linecache.getline(file, line).strip()), cell)


def remember_source(file: str, text: str, cell_starts: Sequence[int] = ()) -> None:
    """Have lines of `file` quoted from `text`, whatever its encoding on disk."""
    linecache.cache[file] = (len(text), None, [f"{line}\n" for line in text.split("\n")], file)
    _cell_starts[file] = cell_starts


def shorten(text: str, width: int = _LONGEST_TEXT) -> str:
    """Cut text that would flood a report."""
    return text if len(text) <= width else text[: width - 3] + "..."
