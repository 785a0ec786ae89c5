"""Grades a submission in a worker process, and starts another if the user's code kills it."""

from __future__ import annotations

import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from noughts.testing._grading.worker import Job, Loaded, Loading, Working, relative_name, serve
from noughts.testing._model.crash import Cause, Crash
from noughts.testing._model.errors import UnreadableError
from noughts.testing._model.report import Report, crash_report
from noughts.testing._model.result import IMPORTS_NOUGHTS, Graded, Result
from noughts.testing._model.session import Options, Session
from noughts.testing._problems import DEFAULT_PROBLEM, PROBLEMS
from noughts.testing._running.process import LimitError
from noughts.testing._running.worker import Worker
from noughts.testing._submission import Submission, open_submission

_MOST_FATAL_LINES = 5
# A time limit leaves out compiling, and waiting for a busy processor. The worker's deadline cannot.
_BUILDING_SECONDS = 300.0
_BUSY_FACTOR = 5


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
    result = Result(name or str(path), problem or DEFAULT_PROBLEM)
    result.kinds = PROBLEMS[result.problem].kinds()
    with tempfile.TemporaryDirectory(prefix="noughts-", ignore_cleanup_errors=True) as folder:
        try:
            submission = open_submission(path, Path(folder), copy=copy, alone=alone)
        except UnreadableError as error:
            result.error = f"cannot read {result.name}: {error}"
            return result
        job = Job(problem, options, Path(folder, "work"))
        job.scratch.mkdir()
        _Grading(submission, job, result, listener, cancelled or threading.Event()).finish()
    return result


@dataclass
class _Grading:
    """Fills in a result from the messages of as many workers as it takes."""

    submission: Submission
    job: Job
    result: Result
    listener: Callable[[Loaded | Working | Graded], object]
    cancelled: threading.Event
    loaded: Loaded | None = None

    def finish(self) -> None:
        scratch = self.job.scratch
        while not self._is_done():
            with closing(Worker(serve, self.submission, scratch, scratch.parent)) as worker:
                worker.send(replace(self.job, already_graded=len(self.result.solutions)))
                self._follow(worker)

    def _is_done(self) -> bool:
        graded_all = self.loaded and len(self.result.solutions) == len(self.loaded.solutions)
        return bool(graded_all or self.result.error or self.cancelled.is_set())

    def _follow(self, worker: Worker) -> None:
        message: Loading | Loaded | Working | Report | None = None
        while not self._is_done():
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
            elif isinstance(message, Loaded) and self.loaded is None:
                self._begin(message)
            elif isinstance(message, Report):
                self._add(message)
                # After a runaway, its thread may still be running, or its memory still held.
                if any(each.crash and each.crash.ran_away for each in message.failures):
                    return

    def _begin(self, loaded: Loaded) -> None:
        result, problem = self.result, PROBLEMS[loaded.problem]
        result.is_guessed = problem.name != result.problem
        self.loaded, result.problem, result.notes = loaded, problem.name, loaded.notes
        result.kinds = problem.kinds()
        if not problem.may_import_noughts:
            result.imports_noughts = self.submission.imports_noughts()
        if not loaded.solutions:
            result.error, result.is_uncheckable = self._why_none(loaded), bool(loaded.refusal)
        self.listener(loaded)

    def _why_none(self, loaded: Loaded) -> str:
        name, sources = self.result.name, self.submission.sources
        if loaded.refusal:
            return f"cannot check {name}: {loaded.refusal}"
        if loaded.left_out:
            wanted, there = self.job.options.only, ", ".join(dict.fromkeys(loaded.left_out))
            return f"nothing in {name} matches --only {' or '.join(wanted)}: it holds {there}"
        is_empty = sources and not any(source.text.strip() for source in sources)
        finding = f"{name} is empty" if is_empty else f"nothing to run in {name}"
        return f"{finding}: expected {PROBLEMS[loaded.problem].shape}"

    def _add(self, report: Report) -> None:
        assert self.loaded
        _, place = self.loaded.solutions[len(self.result.solutions)]
        if self.result.imports_noughts:
            report.notes.append(IMPORTS_NOUGHTS)
        is_within = self.submission.is_folder and place.file
        file = relative_name(place.file, self.submission) if is_within else None
        self.result.solutions.append(Graded(report, file, place))
        self.listener(self.result.solutions[-1])

    def _after_death(self, last: object, crash: Crash) -> None:
        job, result = self.job, self.result
        is_ours = crash.cause is Cause.MACHINE
        if isinstance(last, Loading) and not is_ours and len(job.fatal_lines) < _MOST_FATAL_LINES:
            self.job = replace(job, fatal_lines=job.fatal_lines | {(last.file, last.line)})
        elif self.loaded is None:
            result.error = f"cannot load {result.name}: {crash.message}"
            result.is_uncheckable = is_ours
        else:
            name, place = self.loaded.solutions[len(result.solutions)]
            self._add(crash_report(name, crash, result.kinds, place.file))
