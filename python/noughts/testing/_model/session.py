"""What the user asked for, and what was found to grade."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Options:
    """What the user asked for. It is pickled on its way to the worker process."""

    max_time: str | None = None
    max_space: str | None = None
    flags: Mapping[str, Any] = field(default_factory=dict)
    """Those of the problem's own `flags` that were given."""
    time_limit: float | None = None
    """The seconds that one solution may take in all, if not the problem's own default."""
    only: tuple[str, ...] = ()
    """Patterns, of which a solution's name or its file's must match one."""
    explain_each: bool = False
    """Whether every failure will be read, and not only the first."""

    def selects(self, name: str, file: str) -> bool:
        """Say whether `only` lets a solution be graded."""
        path = Path(file)
        names = [name, path.stem, *("/".join(path.parts[at:]) for at in range(len(path.parts)))]
        return not self.only or any(fnmatchcase(each, one) for each in names for one in self.only)


@dataclass
class Session:
    """The surroundings of one check."""

    options: Options = field(default_factory=Options)
    scratch: Path = Path()
    """For a submission, a temporary folder that is deleted afterwards."""
    drivers: Path = Path()
    """For a submission, the folder of compiled drivers, which other checks share."""
    progress: Callable[[str, float], object] = lambda *_: None
    """Told what is being done, and the share of the work that is finished."""
    loading: Callable[[str, int], object] = lambda *_: None
    """Told the file and line of each top-level statement before it runs."""
    fatal_lines: frozenset[tuple[str, int]] = frozenset()
    """Top-level statements that ended an earlier worker."""
    loaded: dict[str, Any] = field(default_factory=dict)
    """Files that have been read, so that trying a second problem does not run them again."""


@dataclass(frozen=True)
class Candidate:
    """Something in a submission that answers the problem, or tries to."""

    name: str
    solution: object
    """What `Problem.grade` is given; or a `Crash`, if it did not load."""
    file: str = ""
    line: int = 1
    """0 if the whole file is the solution."""


@dataclass
class Found:
    """A submission's solutions, and what to tell the user about its files."""

    candidates: list[Candidate] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
