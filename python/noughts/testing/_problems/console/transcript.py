"""Sets out what was typed and printed, so that the reader can do the same."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator

from noughts.testing._model.crash import shorten
from noughts.testing._model.failure import Detail
from noughts.testing._problems.console import prompts
from noughts.testing._problems.console.program import Dialogue
from noughts.testing._running.terminal import Screen, State

_LINES_OF_A_SCREEN = 24
_LINES_OF_A_FLOOD = 6
_WIDEST_LINE = 160
_LIBRARY = re.compile(r"\s+at .*(?:node:|java\.base/)")


def transcript(dialogue: Dialogue, length: int) -> Iterator[Detail]:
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
