"""All that was learned about one submission."""

from __future__ import annotations

from dataclasses import dataclass, field

from noughts.testing._model.report import Report

GUESSED = "found no answer to 348, so grading it as problem"
IMPORTS_NOUGHTS = "imports noughts, which may be doing the work for it"


@dataclass(frozen=True)
class Graded:
    """One solution's report, and where it is. The file is named only within a folder."""

    report: Report
    file: str | None
    line: int

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.line}" if self.file else f"line {self.line}"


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
    imports_noughts: bool = False

    @property
    def worst(self) -> Report | None:
        """The report that stands for the submission, which passes only if every solution does."""
        reports = (each.report for each in self.solutions)
        return min(reports, key=lambda each: (each.passed, each.score or 0), default=None)
