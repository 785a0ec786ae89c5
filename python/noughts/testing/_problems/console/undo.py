"""Takes a move back, if the program offers to, and sees that it leaves no trace."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from random import Random

from noughts.testing._model.report import Check
from noughts.testing._problems.console import prompts
from noughts.testing._problems.console.endings import Endings
from noughts.testing._problems.console.failures import (
    BROKEN_BY_INPUT,
    UNDO,
    GameFailure,
    Suspect,
    Symptom,
    confirm,
    failure,
)
from noughts.testing._problems.console.games import Cells, long_game, shortest_win, some_games
from noughts.testing._problems.console.keys import Key, spelled
from noughts.testing._problems.console.playing import Playthrough

_MOST_KEYS = 8
_FEW_GAMES = 10


class Undoing:
    """Finds the key that takes a move back, and then plays whole games with one undo in each.

    Words only suggest keys. What a key does is read from the board after the next move.
    """

    def __init__(self, endings: Endings, known: Sequence[GameFailure]) -> None:
        """`known` are the failures that need no undo to show."""
        self._endings = endings
        self._dialect = dialect = endings.dialect
        self._known = known
        rules = dialect.rules
        self._quiet = long_game(rules)
        self._moves = 1 if dialect.has_computer else rules.players + 1
        """How many moves of ours come before the one that is taken back."""

    def check(self, *, thorough: bool) -> Check:
        """Say how its undo went. Unless `thorough`, only a few games are played."""
        screens = self._dialect.play(self._quiet[:4]).dialogue.screens
        if not (keys := self._keys([each.text for each in screens])):
            return Check(UNDO, "not checked", "it does not offer to take a move back")
        crashes: list[Suspect] = []
        for key in keys:
            # Each player's move is taken back, as the turn may be set right for only one.
            moves = self._moves
            more = found = self._try_key(key, moves)
            if isinstance(more, int):
                moves -= 1
                found = self._try_key(key, moves)
            if isinstance(found, GameFailure) and self._is_new(found.symptom):
                suspect = (found, partial(self._try_key, key, moves))
                if found.state not in BROKEN_BY_INPUT:
                    return confirm(self._dialect.program, UNDO, [suspect], f"typing {spelled(key)}")
                crashes.append(suspect)
            elif isinstance(more, int):
                return self._check_games(key, more, thorough)
        if crashes:
            return confirm(self._dialect.program, UNDO, crashes, "no move could be taken back")
        return Check(UNDO, "not checked", "it speaks of an undo, but no move could be taken back")

    def _is_new(self, symptom: Symptom) -> bool:
        return all(symptom is not each.symptom for each in self._known)

    def _keys(self, texts: Sequence[str]) -> list[Key]:
        lines = dict.fromkeys(each for text in texts for each in prompts.undo_answers(text))
        keys: list[Key] = [(line,) for line in lines]
        # A number may have to be given as the row and as the column.
        if len(self._dialect.key(0)) == 2:
            keys += [(line, line) for line in lines if re.fullmatch(r"-?\d+", line)]
        return [key for key in keys if key not in self._dialect.keys.cells][:_MOST_KEYS]

    def _try_key(self, key: Key, moves: int) -> GameFailure | int | None:
        """Return a failure, or how many moves before our last the key takes back too."""
        players = self._dialect.rules.players
        with self._dialect.new_game() as game:
            if (undone := self._play_and_undo(game, self._quiet, moves, key)) is None:
                return None
            if symptom := BROKEN_BY_INPUT.get(game.dialogue.screen.state):
                return failure(UNDO, symptom, game.dialogue, subject=spelled(key))
            cell = self._choose(self._quiet, (*game.cells, undone))
            boards = self._dialect.layout.separate_boards(game.say(*self._dialect.key(cell)).lines)
        # The game may have ended and begun again.
        if not (board := next((each for each in reversed(boards) if each[cell]), None)):
            return None
        kept = [bool(board[each]) for each in game.cells]
        if self._dialect.has_computer:
            return 0 if all(kept) and board[undone] != board[cell] else None
        if board[undone] and all(kept):
            has_turned = board[cell] != game.marks.get((len(kept) + 1) % players)
            # Another key, such as one for passing, may rightly do just this.
            is_undo = key[0].lower() in ("u", "undo") and self._is_new(Symptom.COSTS_THE_TURN)
            keeps_mark = has_turned and is_undo
            return failure(UNDO, Symptom.UNDO_KEEPS_MARK, game.dialogue) if keeps_mark else None
        if board[undone]:
            is_earlier = kept.count(False) == 1 and all(kept[-1:])
            return failure(UNDO, Symptom.UNDOES_ANOTHER, game.dialogue) if is_earlier else None
        more = kept.count(False)
        if more not in (0, players - 1) or not all(kept[: len(kept) - more]):
            return None
        if board[cell] != game.marks.get((len(kept) - more) % players):
            return failure(UNDO, Symptom.UNDO_KEEPS_TURN, game.dialogue)
        return more

    def _check_games(self, key: Key, more: int, thorough: bool) -> Check:
        scripts = [*self._scripts()]
        if not thorough:
            scripts = Random(0).sample(scripts, min(len(scripts), _FEW_GAMES))
        replays = [partial(self._try_game, key, more, *each) for each in scripts]
        replays.append(partial(self._try_at_the_start, key))
        outcomes = self._dialect.program.each(lambda replay: replay(), replays)
        pairs = zip(outcomes, replays, strict=True)
        suspects = [(found, replay) for found, replay in pairs if isinstance(found, GameFailure)]
        if suspects:
            remark = f"wrong in {len(suspects)} of {len(replays)} games"
            return confirm(self._dialect.program, UNDO, suspects, remark)
        if 2 * (followed := outcomes.count(True)) <= len(replays):
            return Check(UNDO, "not checked", "lost track of the game after an undo")
        taken = "a round" if more or self._dialect.has_computer else "a move"
        return Check(UNDO, "passed", f"{spelled(key)} takes back {taken}: {followed} games")

    def _scripts(self) -> Iterator[tuple[Cells, int]]:
        """Yield games, and after how many moves their last cell is played and undone."""
        rules = self._dialect.rules
        seats = range(1 if self._dialect.has_computer else rules.players)
        for line, seat, last in product(rules.lines(), seats, range(rules.run)):
            if script := shortest_win(rules, line, seat, last):
                yield script, self._moves - 1 + seat + self._dialect.has_computer
        yield from ((each, self._moves) for each in some_games(rules) if not rules.free(each))

    def _try_game(self, key: Key, more: int, script: Cells, moves: int) -> GameFailure | bool:
        """Return the failure, or whether the game could be followed."""
        with self._dialect.new_game() as game:
            if (undone := self._play_and_undo(game, script, moves, key, script[-1])) is None:
                return False
            game.take_back(more)
            game.play_out(partial(self._choose, script))
        if (found := self._endings.fault(game)) and not any(map(found.is_like, self._known)):
            hint = f"After an undo: {found.hint}"
            return replace(found, kind=UNDO, hint=hint, headline=hint)
        if self._endings.ending(game):
            return True
        if game.turns and game.cells[-1] == undone and self._endings.was_refused(game.turns[-1]):
            return failure(UNDO, Symptom.UNDO_KEEPS_CELL, game.dialogue, game.turns[-1].typed)
        return False

    def _try_at_the_start(self, key: Key) -> GameFailure | bool:
        with self._dialect.new_game() as game:
            symptom = BROKEN_BY_INPUT.get(game.say(*key).state)
        if not symptom or not self._is_new(symptom):
            return False
        return failure(UNDO, symptom, game.dialogue, subject=f"{spelled(key)} before any move")

    def _play_and_undo(
        self, game: Playthrough, script: Cells, moves: int, key: Key, cell: int | None = None
    ) -> int | None:
        """Play so many moves of `script`, then `cell` or the next, then `key`. Return that cell."""
        while game.can_go_on and len(game.turns) < moves:
            game.play(self._choose(script, game.cells))
        if not game.can_go_on or cell in game.cells:
            return None
        cell = self._choose(script, game.cells) if cell is None else cell
        questions = self._dialect.side_questions
        screen = questions.say(game.dialogue, *self._dialect.key(cell), until_undo=True)
        if not screen.waits or self._endings.sounds_final(screen):
            return None
        game.say(*key)
        if yes := prompts.yes_to(game.dialogue.screen.text):  # "Are you sure?"
            game.say(yes)
        return cell

    def _choose(self, script: Cells, cells: Cells) -> int:
        """Return the mover's next cell in `script`, or another if a computer has taken them all."""
        rules = self._dialect.rules
        seat = 0 if self._dialect.has_computer else len(cells) % rules.players
        choices = (*script[seat :: rules.players], *rules.free(cells))
        return next(cell for cell in choices if cell not in cells)
