"""The base of the problems that call one method of a class."""

from __future__ import annotations

import contextlib
import threading
from abc import abstractmethod
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import ClassVar

from noughts.testing._languages import find_solutions
from noughts.testing._languages.language import Request
from noughts.testing._languages.python.runner import PythonRunner
from noughts.testing._languages.python.shape import require_fit
from noughts.testing._model.cases import Case, Mismatch, Signature
from noughts.testing._model.report import Report
from noughts.testing._model.runner import Runner
from noughts.testing._model.session import Found, Session
from noughts.testing._problems.method.complexity.workload import Workload
from noughts.testing._problems.method.exam import Exam
from noughts.testing._problems.method.judge import Judge
from noughts.testing._problems.problem import Problem
from noughts.testing._submission import Submission

_HEAD_START_SECONDS = 0.1


class MethodProblem(Problem, Exam):
    """A subclass gives a signature, cases and explanations, and so works in every language."""

    _signatures: ClassVar[dict[str, Signature]] = {}

    def __init__(self, signature: Signature, workload: Workload | None = None) -> None:
        self.name, self.shape, self.signature = signature.problem, str(signature), signature
        self.workload, self.has_complexity = workload, workload is not None
        self._signatures[self.name] = signature

    def kinds(self) -> list[str]:
        return [stage.name for stage in self.stages]

    def find(self, submission: Submission, session: Session) -> Found:
        request = Request(submission, self.signature, [*self._signatures.values()], session)
        builds = (each for stage in self.stages for each in (stage.cases, stage.repeats) if each)
        # A stage keeps the games that it has built, and a compiler leaves this process idle.
        with _meanwhile(case for build in builds for case in build()):
            return find_solutions(request)

    def grade(self, solution: object, session: Session) -> Report:
        if not isinstance(solution, Runner):
            fitting = require_fit(solution, self.signature, [*self._signatures.values()])
            solution = PythonRunner(fitting, self.signature.method)
        with contextlib.closing(solution):
            solution.prepare()
            return Judge(solution, self, session, self.seconds_allowed(session)).report()


@contextlib.contextmanager
def _meanwhile(steps: Iterator[object]) -> Iterator[None]:
    """Take `steps` on another thread, for as long as the block lasts."""
    is_over = threading.Event()

    def work() -> None:
        # Each wait lets the main thread in, and the first is as long as Python takes to load.
        is_over.wait(_HEAD_START_SECONDS)
        while not is_over.wait(1e-6) and next(steps, None):
            pass

    with ThreadPoolExecutor(1) as pool:
        pool.submit(work)
        try:
            yield
        finally:
            is_over.set()


class SingleCallProblem(MethodProblem):
    """A problem on the 3x3 board, small enough to try every position."""

    @abstractmethod
    def marks(self, case: Case) -> int:
        """Count the marks on the board."""

    def shrink(self, mismatch: Mismatch, runner: Runner) -> Iterator[Mismatch]:
        if not mismatch.case.calls:
            return
        cases = (case for stage in self.stages for case in stage.cases())
        fewer = (case for case in cases if self.marks(case) < self.marks(mismatch.case))
        for smaller in runner.mismatches(sorted(fewer, key=self.marks)):
            if smaller.verdict == mismatch.verdict:
                yield smaller
                return
