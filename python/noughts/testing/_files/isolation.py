"""Grades a file in a worker process, and carries on with a new one if the user's code kills it."""

from __future__ import annotations

import contextlib
import os
import pickle
import re
import subprocess
import sys
import tempfile
from collections.abc import Generator, Iterator
from dataclasses import replace

from noughts.testing._crash import Crash, Place, shorten
from noughts.testing._failure import failure_without_game
from noughts.testing._files.messages import Graded, Job, Loaded, Loading, Message
from noughts.testing._report import Report

# The path is set before any import, so that no file in the current folder shadows a module.
_START_WORKER = (
    "import sys; sys.path[:] = sys.argv[1:]; from noughts.testing._files.worker import main; main()"
)
_MOST_FATAL_LINES = 5


class WorkerError(Exception):
    """The worker ended before it could look at any solution."""


def grade_file(job: Job) -> Iterator[Message]:
    """Yield progress, one `Loaded`, and then a `Graded` for each solution that it lists."""
    loaded: Loaded | None = None
    while True:
        last: Message | None = None
        last_words: list[str] = []
        with contextlib.closing(_run_worker(job, last_words)) as messages:
            for last in messages:
                if isinstance(last, Graded):
                    job = replace(job, already_graded=job.already_graded + 1)
                if not (loaded and isinstance(last, Loaded)):
                    yield last
                if isinstance(last, Loaded):
                    loaded = loaded or last
                if loaded and job.already_graded == len(loaded.solutions):
                    return
        if isinstance(last, Graded):
            continue
        if isinstance(last, Loading) and len(job.fatal_lines) < _MOST_FATAL_LINES:
            job = replace(job, fatal_lines=job.fatal_lines | {last.line})
            continue
        crash = _cause_of_death("".join(last_words), job)
        if loaded is None:
            raise WorkerError(crash.message)
        name, line = loaded.solutions[job.already_graded]
        failure = failure_without_game(crash)
        yield Graded(line, Report(_name=name, _verdict=crash.verdict, _failure=failure))
        job = replace(job, already_graded=job.already_graded + 1)
        if job.already_graded == len(loaded.solutions):
            return


def _run_worker(job: Job, last_words: list[str]) -> Generator[Message, None, None]:
    """Yield a worker's messages; when it ends, add its standard error to `last_words`."""
    command = [sys.executable, "-B", "-c", _START_WORKER, *filter(_is_library_path, sys.path)]
    # NumPy's thread pool would eat into the memory cap and disturb the timing.
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    with (
        tempfile.TemporaryFile() as errors,
        subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors, env=environment
        ) as worker,
    ):
        assert worker.stdin
        assert worker.stdout
        try:
            with contextlib.suppress(OSError), worker.stdin:
                pickle.dump(job, worker.stdin)
            while True:
                yield pickle.load(worker.stdout)
        except (EOFError, pickle.UnpicklingError):
            errors.seek(0)
            last_words.append(errors.read(2**16).decode(errors="replace"))
        finally:
            worker.kill()


def _is_library_path(folder: str) -> bool:
    here = os.path.abspath(folder) == os.getcwd()
    return not here or os.path.isdir(os.path.join(folder, "noughts", "testing"))


def _cause_of_death(last_words: str, job: Job) -> Crash:
    """Read the stack that `faulthandler` printed, if it had the chance."""
    lines = job.source.split("\n")
    # It escapes whatever is not ASCII, and lists the innermost frame first.
    name = re.escape(job.filename.encode("ascii", errors="backslashreplace").decode())
    frame = re.search(rf'File "{name}", line (\d+) in (\S+)', last_words)
    places: tuple[Place, ...] = ()
    if frame and int(frame[1]) <= len(lines):
        source = shorten(lines[int(frame[1]) - 1].strip())
        places = (Place(job.filename, int(frame[1]), frame[2], source),)
    if "Timeout (" in last_words:
        return Crash("stuck inside a built-in: an endless loop?", places, timed_out=True)
    fatal = re.search(
        r"^(?:Fatal Python error|Windows fatal exception|\w+Error): .*", last_words, re.M
    )
    return Crash(
        f"Python ended abruptly ({fatal[0]})" if fatal else "Python ended abruptly", places
    )
