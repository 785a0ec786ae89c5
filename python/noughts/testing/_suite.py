"""The harness as a set of pytest tests. It is a base class, not a plugin."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

from noughts.testing._complexity.growth import parse_growth
from noughts.testing._judge import Judge, over_limit
from noughts.testing._problem import Problem, Stage
from noughts.testing._problems import find_problem
from noughts.testing._report import measurement_lines

_Test = Callable[["SolutionSuite"], None]


class SolutionSuite:
    """Subclass this in a test file, under a name that starts with `Test`, and set `solution`.

    Each kind of game becomes a test of its own. Setting `max_time` or `max_space`, such as
    `"O(1)"`, adds a test of that; `problem` chooses another problem than 348.
    """

    solution: ClassVar[type]
    problem: ClassVar[str] = "348"
    max_time: ClassVar[str | None] = None
    max_space: ClassVar[str | None] = None

    _generated: ClassVar[tuple[str, ...]] = ()
    _judged: ClassVar[tuple[object, Judge] | None] = None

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
        cls._judged = None


def _tests_for(suite: type[SolutionSuite], problem: Problem) -> dict[str, _Test]:
    checks = {stage.name: partial(_stage_complaint, stage) for stage in problem.stages()}
    for what, maximum in (("time", suite.max_time), ("space", suite.max_space)):
        if maximum is not None:
            if problem.workload is None:
                raise ValueError(f"max_{what} is set, but problem {problem.name} has no n to grow")
            checks[what] = partial(_limit_complaint, what, parse_growth(maximum))
    return {f"test_{name}": _as_test(f"test_{name}", check) for name, check in checks.items()}


def _as_test(name: str, complaint: Callable[[Judge], str | None]) -> _Test:
    def test(self: SolutionSuite) -> None:
        import pytest

        try:
            judge = _judge_for(type(self))
        except TypeError as error:
            message: str | None = str(error)
        else:
            message = complaint(judge)
        if message:
            pytest.fail(message, pytrace=False)

    test.__name__ = test.__qualname__ = name
    return test


def _judge_for(suite: type[SolutionSuite]) -> Judge:
    if not hasattr(suite, "solution"):
        raise TypeError(f"{suite.__name__} has nothing to test: set `solution = YourClass` in it")
    if suite._judged is None or suite._judged[0] is not suite.solution:
        suite._judged = (suite.solution, Judge(suite.solution, find_problem(suite.problem)))
    return suite._judged[1]


def _stage_complaint(stage: Stage, judge: Judge) -> str | None:
    failure = judge.run(stage)
    return str(failure) if failure else None


def _limit_complaint(what: str, maximum: str, judge: Judge) -> str | None:
    import pytest

    if not judge.is_right():
        pytest.skip(f"{what} is measured once the answers are right")
    series = judge.time if what == "time" else judge.space
    if not series:
        pytest.skip(f"{what} could not be measured")
    failure = over_limit("time per move" if what == "time" else what, series, maximum)
    if failure is None:
        return None
    return "\n".join([str(failure), "", *measurement_lines(what, str(failure.got), series)])
