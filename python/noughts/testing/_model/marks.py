"""Points: what each kind of case is worth, and what a report earns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from noughts.testing._model.growth import CLASSES
from noughts.testing._model.report import Outcome, Report


class Part(NamedTuple):
    """One kind of case, or `time` or `space`."""

    kind: str
    outcome: Outcome
    earned: float
    worth: float


class Mark(NamedTuple):
    """`points` is `None` where nothing could be graded."""

    points: float | None
    maximum: float
    parts: Sequence[Part] = ()


@dataclass(frozen=True)
class Scheme:
    """How a teacher turns reports into points."""

    points: Mapping[str, float] = field(default_factory=dict)
    """A kind of case is worth 1 unless it is named here, and `time` and `space` nothing."""
    maxima: Mapping[str, str] = field(default_factory=dict)
    """The steepest growth that earns the points for `time` and for `space`."""

    def mark(self, report: Report | None, kinds: Sequence[str]) -> Mark:
        """A kind that was not checked earns the share that the others did, as in the score."""
        worth = {kind: self.points.get(kind, 1) for kind in kinds}
        extras = {what: self.points[what] for what in self.maxima if what in self.points}
        maximum = sum(worth.values()) + sum(extras.values())
        if report is None or report.score is None:
            return Mark(None, maximum)
        outcomes = {kind: report.checks.get(kind, "not checked") for kind in kinds}
        passed = sum(worth[kind] for kind in kinds if outcomes[kind] == "passed")
        checked = passed + sum(worth[kind] for kind in kinds if outcomes[kind] == "failed")
        share = passed / checked if checked else report.score
        shares = {"passed": 1, "failed": 0, "not checked": share}
        parts = [
            Part(kind, outcome, worth[kind] * shares[outcome], worth[kind])
            for kind, outcome in outcomes.items()
        ]
        for what, points in extras.items():
            allowed = CLASSES[: CLASSES.index(self.maxima[what]) + 1]
            is_earned = report.score == 1 and getattr(report, what) in allowed
            parts.append(
                Part(what, "passed" if is_earned else "failed", points * is_earned, points)
            )
        return Mark(sum(part.earned for part in parts), maximum, parts)
