"""Puts a stage to the candidate, in their language."""

from __future__ import annotations

import textwrap

from noughts.testing._interview.questions import QUESTIONS
from noughts.testing._problems.interview.calls import Member, code_lines, value_text
from noughts.testing._problems.interview.oracle import refereed
from noughts.testing._problems.interview.stages import Stage

WIDTH = 78


def wrapped(text: str, first: str = "", rest: str | None = None) -> list[str]:
    """Break a paragraph into lines, the `first` and the `rest` each with a margin."""
    rest = " " * len(first) if rest is None else rest
    return textwrap.wrap(
        text, WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )


def heading(stage: Stage) -> str:
    return f"Stage {stage.value} of {len(Stage)}: {stage.title}"


def statement_lines(stage: Stage, language: str) -> list[str]:
    """Give what the interviewer asks, the exact contract, and an example."""
    # The engine answers the example, so it cannot disagree with the check.
    calls = QUESTIONS[stage].example
    example = code_lines(calls, refereed(calls).expected, language, (Member.UNDO, Member.SUGGEST))
    return [*contract_lines(stage, language), "", "For example:", "", *(f"  {e}" for e in example)]


def contract_lines(stage: Stage, language: str) -> list[str]:
    question = QUESTIONS[stage]
    words = {"true": value_text(True, language), "false": value_text(False, language)}
    lines = [*wrapped(f'"{question.ask}"'), ""]
    for term in question.contract:
        lines.append(f"  {term.java if language == 'Java' else term.python}")
        lines += wrapped(term.meaning.format(**words), "      ")
    return lines
