"""The facts of an interview so far, beside the model design's. There is no score."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import NamedTuple

from noughts.testing._interview.classes import Class, read_classes, used_by_referee
from noughts.testing._interview.critique import Point, counted, points
from noughts.testing._interview.diagram import Branch, tree_lines, tree_svg, trees
from noughts.testing._interview.model import model_sources
from noughts.testing._interview.progress import Progress, Record
from noughts.testing._interview.questions import QUESTIONS
from noughts.testing._interview.statement import wrapped
from noughts.testing._problems.interview.stages import Stage

NO_POINTS = (
    "Nothing here stands out: Referee is thin, and no one class holds the design or took every "
    "edit. Be ready for the usual questions."
)


class Change(NamedTuple):
    """What one stage did to a design."""

    added: list[str]
    edited: dict[str, int]
    """How many lines of each class were added, changed or deleted."""
    removed: list[str]

    def __str__(self) -> str:
        edits = [f"{name} ({counted(lines, 'line')})" for name, lines in self.edited.items()]
        parts = {"added": self.added, "edited": edits, "removed": self.removed}
        said = (f"{verb} {', '.join(names)}" for verb, names in parts.items() if names)
        return "; ".join(said) or "changed nothing"


class Row(NamedTuple):
    stage: Stage
    record: Record
    own: Change | None
    """None unless the stage has passed."""
    model: Change

    @property
    def effort(self) -> str:
        record = self.record
        hints = [counted(record.hints, "hint")] if record.hints else []
        state = ["skipped"] if record.is_skipped else [] if self.own else ["not passed yet"]
        return ", ".join([counted(record.attempts, "attempt"), *hints, *state])

    @property
    def spoken(self) -> tuple[tuple[str, str], ...]:
        """The answers would give away a stage that is still open."""
        return QUESTIONS[self.stage].spoken if self.record.is_done else ()


@dataclass(frozen=True)
class Debrief:
    language: str
    rows: list[Row]
    trees: list[Branch]
    points: list[Point]
    time: str | None

    @property
    def has_repeats(self) -> bool:
        pending = list(self.trees)
        for branch in pending:
            pending += branch.branches
        return any(branch.is_repeat for branch in pending)

    def sections(self) -> Iterator[tuple[str, list[str]]]:
        """Yield each heading, with its lines of text."""
        lines = []
        for row in self.rows:
            lines.append(f"{row.stage.title}: {row.effort}")
            lines += wrapped(str(row.own), "  you    ") if row.own else []
            lines += wrapped(str(row.model), "  model  ") if row.record.is_done else []
        yield "What each stage changed", lines
        lines = [line for root in self.trees for line in tree_lines(root)]
        lines += ["", f"A move, with its result, takes {self.time} time."] if self.time else []
        yield "Your classes, as they last passed", lines
        lines = []
        for point in self.points:
            lines += [*wrapped(point.fact, "- "), *wrapped(f'"{point.question}"', "  ")]
        yield "What an interviewer would ask about this design", lines or wrapped(NO_POINTS)
        lines = []
        for row in self.rows:
            for question, answer in row.spoken:
                lines += [*wrapped(f'{row.stage.title}: "{question}"'), *wrapped(answer, "  ")]
        yield "The usual questions, with good answers", lines

    def page(self) -> str:
        """Write it all as a page that needs no network."""
        from noughts.testing._render.html import TEMPLATES  # Here, as Jinja2 is slow to load.

        template = TEMPLATES.get_template("debrief.html")
        return template.render(debrief=self, diagram=tree_svg(self.trees), no_points=NO_POINTS)


def debrief(progress: Progress) -> Debrief:
    """Compare the copy kept at each pass with the one before it."""
    language, rows = progress.language, []
    own_before: dict[str, Class] = {}
    model_before: dict[str, Class] = {}
    for stage, record in progress.records.items():
        model = used_by_referee(read_classes(model_sources(language, stage), language))
        own = None if record.sources is None else read_classes(record.sources, language)
        change = None if own is None else _change(own_before, own)
        rows.append(Row(stage, record, change, _change(model_before, model)))
        own_before, model_before = own or own_before, model
    edits = [set(row.own.edited) for row in rows[1:] if row.own and any(row.own)]
    classes = read_classes(progress.sources, language)
    found = points(classes, edits, progress.time)
    return Debrief(language, rows, trees(classes), found, progress.time)


def _change(before: dict[str, Class], after: dict[str, Class]) -> Change:
    kept = (name for name in after if name in before)
    edited = {name: _lines_edited(before[name].lines, after[name].lines) for name in kept}
    return Change(
        [name for name in after if name not in before],
        {name: lines for name, lines in edited.items() if lines},
        [name for name in before if name not in after],
    )


def _lines_edited(before: list[str], after: list[str]) -> int:
    edits = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    return sum(max(b - a, d - c) for kind, a, b, c, d in edits if kind != "equal")
