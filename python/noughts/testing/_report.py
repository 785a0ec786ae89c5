"""The outcome of checking one solution."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from noughts._text import printable
from noughts.testing._complexity.growth import Series, steepest
from noughts.testing._failure import Failure, labelled
from noughts.testing._report_html import report_html


class Report:
    """What `check` found. Print it, or leave it as a notebook cell's last line."""

    def __init__(
        self,
        *,
        _name: str,
        _verdict: str,
        _failure: Failure | None = None,
        _summary: str = "",
        _time: Sequence[Series] = (),
        _space: Sequence[Series] = (),
        _notes: Sequence[str] = (),
    ) -> None:
        self._name = _name
        self._verdict = _verdict
        self._failure = _failure
        self._summary = _summary
        self._time = list(_time)
        self._space = list(_space)
        self._notes = list(_notes)

    @property
    def passed(self) -> bool:
        """Whether every answer was right."""
        return self._failure is None

    @property
    def failure(self) -> Failure | None:
        """The smallest failing input, with `arguments`, `moves`, `expected`, `got` and `hint`."""
        return self._failure

    @property
    def time(self) -> str | None:
        """The time per move: `"O(1)"`, `"O(n)"`, `"O(n^2)"`, or `None` if not measured."""
        return steepest(self._time)

    @property
    def space(self) -> str | None:
        """The space held in a full game, in the same terms as `time`."""
        return steepest(self._space)

    def __bool__(self) -> bool:
        """Make `assert check(...)` mean what it says."""
        return self.passed

    def __repr__(self) -> str:
        return f"<Report {self._name}: {self._verdict}, time={self.time}, space={self.space}>"

    def __str__(self) -> str:
        return "\n".join([f"{printable(self._name)}: {self._verdict}", *self._body()])

    def _repr_html_(self) -> str:
        return report_html(self)

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(str(self))

    def _body(self) -> list[str]:
        """Return the lines under the title, indented and safe for a terminal."""
        failure = str(self._failure).split("\n") if self._failure else []
        findings = [printable(line) for line in self._findings()]
        lines = [*failure, "", *findings] if failure and findings else failure + findings
        return [f"  {line}".rstrip() for line in lines]

    def _findings(self) -> list[str]:
        """Return the lines on everything but the failure."""
        return [
            *([labelled("right in", self._summary)] if self._summary else []),
            *measurement_lines("time", f"{self.time} per move", self._time),
            *measurement_lines("space", f"{self.space}", self._space),
            *(labelled("note", note) for note in self._notes),
        ]


def measurement_lines(label: str, conclusion: str, series: Sequence[Series]) -> list[str]:
    """Set out a class of growth above the measurements behind it."""
    if not series:
        return []
    lines = [labelled(label, conclusion)]
    for one in series:
        values = "  ".join(f"n={n}: {_amount(value, one.unit)}" for n, value in one.values.items())
        lines.append(f"  {one.label:<26}{values}")
    return lines


def _amount(value: float, unit: str) -> str:
    if unit == "count":
        return f"{value:,.0f}"
    for name in ("ns", "us", "ms") if unit == "ns" else ("B", "kB", "MB"):
        text = f"{value:.3g} {name}"
        if value < 999.5:
            break
        value /= 1000
    return text
