"""Turns an examination's results into a report."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator

from noughts.testing._model.crash import shorten
from noughts.testing._model.failure import Detail, Failure
from noughts.testing._model.report import Check, Evidence, Outcome, Report
from noughts.testing._problems.console import findings, prompts
from noughts.testing._problems.console.examination import Results
from noughts.testing._problems.console.findings import Finding
from noughts.testing._problems.console.keys import spelled
from noughts.testing._problems.console.playing import Dialect
from noughts.testing._problems.console.program import Dialogue
from noughts.testing._running.terminal import Screen, State

_LINES_OF_A_SCREEN = 24
_LINES_OF_A_FLOOD = 6
_WIDEST_LINE = 160
_LIBRARY = re.compile(r"\s+at .*(?:node:|java\.base/)")
_OUTCOMES: dict[bool | None, Outcome] = {True: "passed", False: "failed", None: "not checked"}


def report(name: str, results: Results) -> Report:
    """Say what was learned, what passed and failed, and how to see each fault."""
    checks = [_check(finding) for finding in results.checklist.values()]
    facts = [Detail(*each) for each in _learned(results.dialect)] if results.dialect else []
    if results.computer:
        facts.append(Detail("computer", results.computer))
    notes = ["the time ran out before every check was made"] * results.ran_out_of_time
    if any(check.outcome == "failed" for check in checks) or _was_followed(results):
        return Report(name, Evidence(checks, None, True, facts), notes)
    return Report(
        name, Evidence(checks, _undriven(results), results.dialect is not None, facts), notes
    )


def _was_followed(results: Results) -> bool:
    """A pass needs the endings, and a look at bad input."""
    passed = {kind for kind, finding in results.checklist.items() if finding.passed}
    against_computer = results.dialect is not None and results.dialect.has_computer
    endings = findings.NO_EARLY_END if against_computer else findings.WINS
    return endings in passed and not (results.ran_out_of_time and findings.TAKEN_CELL not in passed)


def _check(finding: Finding) -> Check:
    failure = _failure(finding) if finding.fault else None
    return Check(finding.kind, _OUTCOMES[finding.passed], finding.detail, failure)


def _failure(finding: Finding) -> Failure:
    fault = finding.fault
    assert fault
    where = "" if finding.kind == fault.kind else f"On {finding.detail}: "
    return Failure(
        arguments=fault.dialogue.typed[: fault.typed],
        hint=where + fault.what,
        headline=where + fault.what,
        details=tuple(_transcript(fault.dialogue, fault.typed)),
    )


def _transcript(dialogue: Dialogue, length: int) -> Iterator[Detail]:
    """Yield the lines to type, each at its prompt, and the last two screens in full."""
    typed, screens = dialogue.typed[:length], dialogue.screens[: length + 1]
    if typed:
        yield Detail("typed", ", ".join(json.dumps(each, ensure_ascii=False) for each in typed))
    long_ones = [number for number, screen in enumerate(screens) if screen.text.count("\n") > 1]
    in_full = min(long_ones[-2:] or [0])
    lines = []
    for number, screen in enumerate(screens):
        shown = _shown(screen)
        if number < len(typed):
            prompt = shown[-1] if screen.text.endswith("\n") else ""
            shown[-1:] = [prompt, typed[number]] if prompt else [screen.lines[-1] + typed[number]]
            if number < in_full:
                shown = shown[-1 - bool(prompts.question_in(prompt)) :]
        lines += shown
    for number, line in enumerate(filter(str.strip, lines)):
        yield Detail("" if number else "screen", "| " + shorten(line.expandtabs(), _WIDEST_LINE))
    if not screens[-1].waits:
        yield Detail("", f"(the program {screens[-1].state.value})")


def _shown(screen: Screen) -> list[str]:
    lines = [line for line in screen.lines if line.strip() and not _LIBRARY.match(line)] or [""]
    if screen.state is State.FLOODING:
        return lines[:_LINES_OF_A_FLOOD]
    lines = lines if len(lines) <= _LINES_OF_A_SCREEN else ["...", *lines[-_LINES_OF_A_SCREEN:]]
    return lines if screen.lines[-1].strip() or screen.text.endswith("\n") else [*lines, ""]


def _learned(dialect: Dialect) -> Iterator[tuple[str, str]]:
    rules, layout = dialect.rules, dialect.layout
    yield "set-up", ", ".join(each.line or "Enter" for each in dialect.setup) or "none"
    corners = (0, rules.size - 1, rules.size**2 - 1)
    left, right, last = (spelled(dialect.key(cell)) for cell in corners)
    yield "moves", f"{left} is top left, {right} top right and {last} bottom right"
    for question, line in dialect.asides.learned.items():
        yield "answers", f'{line or "Enter"} to "{question}"'
    height = layout.places[-1][0] + 1
    drawing = f"drawn on {height} line{'s' * (height > 1)} with {' and '.join(layout.marks)}"
    opponent = ", against its computer" if dialect.has_computer else ""
    yield "board", f"{rules.size}x{rules.size}, {drawing}{opponent}"


def _undriven(results: Results) -> Failure:
    dialogue = results.lost_at
    if results.ran_out_of_time and (results.dialect or not dialogue):
        why, hint = "It is too slow to be played often enough", "shorten its pauses"
    elif results.dialect or not dialogue:
        why = "Lost track of the game"
        hint = "if it asks something between moves, give the answer with --answer PROMPT=LINE"
    elif not dialogue.screen.waits and not dialogue.typed:
        why = f"The program {dialogue.screen.state.value} before it reads a line"
        hint = "if it is started in another way, give the command with --run COMMAND"
    elif results.saw_a_move:
        why = "A move seemed to be taken, but the game could not be followed on a board"
        hint = (
            "if it asks something between moves, give the answer with --answer PROMPT=LINE;"
            " or give the nine moves in reading order, as in --keys 7/8/9/4/5/6/1/2/3"
        )
    elif dialogue.screen.waits and (prompts.asks_for_move(dialogue.screen.text)):
        why = "Could not find out how moves are typed, or could not see them on a board"
        hint = (
            "give the nine moves in reading order, as in --keys 7/8/9/4/5/6/1/2/3;"
            " or, if this is not yet the game, each opening answer with --setup LINE"
        )
    else:
        why = "Could not get through the set-up"
        hint = "give each opening answer with --setup LINE, in order"
    transcript = _transcript(dialogue, len(dialogue.typed)) if dialogue else ()
    return Failure(
        arguments=dialogue.typed if dialogue else [],
        hint=hint,
        verdict="undriven",
        headline=f"{why}. This is not a verdict on the program.",
        details=(*transcript, Detail("hint", hint)),
    )
