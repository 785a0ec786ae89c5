"""The process in which a submission is loaded and graded."""

from __future__ import annotations

import faulthandler
import os
import shutil
import sys
import threading
import time
import traceback
import warnings
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import IO

from noughts.testing._grading.submission import (
    Job,
    Loaded,
    Loading,
    Message,
    Working,
    decode,
    encode,
)
from noughts.testing._model import limits
from noughts.testing._model.crash import Crash
from noughts.testing._model.errors import UncheckableError
from noughts.testing._model.report import crash_report
from noughts.testing._model.result import GUESSED
from noughts.testing._model.session import Found, Session
from noughts.testing._problems import DEFAULT_PROBLEM, PROBLEMS
from noughts.testing._problems.problem import Problem
from noughts.testing._running.memory import cap_own_memory
from noughts.testing._running.process import adopt_orphans, kill_descendants

_REARM_SECONDS = 0.5


def grade(
    job: Job, send: Callable[[Message], object], before_loading: Callable[[], object] = lambda: None
) -> None:
    """Find the job's solutions and grade them, sending messages all the while."""

    def loading(file: str, line: int) -> None:
        before_loading()
        send(Loading(file, line))

    session = Session(
        job.options,
        job.scratch,
        progress=lambda activity, done: send(Working(activity, done)),
        loading=loading,
        fatal_lines=job.fatal_lines,
    )
    for source in job.submission.sources:
        source.remember()
    try:
        problem, found = _find(job, session)
    except UncheckableError as error:
        send(Loaded(job.problem or DEFAULT_PROBLEM, [], [], refusal=str(error)))
        return
    listed = [(each.name, each.file, each.line) for each in found.candidates]
    send(Loaded(problem.name, listed, found.notes))
    for each in found.candidates[job.already_graded :]:
        if isinstance(each.solution, Crash):
            send(crash_report(each.name, each.solution, problem.kinds(), each.file))
        else:
            send(problem.grade(each.solution, session))


def _find(job: Job, session: Session) -> tuple[Problem, Found]:
    expected = PROBLEMS[job.problem or DEFAULT_PROBLEM]
    found = expected.find(job.submission, session)
    if found.candidates or job.problem:
        return expected, found
    asks_for_limits = job.options.max_time or job.options.max_space
    for other in PROBLEMS.values():
        if other is expected or not other.may_be_guessed:
            continue
        # A maximum that does not apply to a problem must not be passed by answering that one.
        if asks_for_limits and not other.has_complexity:
            continue
        if (answer := other.find(job.submission, session)).candidates:
            return other, replace(answer, notes=[f"{GUESSED} {other.name}", *answer.notes])
    return expected, found


def main() -> None:
    """Read a job from standard input, and write messages to standard output."""
    parent, channel = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    last_words = os.fdopen(os.dup(2), "w")
    job: Job = decode(parent.readline())
    # Even `os.write` and child processes must not reach the channel.
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    sys.stderr = last_words
    faulthandler.enable(last_words)
    adopt_orphans()
    warnings.simplefilter("ignore")
    sys.argv = [str(job.submission.path)]
    threading.Thread(target=_watch_for_starvation, args=[last_words], daemon=True).start()
    orphaned = threading.Thread(target=_end_with, args=[parent, job], daemon=True)
    orphaned.start()
    sent: Message | None = None
    turn = threading.Lock()

    def send(message: Message) -> None:
        nonlocal sent
        with turn:
            if message != sent:
                sent = message
                try:
                    channel.write(encode(message))
                    channel.flush()
                except OSError:
                    orphaned.join()

    try:
        # Only Python code runs in this process; a compiler or a JVM has limits of its own.
        grade(job, send, before_loading=cache(lambda: cap_own_memory(limits.STACK_BYTES)))
        orphaned.join()  # The parent ends this process, and with it all that was started here.
    except BaseException:
        traceback.print_exc(file=last_words)
        last_words.flush()
    finally:
        kill_descendants(os.getpid())
        os._exit(1)  # The user's threads and `atexit` hooks must not keep anyone waiting.


def _watch_for_starvation(last_words: IO[str], sleep: Callable[[float], None] = time.sleep) -> None:
    """A loop inside a built-in starves every Python thread, but not the timer that this resets."""
    while True:
        faulthandler.dump_traceback_later(limits.CALL_WALL_SECONDS, file=last_words, exit=True)
        sleep(_REARM_SECONDS)


def _end_with(parent: IO[bytes], job: Job) -> None:
    """Leave nothing behind if the parent is killed."""
    parent.read()
    kill_descendants(os.getpid())
    shutil.rmtree(job.scratch.parent, ignore_errors=True)
    os._exit(1)
