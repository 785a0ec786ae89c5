"""Grades a submission in a worker process, and starts another if the user's code kills it."""

import os
import threading
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from noughts.testing._model import limits
from noughts.testing._model.crash import Cause, Crash, Place, place_at
from noughts.testing._model.errors import UncheckableError, UnreadableError
from noughts.testing._model.report import Report, crash_report
from noughts.testing._model.result import GUESSED, IMPORTS_NOUGHTS, Graded, Result
from noughts.testing._model.session import Candidate, Options, Session
from noughts.testing._problems import DEFAULT_PROBLEM, PROBLEMS
from noughts.testing._running.memory import cap_own_memory
from noughts.testing._running.process import LimitError
from noughts.testing._running.worker import Channel, Worker
from noughts.testing._submission import Submission, open_submission, scratch_folder

_MOST_FATAL_LINES = 5
# A time limit leaves out compiling, and waiting for a busy processor. The worker's deadline cannot.
_BUILDING_SECONDS = 300.0
_BUSY_FACTOR = 5


class _Job(NamedTuple):
    """How to grade a submission, and how far an earlier worker got with it."""

    name: str
    problem: str | None
    options: Options
    scratch: Path
    already_graded: int = 0
    fatal_lines: frozenset[tuple[str, int]] = frozenset()


class Loaded(NamedTuple):
    """A result that lacks only its reports, and the name and place of each solution to come."""

    result: Result
    solutions: list[tuple[str, Place]]


class Working(NamedTuple):
    """Progress on the current solution."""

    activity: str
    share_done: float


def grade_submission(
    path: str | Path,
    problem: str | None,
    options: Options,
    *,
    name: str | None = None,
    copy: bool = False,
    alone: bool = False,
    listener: Callable[[Loaded | Working | Graded], object] = lambda _: None,
    cancelled: threading.Event | None = None,
) -> Result:
    """Grade what is at `path`; with no `problem`, as an answer to the one that it fits."""
    with scratch_folder() as scratch:
        job = _Job(name or str(path), problem, options, scratch / "work")
        result = _result(job, problem)
        try:
            submission = open_submission(path, scratch, copy=copy, alone=alone)
        except UnreadableError as error:
            return replace(result, error=f"cannot read {result.name}: {error}")
        job.scratch.mkdir()
        grading = _Grading(submission, job, result, listener, cancelled or threading.Event())
        while not grading.is_done():
            with closing(Worker(_serve, submission, job.scratch, scratch)) as worker:
                grading.follow(worker)
    return grading.result


@dataclass
class _Grading:
    """Fills in a result from the messages of as many workers as it takes."""

    submission: Submission
    job: _Job
    result: Result
    listener: Callable[[Loaded | Working | Graded], object]
    cancelled: threading.Event
    waiting: list[tuple[str, Place]] | None = None
    """Once it has loaded, the solutions that have no report yet."""

    def is_done(self) -> bool:
        return self.waiting == [] or bool(self.result.error) or self.cancelled.is_set()

    def follow(self, worker: Worker) -> None:
        worker.send(self.job._replace(already_graded=len(self.result.solutions)))
        message: Place | Loaded | Working | Report | None = None
        while not self.is_done():
            if not isinstance(message, Working):
                limit = PROBLEMS[self.result.problem].seconds_allowed(Session(self.job.options))
                deadline = time.monotonic() + _BUILDING_SECONDS + _BUSY_FACTOR * limit
            try:
                message = worker.receive(deadline, self.cancelled)
            except LimitError as end:
                self._after_death(message, end.crash)
                return
            if isinstance(message, Working):
                self.listener(message)
            elif isinstance(message, Loaded) and self.waiting is None:
                self.result, self.waiting = message.result, list(message.solutions)
                self.listener(message)
            elif isinstance(message, Report):
                self._add(message)
                # After a runaway, its thread may still be running, or its memory still held.
                if any(each.crash and each.crash.ran_away for each in message.failures):
                    return

    def _add(self, report: Report) -> None:
        assert self.waiting
        _, place = self.waiting.pop(0)
        if self.result.imports_noughts:
            report.notes.append(IMPORTS_NOUGHTS)
        is_within = self.submission.is_folder and place.file
        file = _relative_name(place.file, self.submission) if is_within else None
        self.result.solutions.append(Graded(report, file, place))
        self.listener(self.result.solutions[-1])

    def _after_death(self, last: object, crash: Crash) -> None:
        job, is_ours = self.job, crash.cause is Cause.MACHINE
        if isinstance(last, Place) and not is_ours and len(job.fatal_lines) < _MOST_FATAL_LINES:
            self.job = job._replace(fatal_lines=job.fatal_lines | {(last.file, last.line)})
        elif self.waiting:
            name, place = self.waiting[0]
            self._add(crash_report(name, crash, self.result.kinds, place.file))
        else:
            self.result.error = f"cannot load {job.name}: {crash.message}"
            self.result.is_uncheckable = is_ours


