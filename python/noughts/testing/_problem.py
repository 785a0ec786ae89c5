"""What the command, pytest and notebooks need to know about a problem."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from noughts.testing._complexity import parse_growth
from noughts.testing._report import Report
from noughts.testing._submission import Submission


@dataclass(frozen=True)
class Options:
    """What the user asked for. It is pickled on its way to the worker process."""

    max_time: str | None = None
    max_space: str | None = None
    flags: Mapping[str, Any] = field(default_factory=dict)
    """Those of the problem's own `flags` that were given."""
    every_kind: bool = False
    """Whether to go on after a failure, so that each kind of case has an outcome."""
    explain_each: bool = False
    """Whether every failure will be read, and not only the first."""


@dataclass
class Session:
    """The surroundings of one check."""

    options: Options = field(default_factory=Options)
    scratch: Path = Path()
    """For a submission, a temporary folder that is deleted afterwards."""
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


@dataclass
class Found:
    """A submission's solutions, and what to tell the user about its files."""

    candidates: list[Candidate] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class Problem(ABC):
    """Subclass this, and add an instance to `PROBLEMS`."""

    name: str
    shape: str
    """What a submission must hold, to follow "expected"."""
    flags: tuple[str, ...] = ()
    """Its own options: keywords of `check`, attributes of a suite, and flags of the command."""
    has_complexity = False
    may_be_guessed = True
    """Whether `find` is cheap and sure enough to be tried when no problem is named."""
    may_import_noughts = False

    @abstractmethod
    def kinds(self) -> list[str]:
        """Name the kinds of case: each is a test under pytest, and a column of the CSV."""

    @abstractmethod
    def find(self, submission: Submission, session: Session) -> Found:
        """Look for solutions, in the worker process. May raise `UncheckableError`."""

    @abstractmethod
    def grade(self, solution: object, session: Session) -> Report:
        """Grade what `find` found, or what the user passed; `TypeError` if that will not do."""

    def options(self, max_time: object = None, max_space: object = None, **flags: Any) -> Options:
        """Check what the user asked for, and raise `ValueError` if it does not apply."""
        if (max_time is not None or max_space is not None) and not self.has_complexity:
            raise ValueError(f"problem {self.name} has no n to grow, so no maximum applies")
        for name in flags:
            if name not in self.flags:
                raise ValueError(f"problem {self.name} has no option {name!r}")
        limits = (None if limit is None else parse_growth(limit) for limit in (max_time, max_space))
        return Options(next(limits), next(limits), flags)
