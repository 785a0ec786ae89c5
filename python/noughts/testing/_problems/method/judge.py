"""Takes a class through a problem's stages, then explains or measures it."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Protocol, TypeVar

from noughts.testing._model.cases import Case, Mismatch, Signature
from noughts.testing._model.errors import UnmeasurableError
from noughts.testing._model.failure import Detail, Diagram, Failure, crash_failure, limit_failure
from noughts.testing._model.growth import QUADRATIC, Series, steepest
from noughts.testing._model.report import Check, Evidence, Report, spoken
from noughts.testing._model.runner import Runner, Watch
from noughts.testing._model.session import Session
from noughts.testing._problems.method.complexity import Workload, measure_space, measure_time
from noughts.testing._problems.method.explaining import explain
from noughts.testing._running.guard import Budget, StoppedError, guarded
from noughts.testing._running.tracebacks import crash_from

T = TypeVar("T")

CHECK_SECONDS = 14.0
_PLAYING_SHARE = 0.6
_EXPLAINING_SHARE = 0.3
# A stage may overrun its share of the time until it has played this many: fewer show too little.
_FEWEST_CASES = 10
_REPEATS = 4


@dataclass(frozen=True)
class Stage:
    """One kind of case."""

    name: str
    cases: Callable[[], Iterable[Case]]
    seconds: float | None = None
    """If set, a slow solution plays only the cases that fit in this time, however few."""


class Exam(Protocol):
    """The cases to try on a class, and how to explain a failure."""

    signature: Signature
    case_noun: str
    workload: Workload | None
    """Games to measure on, if the problem has an n to grow."""

    def stages(self) -> list[Stage]:
        """Return the cases in groups, simplest first."""

    def example(self) -> Case:
        """Return one small, typical case."""

    def shrink(self, mismatch: Mismatch, runner: Runner) -> Iterator[Mismatch]:
        """Yield ever smaller failures with the same verdict."""

    def hint(self, mismatch: Mismatch, runner: Runner) -> str | None:
        """Name the fault, if further trials support a diagnosis."""

    def diagram(self, mismatch: Mismatch) -> Diagram:
        """Return the board as it stood at the failure."""

    def arguments_and_moves(self, case: Case) -> tuple[list[Any], list[list[int]]]:
        """Return a failure's `arguments` and `moves`."""