def _serve(channel: Channel, submission: Submission) -> None:
    """In the worker, send the `Place` of each top-level statement, `Loaded`, and each report."""
    job: _Job = channel.receive()
    # Only Python code runs in this process; a compiler or a JVM has limits of its own.
    cap_memory = cache(lambda: cap_own_memory(limits.STACK_BYTES))

    def loading(file: str, line: int) -> None:
        cap_memory()
        channel.send(Place(file, line))

    progress = lru_cache(1)(lambda activity, done: channel.send(Working(activity, done)))
    session = Session(job.options, job.scratch, progress, loading, job.fatal_lines)
    try:
        result, found = _find(job, submission, session)
    except UncheckableError as error:
        result, found = _result(job, job.problem, submission), []
        result.error, result.is_uncheckable = f"cannot check {job.name}: {error}", True
    channel.send(Loaded(result, [(each.name, place_at(each.file, each.line)) for each in found]))
    for each in found[job.already_graded :]:
        if isinstance(each.solution, Crash):
            channel.send(crash_report(each.name, each.solution, result.kinds, each.file))
        else:
            channel.send(PROBLEMS[result.problem].grade(each.solution, session))


def _find(job: _Job, submission: Submission, session: Session) -> tuple[Result, list[Candidate]]:
    """Look for answers to the expected problem, and unless that was named, then to the others."""
    expected = PROBLEMS[job.problem or DEFAULT_PROBLEM]
    # A maximum that does not apply to a problem must not be passed by answering that one.
    has_maximum = job.options.max_time or job.options.max_space
    guesses = [
        each
        for each in PROBLEMS.values()
        if not job.problem and each.may_be_guessed and (each.has_complexity or not has_maximum)
    ]
    # A design's own classes may happen to fit 348.
    is_open = not (job.problem or job.options.max_space)
    announced = [each for each in PROBLEMS.values() if is_open and each.is_announced_by(submission)]
    result, left_out = _result(job, expected.name, submission), []
    for problem in dict.fromkeys([*announced, expected, *guesses]):
        found, kept = problem.find(submission, session), []
        for each in found.candidates:
            file = _relative_name(each.file, submission)
            if job.options.selects(each.name, file):
                kept.append(each)
            else:
                left_out.append(each.name if each.name == file else f"{each.name} in {file}")
        if problem is expected:
            result.notes = found.notes
        elif kept:
            result = _result(job, problem.name, submission)
            result.is_guessed, result.notes = True, [GUESSED.format(problem.name), *found.notes]
        if kept:
            return result, kept
    if left_out:
        wanted, there = " or ".join(job.options.only), ", ".join(dict.fromkeys(left_out))
        result.error = f"nothing in {job.name} matches --only {wanted}: it holds {there}"
    elif submission.sources and not any(source.text.strip() for source in submission.sources):
        result.error = f"{job.name} is empty: expected {expected.shape}"
    else:
        result.error = f"nothing to run in {job.name}: expected {expected.shape}"
    return result, []


def _result(job: _Job, problem: str | None, submission: Submission | None = None) -> Result:
    chosen = PROBLEMS[problem or DEFAULT_PROBLEM]
    imports = bool(submission and not chosen.may_import_noughts and submission.imports_noughts())
    return Result(job.name, chosen.name, chosen.kinds_asked(job.options), imports_noughts=imports)


def _relative_name(file: str, submission: Submission) -> str:
    """Name a file as its author knows it, without the folders that the submission is in."""
    return Path(os.path.relpath(submission.folder / file, submission.folder)).as_posix()
