"""The kinds of check, and the ways in which a program can fail one."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum

from noughts.testing._model.failure import Failure
from noughts.testing._problems.console.games import Cells
from noughts.testing._problems.console.program import Dialogue
from noughts.testing._problems.console.transcript import transcript
from noughts.testing._running.terminal import State

ENDING_KINDS = ("wins", "no_early_end", "draws", "win_on_last_cell", "right_winner", "play_stops")
REFUSAL_KINDS = ("taken_cell", "off_the_board", "not_a_move")
KINDS = (*ENDING_KINDS, *REFUSAL_KINDS, "undo", "4x4", "5x5", "three_players")
WINS, NO_EARLY_END, DRAWS, LAST_CELL, WINNER, PLAY_STOPS = ENDING_KINDS
TAKEN_CELL, OFF_THE_BOARD, NO_MOVE = REFUSAL_KINDS
UNDO, THREE_PLAYERS = "undo", "three_players"


class Symptom(Enum):
    """What went wrong. Decisions compare the members, and only a report reads their values."""

    BREAKS = "The program {}."
    ENDS_EARLY = "The game ends although nobody has a line, and it can still be won."
    PLAYS_ON = "Play goes on after the game is over."
    MISSES_A_WIN = "A win is missed in {}, and play goes on."
    SILENT_DRAW = "The board is full, but no draw is announced."
    SILENT_WIN = "Nothing is announced after {}."
    DRAW_AS_WIN = "A draw is not announced: all that it says, it says after a win too."
    WIN_AS_DRAW = "A win is not announced: all that it says, it says after a draw too."
    LATE_WIN_AS_DRAW = "A win on the last cell is called a draw."
    WRONG_WINNER = "The wrong player is named as the winner."
    SAME_WINNER = "The same player is named as the winner, whoever wins."
    LOSER_AS_WINNER = "The loser is named, in the words that name the winner of another game."
    CRASHES = "Typing {} crashes the program."
    FLOODS = "Typing {} makes the program print without end."
    LOOPS = "Typing {} sends the program into an endless loop."
    QUITS = "Typing {} ends the game."
    OVERWRITES = "Typing {} overwrites a mark."
    PLACES_A_MARK = "Typing {} places a mark."
    COSTS_THE_TURN = "Typing {} costs the turn."
    USES_A_MOVE = "Typing {} uses up a move, so that the game ends too early."
    UNDOES_ANOTHER = "An undo takes back another move than the last."
    UNDO_KEEPS_MARK = "An undo changes the turn, but leaves the mark on the board."
    UNDO_KEEPS_TURN = "After an undo, the turn is the wrong player's."
    UNDO_KEEPS_CELL = "After an undo, the cell that was cleared cannot be played."


BROKEN_BY_INPUT = {
    State.CRASHED: Symptom.CRASHES,
    State.FLOODING: Symptom.FLOODS,
    State.LOOPING: Symptom.LOOPS,
}


@dataclass(frozen=True, repr=False, kw_only=True)
class GameFailure(Failure):
    """A failure, with what it takes to show it again and to know it when it comes."""

    kind: str
    symptom: Symptom
    seed: int
    state: State
    """What the program was doing in the end."""
    line: Cells = field(default=())
    """The line that had been made, if any."""

    def is_like(self, other: GameFailure) -> bool:
        """Say whether two failures show the same fault."""
        is_same_kind = self.kind == other.kind or {self.kind, other.kind} <= {*REFUSAL_KINDS}
        return is_same_kind and self.symptom is other.symptom


def failure(
    kind: str,
    symptom: Symptom,
    dialogue: Dialogue,
    typed: int | None = None,
    subject: str = "",
    line: Cells = (),
) -> GameFailure:
    """Describe what the first `typed` lines of `dialogue` show. `subject` completes the symptom."""
    lines, headline = dialogue.typed[:typed], symptom.value.format(subject)
    return GameFailure(
        arguments=lines,
        hint=headline,
        headline=headline,
        details=tuple(transcript(dialogue, len(lines))),
        kind=kind,
        symptom=symptom,
        seed=dialogue.seed,
        state=dialogue.screens[len(lines)].state,
        line=line,
    )
