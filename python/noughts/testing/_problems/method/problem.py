"""The base of the problems that call one method of a class."""

from __future__ import annotations

import contextlib
from abc import abstractmethod
from collections.abc import Iterator
from typing import Any, ClassVar

from noughts.testing._languages import find_solutions
from noughts.testing._languages.python.runner import PythonRunner
from noughts.testing._languages.python.shape import require_fit
from noughts.testing._model.cases import Case, Mismatch, Signature, as_lists
from noughts.testing._model.errors import BuildError
from noughts.testing._model.report import Report, crash_report
from noughts.testing._model.runner import Runner
from noughts.testing._model.session import Found, Session
from noughts.testing._problems.method.complexity import Workload
from noughts.testing._problems.method.judge import Exam, Judge, Stage
from noughts.testing._problems.problem import Problem
from noughts.testing._submission import Submission


class MethodProblem(Problem, Exam):
    """A subclass gives a signature, cases and explanations, and so works in every language."""

    case_noun = "games"
    workload: Workload | None = None
    _signatures: ClassVar[dict[str, Signature]] = {}

    def __init__(self, signature: Signature, workload: Workload | None = None) -> None:
        self.name, self.shape, self.signature = signature.problem, str(signature), signature
        self.workload, self.has_complexity = workload, workload is not None
        self._signatures[self.name] = signature

    def kinds(self) -> list[str]:
        return [stage.name for stage in self.stages()]

    def find(self, submission: Submission, session: Session) -> Found:
        return find_solutions(submission, self.signature, [*self._signatures.values()], session)

    def grade(self, solution: object, session: Session) -> Report:
        if not isinstance(solution, Runner):
            fitting = require_fit(solution, self.signature, [*self._signatures.values()])
            solution = PythonRunner(fitting, self.signature.method)
        with contextlib.closing(solution):
            try:
                solution.prepare()
            except BuildError as error:
                return crash_report(solution.name, error.crash, self.kinds(), solution.file)
            return Judge(solution, self, session).report()

    def arguments_and_moves(self, case: Case) -> tuple[list[Any], list[list[int]]]:
        return as_lists(case.arguments), as_lists(case.calls)


class SingleCallProblem(MethodProblem):
    """A problem on the 3x3 board, small enough to try every position."""

    @abstractmethod
    def stages(self) -> list[Stage]: ...

    @abstractmethod
    def marks(self, case: Case) -> int:
        """Count the marks on the board."""

    def shrink(self, mismatch: Mismatch, runner: Runner) -> Iterator[Mismatch]:
        if not mismatch.case.calls:
            return
        cases = (case for stage in self.stages() for case in stage.cases())
        fewer = (case for case in cases if self.marks(case) < self.marks(mismatch.case))
        for smaller in runner.mismatches(sorted(fewer, key=self.marks)):
            if smaller.verdict == mismatch.verdict:
                yield smaller
                return
