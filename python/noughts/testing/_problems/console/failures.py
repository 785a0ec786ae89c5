"""The ways in which a program can fail, and the rule that it must do so again to be accused."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum

from noughts.testing._model.crash import shorten
from noughts.testing._model.failure import Detail, Failure
from noughts.testing._model.report import Check
from noughts.testing._problems.console import prompts
from noughts.testing._problems.console.games import Cells
from noughts.testing._problems.console.program import Dialogue, Program
from noughts.testing._running.terminal import Screen, State

ENDING_KINDS = ("wins", "no_early_end", "draws", "win_on_last_cell", "right_winner", "play_stops")
REFUSAL_KINDS = ("taken_cell", "off_the_board", "not_a_move")
UNDO, THREE_PLAYERS, SECOND_GAME = "undo", "three_players", "second_game"
KINDS = (*ENDING_KINDS, *REFUSAL_KINDS, UNDO, "4x4", "5x5", THREE_PLAYERS, SECOND_GAME)
WINS, NO_EARLY_END, DRAWS, LAST_CELL, WINNER, PLAY_STOPS = ENDING_KINDS
TAKEN_CELL, OFF_THE_BOARD, NO_MOVE = REFUSAL_KINDS

_SUSPECTS_TRIED = 3
_REPLAYS = 8
_PATIENCE = 4.0
_LINES_OF_A_SCREEN = 24
_LINES_OF_A_FLOOD = 6
_WIDEST_LINE = 160
_LIBRARY = re.compile(r"\s+at .*(?:node:|java\.base/)")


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
    EARLY_DRAW = "A draw is called with one cell still empty, although that move would win."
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
    COMPUTER_OVERWRITES = "The computer plays on a cell that is taken, and overwrites a mark."
    COMPUTER_PASSES = "The computer adds no mark on its turn: it may have chosen a taken cell."
    COMPUTER_REPEATS = "The computer adds more than one mark on its turn."
    UNDOES_ANOTHER = "An undo takes back another move than the last."
    UNDO_KEEPS_MARK = "An undo changes the turn, but leaves the mark on the board."
    UNDO_KEEPS_TURN = "After an undo, the turn is the wrong player's."
    UNDO_KEEPS_CELL = "After an undo, the cell that was cleared cannot be played."
    KEEPS_THE_BOARD = "A second game starts with marks of the first still on the board."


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
    line: Cells
    """The line that had been made, if any."""

    def is_like(self, other: object) -> bool:
        """Say whether `other` is a failure that shows the same fault."""
        if not isinstance(other, GameFailure):
            return False
        is_same_kind = self.kind == other.kind or {self.kind, other.kind} <= {*REFUSAL_KINDS}
        return is_same_kind and self.symptom is other.symptom


Suspect = tuple[GameFailure, Callable[[], object]]
"""A failure, and what plays it again in a fresh run and returns the failure, if any."""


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


def confirm(program: Program, kind: str, suspects: Sequence[Suspect], remark: str) -> Check:
    """Fail the check with the shortest of `suspects` that comes back."""
    ordered = sorted(suspects, key=lambda suspect: len(suspect[0].arguments))
    for failure, replay in ordered[:_SUSPECTS_TRIED]:
        # Chance that could not be seeded may never repeat a game, but it repeats a fault.
        is_repeated = sum(failure.is_like(other) for other, _ in suspects) > 1
        is_certain = is_repeated and failure.state is not State.LOOPING
        came_back = _comes_back(program, failure, replay)
        if came_back or (is_certain and _varies(program, failure, failure.seed)):
            if program.is_seeded and _varies(program, failure, failure.seed + 1):
                seed = f"{failure.seed}; it uses chance, so by hand this may take a few goes"
                failure = replace(failure, details=(*failure.details, Detail("seed", seed)))
            return Check(kind, "failed", remark, failure)
    if crashes := [each for each, _ in ordered if each.state is State.CRASHED]:
        doubt = "It crashed once, but not when that was played again. This is not a verdict on it."
        unproved = replace(crashes[0], verdict="undriven", headline=doubt, hint=doubt)
        return Check(kind, "not checked", "a crash did not happen again", unproved)
    return Check(kind, "not checked", "what looked wrong once did not happen again")


def _comes_back(program: Program, failure: GameFailure, replay: Callable[[], object]) -> bool:
    """Say whether `replay` shows `failure` twice more. Unseeded chance gets several goes."""
    seen = 0
    with program.patiently(_PATIENCE):
        for _ in range(_REPLAYS):
            seen += failure.is_like(replay())
            if seen == 2:
                return True
    return False


def _varies(program: Program, failure: GameFailure, other_seed: int) -> bool:
    """Say whether the lines that lead up to `failure` are answered in more than one way."""
    answers = []
    for seed in (failure.seed, other_seed):
        with program.start(failure.arguments[:-1], seed=seed) as dialogue:
            answers.append(dialogue.screens)
    return answers[0] != answers[1]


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
