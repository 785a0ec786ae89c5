"""All that was learned about one submission."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from noughts.testing._model.crash import Place
from noughts.testing._model.failure import NO_MARK
from noughts.testing._model.report import Report

GUESSED = "found no answer to 348, so grading it as problem {}"
IMPORTS_NOUGHTS = "imports noughts, which may be doing the work for it"


@dataclass(frozen=True)
class Graded:
    """One solution's report, and where it is. The file is named only within a folder."""

    report: Report
    file: str | None
    place: Place

    @property
    def where(self) -> str:
        """In words; empty for a solution that is the whole of its file."""
        line = self.place.describe() if self.place.line else ""
        return f"{self.file}, {line}" if self.file and line else line


@dataclass
class Result:
    """All that was learned about one submission."""

    name: str
    problem: str
    kinds: list[str] = field(default_factory=list)
    """The problem's kinds of case."""
    solutions: list[Graded] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    error: str | None = None
    """Why there are no solutions."""
    is_uncheckable: bool = False
    is_guessed: bool = False
    """Whether `problem` is the one that it answers, and not the one that was expected."""
    imports_noughts: bool = False

    @property
    def worst(self) -> Report | None:
        """The report that stands for the submission, which passes only if every solution does."""
        reports = (each.report for each in self.solutions)
        return min(reports, key=lambda each: (standing(each), each.score or 0), default=None)


def standing(report: Report) -> int:
    """Rank a fault below a check that came to no verdict, and that below a pass."""
    return 2 if report.passed else 1 if report.verdict in NO_MARK else 0


def usual_problem(results: Sequence[Result]) -> str:
    """Name the problem that most of the submissions answer."""
    answered = [result for result in results if result.solutions] or results
    return Counter(result.problem for result in answered).most_common(1)[0][0]
