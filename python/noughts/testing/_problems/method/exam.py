"""What the judge needs to know about a problem."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from noughts.testing._model.cases import Case, Mismatch, Signature, as_lists
from noughts.testing._model.failure import Diagram
from noughts.testing._model.runner import Runner
from noughts.testing._problems.method.complexity.workload import Workload


@dataclass(frozen=True)
class Stage:
    """One kind of case."""

    name: str
    cases: Callable[[], Iterable[Case]]
    """A pass needs every one of these."""
    repeats: Callable[[], Iterable[Case]] | None = None
    """More of the same, of which a slow solution plays only some."""


class Exam(ABC):
    """The cases to try on a class, and how to explain a failure."""

    signature: Signature
    case_noun = "games"
    workload: Workload | None = None
    """Games to measure on, if the problem has an n to grow."""
    no_win_kind: str | None = None
    """The one kind of case that is lost if `is_no_win_misspelled`."""

    @cached_property
    @abstractmethod
    def stages(self) -> list[Stage]:
        """The cases in groups, simplest first."""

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

    def is_no_win_misspelled(self, mismatch: Mismatch) -> bool:
        """Say whether the answer is only another way to say that nobody has won, such as `None`."""
        return False
