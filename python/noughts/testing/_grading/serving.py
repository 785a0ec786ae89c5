"""In the worker: finds a submission's solutions, and grades each."""

from contextlib import ExitStack, suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from noughts.testing._model import limits
from noughts.testing._model.crash import Crash, Place, place_at
from noughts.testing._model.errors import UncheckableError
from noughts.testing._model.failure import Detail, Failure, crash_details
from noughts.testing._model.report import Check, Evidence, Report, crash_report
from noughts.testing._model.result import Result
from noughts.testing._model.session import Candidate, Options, Session
from noughts.testing._problems import DEFAULT_PROBLEM, PROBLEMS
from noughts.testing._problems.console import Console
from noughts.testing._problems.problem import Problem
from noughts.testing._running import engine
from noughts.testing._running.memory import cap_own_memory
from noughts.testing._running.worker import Channel
from noughts.testing._submission import Submission

_MOST_FILES_NAMED = 3


class Job(NamedTuple):
    """How to grade a submission, and how far an earlier worker got with it."""

    name: str
    problem: str | None
    options: Options
    scratch: Path
    drivers: Path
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


def empty_result(name: str, problem: str | None, options: Options) -> Result:
    """Begin the result of a submission to `problem`, or with none to the default one."""
    chosen = PROBLEMS[problem or DEFAULT_PROBLEM]
    return Result(name, chosen.name, chosen.kinds_asked(options))


def serve(channel: Channel, submission: Submission) -> None:
    """Send the `Place` of each top-level statement, then `Loaded`, and then each report."""
    job: Job = channel.receive()
    # Only Python code runs in this process; a compiler or a JVM has limits of its own.
    cap_memory = cache(lambda: cap_own_memory(limits.STACK_BYTES))

    def loading(file: str, line: int) -> None:
        cap_memory()
        channel.send(Place(file, line))

    progress = lru_cache(1)(lambda activity, done: channel.send(Working(activity, done)))
    session = Session(job.options, job.scratch, job.drivers, progress, loading, job.fatal_lines)
    with ExitStack() as watches:
        watches.enter_context(engine.watching_searches())
        try:
            result, found = _find(job, submission, session)
        except UncheckableError as error:
            result, found = empty_result(job.name, job.problem, job.options), []
            result.error, result.is_uncheckable = f"cannot check {job.name}: {error}", True
        problem = PROBLEMS[result.problem]
        if not problem.may_import_noughts:
            result.imports_noughts = submission.imports_noughts()
            if any("noughts" in source.text for source in submission.own_python()):
                watches.enter_context(engine.watching_rules())
        if as_it_loads := engine.take_uses()[1]:
            result.remarks.append(f"calls noughts' {as_it_loads.name} as it loads")
        places = [(each.name, place_at(each.file, each.line)) for each in found]
        channel.send(Loaded(result, places))
        for each in found[job.already_graded :]:
            channel.send(_report(each, problem, result.kinds, submission, session))


def _report(
    each: Candidate, problem: Problem, kinds: list[str], submission: Submission, session: Session
) -> Report:
    if isinstance(each.solution, Crash):
        return crash_report(each.name, each.solution, kinds, each.file)
    sources = submission.own_python() if isinstance(problem, Console) else []
    use = next(filter(None, (engine.call_written_in(s.file, s.text) for s in sources)), None)
    if not use:
        report = problem.grade(each.solution, session)
        if not (use := engine.take_uses()[0]):
            return report
    call = Crash(f"has noughts work its answers out, with {use.name}", use.places)
    failure = Failure(
        hint=call.summary(each.file),
        verdict="unchecked",
        headline="Its answers come from the noughts package, so it has no mark.",
        crash=call,
        details=(Detail("why", call.message), *crash_details(call, each.file)[1:]),
    )
    checks = [Check(kind, "not checked", call.message) for kind in kinds]
    return Report(each.name, Evidence(checks, failure))


def _find(job: Job, submission: Submission, session: Session) -> tuple[Result, list[Candidate]]:
    """Look for answers to the expected problem, and unless that was named, then to the others."""
    expected = PROBLEMS[job.problem or DEFAULT_PROBLEM]
    others = [each for each in PROBLEMS.values() if each.may_be_guessed and each is not expected]
    # A maximum that does not apply to a problem must not be passed by answering that one.
    has_maximum = job.options.max_time or job.options.max_space
    guesses = [
        each for each in others if not job.problem and (each.has_complexity or not has_maximum)
    ]
    # A design's own classes may happen to fit 348.
    announced = [each for each in PROBLEMS.values() if each.is_announced_by(submission)]
    is_open = not (job.problem or job.options.max_space)
    result, left_out = empty_result(job.name, expected.name, job.options), []
    for problem in dict.fromkeys([*(announced if is_open else ()), expected, *guesses]):
        found, kept = problem.find(submission, session), []
        for each in found.candidates:
            file = submission.name_of(each.file)
            if job.options.selects(each.name, file):
                kept.append(each)
            else:
                left_out.append(each.name if each.name == file else f"{each.name} in {file}")
        if problem is expected:
            result.notes = found.notes
        elif kept:
            result = empty_result(job.name, problem.name, job.options)
            result.is_guessed, result.notes = True, found.notes
        if kept:
            return result, kept
    result.lacks_answer = True
    tried = [expected, *guesses]
    unasked = [each for each in [*announced, *others] if each not in tried]
    if left_out:
        wanted, there = " or ".join(job.options.only), ", ".join(dict.fromkeys(left_out))
        result.error = f"nothing in {job.name} matches --only {wanted}: it holds {there}"
    elif submission.sources and not any(source.text.strip() for source in submission.sources):
        result.error = f"{job.name} is empty: expected {expected.shape}"
    elif other := _first_answered(unasked, submission, session):
        fits = f"it would fit problem {other.name}, and not {expected.name}"
        result.error = f"nothing to run in {job.name}: {fits}"
        result.is_uncheckable, result.notes = True, []
    elif any(source.language for source in submission.sources):
        result.error = f"nothing to run in {job.name}: expected {expected.shape}"
    else:
        files = submission.files if submission.is_folder else [submission.path]
        names = ", ".join(file.name for file in files[:_MOST_FILES_NAMED])
        names += " and more" if files[_MOST_FILES_NAMED:] else ""
        why = f"found no code in {names}" if files else "it is empty"
        result.error = f"nothing to run in {job.name}: {why}; expected {expected.shape}"
        result.is_uncheckable, result.notes = bool(files), []
    return result, []


def _first_answered(
    problems: list[Problem], submission: Submission, session: Session
) -> Problem | None:
    for problem in problems:
        with suppress(UncheckableError):
            found = problem.find(submission, session).candidates
            if any(not isinstance(each.solution, Crash) for each in found):
                return problem
    return None
