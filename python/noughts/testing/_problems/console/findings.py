"""What the check concludes, and the rule that no fault is reported until it has come back."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from noughts.testing._problems.console.program import Dialogue

WINS = "wins"
NO_EARLY_END = "no_early_end"
DRAWS = "draws"
LAST_CELL = "win_on_last_cell"
WINNER = "right_winner"
PLAY_STOPS = "play_stops"
TAKEN_CELL = "taken_cell"
OFF_THE_BOARD = "off_the_board"
NO_MOVE = "not_a_move"

_REPLAYS = 8
_PATIENCE = 4.0


@dataclass(frozen=True)
class Fault:
    """Something that the program did wrong in one run."""

    kind: str
    what: str
    """One sentence, the same each time that this fault shows."""
    dialogue: Dialogue
    typed: int
    """How many of the typed lines it takes to see it."""


@dataclass(frozen=True)
class Finding:
    """One line of the checklist."""

    kind: str
    passed: bool | None
    """`None` if it was not checked."""
    detail: str
    fault: Fault | None = None


Trial = Callable[[float], Iterable[Fault]]
"""Plays something in a fresh run, with so many times the usual patience."""


def comes_back(fault: Fault, trial: Trial) -> bool:
    """Say whether `trial` shows `fault` twice more. A program that draws lots gets several goes."""
    seen = 0
    for _ in range(_REPLAYS):
        seen += any(each.what == fault.what for each in trial(_PATIENCE))
        if seen == 2:
            return True
    return False
