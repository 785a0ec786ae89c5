"""Asks a bot for its moves, under the guard, and turns whatever goes wrong into a `Crash`."""

from __future__ import annotations

import copy
import dis
import inspect
import math
import os
import random
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

from noughts._arguments import native_seed
from noughts._bots import COMPUTERS, Bot, Cell, as_bot, reseeded, seated
from noughts._core import Game, IllegalMoveError
from noughts._players import AiPlayer, RandomPlayer
from noughts._rules import KINDS
from noughts._text import shown
from noughts.testing._model import limits
from noughts.testing._model.crash import Cause, Crash, Place, place_at
from noughts.testing._model.errors import StoppedError, UnreadableError
from noughts.testing._model.session import Session
from noughts.testing._problems.bot import BotProblem
from noughts.testing._running.guard import guarded
from noughts.testing._running.process import LimitError
from noughts.testing._running.tracebacks import crash_from
from noughts.testing._running.worker import Channel, Worker
from noughts.testing._submission import Submission, open_submission, scratch_folder

# An AiPlayer aims to stop well inside the limit, as one of a user's subclasses is held to it.
_SHARE_FOR_THE_COMPUTER = 0.8
# The guard needs a moment to stop a bot. One that is stuck inside a built-in starves the guard.
_GRACE_SECONDS = 3.0


class Terms(NamedTuple):
    """What holds for every move of a tournament."""

    seconds: float
    seed: int | None


class LocalEntrant:
    """A bot in this process; or a `Crash`, with which it forfeits every game."""

    def __init__(self, bot: Bot | Crash, terms: Terms, notes: Sequence[str] = ()) -> None:
        self._bot, self._terms, self.notes = bot, terms, notes
        self._seat: str | None = None
        self._code: CodeType | None = None

    def choose(self, game: Game, seat: str) -> Cell | Crash:
        """Return a legal move, or why the bot forfeits. `game` is left as it is.

        `seat` names one place in one game, and so sets its rolls apart from every other's.
        """
        if isinstance(self._bot, Crash):
            return self._bot
        if seat != self._seat:
            self._sit(self._bot, game, seat)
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


def entrant_for(
    name: str, bot: Bot | str | os.PathLike[str], game: Game, terms: Terms, stack: ExitStack
) -> LocalEntrant | FileEntrant:
    """Refuse what is no bot at all. A file that is there but broken takes part, and forfeits."""
    if not isinstance(bot, str | os.PathLike) or bot in COMPUTERS:
        try:
            return LocalEntrant(as_bot(bot), terms)
        except TypeError as why:
            raise TypeError(f"{shown(name)}: {why}") from None
    if not os.fspath(bot) or not os.path.exists(bot):
        computers = ", ".join(COMPUTERS)
        raise ValueError(f"{os.fspath(bot)!r} is not a file, nor one of {computers}")
    rules = [*getattr(game.strategy, "_parts", [game.strategy]), game.placement]
    # A rule from a notebook's cell cannot be sent to another process.
    is_apart = all(rule is None or type(rule) in KINDS for rule in rules)
    return stack.enter_context(closing(FileEntrant(Path(bot), terms, is_apart)))


def _load(submission: Submission, terms: Terms) -> LocalEntrant:
    if terms.seed is not None and any("numpy" in source.text for source in submission.sources):
        # Its generator can be seeded only once it is there.
        with suppress(ImportError):
            import_module("numpy")
    seed_chance(terms.seed, "loading")
    found = BotProblem().find(submission, Session())
    missing = Crash(f"its file does not define {BotProblem.shape}")
    script: Any = found.candidates[-1].solution if found.candidates else missing
    bot = script if isinstance(script, Crash) else script.members["choose_move"]
    return LocalEntrant(bot, terms, found.notes)


class FileEntrant:
    """Loads its file at its first move, and again after a move that ran away.

    The file has a process of its own, so that it cannot end or upset the others.
    """

    def __init__(self, path: Path, terms: Terms, is_apart: bool) -> None:
        self.notes: Sequence[str] = ()
        self._path, self._terms, self._is_apart = path.absolute(), terms, is_apart
        self._running = ExitStack()
        self._bot: LocalEntrant | Worker | None = None

    def choose(self, game: Game, seat: str) -> Cell | Crash:
        self._bot = self._bot or self._start()
        if isinstance(self._bot, LocalEntrant):
            return self._bot.choose(game, seat)
        self._bot.send((game, seat))
        # The worker ends itself well before this, unless the bot has disabled its guard.
        deadline = time.monotonic() + limits.LOADING_SECONDS + 4 * self._terms.seconds
        try:
            answer: Cell | Crash = self._bot.receive(deadline)
        except LimitError as end:
            self.close()
            return end.crash
        if isinstance(answer, Crash) and answer.ran_away:
            self.close()
        return answer

    def close(self) -> None:
        self._running.close()
        self._bot = None

    def _start(self) -> LocalEntrant | Worker:
        scratch = self._running.enter_context(scratch_folder())
        try:
            submission = open_submission(self._path, scratch)
            if not self._is_apart:
                local = _load(submission, self._terms)
                self.notes = local.notes
                return local
            worker = Worker(_serve, submission, Path.cwd(), scratch)
            self._running.callback(worker.close)
            worker.send(self._terms)
            self.notes = worker.receive()
            return worker
        except UnreadableError as why:
            return LocalEntrant(Crash(f"its file cannot be read: {why}"), self._terms)
        except LimitError as end:
            self.close()
            return LocalEntrant(end.crash, self._terms)


def _serve(channel: Channel, submission: Submission) -> None:
    """Load the bot, then answer each game with a move."""
    if submission.is_folder and submission.sources:  # Its data files are in there.
        os.chdir(os.path.commonpath([Path(each.file).parent for each in submission.sources]))
    channel.allow(2 * limits.LOADING_SECONDS)
    terms: Terms = channel.receive()
    entrant = _load(submission, terms)
    channel.send(entrant.notes)
    while True:
        channel.allow(math.inf)
        game, seat = channel.receive()
        channel.allow(2 * terms.seconds + _GRACE_SECONDS)
        channel.send(entrant.choose(game, seat))
