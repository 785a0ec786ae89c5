"""All that was learned about one submission."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from noughts.testing._model.crash import Place
from noughts.testing._model.failure import NO_MARK
from noughts.testing._model.marks import Mark, Scheme
from noughts.testing._model.report import Report
from noughts.testing._model.student import Student

GUESSED = "found no answer to 348, so grading it as problem {}"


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

    @property
    def title(self) -> str:
        """Enough to tell it from the submission's other solutions."""
        return f"{self.report.name} ({self.where})" if self.where else self.file or self.report.name


class Listing(NamedTuple):
    """One of a submission's files, and what there is to say of some of its lines."""

    name: str
    text: str
    marks: dict[int, str]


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
    lacks_answer: bool = False
    """Whether it was read, and holds no more than the starter, so that an earlier try may count."""
    remarks: list[str] = field(default_factory=list)
    """The notes that bear on the mark, and so go in the row's hint."""
    student: Student = Student()  # noqa: RUF009
    code: list[Listing] = field(default_factory=list)
    scheme: Scheme = field(default_factory=Scheme)

    @property
    def counted(self) -> Graded | None:
        """The solution that stands for the submission, which passes only if every one does."""
        ranks = [(standing(each.report), each.report.score or 0) for each in self.solutions]
        return self.solutions[ranks.index(min(ranks))] if ranks else None

    @property
    def worst(self) -> Report | None:
        return self.counted.report if self.counted else None

    @property
    def mark(self) -> Mark:
        return self.scheme.mark(self.worst, self.kinds)


def standing(report: Report) -> int:
    """Rank a fault below a check that came to no verdict, and that below a pass."""
    return 2 if report.passed else 1 if report.verdict in NO_MARK else 0


def usual_problem(results: Sequence[Result]) -> str:
    """Name the problem that most of the submissions answer, or in a tie the expected one."""
    answered = [result for result in results if result.solutions] or results
    answered = sorted(answered, key=lambda result: result.is_guessed)
    return Counter(result.problem for result in answered).most_common(1)[0][0]
