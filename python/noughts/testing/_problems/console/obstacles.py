"""Finds out why a program could not be played."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum
from itertools import product

from noughts.testing._problems.console import prompts
from noughts.testing._problems.console.keys import COMMON, Keys
from noughts.testing._problems.console.layout import shows_a_move
from noughts.testing._problems.console.learning import Hints, Learner
from noughts.testing._problems.console.program import Program
from noughts.testing._problems.console.wording import shape
from noughts.testing._running.terminal import Screen, State

_ANSWER = "if it asks something between moves, give the answer with --answer PROMPT=LINE"
_KEYS = "give the nine moves in reading order, as in --keys 7/8/9/4/5/6/1/2/3"
_RUN = "if it is started in another way, give the command with --run COMMAND"


class Obstacle(Enum):
    """A reason for the verdict `undriven`, and the hint that would help."""

    START = ("The program {} before it reads a line", _RUN)
    NO_KEYS = (
        "The program runs to its end and reads no keys, as a scripted demo does",
        f"have its main read the moves from the keyboard; or, {_RUN}",
    )
    SETUP = (
        "Could not get through the set-up",
        "give each opening answer with --setup LINE, in order",
    )
    MOVES = (
        "Could not find out how moves are typed, or could not see them on a board",
        f"{_KEYS}; or, if this is not yet the game, each opening answer with --setup LINE",
    )
    NO_BOARD = (
        "The program takes moves, but draws no board on which to follow them",
        "have it print the board after each move",
    )
    BOARD = (
        "A move seemed to be taken, but the game could not be followed on a board",
        f"{_ANSWER}; or {_KEYS}",
    )
    LACKING = ("The program {}", "install it, and check again")
    LOST = ("Lost track of the game", _ANSWER)


def find_obstacle(program: Program, hints: Hints, learner: Learner) -> Obstacle:
    """Say why `learner` found no game."""
    assert learner.stuck_at
    screen, lines = learner.stuck_at.screen, learner.stuck_at.typed
    if not screen.waits and not lines:
        return Obstacle.NO_KEYS if screen.state is State.EXITED else Obstacle.START
    styles = [hints.keys] if hints.keys else COMMON
    for setup, style in product({(*lines,), (*hints.setup,)}, styles):
        if any(_plays_blind(program, setup, keys) for keys in style(3)):
            return Obstacle.NO_BOARD
    if learner.saw_a_move:
        return Obstacle.BOARD
    return Obstacle.MOVES if screen.waits and prompts.asks_for_move(screen.text) else Obstacle.SETUP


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
    new = {line for each in screens[2:] for line in each.lines} - {
        "",
        *moves[0].lines,
        *moves[1].lines,
    }
    is_drawn = not all(map(prompts.question_in, new)) or shows_a_move(
        moves[0].lines, moves[2].lines
    )
    if is_drawn or any(prompts.most_repeats(each.text) > 4 for each in screens):
        return False
    unfinished = screens_of(0, 3, 1, 4, 8)[-1]
    return unfinished.waits and set(map(shape, unfinished.lines)) <= said
