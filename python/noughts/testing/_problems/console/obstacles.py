"""Finds out why a program could not be played."""

from collections.abc import Sequence
from itertools import product

from noughts.testing._model.failure import Detail, Failure
from noughts.testing._problems.console import prompts
from noughts.testing._problems.console.endings import shape
from noughts.testing._problems.console.failures import transcript
from noughts.testing._problems.console.keys import COMMON, Keys
from noughts.testing._problems.console.layout import shows_a_move
from noughts.testing._problems.console.learning import Hints, Learner
from noughts.testing._problems.console.program import Dialogue, Program
from noughts.testing._running.terminal import Screen, State

_ANSWER = "if it asks something between moves, give the answer with --answer PROMPT=LINE"
_SETUP = "each opening answer with --setup LINE"
_KEYS = "give the nine moves in reading order, as in --keys 7/8/9/4/5/6/1/2/3"
_RUN = "if it is started in another way, give the command with --run COMMAND"


def undriven(why: str, hint: str, dialogue: Dialogue | None) -> Failure:
    """Give the reason for the verdict `undriven`, the last screen, and the hint that would help."""
    shown = transcript(dialogue, len(dialogue.typed)) if dialogue else ()
    return Failure(
        arguments=dialogue.typed if dialogue else [],
        hint=hint,
        verdict="undriven",
        headline=f"{why}. This is not a verdict on the program.",
        details=(*shown, Detail("hint", hint)),
    )


def why_lost(dialogue: Dialogue | None, has_computer: bool) -> tuple[str, str]:
    """Say why a game could not be followed to its end, and what would help."""
    if dialogue and dialogue.screen.state is State.LACKING:
        return f"The program {State.LACKING.value}", "install it, and check again"
    if dialogue and has_computer:
        why = "The board does not show one reply from the computer"
        return why, "have the computer play one free cell on every turn, and then print the board"
    return "Lost track of the game", _ANSWER


def why_unlearned(program: Program, hints: Hints, learner: Learner) -> tuple[str, str]:
    """Say why `learner` found no game, and what would help."""
    assert learner.stuck_at
    screen, lines = learner.stuck_at.screen, learner.stuck_at.typed
    if screen.state is State.EXITED and not lines:
        why = "The program runs to its end and reads no keys, as a scripted demo does"
        design = "to check its classes, give them a Referee, as `noughts interview` shows"
        return why, f"{design}; or have its main read the moves from the keyboard; or, {_RUN}"
    if not screen.waits and not lines:
        return f"The program {screen.state.value} before it reads a line", _RUN
    styles = [hints.keys] if hints.keys else COMMON
    for setup, style in product({(*lines,), (*hints.setup,)}, styles):
        if any(_plays_blind(program, setup, keys) for keys in style(3)):
            why = "The program takes moves, but draws no board on which to follow them"
            return why, "have it print the board after each move"
    if learner.saw_a_move:
        why = "A move seemed to be taken, but the game could not be followed on a board"
        return why, f"{_ANSWER}; or {_KEYS}"
    if screen.waits and prompts.asks_for_move(screen.text):
        why = "Could not find out how moves are typed, or could not see them on a board"
        return why, f"{_KEYS}; or, if this is not yet the game, {_SETUP}"
    return "Could not get through the set-up", f"give {_SETUP}, in order"


def _plays_blind(program: Program, setup: Sequence[str], keys: Keys) -> bool:
    """Say whether a fifth move ends the game only if it makes a line, with nothing drawn."""

    def screens_of(*cells: int) -> list[Screen]:
        with program.start(setup) as dialogue:
            return [dialogue.type(*keys.cells[cell]) for cell in cells]

    *moves, last = screens_of(0, 3, 1, 4, 2)
    said = {shape(line) for screen in moves for line in screen.lines}
    if last.broke or not moves[-1].waits or (last.waits and set(map(shape, last.lines)) <= said):
        return False
    screens = [*moves, last] if last.waits else moves
    # Prompts and rules come back each round, but the rows of a board keep changing.
    later = {line for each in screens[2:] for line in each.lines}
    new = later - {"", *moves[0].lines, *moves[1].lines}
    is_moved = shows_a_move(moves[0].lines, moves[2].lines)
    is_drawn = is_moved or not all(map(prompts.question_in, new))
    if is_drawn or any(prompts.most_repeats(each.text) > 4 for each in screens):
        return False
    unfinished = screens_of(0, 3, 1, 4, 8)[-1]
    return unfinished.waits and set(map(shape, unfinished.lines)) <= said
