"""All that a homework is asked: every position, and every game from each seat."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from noughts.testing._model.failure import Failure
from noughts.testing._problems.functions import Module, Script
from noughts.testing._problems.minimax.explaining import in_game
from noughts.testing._problems.minimax.homework import Homework
from noughts.testing._problems.minimax.positions import Position, empty_board
from noughts.testing._problems.minimax.questions import FUNCTIONS, Question, questions

_CALL_SECONDS = 2.0
_SEARCH_SECONDS = 60.0
_MOST_CELLS_OF_A_QUICK_SEARCH = 5
# A homework that is slow to load, or to fill a table, is not made to do so ten times.
_AFRESH_SECONDS = 15.0
_MOST_REPLAYS = 10


class _Slip(NamedTuple):
    boards: list[Position]
    """Every board of the game, up to the one on which `minimax` went wrong."""
    failure: Failure


class Examination:
    def __init__(self, homework: Homework, script: Script | Module) -> None:
        self._homework, self._script = homework, script
        self._afresh_until = 0.0
        self.imports = 1

    def failures(self, progress: Callable[[str, float], object]) -> dict[str, Failure | None]:
        """Return the first failure of each function."""
        found = {}
        for done, name in enumerate(FUNCTIONS[:-1]):
            progress(name, done / 20)
            found[name] = self._homework.first_failure(questions(name).values(), _CALL_SECONDS)
        if not found["initial_state"]:
            found["initial_state"] = self._homework.shared_rows()
        self._afresh_until = self._homework.budget.left - _AFRESH_SECONDS + self._script.seconds
        # Games go first, as asking about the fullest boards would fill a cache with exact values.
        progress("whole games", 0.4)
        in_play = self._in_games()
        progress("minimax", 0.7)
        ran_away = in_play and in_play.crash and in_play.crash.ran_away
        return found | {"minimax": in_play if ran_away else self._on_any_board() or in_play}

    def _in_games(self) -> Failure | None:
        slips: list[_Slip] = []
        start = empty_board()
        for opening in ([start], *([start, each] for each in start.children.values())):
            if len(opening) > 1:
                self._start_afresh()
            for slip in self._slips_after(opening):
                if slip.failure.crash:
                    return in_game(*slip, is_first=False)
                slips.append(slip)
            if any(map(_loses, slips)):
                break
        slips.sort(key=lambda slip: (not _loses(slip), len(slip.boards)))
        # Games with the same opening shared an import, so look for one that goes wrong by itself.
        for boards, failure in slips[:_MOST_REPLAYS]:
            if self._start_afresh():
                *_, again = map(self._move, reversed(boards[::-2]))
                if again and again.got == failure.got:
                    return in_game(boards, again, is_first=True)
        return in_game(*slips[0], is_first=False) if slips else None

    def _slips_after(self, opening: list[Position]) -> Iterator[_Slip]:
        """Play against every reply, the shortest games first."""
        games, seen = [opening], set()
        for boards in games:
            if failure := self._move(boards[-1]):
                yield _Slip(boards, failure)
            elif not self._homework.unfinished:
                after = boards[-1].children[self._homework.answer]
                for reply in after.children.values():
                    if reply.children and reply not in seen:
                        seen.add(reply)
                        games.append([*boards, after, reply])

    def _on_any_board(self) -> Failure | None:
        self._start_afresh()
        # The openings take the longest, and the games have asked about them.
        right = self._homework.right["minimax"]
        asked = [
            each
            for each in questions("minimax").values()
            if len(each.position.children) < 8 or each not in right
        ]
        # A first call may fill a table of the whole game.
        firsts = asked[0], next(each for each in asked if each.position.children)
        for seconds, group in groupby(asked, lambda each: self._seconds(each, each in firsts)):
            if failure := self._homework.first_failure(list(group), seconds):
                return failure
        return None

    def _move(self, position: Position) -> Failure | None:
        question = questions("minimax")[position.cells]
        return self._homework.first_failure([question], self._seconds(question, False))

    def _seconds(self, question: Question, is_first: bool) -> float:
        if len(question.position.children) <= _MOST_CELLS_OF_A_QUICK_SEARCH and not is_first:
            return _CALL_SECONDS
        return max(_SEARCH_SECONDS, self._homework.budget.seconds / 2)

    def _start_afresh(self) -> bool:
        homework, began = self._homework, time.monotonic()
        if homework.budget.left <= max(self._afresh_until, 0) or not self._script.reload():
            return False
        homework.budget.spend(time.monotonic() - began)
        self.imports += 1
        return True


def _loses(slip: _Slip) -> bool:
    position = slip.boards[-1]
    chosen = (after for move, after in position.children.items() if move == slip.failure.got)
    return any(after.value == (-1 if position.player == "X" else 1) for after in chosen)
