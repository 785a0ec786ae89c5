"""Grades a submission in a worker process, and starts another if the user's code kills it."""

from __future__ import annotations

import base64
import os
import pickle
import re
import sys
import tempfile
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any

from noughts.testing._model.crash import Cause, Crash, Place, shorten
from noughts.testing._model.errors import UnreadableError
from noughts.testing._model.report import Report, crash_report
from noughts.testing._model.result import IMPORTS_NOUGHTS, Graded, Result
from noughts.testing._model.session import Options
from noughts.testing._problems import DEFAULT_PROBLEM, PROBLEMS
from noughts.testing._running.process import Child, LimitError
from noughts.testing._submission import Submission, open_submission

# The path is set before any import, so that no file in the current folder shadows a module.
_START_WORKER = (
    "import sys; sys.path[:] = sys.argv[1:];"
    "from noughts.testing._grading.worker import main; main()"
)
_MOST_FATAL_LINES = 5
# Every problem keeps to a budget of its own; this is for a worker whose guard was disabled.
_WORKER_SECONDS = 900


@dataclass(frozen=True)
class Job:
    """A submission to grade, and how far an earlier worker got with it."""

    submission: Submission
    problem: str | None
    options: Options
    scratch: Path
    already_graded: int = 0
    fatal_lines: frozenset[tuple[str, int]] = frozenset()


@dataclass(frozen=True)
class Loading:
    """The top-level statement at this place is running."""

    file: str
    line: int


@dataclass(frozen=True)
class Loaded:
    """The name, file and line of each solution found, and what to tell the user."""

    problem: str
    solutions: list[tuple[str, str, int]]
    notes: list[str]
    refusal: str | None = None
    """Why the submission cannot be checked on this machine."""


@dataclass(frozen=True)
class Working:
    """Progress on the current solution."""

    activity: str
    share_done: float


Message = Loading | Loaded | Working | Report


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
        job = Job(submission, problem, options, Path(folder, "work"))
        job.scratch.mkdir()
        _Grading(job, result, listener, cancelled or threading.Event()).finish()
    return result


@dataclass
class _Grading:
    """Fills in a result from the messages of as many workers as it takes."""

    job: Job
    result: Result
    listener: Callable[[Loaded | Working | Graded], object]
    cancelled: threading.Event
    loaded: Loaded | None = None

    def finish(self) -> None:
        while not self._is_done():
            last: Message | None = None
            with tempfile.TemporaryFile(dir=self.job.scratch.parent) as errors:
                with closing(self._run_worker(errors)) as messages:
                    for last in messages:
                        self._receive(last)
                        if self._is_done() or _calls_for_a_new_worker(last):
                            break
                errors.seek(0)
                last_words = errors.read(2**16).decode(errors="replace")
            if not (self._is_done() or _calls_for_a_new_worker(last)):
                self._after_death(last, last_words)

    def _is_done(self) -> bool:
        graded_all = self.loaded and len(self.result.solutions) == len(self.loaded.solutions)
        return bool(graded_all or self.result.error or self.cancelled.is_set())

    def _receive(self, message: Message) -> None:
        result, submission = self.result, self.job.submission
        if isinstance(message, Working):
            self.listener(message)
        elif isinstance(message, Loaded) and self.loaded is None:
            self.loaded, result.problem, result.notes = message, message.problem, message.notes
            problem = PROBLEMS[message.problem]
            result.kinds = problem.kinds()
            result.imports_noughts = not problem.may_import_noughts and submission.imports_noughts()
            result.is_uncheckable = message.refusal is not None
            if message.refusal:
                result.error = f"cannot check {result.name}: {message.refusal}"
            elif not message.solutions:
                result.error = f"nothing to run in {result.name}: expected {problem.shape}"
            self.listener(message)
        elif isinstance(message, Report) and self.loaded:
            _, file, line = self.loaded.solutions[len(result.solutions)]
            if result.imports_noughts:
                message.notes.append(IMPORTS_NOUGHTS)
            within = (
                Path(os.path.relpath(file, submission.path))
                if submission.is_folder and file
                else None
            )
            result.solutions.append(Graded(message, within.as_posix() if within else None, line))
            self.listener(result.solutions[-1])

    def _after_death(self, last: Message | None, last_words: str) -> None:
        job = self.job
        if isinstance(last, Loading) and len(job.fatal_lines) < _MOST_FATAL_LINES:
            self.job = replace(job, fatal_lines=job.fatal_lines | {(last.file, last.line)})
            return
        crash = _cause_of_death(last_words, job.submission)
        if self.loaded is None:
            self.result.error = f"cannot load {self.result.name}: {crash.message}"
        else:
            name, file, _ = self.loaded.solutions[len(self.result.solutions)]
            self._receive(crash_report(name, crash, PROBLEMS[self.loaded.problem].kinds(), file))

    def _run_worker(self, errors: IO[bytes]) -> Generator[Message, None, None]:
        command = [sys.executable, "-B", "-c", _START_WORKER, *_library_paths()]
        # NumPy's thread pool would eat into the memory, and random hashes would reorder sets.
        environment = {"OPENBLAS_NUM_THREADS": "1", "PYTHONHASHSEED": "0"}
        environment |= dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(self.job.scratch))
        with Child(
            command,
            self.job.scratch,
            environment=environment,
            seconds=_WORKER_SECONDS,
            megabytes=None,
            output_bytes=2**28,
            stderr=errors,
        ) as worker:
            worker.send(encode(replace(self.job, already_graded=len(self.result.solutions))))
            try:
                while not self.cancelled.is_set() and (line := worker.read_line()) != b"":
                    if line:
                        yield decode(line)
            except (LimitError, ValueError, EOFError, pickle.UnpicklingError):
                return


def encode(message: Job | Message) -> bytes:
    """Make a line of a message."""
    return base64.b64encode(pickle.dumps(message)) + b"\n"


def decode(line: bytes) -> Any:
    """Undo `encode`."""
    return pickle.loads(base64.b64decode(line))


def _calls_for_a_new_worker(message: Message | None) -> bool:
    """After a runaway, its thread may still be running, or its memory still held."""
    failures = message.failures if isinstance(message, Report) else []
    return any(failure.crash and failure.crash.ran_away for failure in failures)


def _library_paths() -> Iterator[str]:
    for folder in map(os.path.abspath, sys.path):
        if folder != os.getcwd() or os.path.isdir(os.path.join(folder, "noughts", "testing")):
            yield folder


def _cause_of_death(last_words: str, submission: Submission) -> Crash:
    """Read the stack that `faulthandler` printed, if it had the chance."""
    # It escapes whatever is not ASCII, and lists the innermost frame first.
    sources = {
        source.file.encode("ascii", errors="backslashreplace").decode(): source
        for source in submission.sources
    }
    places = tuple(
        Place(sources[file].file, int(line), function, shorten(text.strip()))
        for file, line, function in re.findall(r'File "(.*)", line (\d+) in (\S+)', last_words)
        if file in sources
        for text in sources[file].text.split("\n")[int(line) - 1 : int(line)]
    )[:1]
    if "Timeout (" in last_words:
        return Crash("stuck inside a built-in: an endless loop?", places, Cause.TIME)
    fatal = re.search(
        r"^(?:Fatal Python error|Windows fatal exception|\w+Error): .*", last_words, re.M
    )
    return Crash(
        f"Python ended abruptly ({fatal[0]})" if fatal else "Python ended abruptly", places
    )
