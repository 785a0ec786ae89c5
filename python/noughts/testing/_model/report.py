"""The outcome of checking one solution."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from noughts.testing._model.crash import Crash
from noughts.testing._model.failure import NO_MARK, Detail, Failure, Verdict, crash_failure
from noughts.testing._model.growth import Growth, Series, steepest

Outcome = Literal["passed", "failed", "not checked"]


@dataclass(frozen=True)
class Check:
    """How one kind of case went."""

    kind: str
    outcome: Outcome
    remark: str = ""
    """One line of why, for a checklist and for a skipped test."""
    failure: Failure | None = None


@dataclass(frozen=True)
class Evidence:
    """All that a problem found out about one solution. The verdict follows from it."""

    checks: Sequence[Check] = ()
    overall: Failure | None = None
    """A failure that goes before the checks' own: a maximum exceeded, or an unfinished check."""
    is_checklist: bool = False
    """Whether every check and every failure is shown, and not only the first failure."""
    facts: Sequence[Detail] = ()
    time: Sequence[Series] = ()
    space: Sequence[Series] = ()


class Report:
    """What `check` found. Print it, or leave it as a notebook cell's last line."""

    def __init__(self, _name: str, _evidence: Evidence, _notes: Iterable[str] = ()) -> None:
        self._name, self._evidence, self._notes = _name, _evidence, list(_notes)

    @property
    def name(self) -> str:
        """The name of the class, function or file that was checked."""
        return self._name

    @property
    def verdict(self) -> Verdict:
        """`"pass"`, or what follows from the first failure, such as `"wrong"` or `"error"`."""
        return self.failure.verdict if self.failure else "pass"

    @property
    def passed(self) -> bool:
        """Whether every answer was right."""
        return self.failure is None

    @property
    def failure(self) -> Failure | None:
        """The smallest failing input, with `arguments`, `moves`, `expected`, `got` and `hint`."""
        return next(iter(self.failures), None)

    @property
    def failures(self) -> list[Failure]:
        """Every failure, `failure` first."""
        failures = [self._evidence.overall, *(check.failure for check in self._evidence.checks)]
        return list({id(each): each for each in failures if each}.values())

    @property
    def checks(self) -> dict[str, Outcome]:
        """Each kind of case, mapped to `"passed"`, `"failed"` or `"not checked"`."""
        return {check.kind: check.outcome for check in self._evidence.checks}

    @property
    def score(self) -> float | None:
        """The share of the checked kinds of case that passed, or `None` if there is no mark."""
        passes = [each == "passed" for each in self.checks.values() if each != "not checked"]
        return sum(passes) / len(passes) if passes and self.verdict not in NO_MARK else None

    @property
    def time(self) -> Growth | None:
        """The time per move: `"O(1)"`, `"O(log n)"`, `"O(n)"`, `"O(n^2)"`, or `None`."""
        return steepest(self._evidence.time)

    @property
    def space(self) -> Growth | None:
        """The space held in a full game, in the same terms as `time`."""
        return steepest(self._evidence.space)

    @property
    def notes(self) -> list[str]:
        """What was skipped, supplied, thinned or could not be measured."""
        return self._notes

    def __bool__(self) -> bool:
        """Make `assert check(...)` mean what it says."""
        return self.passed

    def __repr__(self) -> str:
        return f"<Report {self.name}: {self.verdict}, time={self.time}, space={self.space}>"

    def __str__(self) -> str:
        from noughts.testing._render.text import report_text

        return report_text(self)

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        from noughts.testing._render.html import report_html

        return report_html(self)


def crash_report(name: str, crash: Crash, kinds: Iterable[str], home: str | None = None) -> Report:
    """Report a solution that could not be run at all."""
    failure = crash_failure(crash, home)
    outcome: Outcome = "not checked" if failure.verdict in NO_MARK else "failed"
    checks = [Check(kind, outcome, crash.message, failure) for kind in kinds]
    return Report(name, Evidence(checks, failure))


def spoken(kind: str) -> str:
    """Turn the name of a kind of case into words."""
    return kind.replace("_", " ")
