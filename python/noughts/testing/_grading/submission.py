"""Grades a submission in a worker process, and starts another if the user's code kills it."""

import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from noughts.testing._grading.listing import listings
from noughts.testing._grading.serving import Job, Loaded, Working, empty_result, serve
from noughts.testing._languages import drivers
from noughts.testing._model.crash import Cause, Crash, Place
from noughts.testing._model.errors import UnreadableError
from noughts.testing._model.report import Report, crash_report
from noughts.testing._model.result import Graded, Result
from noughts.testing._model.session import Options, Session
from noughts.testing._problems import PROBLEMS
from noughts.testing._running.process import LimitError
from noughts.testing._running.worker import Worker
from noughts.testing._submission import Entry, Submission, open_attempts, scratch_folder
from noughts.testing._submission.archive import SHORTENED
from noughts.testing._submission.starter import is_named_as_starter, is_unfilled

_MOST_FATAL_LINES = 5
# A time limit leaves out compiling, and waiting for a busy processor. The worker's deadline cannot.
_BUILDING_SECONDS = 300.0
_BUSY_FACTOR = 5
_ANSWER, _NAMED_AS_A_STARTER, _UNFILLED = range(3)


def grade_submission(
    entry: Entry | str | Path,
    problem: str | None,
    options: Options,
    *,
    copy: bool = False,
    alone: bool = False,
    listener: Callable[[Loaded | Working | Graded], object] = lambda _: None,
    cancelled: threading.Event | None = None,
) -> Result:
    """Grade the first attempt that holds an answer: to `problem`, or else to the one it fits."""
    entry = entry if isinstance(entry, Entry) else Entry(str(entry), entry)
    results: list[Result] = []
    with scratch_folder() as scratch:
        try:
            for label, submission in open_attempts(entry, scratch, copy=copy, alone=alone):
                folder = Path(tempfile.mkdtemp(dir=scratch))
                job = Job(entry.name, problem, options, folder, drivers.shared_folder())
                grading = _Grading(submission, job, listener, cancelled or threading.Event())
                result = grading.run(scratch)
                if label and result.solutions:
                    result.remarks.insert(0, f"counted {label}{'' if results else ', the latest'}")
                results.append(result)
                if not result.lacks_answer:
                    break
        except UnreadableError as error:
            why = f"cannot read {entry.name}: {error}"
            unread = empty_result(entry.name, problem, options)
            results.append(replace(unread, error=why, is_uncheckable=True))
    result = min(results, key=lambda each: (each.lacks_answer, not each.solutions))
    result.student = entry.student
    return result


@dataclass
class _Grading:
    """Fills in a result from the messages of as many workers as it takes."""

    submission: Submission
    job: Job
    listener: Callable[[Loaded | Working | Graded], object]
    cancelled: threading.Event
    result: Result = field(init=False)
    waiting: list[tuple[str, Place]] | None = None
    """Once it has loaded, the solutions that have no report yet."""
    likeliest: int = _ANSWER
    """How much of an answer the most promising of the solutions seems to be."""

    def run(self, scratch: Path) -> Result:
        self.result = empty_result(self.job.name, self.job.problem, self.job.options)
        while not self._is_done():
            with closing(Worker(serve, self.submission, self.job.scratch, scratch)) as worker:
                self._follow(worker)
        result = self.result
        if self.likeliest == _UNFILLED and not any(g.report.passed for g in result.solutions):
            result.lacks_answer = True
            result.remarks.append("nothing has been filled in, as in the starter")
        result.remarks += self.submission.notes
        if any(SHORTENED in each.file for each in self.submission.sources):
            result.remarks.append("a file's name was too long, and has been shortened")
        result.code = listings(self.submission, result.solutions)
        return result

    def _is_done(self) -> bool:
        return self.waiting == [] or bool(self.result.error) or self.cancelled.is_set()

    def _follow(self, worker: Worker) -> None:
        worker.send(self.job)
        message: Place | Loaded | Working | Report | None = None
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
            elif isinstance(message, Loaded) and self.waiting is None:
                self.result, self.waiting = message.result, list(message.solutions)
                self.likeliest = min((self._promise(at) for _, at in self.waiting), default=_ANSWER)
                self.listener(message)
            elif isinstance(message, Report):
                self._add(message)
                # After a runaway, its thread may still be running, or its memory still held.
                if any(each.crash and each.crash.ran_away for each in message.failures):
                    return

    def _add(self, report: Report) -> None:
        assert self.waiting
        _, place = self.waiting.pop(0)
        self.job = self.job._replace(already_graded=self.job.already_graded + 1)
        is_within = self.submission.is_folder and place.file
        promise = _ANSWER if report.passed else self._promise(place)
        # CS50's starter comes with one function done, which earns nothing.
        if promise == _UNFILLED and self.result.problem == "minimax":
            blank = Crash("has nothing filled in")
            report = crash_report(report.name, blank, self.result.kinds)
        graded = Graded(report, self.submission.name_of(place.file) if is_within else None, place)
        if promise > self.likeliest and not self.job.options.only:
            self.result.remarks.append(f"left out the starter, {graded.title}")
        else:
            self.result.solutions.append(graded)
            self.listener(graded)

    def _promise(self, place: Place) -> int:
        text = "".join(each.text for each in self.submission.sources if each.file == place.file)
        if is_unfilled(text, place.line):
            return _UNFILLED
        return _NAMED_AS_A_STARTER if is_named_as_starter(place.file) else _ANSWER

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
