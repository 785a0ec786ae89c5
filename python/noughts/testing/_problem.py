"""What the judge needs to know about a problem."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from noughts.testing._case import Case, Mismatch, as_lists
from noughts.testing._complexity.workload import Workload
from noughts.testing._diagram import Diagram
from noughts.testing._runner import Runner


@dataclass(frozen=True)
class Stage:
    """A named group of cases: one step of `check`, and one test under pytest."""

    name: str
    cases: Callable[[], Iterable[Case]]
    cpu_seconds: float | None = None
    """If set, a slow solution plays only the cases that fit in this time."""


class Problem(ABC):
    """A solution's shape, the cases to try on it, and how to explain a failure."""

    name: str
    class_name: str
    constructor_parameters: tuple[str, ...] = ()
    method: str
    parameters: tuple[str, ...]
    case_noun = "games"
    workload: Workload | None = None
    """Games to measure on, if the problem has an n to grow."""

    @property
    def shape(self) -> str:
        """How a solution is called, such as `TicTacToe(n).move(row, col, player)`."""
        constructor = f"{self.class_name}({', '.join(self.constructor_parameters)})"
        return f"{constructor}.{self.method}({', '.join(self.parameters)})"

    @abstractmethod
    def stages(self) -> list[Stage]:
        """Return the cases in groups, simplest first."""

    @abstractmethod
    def example(self) -> Case:
        """Return one small, typical case."""

    @abstractmethod
    def shrink(self, mismatch: Mismatch, runner: Runner) -> Iterator[Mismatch]:
        """Yield ever smaller failures with the same verdict."""

    @abstractmethod
    def hint(self, mismatch: Mismatch, runner: Runner) -> str | None:
        """Name the fault, if further trials support a diagnosis."""

    @abstractmethod
    def diagram(self, mismatch: Mismatch) -> Diagram:
        """Return the board as it stood at the failure."""

    def arguments_and_moves(self, case: Case) -> tuple[list[Any], list[list[int]]]:
        """Return a failure's `arguments` and `moves`."""
        return as_lists(case.arguments), as_lists(case.calls)


class SingleCallProblem(Problem):
    """A problem on the 3x3 board, small enough to try every position."""

    class_name = "Solution"

    def all_cases(self) -> list[Case]:
        """Return the cases of every stage."""
        return [case for stage in self.stages() for case in stage.cases()]

    @abstractmethod
    def marks(self, case: Case) -> int:
        """Count the marks on the board."""

    def shrink(self, mismatch: Mismatch, runner: Runner) -> Iterator[Mismatch]:
        if not mismatch.case.calls:
            return
        fewer = (case for case in self.all_cases() if self.marks(case) < self.marks(mismatch.case))
        for smaller in runner.mismatches(sorted(fewer, key=self.marks)):
            if smaller.verdict == mismatch.verdict:
                yield smaller
                return
