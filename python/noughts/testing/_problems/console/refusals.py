"""Types what is no move, and judges the refusal by the board and by whose turn it then is."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from noughts.testing._problems.console import findings
from noughts.testing._problems.console.endings import Endings
from noughts.testing._problems.console.findings import Fault
from noughts.testing._problems.console.games import Cells, full_games
from noughts.testing._problems.console.keys import NO_MOVE, Key, spelled
from noughts.testing._problems.console.playing import Dialect, Sitting, play, sit
from noughts.testing._problems.console.program import Program
from noughts.testing._problems.console.prompts import LEAVING, aside, cue
from noughts.testing._running.terminal import Screen, State

_PLACES = "places a mark"
_COMMAND = cue(r"undo|pass\b|skip|random|default|hint|forfeit|give up|surrender|restart|menu")


@dataclass(frozen=True)
class Attempt:
    """Bad input, typed after so many good moves of ours."""

    kind: str
    moves: int
    keys: tuple[Key, ...]
    """The last is the one on trial. An empty key stands for the computer's latest move."""


class Refusals:
    """The attempts for one program.

    After bad input, nobody can tell whether a program wants a row, a column or Enter. So the move
    that follows has two equal coordinates, and is typed again until the board changes.
    """

    def __init__(self, program: Program, dialect: Dialect, endings: Endings) -> None:
        self._program = program
        self._dialect = dialect
        self._endings = endings
        size = dialect.rules.size
        self._opening = (dialect.cells[size], dialect.cells[size + 2])
        self._targets = [dialect.cells[index * (size + 1)] for index in (1, 0, 2)]

    def attempts(self, *, thorough: bool) -> list[Attempt]:
        """List what to try. Each player gets some, as many programs have code for each."""
        keys = self._dialect.keys
        first, second = map(self._dialect.key, self._opening)
        taken, off, text = findings.TAKEN_CELL, findings.OFF_THE_BOARD, findings.NO_MOVE
        early = 0 if self._dialect.has_computer else 1
        attempts = [Attempt(taken, 1, (first,))]
        attempts += [Attempt(off, early, (key,)) for key in keys.off_board]
        if thorough:
            attempts += [Attempt(text, early, (key,)) for key in keys.no_moves]
            attempts.append(Attempt(taken, 1, (first, first)))
        if self._dialect.has_computer:
            attempts.append(Attempt(taken, 1, ((),)))
        elif thorough:
            attempts += [Attempt(taken, 2, (key,)) for key in (first, second)]
            attempts += [Attempt(off, 2, (key,)) for key in keys.off_board[:2]]
            attempts += [Attempt(off, 1, (first, key)) for key in keys.off_board[1:2]]
            attempts.append(Attempt(text, 2, keys.no_moves[:1]))
        return attempts

    def shorter(self, attempt: Attempt) -> Attempt | None:
        """Return the same input on an empty board, if it is bad there too."""
        is_alone = attempt.kind != findings.TAKEN_CELL and len(attempt.keys) == 1
        return replace(attempt, moves=0) if attempt.moves and is_alone else None

    def outcome(self, attempt: Attempt, patience: float = 1.0) -> Fault | bool:
        """Return the fault, or whether the input was seen to be refused."""
        with sit(self._program, self._dialect, patience) as sitting:
            for cell in self._opening[: attempt.moves]:
                if cell in sitting.cells or not sitting.play(cell).shown:
                    return False
            what = self._judge(sitting, attempt)
        if isinstance(what, bool):
            return what
        return Fault(attempt.kind, what, sitting.dialogue, len(sitting.dialogue.typed))

    def _judge(self, sitting: Sitting, attempt: Attempt) -> str | bool:
        keys = [key or self._dialect.key(sitting.cells[-1]) for key in attempt.keys]
        bad = [*chain(*keys)]
        target = next((cell for cell in self._targets if cell not in sitting.cells), None)
        is_taken = attempt.kind == findings.TAKEN_CELL
        if target is None or (target != self._targets[0] and not is_taken):
            return False
        if sitting.dialogue.run.takes_single_keys and any(len(line) != 1 for line in bad):
            return False
        subject = "a taken cell" if is_taken else _described(keys[-1])
        for number, line in enumerate([*bad, *self._dialect.key(target) * 3]):
            screen = sitting.say(line)
            is_bad = number < len(bad)
            if changes := list(filter(None, sitting.changes(screen))):
                # A board without a frame can also be read a line too high or too low.
                readings = [self._judge_change(sitting, each, target, is_taken) for each in changes]
                what = True in readings or readings[-1]
                if what == _PLACES and self._dialect.has_computer and not is_bad:
                    what = False
                elif what is True and not is_bad:
                    what = self._play_on(sitting, target, screen, attempt)
            elif not screen.waits:
                what = is_bad and self._judge_stop(sitting, screen, keys[-1], is_taken)
            elif aside(screen.text) and not aside(sitting.opening.text):
                what = False
            else:
                continue
            if isinstance(what, bool) or (
                not screen.broke and self._is_a_command(sitting, keys[-1])
            ):
                return what is True
            return f"Typing {subject} {what}."
        return False

    def _judge_change(
        self, sitting: Sitting, change: dict[int, str], target: int, is_taken: bool
    ) -> str | bool:
        ours = sitting.marks.get(len(sitting.cells) % self._dialect.rules.players)
        if ours is None and sitting.marks:
            ours = next(
                (m for m in self._dialect.layout.marks if m not in sitting.marks.values()), None
            )
        placed = [cell for cell, mark in change.items() if ours in (mark, None)]
        if any(cell in sitting.cells for cell in placed):
            return "overwrites a mark"
        if placed == [target]:
            return True
        if placed:
            return not is_taken and _PLACES
        if self._dialect.has_computer and not sitting.cells:
            # That mark may be an opening move which had not been drawn yet.
            return False if self._computer_opens else "costs the turn"
        return "costs the turn" if len(change) == 1 else False

    def _judge_stop(self, sitting: Sitting, screen: Screen, key: Key, is_taken: bool) -> str | bool:
        if screen.broke:
            return {
                State.CRASHED: "crashes the program",
                State.FLOODING: "makes the program print without end",
                State.LOOPING: "sends the program into an endless loop",
            }[screen.state]
        said = "\n".join(each.text for each in sitting.dialogue.screens[:-1])
        may_mean_quit = {"", "0", "-1"} & set(re.split(r"[\s,]", " ".join(key))) or LEAVING.search(
            said
        )
        return screen.state is State.EXITED and (is_taken or not may_mean_quit) and "ends the game"

    def _is_a_command(self, sitting: Sitting, key: Key) -> bool:
        """Say whether the program offers this input for something else, such as passing."""
        if key in self._dialect.keys.cells:
            return False
        word = min(key, key=len) if "" in key else "|".join(re.findall(r"-1|\b0\b", " ".join(key)))
        if not word and "" not in key:
            return False
        lines = (line for screen in sitting.dialogue.screens for line in screen.lines)
        return any(_COMMAND.search(line) and re.search(word, line) for line in lines)

    def _play_on(
        self, sitting: Sitting, target: int, screen: Screen, attempt: Attempt
    ) -> str | bool:
        """Play to the last cell, since a refused move may still have been counted."""
        if attempt.moves != 1 or self._dialect.has_computer or self._dialect.rules.size > 3:
            return True
        game, usual_length = self._longest_game
        sitting.record(target, screen)
        while sitting.can_go_on and len(sitting.cells) < usual_length - 1:
            if self._endings.sounds_final(sitting.play(game[len(sitting.cells)]).screen):
                is_late = len(sitting.cells) >= usual_length - len(attempt.keys)
                return is_late and "uses up a move, so that the game ends too early"
        return True

    @cached_property
    def _longest_game(self) -> tuple[Cells, int]:
        """A game that is won on its last cell, and how many moves the program lets it last."""
        rules = self._dialect.rules
        games = full_games(rules, (self._opening[0], self._targets[0]))
        game = max(games, key=lambda game: rules.winner(game) is not None)
        turns = play(self._program, self._dialect, game).turns
        final = (len(turn.cells) for turn in turns if self._endings.sounds_final(turn.screen))
        return game, next(final, len(turns))

    @cached_property
    def _computer_opens(self) -> bool:
        """Whether the computer was ever seen to have moved first."""
        games = [play(self._program, self._dialect, (self._targets[0],)) for _ in range(6)]
        return not all(game.turns and game.turns[0].shown for game in games)


def _described(key: Key) -> str:
    return NO_MOVE if NO_MOVE in key else spelled(("",) if "" in key else key)
