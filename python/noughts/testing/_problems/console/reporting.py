"""Turns an examination's results into a report."""

from __future__ import annotations

from collections.abc import Iterator

from noughts.testing._model.failure import Detail, Failure, out_of_time
from noughts.testing._model.report import Check, Evidence, Report
from noughts.testing._problems.console.examination import Results
from noughts.testing._problems.console.failures import KINDS, NO_EARLY_END, WINS
from noughts.testing._problems.console.keys import spelled
from noughts.testing._problems.console.playing import Dialect
from noughts.testing._problems.console.transcript import transcript


def report(name: str, results: Results, seconds: float) -> Report:
    """Say what was learned, what passed and failed, and how to see each fault."""
    why = "the time ran out" if results.ran_out_of_time else "it could not be played"
    checks = [results.checks.get(kind) or Check(kind, "not checked", why) for kind in KINDS]
    facts = [Detail(*each) for each in _learned(results.dialect)] if results.dialect else []
    if results.computer:
        facts.append(Detail("computer", results.computer))
    overall = next((each.failure for each in checks if each.outcome == "failed"), None)
    notes = []
    if results.ran_out_of_time and overall:
        notes.append("the time ran out before every check was made")
    elif results.ran_out_of_time:
        how_far = f"{len(results.checks)} of {len(KINDS)} checks were made"
        overall = out_of_time(seconds, f"{how_far}, and it was still {results.activity}")
    elif not overall and not _was_followed(results):
        overall = _undriven(results)
    return Report(name, Evidence(checks, overall, results.dialect is not None, facts), notes)


def _was_followed(results: Results) -> bool:
    if not results.dialect:
        return False
    endings = results.checks[NO_EARLY_END if results.dialect.has_computer else WINS]
    return endings.outcome == "passed" or endings.failure is not None


def _learned(dialect: Dialect) -> Iterator[tuple[str, str]]:
    rules, layout = dialect.rules, dialect.layout
    yield "set-up", ", ".join(each.line or "Enter" for each in dialect.setup) or "none"
    corners = (0, rules.size - 1, rules.size**2 - 1)
    left, right, last = (spelled(dialect.key(cell)) for cell in corners)
    yield "moves", f"{left} is top left, {right} top right and {last} bottom right"
    for question, line in dialect.side_questions.learned.items():
        yield "answers", f'{line or "Enter"} to "{question}"'
    height = layout.places[-1][0] + 1
    drawing = (
        f"drawn on {height} {'lines' if height > 1 else 'line'} with {' and '.join(layout.marks)}"
    )
    opponent = ", against its computer" if dialect.has_computer else ""
    yield "board", f"{rules.size}x{rules.size}, {drawing}{opponent}"


def _undriven(results: Results) -> Failure:
    dialogue = results.lost_at
    why, hint = results.obstacle.value
    why = why.format(dialogue and dialogue.screen.state.value)
    shown = transcript(dialogue, len(dialogue.typed)) if dialogue else ()
    return Failure(
        arguments=dialogue.typed if dialogue else [],
        hint=hint,
        verdict="undriven",
        headline=f"{why}. This is not a verdict on the program.",
        details=(*shown, Detail("hint", hint)),
    )
