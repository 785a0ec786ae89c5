"""What the command and its worker process say to each other."""

from __future__ import annotations

from dataclasses import dataclass

from noughts.testing._report import Report


@dataclass(frozen=True)
class Job:
    """A file to grade, and how far an earlier worker got with it."""

    source: str
    filename: str
    problem: str
    max_time: str | None = None
    max_space: str | None = None
    already_graded: int = 0
    fatal_lines: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Loading:
    """The top-level statement at `line` is running."""

    line: int


@dataclass(frozen=True)
class Loaded:
    """The name and line of each solution found, and what to tell the user about the file."""

    solutions: list[tuple[str, int]]
    notes: list[str]


@dataclass(frozen=True)
class Working:
    """Progress on the current solution."""

    activity: str
    share_done: float


@dataclass(frozen=True)
class Graded:
    """One solution's report."""

    line: int
    report: Report


Message = Loading | Loaded | Working | Graded
