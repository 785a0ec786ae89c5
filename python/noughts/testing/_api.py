"""The harness from Python: as one call, and as a base class of pytest tests."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar

from noughts.testing._grading.submission import grade_submission
from noughts.testing._model.failure import NO_MARK, limit_failure
from noughts.testing._model.growth import Growth
from noughts.testing._model.report import Check, Report
from noughts.testing._model.result import standing
from noughts.testing._model.session import Options, Session
from noughts.testing._problems import ProblemName, find_problem
from noughts.testing._problems.problem import Problem
from noughts.testing._render.text import measurement_lines


def check(solution: object, *, problem: ProblemName | str = "348", **options: Any) -> Report:
    """Grade `solution`: is it right, and if so, how do its time and space grow?

    `solution` is a class, or a `pathlib.Path` to anything that `noughts check` takes; of several
    solutions there, it reports the first that fails. `problem` is one of the command's, and
    `options` are that problem's own, or `time_limit`: the seconds that one solution may take in
    all, past which it is `unchecked`. Raises `TypeError` if there is nothing that it can call.

    >>> from noughts.testing import check
    >>> class Forgetful:
    ...     def __init__(self, n): ...
    ...     def move(self, row, col, player):
    ...         return 0
    >>> report = check(Forgetful)
    >>> report.verdict, report.failure.hint
    ('wrong', 'never reports a win')
    """
    chosen = find_problem(problem)
    return min(_reports(solution, chosen, chosen.options(**options)), key=standing)


def _reports(solution: object, problem: Problem, options: Options) -> list[Report]:
    if not isinstance(solution, PathLike):
        return [problem.grade(solution, Session(options))]
    path = Path(solution)
    path.stat()  # A missing file raises the usual error.
    result = grade_submission(path, problem.name, options)
    if result.error:
        raise TypeError("\n".join([result.error, *result.notes]))
    for each in result.solutions:
        each.report.notes.extend(result.notes + result.remarks)
    return [each.report for each in result.solutions]


class SolutionSuite:
    """Subclass this in a test file, under a name that starts with `Test`, and set `solution`.

    That is a class or a `pathlib.Path`. Each kind of game becomes a test of its own. Setting
    `max_time` or `max_space`, such as `"O(1)"`, adds a test of that; `problem` chooses another
    problem than 348, and `time_limit` the seconds that the solution may take in all.
    """

    solution: ClassVar[object]
    """The class to test, or the `pathlib.Path` of a file that holds it."""
    problem: ClassVar[ProblemName | str] = "348"
    """Which problem it answers, named as for `noughts check --problem`."""
    max_time: ClassVar[Growth | str | None] = None
    """The largest growth in time per move that passes, such as `"O(1)"`."""
    max_space: ClassVar[Growth | str | None] = None
    """The largest growth in space that passes, such as `"O(n)"`."""
    time_limit: ClassVar[float | None] = None
    """The seconds that the solution may take in all."""

    _generated: ClassVar[tuple[str, ...]] = ()
    _graded: ClassVar[tuple[object, list[Report] | str] | None] = None

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        tests = _tests_for(cls, find_problem(cls.problem))
        # A parent's tests may belong to another problem or limit.
        for name in cls._generated:
            if name not in tests and name not in vars(cls):
                setattr(cls, name, None)
        for name, test in tests.items():
            if name not in vars(cls):
                setattr(cls, name, test)
        cls._generated = tuple(tests)
        cls._graded = None


def _options_of(suite: type[SolutionSuite], problem: Problem) -> Options:
    flags = {name: getattr(suite, name) for name in problem.flags if hasattr(suite, name)}
    options = problem.options(suite.max_time, suite.max_space, suite.time_limit, **flags)
    return replace(options, explain_each=True)


def _tests_for(suite: type[SolutionSuite], problem: Problem) -> dict[str, Callable[..., None]]:
    options = _options_of(suite, problem)
    checks = {kind: partial(_kind_check, kind) for kind in problem.kinds_asked(options)}
    for what, maximum in (("time", options.max_time), ("space", options.max_space)):
        if maximum is not None:
            checks[what] = partial(_limit_check, what, maximum)
    return {f"test_{name}": _as_test(f"test_{name}", check) for name, check in checks.items()}


def _as_test(name: str, judge: Callable[[Report], Check]) -> Callable[..., None]:
    def test(self: SolutionSuite) -> None:
        import pytest

        reports = _graded(type(self))
        if isinstance(reports, str):
            pytest.fail(reports, pytrace=False)
        checks = [judge(report) for report in reports if report.verdict not in NO_MARK]
        failed = [each for each in checks if each.outcome == "failed"]
        complaints = [str(each.failure or each.remark or each.outcome) for each in failed]
        # Skipping these would let pytest exit as if all were well.
        complaints += [str(report) for report in reports if report.verdict in NO_MARK]
        if complaints:
            pytest.fail(complaints[0], pytrace=False)
        for each in checks:
            if each.outcome == "not checked":
                pytest.skip(each.remark or each.outcome)

    test.__name__ = test.__qualname__ = name
    return test


def _graded(suite: type[SolutionSuite]) -> list[Report] | str:
    """Grade the solution once for all of its tests, or say why that cannot be done."""
    if not hasattr(suite, "solution"):
        return f"{suite.__name__} has nothing to test: set `solution = YourClass` in it"
    if suite._graded is None or suite._graded[0] is not suite.solution:
        solution, problem = suite.solution, find_problem(suite.problem)
        try:
            suite._graded = solution, _reports(solution, problem, _options_of(suite, problem))
        except (TypeError, OSError) as error:
            suite._graded = solution, str(error)
    return suite._graded[1]


def _kind_check(kind: str, report: Report) -> Check:
    as_a_whole = Check(kind, "passed" if report.passed else "failed", failure=report.failure)
    return next((each for each in report._evidence.checks if each.kind == kind), as_a_whole)


def _limit_check(what: str, maximum: str, report: Report) -> Check:
    if "failed" in report.checks.values():
        return Check(what, "not checked", f"{what} is measured once the answers are right")
    series = report._evidence.time if what == "time" else report._evidence.space
    failure = limit_failure("time per move" if what == "time" else what, series, maximum)
    if failure is None:
        return Check(what, "passed")
    evidence = measurement_lines(what, str(failure.got), series) or report.notes
    return Check(what, "failed", "\n".join([str(failure), "", *evidence]))
