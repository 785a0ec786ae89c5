"""Types what is no move, and judges the refusal by the board and by whose turn it then is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from itertools import chain

from noughts.testing._model.report import Check
from noughts.testing._problems.console import failures
from noughts.testing._problems.console.computer import drawing_move
from noughts.testing._problems.console.endings import Endings
from noughts.testing._problems.console.failures import (
    BROKEN_BY_INPUT,
    GameFailure,
    Suspect,
    Symptom,
    confirm,
    failure,
)
from noughts.testing._problems.console.games import Cells, full_games
from noughts.testing._problems.console.keys import NO_MOVE, Key, spelled
from noughts.testing._problems.console.playing import Playthrough
from noughts.testing._problems.console.prompts import LEAVING, cue, side_answer
from noughts.testing._running.terminal import Screen, State

_COMMAND = cue(r"undo|pass\b|skip|random|default|hint|forfeit|give up|surrender|restart|menu")


@dataclass(frozen=True)
class Attempt:
    """Bad input, typed after so many good moves of ours."""

    kind: str
    moves: int
    keys: tuple[Key, ...]
    """The last is the one on trial. An empty key stands for the latest move."""


class Refusals:
    """The attempts for one program.

    After bad input, nobody can tell whether a program wants a row, a column or Enter. So the move
    that follows has two equal coordinates, and is typed again until the board changes.
    """

    def __init__(self, endings: Endings) -> None:
        self._endings = endings
        self._dialect = dialect = endings.dialect
        size = dialect.rules.size
        with dialect.new_game() as game:
            cells = (dialect.cells[at] for at in (size, size + 2, 1))
        self._has_opened = bool(game.cells)
        """Whether a computer has moved before we can."""
        self._opening = [cell for cell in cells if cell not in game.cells]
        self._targets = [dialect.cells[index * (size + 1)] for index in (1, 0, 2)]
        self._longest_game = cache(self._play_longest)

    def checks(self, *, thorough: bool) -> Iterator[Check]:
        """Yield a check for each kind of bad input."""
        program, attempts = self._dialect.program, self._attempts(thorough=thorough)
        outcomes = list(zip(attempts, program.each(self._outcome, attempts), strict=True))
        for kind in failures.REFUSAL_KINDS:
            own = [(attempt, outcome) for attempt, outcome in outcomes if attempt.kind == kind]
            if kind != failures.TAKEN_CELL and isinstance(outcomes[0][1], GameFailure):
                own = [each for each in own if len(each[0].keys) == 1]  # The rest begin with it.
            failed = [(found, attempt) for attempt, found in own if isinstance(found, GameFailure)]
            refused = sum(outcome is True for _, outcome in own)
            if failed:
                failed.sort(key=lambda each: len(each[0].arguments))
                suspects = [self._shortest(*failed[0])]
                suspects += [(found, partial(self._outcome, each)) for found, each in failed[1:]]
                remark = f"wrong in {len(failed)} of {len(own)} tries"
                yield confirm(program, kind, suspects, remark)
            elif not own:
                yield Check(kind, "not checked", "its keys have no such thing")
            elif 2 * refused < len(own):
                yield Check(kind, "not checked", "could not tell what it made of that")
            elif refused < len(own):
                yield Check(kind, "passed", f"{refused} of {len(own)} tries could be followed")
            else:
                yield Check(kind, "passed", f"{refused} tries")

    def _attempts(self, *, thorough: bool) -> list[Attempt]:
        """List what to try. Each player gets some, as many programs have code for each."""
        keys = self._dialect.keys
        first = self._dialect.key(self._opening[0])
        taken, off, text = failures.TAKEN_CELL, failures.OFF_THE_BOARD, failures.NO_MOVE
        early = 0 if self._dialect.has_computer else 1
        attempts = [Attempt(taken, 1, (first,))]
        attempts += [Attempt(off, early, (key,)) for key in keys.off_board]
        if thorough:
            attempts += [Attempt(text, early, (key,)) for key in keys.no_moves]
            attempts.append(Attempt(taken, 1, (first, first)))
        if self._dialect.has_computer:
            return [*attempts, Attempt(taken, 0 if self._has_opened else 1, ((),))]
        later_players = range(2, min(self._dialect.rules.players, len(self._opening)) + 1)
        attempts += [Attempt(taken, moves, ((),)) for moves in later_players]
        if thorough:
            attempts.append(Attempt(taken, 2, (first,)))
            attempts += [Attempt(off, 2, (key,)) for key in keys.off_board[:2]]
            attempts += [Attempt(off, 1, (first, key)) for key in keys.off_board[1:2]]
            attempts.append(Attempt(text, 2, keys.no_moves[:1]))
        return attempts

    def _shortest(self, found: GameFailure, attempt: Attempt) -> Suspect:
        """Prefer the same input on an empty board, if it goes wrong there too."""
        if attempt.moves and attempt.kind != failures.TAKEN_CELL and len(attempt.keys) == 1:
            shorter = partial(self._outcome, replace(attempt, moves=0))
            if isinstance(other := shorter(), GameFailure) and found.is_like(other):
                return other, shorter
        return found, partial(self._outcome, attempt)

    def _outcome(self, attempt: Attempt) -> GameFailure | bool:
        """Return the failure, or whether the input was seen to be refused."""
        with self._dialect.new_game() as game:
            for cell in self._opening[: attempt.moves]:
                if cell in game.cells or not game.play(cell).shown:
                    return False
            what = self._judge(game, attempt)
        if isinstance(what, bool):
            return what
        is_taken = attempt.kind == failures.TAKEN_CELL
        subject = "a taken cell" if is_taken else _described(attempt.keys[-1])
        return failure(attempt.kind, what, game.dialogue, subject=subject)

    def _judge(self, game: Playthrough, attempt: Attempt) -> Symptom | bool:
        if () in attempt.keys and not game.cells:
            return False
        keys = [key or self._dialect.key(game.cells[-1]) for key in attempt.keys]
        bad = [*chain(*keys)]
        target = next((cell for cell in self._targets if cell not in game.cells), None)
        is_taken = attempt.kind == failures.TAKEN_CELL
        # Half of a refused move may pair up with half of the next, and that must be the target.
        if target is None or (target != self._targets[0] and not is_taken and len(keys[-1]) > 1):
            return False
        if game.dialogue.run.takes_single_keys and any(len(line) != 1 for line in bad):
            return False
        for number, line in enumerate([*bad, *self._dialect.key(target) * 3]):
            screen = game.say(line)
            is_bad = number < len(bad)
            if changes := list(filter(None, game.changes(screen))):
                # A board without a frame can also be read a line too high or too low.
                readings = [self._judge_change(game, each, target, is_taken) for each in changes]
                what = True in readings or readings[-1]
                if what is Symptom.PLACES_A_MARK and self._dialect.has_computer and not is_bad:
                    what = False
                elif what is True and not is_bad:
                    what = self._play_on(game, target, screen, attempt)
            elif not screen.waits:
                what = is_bad and self._judge_stop(game, screen, keys[-1], is_taken)
            elif side_answer(screen.text) and not side_answer(game.opening.text):
                what = False
            else:
                continue
            if isinstance(what, bool) or (not screen.broke and self._is_a_command(game, keys[-1])):
                return what is True
            return what
        return False

    def _judge_change(
        self, game: Playthrough, change: dict[int, str], target: int, is_taken: bool
    ) -> Symptom | bool:
        ours = game.marks.get(len(game.cells) % self._dialect.rules.players)
        if ours is None and game.marks:
            unused = (m for m in self._dialect.layout.marks if m not in game.marks.values())
            ours = next(unused, None)
        placed = [cell for cell, mark in change.items() if ours in (mark, None)]
        if any(cell in game.cells for cell in placed):
            return Symptom.OVERWRITES
        if placed == [target]:
            return True
        if placed:
            return not is_taken and Symptom.PLACES_A_MARK
        if self._dialect.has_computer and not game.cells:
            # That mark may be an opening move which had not been drawn yet.
            return False if self._computer_opens else Symptom.COSTS_THE_TURN
        return Symptom.COSTS_THE_TURN if len(change) == 1 else False

    def _judge_stop(
        self, game: Playthrough, screen: Screen, key: Key, is_taken: bool
    ) -> Symptom | bool:
        if screen.broke:
            return BROKEN_BY_INPUT[screen.state]
        said = "\n".join(each.text for each in game.dialogue.screens[:-1])
        may_mean_quit = {"", "0", "-1"} & set(re.split(r"[\s,]", " ".join(key))) or LEAVING.search(
            said
        )
        return screen.state is State.EXITED and (is_taken or not may_mean_quit) and Symptom.QUITS

    def _is_a_command(self, game: Playthrough, key: Key) -> bool:
        """Say whether the program offers this input for something else, such as passing."""
        if key in self._dialect.keys.cells:
            return False
        word = min(key, key=len) if "" in key else "|".join(re.findall(r"-1|\b0\b", " ".join(key)))
        if not word and "" not in key:
            return False
        lines = (line for screen in game.dialogue.screens for line in screen.lines)
        # In any language, a number that has words after it may be on offer: "0 = zufällig".
        offer = rf"(?<![:\d-])(?<!: )(?:{word or '$^'})\W{{1,4}}[^\W\d]{{2}}"
        return any(
            re.search(offer, line) or (_COMMAND.search(line) and re.search(word, line))
            for line in lines
        )

    def _play_on(
        self, game: Playthrough, target: int, screen: Screen, attempt: Attempt
    ) -> Symptom | bool:
        """Play to the last cell, since a refused move may still have been counted."""
        if attempt.moves > 1 or self._dialect.rules.size > 3:
            return True
        script, usual_length = self._longest_game(game.record(target, screen).cells)
        # A computer may reply otherwise than it did without the bad input.
        while game.can_go_on and game.cells == script[: min(len(game.cells), usual_length - 2)]:
            turn = game.play(script[len(game.cells)])
            lacking = usual_length - len(turn.cells)
            if lacking and self._endings.sounds_final(turn.screen):
                # A reply that was not drawn is known only if no other cell was left.
                has_no_choice = len(self._dialect.rules.free(turn.cells)) == 1
                is_known = turn.shown or has_no_choice or not self._dialect.has_computer
                is_same = is_known and turn.cells == script[: len(turn.cells)]
                return not is_same or (lacking <= len(attempt.keys) and Symptom.USES_A_MOVE)
        return True

    def _play_longest(self, opening: Cells) -> tuple[Cells, int]:
        """Return a long game after `opening`, and how many moves the program lets it last."""
        rules = self._dialect.rules

        def choose(cells: Cells) -> int:
            is_opening = cells == opening[: len(cells)] != opening
            return opening[len(cells)] if is_opening else drawing_move(rules, cells)

        if self._dialect.has_computer:
            with self._dialect.new_game() as game:
                game.play_out(choose)
        else:
            games = full_games(rules, opening)
            game = self._dialect.play(max(games, key=lambda each: rules.winner(each) is not None))
        final = (len(turn.cells) for turn in game.turns if self._endings.sounds_final(turn.screen))
        return game.cells, next(final, len(game.cells))

    @cached_property
    def _computer_opens(self) -> bool:
        """Whether the computer was ever seen to have moved first."""
        games = [self._dialect.play((self._targets[0],), n) for n in range(6)]
        return not all(game.turns and game.turns[0].shown for game in games)


def _described(key: Key) -> str:
    return NO_MOVE if NO_MOVE in key else spelled(("",) if "" in key else key)
