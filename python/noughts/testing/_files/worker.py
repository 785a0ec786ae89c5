"""The process in which a file's code runs."""

from __future__ import annotations

import faulthandler
import os
import pickle
import sys
import time
import warnings
from collections.abc import Callable

from noughts.testing._crash import Crash
from noughts.testing._failure import failure_without_game
from noughts.testing._files.loader import load
from noughts.testing._files.messages import Graded, Job, Loaded, Loading, Message, Working
from noughts.testing._files.selection import select
from noughts.testing._guard import CALL_WALL_SECONDS, MEMORY_MEGABYTES
from noughts.testing._judge import Judge
from noughts.testing._memory import cap_memory
from noughts.testing._problems import find_problem
from noughts.testing._report import Report

_REARM_SECONDS = 0.5


def grade(job: Job, send: Callable[[Message], None]) -> None:
    """Load the job's file and grade its solutions, sending messages all the while."""
    problem = find_problem(job.problem)
    loaded = load(job.source, job.filename, job.fatal_lines, lambda line: send(Loading(line)))
    solutions, notes = select(loaded, problem)
    send(Loaded([(each.name, each.line) for each in solutions], notes))
    queue = [(each, loaded.globals_for(each)) for each in solutions[job.already_graded :]]
    for each, its_globals in queue:
        if isinstance(each.outcome, Crash):
            failure = failure_without_game(each.outcome)
            report = Report(_name=each.name, _verdict=each.outcome.verdict, _failure=failure)
        else:
            loaded.namespace.update(its_globals)
            judge = Judge(each.outcome, problem, lambda *status: send(Working(*status)))
            report = judge.report(max_time=job.max_time, max_space=job.max_space)
        send(Graded(each.line, report))
        if report._verdict == "timeout":
            return  # Its thread may still be running, so the next solution gets a new process.


def main() -> None:
    """Read a job from standard input, and write messages to standard output."""
    job: Job = pickle.load(sys.stdin.buffer)
    channel, last_words = os.fdopen(os.dup(1), "wb"), os.fdopen(os.dup(2), "w")
    # Even `os.write` and child processes must not reach the channel.
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    sys.stderr = last_words
    faulthandler.enable(last_words)
    cap_memory(4 * MEMORY_MEGABYTES * 2**20)
    # Last, so that a neighbour called `random.py` or `heapq.py` shadows nothing.
    sys.path.append(os.path.dirname(os.path.abspath(job.filename)))
    warnings.simplefilter("ignore")
    sys.argv = [job.filename]
    armed_at = -_REARM_SECONDS

    def send(message: Message) -> None:
        nonlocal armed_at
        pickle.dump(message, channel)
        channel.flush()
        # A loop inside a built-in starves every Python thread, but not this timer.
        if time.monotonic() - armed_at >= _REARM_SECONDS:
            armed_at = time.monotonic()
            faulthandler.dump_traceback_later(CALL_WALL_SECONDS, file=last_words, exit=True)

    grade(job, send)
    os._exit(0)  # The user's threads and `atexit` hooks must not keep us waiting.
