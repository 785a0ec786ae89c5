"""Asks a bot for its moves, under the guard, and turns whatever goes wrong into a `Crash`."""

from __future__ import annotations

import copy
import dis
import inspect
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from types import CodeType
from typing import Any, NamedTuple

from noughts._arguments import native_seed
from noughts._bots import Bot, Cell, reseeded, seated
from noughts._core import Game, IllegalMoveError
from noughts._players import AiPlayer, RandomPlayer
from noughts.testing._model.crash import Cause, Crash, Place, place_at
from noughts.testing._model.errors import StoppedError
from noughts.testing._running.engine import take_uses
from noughts.testing._running.guard import guarded
from noughts.testing._running.tracebacks import crash_from

# An AiPlayer aims to stop well inside the limit, as one of a user's subclasses is held to it.
_SHARE_FOR_THE_COMPUTER = 0.8


class Terms(NamedTuple):
    """What holds for every move of a tournament."""

    seconds: float
    seed: int | None


class LocalEntrant:
    """A bot in this process."""

    def __init__(self, bot: Bot, terms: Terms) -> None:
        self._bot, self._terms, self.uses_engine = bot, terms, False
        self._seat: str | None = None
        self._code: CodeType | None = None

    def choose(self, game: Game, seat: str) -> Cell | Crash:
        """Return a legal move, or why the bot forfeits. `game` is left as it is.

        `seat` names one place in one game, and so sets its rolls apart from every other's.
        """
        if seat != self._seat:
            self._sit(self._bot, game, seat)
        take_uses()
        answer = self._answer(game, seat)
        self.uses_engine |= bool(take_uses()[0])
        return answer

    def _answer(self, game: Game, seat: str) -> Cell | Crash:
        if self._is_ours:
            return self._ask(game)
        seconds, ask, position = self._terms.seconds, self._ask, game.copy()
        seed_chance(self._terms.seed, f"{seat}/{len(game.history)}")
        try:
            cell = guarded(lambda _: ask(position), call_seconds=seconds, wait_seconds=seconds)
        except StoppedError as stop:
            late = replace(stop.crash, message=f"took over {seconds:g} s for a move")
            return late if stop.crash.cause is Cause.TIME else stop.crash
        except Exception as error:
            crash = crash_from(error)
            return crash if crash.places else replace(crash, places=self._last_line())
        after = self._view.history
        # A bot that tries a move, likes it and returns it at once has done no harm.
        is_own_move = after and after[-1][:2] == cell and after[:-1] == self._before
        if after != self._before and not is_own_move:
            advice = "undo the moves that you try, or try them on game.copy()"
            return Crash(f"tampered with its game: {advice}", self._last_line())
        try:
            position.move(*cell)
        except IllegalMoveError as why:
            message = f"chose an illegal move: {why}"
            return Crash(message, self._last_line(), exception=IllegalMoveError.__name__)
        return cell

    def _sit(self, bot: Bot, game: Game, seat: str) -> None:
        bot = reseeded(bot, self._terms.seed, seat)
        share = _SHARE_FOR_THE_COMPUTER * self._terms.seconds
        if isinstance(bot, AiPlayer) and bot.time_limit > share:
            bot = copy.copy(bot)
            bot._time_limit = share
        self._is_ours = type(bot) in (AiPlayer, RandomPlayer) and "choose_move" not in vars(bot)
        self._ask = seated(bot, game, game.players.index(game.current_player), self._call)
        self._seat = seat

    def _call(self, choose: Callable[[Game], Any], view: Game) -> Any:
        """Run the bot's own function, noting which that is and how it found its game."""
        self._view, self._before = view, view.history
        function = inspect.unwrap(getattr(choose, "func", choose))
        if not inspect.isroutine(function):
            function = type(function).__call__
        self._code = getattr(function, "__code__", None)
        return choose(view)

    def _last_line(self) -> tuple[Place, ...]:
        """The function's `return`, or its `def` if it has several.

        A profiler could tell which it took, but would hang while a halted bot is still asleep.
        """
        if (code := self._code) is None:
            return ()
        ends = [op.offset for op in dis.get_instructions(code) if op.opname.startswith("RETURN")]
        lines = {n for start, end, n in code.co_lines() if any(start <= at < end for at in ends)}
        line = (lines.pop() if len(lines) == 1 else None) or code.co_firstlineno
        return (place_at(code.co_filename, line, code.co_name),)


def seed_chance(seed: int | None, stream: str) -> None:
    """Seed the generators that bots use without a thought: those of `random` and of NumPy."""
    if seed is not None:
        random.seed(number := native_seed(seed, stream))
        if numpy := sys.modules.get("numpy"):
            numpy.random.seed(number % 2**32)


@contextmanager
def chance_restored() -> Iterator[None]:
    """Give the caller's own generators back as they were."""
    numpy = sys.modules.get("numpy")
    states = random.getstate(), numpy and numpy.random.get_state()
    try:
        yield
    finally:
        random.setstate(states[0])
        if numpy:
            numpy.random.set_state(states[1])
