"""Says yes to another game, if the program offers one, and sees that the first left no trace."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from noughts.testing._model.report import Check
from noughts.testing._problems.console import prompts
from noughts.testing._problems.console.endings import Endings
from noughts.testing._problems.console.failures import (
    SECOND_GAME,
    GameFailure,
    Symptom,
    confirm,
    failure,
)
from noughts.testing._problems.console.games import Cells, long_game, shortest_win
from noughts.testing._problems.console.playing import Playthrough

# A score, or another player to start, may rightly change what a second game's ending says.
_SYMPTOMS = (Symptom.ENDS_EARLY, Symptom.MISSES_A_WIN, Symptom.BREAKS)


def check_second_game(endings: Endings, known: Sequence[GameFailure]) -> Check:
    """Play a draw after a win, and a win after a draw. `known` failures need no second game."""
    rules = endings.dialect.rules
    draw = long_game(rules)
    wins = (shortest_win(rules, line, 0, rules.run - 1) for line in rules.lines())
    win = next((each for each in wins if each and draw[0] not in each), draw)
    replays = [partial(_play_both, endings, known, *pair) for pair in ((win, draw), (draw, win))]
    outcomes = [(replay(), replay) for replay in replays]
    if suspects := [(each, replay) for each, replay in outcomes if isinstance(each, GameFailure)]:
        return confirm(endings.dialect.program, SECOND_GAME, suspects, "after a yes to another")
    if followed := sum(each is True for each, _ in outcomes):
        return Check(SECOND_GAME, "passed", f"{followed} of {len(replays)} were played out")
    if all(each is None for each, _ in outcomes):
        return Check(SECOND_GAME, "not checked", "it does not ask a yes or no after a game")
    return Check(SECOND_GAME, "not checked", "could not follow a second game")


def _play_both(
    endings: Endings, known: Sequence[GameFailure], first: Cells, second: Cells
) -> GameFailure | bool | None:
    """Return the failure, or whether the second game could be followed; `None` if there is none."""
    dialect = endings.dialect
    with dialect.new_game() as earlier:
        while earlier.can_go_on:
            earlier.play(_choose(earlier, first, earlier.cells))
        if not earlier.is_over or not _accept(earlier):
            return None
        again = prompts.question_in(earlier.dialogue.screens[-2].text)
        if not _set_up_again(earlier, endings):
            return False
        game = Playthrough(dialect, earlier.dialogue)
        game.play_out(partial(_choose, game, second))
    if not game.turns:
        return False
    turn = game.turns[0]
    if _keeps_marks(game, earlier.cells):
        return failure(SECOND_GAME, Symptom.KEEPS_THE_BOARD, game.dialogue, turn.typed)
    found: GameFailure | None
    if endings.sounds_final(turn.screen):
        # A score that is now shown at every move would pass for an ending, but asks nothing.
        if not (turn.shown and again and prompts.question_in(turn.screen.text) == again):
            return False
        found = failure(SECOND_GAME, Symptom.ENDS_EARLY, game.dialogue, turn.typed)
    else:
        found = endings.fault(game)
    # A name that was given with a mark may have the other mark by now.
    are_tied = any(each.role.gives("name") and each.role.gives("mark") for each in dialect.setup)
    symptoms = _SYMPTOMS if are_tied else (*_SYMPTOMS, Symptom.WRONG_WINNER)
    if found and found.symptom in symptoms and all(found.symptom is not k.symptom for k in known):
        hint = f"In a second game: {found.hint}"
        return replace(found, kind=SECOND_GAME, hint=hint, headline=hint)
    return not found and endings.ending(game) is not None


def _keeps_marks(game: Playthrough, earlier: Cells) -> bool:
    """Say whether the board after the first move has marks that only the last game explains."""
    turn, dialect = game.turns[0], game.dialect
    boards = dialect.layout.separate_boards(turn.screen.lines)
    if turn.shown or not boards or not all(boards[-1][cell] for cell in turn.cells):
        return False
    others = {cell for cell, mark in enumerate(boards[-1]) if mark} - set(turn.cells)
    # A computer may have opened, and replied.
    return len(others) > (2 if dialect.has_computer else 0) and others <= set(earlier)


def _accept(game: Playthrough) -> bool:
    screen = game.dialogue.screen
    if screen.waits and prompts.side_answer(screen.text) == "":
        screen = game.dialogue.type("")
    yes = prompts.yes_to(screen.text)
    if not screen.waits or not yes or prompts.asks_to_undo(screen.text):
        return False
    game.dialogue.type(yes)
    return True


def _set_up_again(game: Playthrough, endings: Endings) -> bool:
    """Answer whichever of the opening questions are asked again."""
    dialogue = game.dialogue
    for answer in game.dialect.setup:
        if dialogue.screen.waits and prompts.question_in(dialogue.screen.text) == answer.question:
            dialogue.type(answer.line)
    return endings.asks_for_move(dialogue.screen)


def _choose(game: Playthrough, script: Cells, cells: Cells) -> int:
    """Return the next cell of `script`, or any other if a computer has taken it."""
    choices = (*script[len(cells) :], *game.dialect.rules.free(cells))
    return next(cell for cell in choices if cell not in cells)
