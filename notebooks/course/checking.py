"""How an exercise checks itself. A wrong answer never stops the notebook."""

import functools
import traceback
from collections.abc import Callable
from typing import NamedTuple, ParamSpec

from noughts.testing import check

P = ParamSpec("P")


class NotYetError(Exception):
    """What is still wrong with an answer."""


class Verdict(NamedTuple):
    is_correct: bool
    remark: str

    def __repr__(self) -> str:
        return f"{'✓ Correct.' if self.is_correct else '✗ Not yet.'} {self.remark}"


def exercise(judge: Callable[P, str]) -> Callable[P, Verdict]:
    """Make a check out of a function that returns praise or raises `NotYetError`."""

    @functools.wraps(judge)
    def give_verdict(*args: P.args, **kwargs: P.kwargs) -> Verdict:
        try:
            return Verdict(True, judge(*args, **kwargs))
        except NotYetError as why:
            return Verdict(False, str(why))
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            return Verdict(False, f"{type(error).__name__}: {error}\nat: {place.line}")

    return give_verdict


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise NotYetError(complaint)


def require_answer(*answers: object) -> None:
    require(all(answer is not ... for answer in answers), "Replace each ... with your answer.")


def require_fast_and_right(solution: type, problem: str) -> str:
    """Put a class through the harness, asking for O(1) time and no more than O(n) space."""
    report = check(solution, problem=problem)
    require(report.passed, f"The harness says:\n\n{report}")
    require(report.time == "O(1)", f"The answers are right, but a move takes {report.time}.")
    require(report.space != "O(n^2)", "It is right and quick, but it keeps O(n^2) of data.")
    return f"The harness says:\n\n{report}"
