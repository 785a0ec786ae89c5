"""Takes a referee through the stages, blames the first that is wrong, and times a right one."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import tee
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
from noughts.testing._model.report import Check, Evidence, Report
from noughts.testing._model.runner import Runner, Watch
from noughts.testing._model.session import Session
from noughts.testing._problems.interview import scripts
from noughts.testing._problems.interview.calls import Script, Setup
from noughts.testing._problems.interview.explaining import explain
from noughts.testing._problems.interview.isolating import EARLIER_GAMES_TRIED, Isolation
from noughts.testing._problems.interview.oracle import calls_of, refereed, stages_in
from noughts.testing._problems.interview.perfect_play import Opponent
from noughts.testing._problems.interview.shrinking import without_queries
from noughts.testing._problems.interview.stages import Stage, stages_asked
from noughts.testing._problems.interview.timing import WORKLOAD
from noughts.testing._problems.method.complexity import measure
from noughts.testing._running.guard import Budget, guarded

T = TypeVar("T")

_SUGGESTION_SECONDS = 20.0
_LONG_GAMES_SECONDS = 30.0
_EXPLAINING_SECONDS = 30.0
_MEASURING_SECONDS = 120.0


class Judge:
    """Grades one referee, within `seconds`."""

    def __init__(self, runner: Runner, language: str, session: Session, seconds: float) -> None:
        self._runner, self._language, self._session = runner, language, session
        self._stages = stages_asked(session.options.flags)
        self._budget = Budget(seconds)
        self._status = ("starting", 0.0)
        self._failures: dict[Stage, Failure] = {}
        self._right_games: deque[Case] = deque(maxlen=EARLIER_GAMES_TRIED[-1])
        """The latest of those played since the last fresh start."""
        self._notes: list[str] = []

    def report(self) -> Report:
        """Try every stage. One that fails is left out of later mixes, to spare the others."""
        tried: list[Stage] = []
        unfinished = None
        try:
            for stage in self._stages:
                self._status = (stage.title, len(tried) / (len(self._stages) + 1))
                self._try(stage)
                tried.append(stage)
        except StoppedError as stop:
            how_far = f"it got through {len(tried)} of {len(self._stages)} stages"
            late = out_of_time(self._budget.seconds, how_far)
            unfinished = late if stop.out_of_time else crash_failure(stop.crash, self._runner.file)
        checks = [self._check(stage, stage in tried, unfinished) for stage in self._stages]
        evidence = Evidence(checks, None if self._failures else unfinished, facts=_summary(checks))
        if not (self._failures or unfinished) and Stage.ANY_SIZE in self._stages:
            evidence = self._measured(evidence)
        return Report(self._runner.name, evidence, self._notes)

    def _check(self, stage: Stage, is_tried: bool, unfinished: Failure | None) -> Check:
        if stage in self._failures:
            return Check(stage.kind, "failed", failure=self._failures[stage])
        if is_tried:
            return Check(stage.kind, "passed")
        return Check(stage.kind, "not checked", (unfinished and unfinished.hint) or "")

    def _try(self, stage: Stage) -> None:
        while stage not in self._failures:
            try:
                if not (mismatch := self._first_mismatch(stage)):
                    return
                self._blame(stage, mismatch)
            except StoppedError as stop:
                case = self._runner.in_play()
                if (
                    stop.out_of_time
                    or stop.crash.cause is Cause.MACHINE
                    or not (case and case.calls)
                ):
                    raise
                stopped = Mismatch(without_queries(case), crash=stop.crash)
                self._failures[stage] = explain(stopped, stage, None, self._language)
            if self._runner.can_restart:
                self._runner.restart()
                self._right_games.clear()

    def _first_mismatch(self, stage: Stage) -> Mismatch | None:
        # Nothing can be tried without a board, and some size of it.
        needed = (Stage.CLASSIC, Stage.ANY_SIZE)
        earlier = [
            each
            for each in self._stages
            if each < stage and (each not in self._failures or each in needed)
        ]
        asks_bot = Stage.BOT in (stage, *earlier)
        seconds = _SUGGESTION_SECONDS if asks_bot else None
        mismatch = self._first_in(scripts.alone(stage), seconds)
        if not mismatch and stage is Stage.BOT:
            # A plain minimax may think for minutes about the empty board.
            self._runner.allow(self._budget.seconds)
            mismatch = self._run(Opponent(self._play, self._runner).first_loss)
        mismatch = mismatch or self._first_in(scripts.mixed(stage, earlier), seconds)
        return mismatch or self._in_long_games(stage)

    def _in_long_games(self, stage: Stage) -> Mismatch | None:
        """A design that copies or scans the whole board on each move is right, if slow."""
        if not (games := scripts.long_games(stage)):
            return None
        try:
            return self._first_in(games, None, self._budget.part(_LONG_GAMES_SECONDS))
        except StoppedError as stop:
            if not (stop.out_of_time or stop.crash.cause is Cause.MEMORY):
                raise
        self._budget.enforce()
        size = Setup(*calls_of(self._right_games[-1])[0].arguments).side
        self._notes.append(
            f"moves are costly, so {stage.title}'s long games stopped at size {size}"
        )
        return None

    def _first_in(
        self, games: Iterable[Script], call_seconds: float | None, budget: Budget | None = None
    ) -> Mismatch | None:
        self._runner.allow(call_seconds)
        mismatches = (mismatch for _, mismatch in self._play(games) if mismatch)
        return self._run(lambda: next(mismatches, None), budget)

    def _play(self, games: Iterable[Script]) -> Iterator[tuple[Case, Mismatch | None]]:
        cases, ahead = tee(map(refereed, games))
        for case, mismatch in zip(cases, self._runner.attempts(ahead), strict=True):
            if not mismatch:
                self._right_games.append(case)
            yield case, mismatch

    def _blame(self, stage: Stage, mismatch: Mismatch) -> None:
        """Record the failure against the last stage that its shortest form leans on."""
        self._status = ("looking for a shorter failure", self._status[1])
        run = partial(self._run, budget=Budget(_EXPLAINING_SECONDS))
        isolation = Isolation(mismatch, self._runner, run, self._language)
        isolation.shrink()
        if (blamed := self._stage_of(isolation.mismatch)) not in self._failures:
            isolation.confirm([*self._right_games])
            blamed = self._stage_of(isolation.mismatch) if isolation.is_confirmed else stage
        if blamed in self._failures:
            self._failures[stage] = self._failures[blamed]
        else:
            hint = isolation.hint()
            self._failures[blamed] = explain(isolation.mismatch, blamed, hint, self._language)

    def _stage_of(self, mismatch: Mismatch) -> Stage:
        return max(stages_in(mismatch.case).intersection(self._stages))

    def _measured(self, evidence: Evidence) -> Evidence:
        self._status = ("measuring time", 0.9)
        self._runner.allow(None)
        budget = self._budget.part(_MEASURING_SECONDS)
        found = measure(
            self._runner, WORKLOAD, lambda _, task: self._run(task, budget), space=False
        )
        self._notes += found.notes
        failure = limit_failure("time per move", found.time, self._session.options.max_time)
        facts = [*evidence.facts, *found.facts]
        return replace(evidence, overall=failure, facts=facts, time=found.time)

    def _run(self, task: Callable[[], T], budget: Budget | None = None) -> T:
        budget = budget or self._budget

        def watched(watch: Watch) -> T:
            self._runner.watch = watch
            return task()

        def heartbeat() -> None:
            self._session.progress(*self._status)
            budget.enforce()

        computing, waiting = self._runner.call_limits
        return guarded(
            watched, budget, call_seconds=computing, wait_seconds=waiting, heartbeat=heartbeat
        )


def _summary(checks: list[Check]) -> list[Detail]:
    titles: dict[str, list[str]] = {"passed": [], "failed": [], "not checked": []}
    for check in checks:
        titles[check.outcome].append(check.kind.replace("_", "-"))
    return [Detail(outcome, ", ".join(names)) for outcome, names in titles.items() if names]
