"""Takes a class through a problem's stages, then explains or measures it."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from noughts.testing._model.cases import Case, Mismatch
from noughts.testing._model.crash import Cause
from noughts.testing._model.errors import StoppedError
from noughts.testing._model.failure import (
    Detail,
    Failure,
    crash_failure,
    limit_failure,
    out_of_time,
)
from noughts.testing._model.report import Check, Evidence, Report, spoken
from noughts.testing._model.runner import Runner, Watch
from noughts.testing._model.session import Session
from noughts.testing._problems.method.complexity import measure
from noughts.testing._problems.method.exam import Exam, Stage
from noughts.testing._problems.method.explaining import explain
from noughts.testing._running.guard import Budget, guarded

T = TypeVar("T")

# Shares of the time limit. Repeats stop once the first is spent, which leaves time to measure.
_REPEATING_SHARE = 0.4
_EXPLAINING_SHARE = 0.2
_LEAK_TRIES = 4


class Judge:
    """Grades one solution, within `seconds`."""

    def __init__(self, runner: Runner, exam: Exam, session: Session, seconds: float) -> None:
        self._runner = runner
        self._exam = exam
        self._session = session
        self._budget = Budget(seconds)
        self._explaining = self._budget.part(_EXPLAINING_SHARE * seconds)
        self._status = ("starting", 0.0)
        self._shared = f"is something kept in {runner.shared_state}?"
        self._played = 0
        self._notes: list[str] = []
        self._is_slow = False

    def report(self) -> Report:
        """Play the stages, and measure a solution that fails none."""
        checks, unfinished = self._play_stages()
        misspelling = None
        if self._runner.excused:
            checks, misspelling = self._with_misspelling(checks, self._runner.excused, unfinished)
        if any(check.outcome == "failed" for check in checks):
            evidence = Evidence(self._without_luck(checks), misspelling)
        else:
            evidence = Evidence(checks, unfinished) if unfinished else self._measured(checks)
        return Report(self._runner.name, evidence, self._notes)

    def _play_stages(self) -> tuple[list[Check], Failure | None]:
        """Return a check for each stage, and why the last of them were not checked, if so."""
        stages = self._exam.stages
        checks: list[Check] = []
        try:
            # Once objects leak into each other or a call has run away, further games tell nothing.
            if (final := self._leak()) is None:
                for stage in stages:
                    self._status = (spoken(stage.name), len(checks) / (len(stages) + 2))
                    checks.append(self._check(stage, checks))
                return checks, None
        except StoppedError as stop:
            final = self._out_of_time(checks) if stop.out_of_time else self._explain_stop(stop)
        rest = stages[len(checks) :]
        if final.verdict == "unchecked":
            return checks + [
                Check(each.name, "not checked", final.hint or "") for each in rest
            ], final
        return checks + [Check(each.name, "failed", failure=final) for each in rest], None

    def _leak(self) -> Failure | None:
        """Play one case several times over: new objects must all answer alike."""
        case = self._exam.example()
        outcomes = self._run(lambda: list(self._runner.attempts([case] * _LEAK_TRIES)))
        lengths = [len(outcome.case.calls) if outcome else None for outcome in outcomes]
        for turn, outcome in enumerate(outcomes):
            if outcome and lengths[turn] != lengths[0]:
                earlier = tuple(each.case if each else case for each in outcomes[:turn])
                repeated = replace(outcome, case=replace(outcome.case, after=earlier))
                hint = f"a new object remembers earlier games: {self._shared}"
                return self._explain(repeated, hint)
        return None

    def _check(self, stage: Stage, earlier: list[Check]) -> Check:
        mismatch = self._first_mismatch(stage.cases, self._budget) or self._in_repeats(stage)
        if mismatch is None:
            return Check(stage.name, "passed")
        if self._session.options.explain_each or not any(check.failure for check in earlier):
            return Check(stage.name, "failed", failure=self._investigate(mismatch))
        return Check(stage.name, "failed", failure=self._explain(mismatch, None))

    def _first_mismatch(
        self, cases: Callable[[], Iterable[Case]], budget: Budget
    ) -> Mismatch | None:
        def play() -> Mismatch | None:
            for mismatch in self._runner.attempts(cases()):
                if mismatch:
                    return mismatch
                self._played += 1
            return None

        mismatch = self._run(play, budget)
        if mismatch and not self._runner.excused and self._exam.is_no_win_misspelled(mismatch):
            self._runner.excused = mismatch
            return self._run(play, budget)
        return mismatch

    def _in_repeats(self, stage: Stage) -> Mismatch | None:
        if stage.repeats is None:
            return None
        seconds = self._budget.left - (1 - _REPEATING_SHARE) * self._budget.seconds
        try:
            return self._first_mismatch(stage.repeats, self._budget.part(seconds))
        except StoppedError as stop:
            if not stop.out_of_time:
                raise
        self._is_slow = True
        self._notes.append(f"slow on {spoken(stage.name)}: every size was played, but not twice")
        return None

    def _out_of_time(self, checks: list[Check]) -> Failure:
        stages, case = self._exam.stages, self._runner.in_play()
        how_far = f"it got through {len(checks)} of {len(stages)} kinds of case"
        if case and case.arguments:
            how_far += f", and {spoken(stages[len(checks)].name)} up to n={case.arguments[0]}"
        return out_of_time(self._budget.seconds, how_far)

    def _with_misspelling(
        self, checks: list[Check], mismatch: Mismatch, unfinished: Failure | None
    ) -> tuple[list[Check], Failure]:
        """Charge one kind of case for the answer that the others let pass."""
        self._runner.excused = None
        failure = self._investigate(mismatch, is_only=not unfinished and _all_passed(checks))
        self._runner.excused = mismatch
        lost = Check(self._exam.no_win_kind or "", "failed", failure=failure)
        return [lost if each.kind == lost.kind else each for each in checks], failure

    def _without_luck(self, checks: list[Check]) -> list[Check]:
        """One answer to everything is right in some kinds of case, and earns nothing by that."""
        runner, failures = self._runner, [check.failure for check in checks if check.failure]
        answer = failures[0].got

        is_due = partial(runner.is_right, answer)

        def never_varies() -> bool:
            cases = (case for stage in self._exam.stages for case in stage.cases())
            return all(
                each and each.got == answer and all(map(is_due, each.case.expected[:-1]))
                for each in runner.attempts(c for c in cases if not all(map(is_due, c.expected)))
            )

        if any(each.crash or each.got != answer for each in failures):
            return checks
        with contextlib.suppress(StoppedError):
            if self._run(never_varies):
                self._notes.append(
                    f"it answers {answer!r} to everything, so no kind of case counts"
                )
                return [Check(c.kind, "failed", failure=c.failure or failures[0]) for c in checks]
        return checks

    def _investigate(self, first: Mismatch, *, is_only: bool = False) -> Failure:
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
            self._run(investigate, self._explaining)
        except StoppedError:
            if (note := "the search for a shorter failure was cut short") not in self._notes:
                self._notes.append(note)
        return self._explain(mismatch, f"{hint} (this is the only fault)" if is_only else hint)

    def _measured(self, checks: list[Check]) -> Evidence:
        facts = [Detail("right in", f"{self._played:,} {self._exam.case_noun}")]
        workload, options = self._exam.workload, self._session.options
        if workload is None:
            return Evidence(checks, facts=facts)
        found = measure(self._runner, workload, self._measuring, slow=self._is_slow)
        self._notes += found.notes
        failures = [
            limit_failure("time per move", found.time, options.max_time),
            limit_failure("space", found.space, options.max_space),
        ]
        failure = min(filter(None, failures), key=lambda each: each.got is None, default=None)
        return Evidence(checks, failure, False, facts + found.facts, found.time, found.space)

    def _measuring(self, what: str, task: Callable[[], T]) -> T:
        self._status = (f"measuring {what}", 0.9)
        return self._run(task)

    def _run(self, task: Callable[[], T], budget: Budget | None = None) -> T:
        def watched(watch: Watch) -> T:
            self._runner.watch = watch
            return task()

        return guarded(
            watched, budget or self._budget, heartbeat=lambda: self._session.progress(*self._status)
        )

    def _explain(self, mismatch: Mismatch, hint: str | None) -> Failure:
        return explain(mismatch, hint, self._exam, self._runner)

    def _explain_stop(self, stop: StoppedError) -> Failure:
        case = self._runner.in_play()
        if case is None or stop.crash.cause is Cause.MACHINE:
            return crash_failure(stop.crash, self._runner.file)
        return self._explain(Mismatch(case, crash=stop.crash), None)


def _all_passed(checks: list[Check]) -> bool:
    return all(check.outcome == "passed" for check in checks)
