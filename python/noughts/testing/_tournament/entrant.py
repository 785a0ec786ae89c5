"""Asks one bot for its moves, under the guard, and turns whatever goes wrong into a `Crash`."""

from __future__ import annotations

import copy
import dis
import inspect
import random
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from types import CodeType
from typing import Any, Protocol

from noughts._arguments import native_seed
from noughts._bots import Bot, Cell, reseeded, seated
from noughts._core import Game, IllegalMoveError
from noughts._players import AiPlayer, RandomPlayer
from noughts.testing._model.crash import Cause, Crash, Place, place_at
from noughts.testing._running.guard import StoppedError, guarded
from noughts.testing._running.tracebacks import crash_from

# An AiPlayer aims to stop well inside the limit, as one of a user's subclasses is held to it.
_SHARE_FOR_THE_COMPUTER = 0.8


@dataclass(frozen=True)
class Seat:
    """A bot's place in one game. It is pickled on its way to a file's process."""

    start: Game
    number: int
    seconds: float
    seed: int | None
    stream: str
    """What makes this seat's rolls differ from those of every other under the same seed."""


class Entrant(Protocol):
    @property
    def notes(self) -> Sequence[str]:
        """What had to be done to load it."""

    def sit(self, seat: Seat) -> None:
        """Get ready for a new game."""

    def choose(self, game: Game) -> Cell | Crash:
        """Return a legal move, or why the bot forfeits. `game` is left as it is."""

    def close(self) -> None:
        """Leave nothing running."""


class LocalEntrant:
    """A bot in this process; or a `Crash`, with which it forfeits every game."""

    def __init__(self, bot: Bot | Crash, notes: Sequence[str] = ()) -> None:
        self._bot, self.notes = bot, notes

    def sit(self, seat: Seat) -> None:
        self._seat = seat
        if isinstance(self._bot, Crash):
            return
        bot = reseeded(self._bot, seat.seed, seat.stream)
        if isinstance(bot, AiPlayer) and bot.time_limit > _SHARE_FOR_THE_COMPUTER * seat.seconds:
            bot = copy.copy(bot)
            bot._time_limit = _SHARE_FOR_THE_COMPUTER * seat.seconds
        self._is_ours = type(bot) in (AiPlayer, RandomPlayer) and "choose_move" not in vars(bot)
        self._ask = seated(bot, seat.start, seat.number, lambda *call: self._call(*call))

    def choose(self, game: Game) -> Cell | Crash:
        if isinstance(self._bot, Crash):
            return self._bot
        seat, self._call = self._seat, _Call()
        if self._is_ours:
            return self._ask(game)
        seed_chance(seat.seed, f"{seat.stream}/{len(game.history)}")
        call, ask, position = self._call, self._ask, game.copy()
        limits: dict[str, Any] = {"call_seconds": seat.seconds, "wait_seconds": seat.seconds}
        try:
            cell = guarded(lambda _: ask(position), **limits)
        except StoppedError as stop:
            late = replace(stop.crash, message=f"took over {seat.seconds:g} s for a move")
            return late if stop.crash.cause is Cause.TIME else stop.crash
        except Exception as error:
            crash = crash_from(error)
            return crash if crash.places else replace(crash, places=call.last_line())
        if call.tampered(cell):
            return Crash(
                "tampered with its game: undo the moves that you try, or try them on game.copy()",
                call.last_line(),
            )
        try:
            position.move(*cell)
        except IllegalMoveError as why:
            message = f"chose an illegal move: {why}"
            return Crash(message, call.last_line(), exception=IllegalMoveError.__name__)
        return cell

    def close(self) -> None:
        pass


class _Call:
    """Runs a bot's function once, and sees how it left its game."""

    _code: CodeType | None = None

    def __call__(self, choose: Callable[[Game], Any], view: Game) -> Any:
        self._view, self._before = view, view.history
        function = inspect.unwrap(getattr(choose, "func", choose))
        if not inspect.isroutine(function):
            function = type(function).__call__
        self._code = getattr(function, "__code__", None)
        return choose(view)

    def last_line(self) -> tuple[Place, ...]:
        """The function's `return`, or its `def` if it has several.

        A profiler could tell which it took, but would hang while a halted bot is still asleep.
        """
        if (code := self._code) is None:
            return ()
        ends = [op.offset for op in dis.get_instructions(code) if op.opname.startswith("RETURN")]
        lines = {n for start, end, n in code.co_lines() if any(start <= at < end for at in ends)}
        line = (lines.pop() if len(lines) == 1 else None) or code.co_firstlineno
        return (place_at(code.co_filename, line, code.co_name),)

    def tampered(self, cell: Cell) -> bool:
        """A bot that tries a move, likes it and returns it at once has done no harm."""
        after = self._view.history
        if after and after[-1][:2] == cell and after != self._before:
            after = after[:-1]
        return after != self._before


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