class Judge:
    """Grades one solution, within `CHECK_SECONDS`."""

    def __init__(self, runner: Runner, exam: Exam, session: Session) -> None:
        self._runner = runner
        self._exam = exam
        self._session = session
        self._budget = Budget(CHECK_SECONDS)
        self._status = ("starting", 0.0)
        self._shared = f"is something kept in {runner.shared_state}?"
        self._played = 0
        self._notes: list[str] = []
        self._cut_short: list[str] = []
        # Once objects leak into each other or a call has run away, further games tell nothing.
        self._final: Failure | None = None

    def report(self) -> Report:
        """Play the stages, and measure a solution that fails none."""
        checks = self._play_stages()
        if self._cut_short:
            self._notes.append(
                f"slow on {', '.join(self._cut_short)}, so only some were played: "
                f"a check is cut short to fit in {CHECK_SECONDS:g} s"
            )
        if any(check.failure for check in checks):
            return Report(self._runner.name, Evidence(checks), self._notes)
        times, space = self._measure()
        options = self._session.options
        failures = [
            limit_failure("time per move", times, options.max_time),
            limit_failure("space", space, options.max_space),
        ]
        failure = min(filter(None, failures), key=lambda each: each.got is None, default=None)
        facts = [Detail("right in", f"{self._played:,} {self._exam.case_noun}")]
        evidence = Evidence(checks, failure, facts=facts, time=times, space=space)
        return Report(self._runner.name, evidence, self._notes)

    def _play_stages(self) -> list[Check]:
        stages, options = self._exam.stages(), self._session.options
        playing = self._budget.part(_PLAYING_SHARE * CHECK_SECONDS)
        explaining = self._budget.part(_EXPLAINING_SHARE * CHECK_SECONDS)
        self._final = self._leak(playing.part(playing.left / 2))
        checks: list[Check] = []
        for done, stage in enumerate(stages):
            self._status = (spoken(stage.name), done / (len(stages) + 2))
            has_failed = any(check.failure for check in checks)
            share = playing.left / (len(stages) - done)
            mismatch = None if self._final else self._first_mismatch(stage, playing, share)
            failure = self._final
            if mismatch and (options.explain_each or not has_failed):
                failure = self._investigate(mismatch, explaining)
            elif mismatch:
                failure = self._explain(mismatch, None)
            checks.append(Check(stage.name, "failed" if failure else "passed", failure=failure))
        return checks

    def _leak(self, budget: Budget) -> Failure | None:
        """Play one case several times over: new objects must all answer alike."""
        case = self._exam.example()
        try:
            outcomes = self._run(lambda: list(self._runner.attempts([case] * _REPEATS)), budget)
        except StoppedError as stop:
            return self._explain_stop(stop)
        lengths = [len(outcome.case.calls) if outcome else None for outcome in outcomes]
        for turn, outcome in enumerate(outcomes):
            if outcome and lengths[turn] != lengths[0]:
                earlier = tuple(each.case if each else case for each in outcomes[:turn])
                repeated = replace(outcome, case=replace(outcome.case, after=earlier))
                return self._explain(
                    repeated, f"a new object remembers earlier games: {self._shared}"
                )
        return None

    def _first_mismatch(self, stage: Stage, playing: Budget, share: float) -> Mismatch | None:
        budget = playing.part(min(share, stage.seconds) if stage.seconds else playing.left)

        def play() -> Mismatch | None:
            for mismatch in self._runner.attempts(stage.cases()):
                if mismatch:
                    return mismatch
                self._played += 1
                if self._played - played_before == _FEWEST_CASES:
                    budget.left -= max(budget.seconds - share, 0)
            return None

        played_before = self._played
        try:
            return self._run(play, budget)
        except StoppedError as stop:
            if stop.out_of_time and (
                stage.seconds or self._played - played_before >= _FEWEST_CASES
            ):
                self._cut_short.append(spoken(stage.name))
            else:
                self._final = self._explain_stop(stop)
            return None

    def _investigate(self, first: Mismatch, budget: Budget) -> Failure:
        """Shrink and diagnose a failure, settling for the best so far if that runs away."""
        mismatch, hint, runner = first, None, self._runner

        def investigate() -> None:
            nonlocal mismatch, hint
            alone = runner.attempt(replace(first.case, beside=None))
            if alone is None:
                two_objects = f"two objects disturb each other: {self._shared}"
                hint = two_objects if first.case.beside else "the same input does not always fail"
                return
            mismatch = alone
            for smaller in self._exam.shrink(alone, runner):
                mismatch = smaller
            hint = self._exam.hint(mismatch, runner)

        self._status = ("looking for a smaller failure", self._status[1])
        try:
            self._run(investigate, budget)
        except StoppedError:
            if (note := "the search for a shorter failure was cut short") not in self._notes:
                self._notes.append(note)
        return self._explain(mismatch, hint)

    def _measure(self) -> tuple[list[Series], list[Series]]:
        runner, notes, workload = self._runner, self._notes, self._exam.workload
        times: list[Series] = []
        space: list[Series] = []
        if workload is None:
            return times, space
        with self._measuring("time", 0.85):
            budget = self._budget.part(0.75 * self._budget.left)
            times = self._run(lambda: measure_time(runner, workload, notes), budget)
        with self._measuring("space", 0.95):
            slow = steepest(times) in (QUADRATIC, None) or bool(self._cut_short)
            budget = self._budget
            space = [self._run(lambda: measure_space(runner, workload, notes, slow=slow), budget)]
        if workload.held:
            notes.append(f"measured with {workload.held} while n grows")
        return times, space

    @contextlib.contextmanager
    def _measuring(self, what: str, share_done: float) -> Iterator[None]:
        """The answers were right, and a measurement that fails cannot undo that."""
        self._status = (f"measuring {what}", share_done)
        try:
            yield
        except UnmeasurableError as error:
            self._notes.append(f"{what} was not measured: {error}")
        except Exception as error:
            crash = error.crash if isinstance(error, StoppedError) else crash_from(error)
            is_late = isinstance(error, StoppedError) and error.out_of_time
            why = f" to fit in {CHECK_SECONDS:g} s" if is_late else f": {crash.message}"
            self._notes.append(f"measuring {what} was cut short{why}")

    def _run(self, task: Callable[[], T], budget: Budget) -> T:
        def watched(watch: Watch) -> T:
            self._runner.watch = watch
            return task()

        return guarded(watched, budget, heartbeat=lambda: self._session.progress(*self._status))

    def _explain(self, mismatch: Mismatch, hint: str | None) -> Failure:
        exam, case = self._exam, mismatch.case
        failure = explain(mismatch, hint, exam.signature, self._runner.name, self._runner.file)
        if not case.calls:
            return replace(failure, arguments=[*case.arguments])
        arguments, moves = exam.arguments_and_moves(case)
        return replace(failure, arguments=arguments, moves=moves, picture=exam.diagram(mismatch))

    def _explain_stop(self, stop: StoppedError) -> Failure:
        case = self._runner.case
        if case is None or stop.out_of_time:
            return crash_failure(stop.crash, self._runner.file)
        return self._explain(Mismatch(case.cut(self._runner.calls_begun), crash=stop.crash), None)
