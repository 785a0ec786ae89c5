"""Takes a solution through a problem's stages, then explains or measures it."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from noughts.testing._case import Mismatch
from noughts.testing._complexity.growth import CONSTANT, QUADRATIC, Series, exceeds, steepest
from noughts.testing._complexity.space import measure_space
from noughts.testing._complexity.speed import measure_time, prints_while_moving
from noughts.testing._failure import Failure, explain, failure_without_game
from noughts.testing._guard import StoppedError, guarded
from noughts.testing._problem import Problem, Stage
from noughts.testing._problems import find_problem
from noughts.testing._report import Report
from noughts.testing._runner import Runner
from noughts.testing._shape import require_fit

T = TypeVar("T")
Progress = Callable[[str, float], None]
"""Told what is being done, and the share of the work that is finished."""

_STAGE_SECONDS = 30.0
_EXPLAIN_SECONDS = 10.0
_REPEATS = 4
_SHARED = "is something kept in a class attribute, a global or a default argument, and not on self?"


def check(solution: type, *, problem: str = "348") -> Report:
    """Grade the class `solution`: is it right, and if so, how do its time and space grow?

    `problem` is `"348"`, `"k-in-a-row"`, `"many-players"`, `"1275"` or `"794"`. Raises
    `TypeError` if the class cannot be called the way that problem calls it.
    """
    return Judge(solution, find_problem(problem)).report()


class Judge:
    """Grades one solution. Each step can be asked for separately, as pytest does."""

    def __init__(
        self, solution: object, problem: Problem, progress: Progress = lambda *_: None
    ) -> None:
        self._solution = require_fit(solution, problem)
        self._problem = problem
        self._progress = progress
        self._status = ("starting", 0.0)
        self._played = 0
        self._notes: list[str] = []
        self._outcomes: dict[str, Failure | None] = {}
        self._runaway: Failure | None = None

    def report(self, *, max_time: str | None = None, max_space: str | None = None) -> Report:
        """Run every stage up to the first failure, and measure a solution that has none."""
        name, stages = self._solution.__name__, self._problem.stages()
        for done, stage in enumerate(stages):
            self._status = (stage.name.replace("_", " "), done / (len(stages) + 2))
            if failure := self.run(stage):
                return Report(_name=name, _verdict=_verdict(failure), _failure=failure)
        self._status = ("measuring time", len(stages) / (len(stages) + 2))
        times = self.time
        self._status = ("measuring space", (len(stages) + 1) / (len(stages) + 2))
        failure = over_limit("time per move", times, max_time)
        failure = over_limit("space", self.space, max_space) if failure is None else failure
        return Report(
            _name=name,
            _verdict="over-limit" if failure else "pass",
            _failure=failure,
            _time=times,
            _space=self.space,
            _summary=f"{self._played:,} {self._problem.case_noun}",
            _notes=self._notes,
        )

    def is_right(self) -> bool:
        """Say whether every stage passes."""
        return not any(map(self.run, self._problem.stages()))

    def run(self, stage: Stage) -> Failure | None:
        """Return the explained failure in `stage`, if there is one."""
        if stage.name not in self._outcomes:
            self._outcomes[stage.name] = self._run(stage)
        return self._outcomes[stage.name]

    def _run(self, stage: Stage) -> Failure | None:
        # Once objects leak into each other or a call has run away, further games tell nothing.
        if failure := self._leak or self._runaway:
            return failure
        try:
            mismatch = self._guarded(lambda runner: self._first_mismatch(stage, runner))
        except StoppedError as stop:
            if stop.out_of_time and stage.cpu_seconds:
                self._note_cut_short(stage)
                return None
            self._runaway = self._explain_stop(stop)
            return self._runaway
        return self._investigate(mismatch) if mismatch else None

    @cached_property
    def time(self) -> list[Series]:
        """The measurements of time per move; none if the problem has no n."""
        series: list[Series] = []
        if workload := self._problem.workload:
            self._measure("time", lambda runner: measure_time(runner, workload, series))
            if exceeds(steepest(series), CONSTANT) and self._measure(
                "time", lambda runner: prints_while_moving(runner, workload)
            ):
                self._notes.append("move prints, and the printing counts towards its time")
            if workload.held:
                self._notes.append(f"measured with {workload.held} while n grows")
        return series

    @cached_property
    def space(self) -> list[Series]:
        """The measurement of space; none if the problem has no n, or the state is out of sight."""
        workload, slow = self._problem.workload, steepest(self.time) == QUADRATIC
        if workload is None:
            return []
        series = self._measure("space", lambda runner: measure_space(runner, workload, slow=slow))
        if series is None:
            self._notes.append("space was not measured: only data held by the object can be seen")
        return [series] if series else []

    @cached_property
    def _leak(self) -> Failure | None:
        """Play one case several times over: new objects must all answer alike."""
        case = self._problem.example()
        try:
            outcomes = self._guarded(lambda runner: [runner.attempt(case) for _ in range(_REPEATS)])
        except StoppedError as stop:
            return self._explain_stop(stop)
        lengths = [len(outcome.case.calls) if outcome else None for outcome in outcomes]
        for turn, outcome in enumerate(outcomes):
            if outcome and lengths[turn] != lengths[0]:
                earlier = tuple(each.case if each else case for each in outcomes[:turn])
                repeated = replace(outcome, case=replace(outcome.case, after=earlier))
                return self._explain(repeated, f"a new object remembers earlier games: {_SHARED}")
        return None

    def _first_mismatch(self, stage: Stage, runner: Runner) -> Mismatch | None:
        start = time.thread_time()
        for case in stage.cases():
            if stage.cpu_seconds and time.thread_time() - start > stage.cpu_seconds:
                self._note_cut_short(stage)
                break
            if mismatch := runner.attempt(case):
                return mismatch
            self._played += 1
        return None

    def _investigate(self, first: Mismatch) -> Failure:
        """Shrink and diagnose a failure, settling for the best so far if that runs away."""
        mismatch, hint = first, None

        def investigate(runner: Runner) -> None:
            nonlocal mismatch, hint
            alone = runner.attempt(replace(first.case, beside=None))
            if alone is None:
                two_objects = f"two objects disturb each other: {_SHARED}"
                hint = two_objects if first.case.beside else "the same input does not always fail"
                return
            mismatch = alone
            for smaller in self._problem.shrink(alone, runner):
                mismatch = smaller
            hint = self._problem.hint(mismatch, runner)

        self._status = ("looking for a smaller failure", self._status[1])
        with contextlib.suppress(StoppedError):
            self._guarded(investigate, _EXPLAIN_SECONDS)
        return self._explain(mismatch, hint)

    def _measure(self, what: str, task: Callable[[Runner], T]) -> T | None:
        try:
            return self._guarded(task)
        except Exception as error:  # The answers were right: a measurement cannot undo that.
            self._notes.append(f"measuring {what} was cut short: {error}")
            return None

    def _guarded(self, task: Callable[[Runner], T], seconds: float | None = None) -> T:
        return guarded(
            lambda watch: task(Runner(self._solution, self._problem.method, watch)),
            seconds or _STAGE_SECONDS,
            lambda: self._progress(*self._status),
        )

    def _explain(self, mismatch: Mismatch, hint: str | None) -> Failure:
        return explain(mismatch, hint, self._problem, self._solution.__name__)

    def _explain_stop(self, stop: StoppedError) -> Failure:
        if stop.case is None:
            return failure_without_game(stop.crash)
        return self._explain(Mismatch(stop.case, crash=stop.crash), None)

    def _note_cut_short(self, stage: Stage) -> None:
        self._notes.append(f"slow on {stage.name.replace('_', ' ')}, so only some were played")


def over_limit(what: str, series: list[Series], maximum: str | None) -> Failure | None:
    """Return a failure if `series` grows faster than `maximum` allows."""
    growth = steepest(series)
    if not exceeds(growth, maximum):
        return None
    hint = f"{what} is {growth}, and the most allowed is {maximum}"
    return Failure(expected=maximum, got=growth, hint=hint, _headline=f"Right, but {hint}.")


def _verdict(failure: Failure) -> str:
    return failure._crash.verdict if failure._crash else "wrong"
