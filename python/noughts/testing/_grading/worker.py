"""What the worker does with a submission, and the messages that it sends."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path

from noughts.testing._model import limits
from noughts.testing._model.crash import Crash, Place, place_at
from noughts.testing._model.errors import UncheckableError
from noughts.testing._model.report import crash_report
from noughts.testing._model.result import GUESSED
from noughts.testing._model.session import Found, Options, Session
from noughts.testing._problems import DEFAULT_PROBLEM, PROBLEMS
from noughts.testing._problems.problem import Problem
from noughts.testing._running.memory import cap_own_memory
from noughts.testing._running.worker import Channel
from noughts.testing._submission import Submission


@dataclass(frozen=True)
class Job:
    """How to grade a submission, and how far an earlier worker got with it."""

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
    """The name and place of each solution to be graded, and what to tell the user."""

    problem: str
    solutions: list[tuple[str, Place]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    """The solutions that `--only` does not select."""
    refusal: str | None = None
    """Why the submission cannot be checked on this machine."""


@dataclass(frozen=True)
class Working:
    """Progress on the current solution."""

    activity: str
    share_done: float


def serve(channel: Channel, submission: Submission) -> None:
    """Find the solutions, and send a report on each."""
    job: Job = channel.receive()
    # Only Python code runs in this process; a compiler or a JVM has limits of its own.
    cap_memory = cache(lambda: cap_own_memory(limits.STACK_BYTES))

    def loading(file: str, line: int) -> None:
        cap_memory()
        channel.send(Loading(file, line))

    progress = lru_cache(1)(lambda activity, done: channel.send(Working(activity, done)))
    session = Session(job.options, job.scratch, progress, loading, job.fatal_lines)
    left_out: list[str] = []
    try:
        problem, found = _find(job, submission, session, left_out)
    except UncheckableError as error:
        channel.send(Loaded(job.problem or DEFAULT_PROBLEM, refusal=str(error)))
        return
    listed = [(each.name, place_at(each.file, each.line)) for each in found.candidates]
    channel.send(Loaded(problem.name, listed, found.notes, left_out))
    for each in found.candidates[job.already_graded :]:
        if isinstance(each.solution, Crash):
            channel.send(crash_report(each.name, each.solution, problem.kinds(), each.file))
        else:
            channel.send(problem.grade(each.solution, session))


def relative_name(file: str, submission: Submission) -> str:
    """Name a file as its author knows it, without the folders that the submission is in."""
    return Path(os.path.relpath(submission.folder / file, submission.folder)).as_posix()


def _find(
    job: Job, submission: Submission, session: Session, left_out: list[str]
) -> tuple[Problem, Found]:
    def selected(problem: Problem) -> Found:
        found, kept = problem.find(submission, session), []
        for each in found.candidates:
            file = relative_name(each.file, submission)
            if job.options.selects(each.name, file):
                kept.append(each)
            else:
                left_out.append(each.name if each.name == file else f"{each.name} in {file}")
        return Found(kept, found.notes)

    expected = PROBLEMS[job.problem or DEFAULT_PROBLEM]
    found = selected(expected)
    if found.candidates or job.problem:
        return expected, found
    asks_for_limits = job.options.max_time or job.options.max_space
    for other in PROBLEMS.values():
        if other is expected or not other.may_be_guessed:
            continue
        # A maximum that does not apply to a problem must not be passed by answering that one.
        if asks_for_limits and not other.has_complexity:
            continue
        if (answer := selected(other)).candidates:
            return other, Found(answer.candidates, [GUESSED.format(other.name), *answer.notes])
    return expected, found
