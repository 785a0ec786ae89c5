"""The outcome of checking one solution, as text and as HTML.

The HTML takes a notebook's own colours, and its styles are ones that an untrusted notebook keeps.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any, Literal

from noughts._text import printable
from noughts.testing._complexity import Series, steepest
from noughts.testing._crash import Crash
from noughts.testing._diagram import image
from noughts.testing._failure import Failure, failure_without_game, labelled

Outcome = Literal["passed", "failed", "not checked"]

_PASS_COLOUR, _FAIL_COLOUR, _NEUTRAL_COLOUR = "#1a9c6b", "#e0523f", "#c98a00"


@dataclass(frozen=True)
class Check:
    """How one kind of case went."""

    kind: str
    outcome: Outcome
    remark: str = ""
    """One line of why, for a checklist and for a skipped test."""
    failure: Failure | None = None


class Report:
    """What `check` found. Print it, or leave it as a notebook cell's last line."""

    def __init__(
        self,
        *,
        _name: str,
        _verdict: str,
        _failure: Failure | None = None,
        _checks: Sequence[Check] = (),
        _checklist: bool = False,
        _facts: Sequence[tuple[str, str]] = (),
        _time: Sequence[Series] = (),
        _space: Sequence[Series] = (),
        _notes: Sequence[str] = (),
    ) -> None:
        self._name = _name
        self._verdict = _verdict
        self._checks = list(_checks)
        # A checklist shows every check and every failure; otherwise the first failure is shown.
        self._checklist = _checklist
        failures = [_failure, *(check.failure for check in _checks)]
        self._failures = list({id(each): each for each in failures if each}.values())
        self._facts = list(_facts)
        self._time = list(_time)
        self._space = list(_space)
        self._notes = list(_notes)

    @property
    def passed(self) -> bool:
        """Whether every answer was right."""
        return self._verdict == "pass"

    @property
    def failure(self) -> Failure | None:
        """The smallest failing input, with `arguments`, `moves`, `expected`, `got` and `hint`."""
        return self._failures[0] if self._failures else None

    @property
    def time(self) -> str | None:
        """The time per move: `"O(1)"`, `"O(n)"`, `"O(n^2)"`, or `None` if not measured."""
        return steepest(self._time)

    @property
    def space(self) -> str | None:
        """The space held in a full game, in the same terms as `time`."""
        return steepest(self._space)

    @property
    def _score(self) -> float | None:
        """The share of the kinds of case passed, among those that were checked."""
        passes = [
            each.outcome == "passed" for each in self._checks if each.outcome != "not checked"
        ]
        return sum(passes) / len(passes) if passes and self._verdict != "undriven" else None

    def __bool__(self) -> bool:
        """Make `assert check(...)` mean what it says."""
        return self.passed

    def __repr__(self) -> str:
        return f"<Report {self._name}: {self._verdict}, time={self.time}, space={self.space}>"

    def __str__(self) -> str:
        return "\n".join([f"{printable(self._name)}: {self._verdict}", *self._body()])

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        looks = {"pass": ("✓", _PASS_COLOUR), "undriven": ("?", _NEUTRAL_COLOUR)}
        sign, colour = looks.get(self._verdict, ("✗", _FAIL_COLOUR))
        title = f"{sign} {as_html(self._name)}: {self._verdict}"
        parts = [f'<p style="font-size: 16px"><b>{title}</b></p>', _block(self._checklist_lines())]
        for failure in self._failures_shown():
            parts.append(f"<p>{as_html(failure._headline)}</p>")
            if failure._diagram:
                parts.append(f"<p>{image(failure._diagram)}</p>")
            parts.append(_block(failure._details))
        parts.append(_block(self._findings()))
        style = f"border-left: 4px solid {colour}; padding: 4px 0 4px 14px"
        return f'<div style="{style}">{"".join(parts)}</div>'

    def _body(self) -> list[str]:
        """Return the lines under the title, indented and safe for a terminal."""
        failures = [str(failure).split("\n") for failure in self._failures_shown()]
        paragraphs = filter(None, [self._checklist_lines(), *failures, self._findings()])
        lines = [line for paragraph in paragraphs for line in ["", *paragraph]][1:]
        return [f"  {printable(line)}".rstrip() for line in lines]

    def _failures_shown(self) -> list[Failure]:
        return self._failures if self._checklist else self._failures[:1]

    def _checklist_lines(self) -> list[str]:
        return [
            f"{check.outcome:<13}{spoken(check.kind)}{': ' * bool(check.remark)}{check.remark}"
            for check in (self._checks if self._checklist else ())
        ]

    def _findings(self) -> list[str]:
        """Return the lines on everything but the failures."""
        return [
            *(labelled(label, text) for label, text in self._facts),
            *measurement_lines("time", f"{self.time} per move", self._time),
            *measurement_lines("space", f"{self.space}", self._space),
            *(labelled("note", note) for note in self._notes),
        ]


def crash_report(name: str, crash: Crash, kinds: Iterable[str], file: str | None = None) -> Report:
    """Report a solution that could not be run at all, and so fails every kind of case."""
    failure = failure_without_game(crash, file)
    checks = [Check(kind, "failed", failure=failure) for kind in kinds]
    return Report(_name=name, _verdict=crash.verdict, _failure=failure, _checks=checks)


def spoken(kind: str) -> str:
    """Turn the name of a kind of case into words."""
    return kind.replace("_", " ")


def measurement_lines(label: str, conclusion: str, series: Sequence[Series]) -> list[str]:
    """Set out a class of growth above the measurements behind it."""
    if not series:
        return []
    lines = [labelled(label, conclusion)]
    for one in series:
        values = "  ".join(f"n={n}: {_amount(value, one.unit)}" for n, value in one.values.items())
        lines.append(f"  {one.label:<33}{values}")
    return lines


def _amount(value: float, unit: str) -> str:
    if unit == "count":
        return f"{value:,.0f}"
    for name in ("B", "kB", "MB"):
        text = f"{value:.3g} {name}"
        if value < 999.5:
            break
        value /= 1000
    return text


def as_html(text: str) -> str:
    """Make the user's text stay text."""
    return escape(printable(text))


def _block(lines: Iterable[str]) -> str:
    text = "\n".join(map(_with_bold_label, lines))
    return f'<pre style="white-space: pre-wrap; margin: 0">{text}</pre>' if text else ""


def _with_bold_label(line: str) -> str:
    label, gap, rest = line.partition("  ")
    return f"<b>{as_html(label)}</b>{gap}{as_html(rest)}" if label and gap else as_html(line)
