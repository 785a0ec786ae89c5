"""Leads a bot through every classic game that it can reach, from either seat."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterable, Iterator

from noughts.testing._model.cases import Case, Mismatch
from noughts.testing._model.failure import Cell
from noughts.testing._model.runner import Runner
from noughts.testing._problems.interview.calls import MUST_NOT_LOSE, Call, Member, Script, Setup
from noughts.testing._problems.interview.oracle import AnyOf, RightReferee, refereed

Line = tuple[Cell, ...]
Play = Callable[[Iterable[Script]], Iterator[tuple[Case, Mismatch | None]]]

_ROUNDS_BY_CHANCE = 12
_SECONDS_BY_CHANCE = 5.0
# A plain minimax takes most of its time over the first moves, and is not asked for those twice.
_SLOW_LEVEL_SECONDS = 0.08


class Opponent:
    """Tries every reply to every suggestion. A bot that uses chance is asked again and again."""

    def __init__(self, play: Play, runner: Runner) -> None:
        self._play, self._runner = play, runner
        self._answers: list[dict[Line, set[Cell]]] = [{} for _ in range(9)]
        """By their length, the games in which it is the bot's turn, and what it has said."""
        self._answers[:2] = {(): set()}, {line: set() for line in _replies(())}
        self._slow_levels: set[int] = set()
        self._varies = False

    def first_loss(self) -> Mismatch | None:
        """Return a suggestion after which the opponent can force a win, in a shortest game."""
        mismatch = self._ask_all(math.inf)
        deadline = time.monotonic() + _SECONDS_BY_CHANCE
        for rounds in range(1, _ROUNDS_BY_CHANCE):
            if mismatch or (rounds > 1 and not self._varies):
                break
            mismatch = self._ask_all(deadline)
        return mismatch

    def _ask_all(self, deadline: float) -> Mismatch | None:
        for level, answers in enumerate(self._answers):
            if (began := time.monotonic()) > deadline:
                break
            if level in self._slow_levels and not self._varies:
                continue
            asked = zip(answers, self._play(map(_asking, answers)), strict=True)
            for line, (case, mismatch) in asked:
                if mismatch:
                    return mismatch
                self._follow(line, case.expected[-1])
            if time.monotonic() - began > _SLOW_LEVEL_SECONDS:
                self._slow_levels.add(level)
        return None

    def _follow(self, line: Line, due: object) -> None:
        assert isinstance(due, AnyOf)
        cell = next(each for each in due.cells if str(each) == self._runner.last_answer)
        if cell not in (earlier := self._answers[len(line)][line]):
            self._varies |= bool(earlier)
            earlier.add(cell)
            for longer in _replies((*line, cell)):
                self._answers[len(longer)][longer] = set()


def _asking(line: Line) -> Script:
    moves = (Call(0, Member.MOVE, cell) for cell in line)
    return [Call(0, Member.NEW, Setup()), *moves, Call(0, Member.SUGGEST, MUST_NOT_LOSE)]


def _replies(line: Line) -> Iterator[Line]:
    """Yield `line` with each move that does not end the game."""
    referees: dict[int, RightReferee] = {}
    refereed(_asking(line)[:-1], referees)
    game = referees[0].game
    for cell in game.legal_moves():
        game.move(*cell)
        if not game.is_over:
            yield (*line, cell)
        game.undo()
