"""Bots in files. Each has a process of its own, so that it cannot end or upset the others."""

from __future__ import annotations

import math
import os
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from noughts._bots import Bot, Cell, check_is_bot
from noughts._core import Game
from noughts._players import LEVELS, AiPlayer, RandomPlayer
from noughts._rules import KINDS
from noughts._text import shown
from noughts.testing._model import limits
from noughts.testing._model.crash import Crash
from noughts.testing._model.errors import UnreadableError
from noughts.testing._model.session import Session
from noughts.testing._problems.bot import BotProblem
from noughts.testing._running.process import LimitError
from noughts.testing._running.worker import Channel, Worker
from noughts.testing._submission import Submission, open_submission
from noughts.testing._tournament.entrant import Entrant, LocalEntrant, Seat, seed_chance

COMPUTERS = ("random", *LEVELS)
# The guard needs a moment to stop a bot. One that is stuck inside a built-in starves the guard.
_GRACE_SECONDS = 3.0


def entrant_for(
    name: str, bot: Bot | str | os.PathLike[str], game: Game, seed: int | None
) -> Entrant:
    """Refuse what is no bot at all. A file that is there but broken takes part, and forfeits."""
    if isinstance(bot, str) and bot in COMPUTERS:
        is_random = bot == "random"
        bot = RandomPlayer(name, "X") if is_random else AiPlayer(name, "X", level=bot)
    if not isinstance(bot, str | os.PathLike):
        try:
            check_is_bot(bot)
        except TypeError as why:
            raise TypeError(f"{shown(name)}: {why}") from None
        return LocalEntrant(bot)
    if not os.fspath(bot) or not os.path.exists(bot):
        computers = ", ".join(COMPUTERS)
        raise ValueError(f"{os.fspath(bot)!r} is not a file, nor one of {computers}")
    rules = [*getattr(game.strategy, "_parts", [game.strategy]), game.placement]
    # A rule from a notebook's cell cannot be sent to another process.
    return FileEntrant(Path(bot), seed, all(r is None or type(r) in KINDS for r in rules))


def _load(submission: Submission, seed: int | None, session: Session) -> LocalEntrant:
    if seed is not None and any("numpy" in source.text for source in submission.sources):
        # Its generator can be seeded only once it is there.
        with suppress(ImportError):
            import_module("numpy")
    seed_chance(seed, "loading")
    found = BotProblem().find(submission, session)
    if not found.candidates:
        return LocalEntrant(Crash(f"its file does not define {BotProblem.shape}"), found.notes)
    script: Any = found.candidates[-1].solution
    bot = script if isinstance(script, Crash) else script.members["choose_move"]
    return LocalEntrant(bot, found.notes)


class FileEntrant:
    """Loads its file at its first move, and again after a move that ran away."""

    def __init__(self, path: Path, seed: int | None, is_apart: bool) -> None:
        self.notes: Sequence[str] = ()
        self._path, self._seed, self._is_apart = path.absolute(), seed, is_apart
        self._running = ExitStack()
        self._worker: Worker | None = None
        self._local: LocalEntrant | None = None

    def sit(self, seat: Seat) -> None:
        self._seat, self._is_seated = seat, False

    def choose(self, game: Game) -> Cell | Crash:
        if not (self._worker or self._local):
            self._start()
        is_seated, self._is_seated = self._is_seated, True
        if self._local:
            if not is_seated:
                self._local.sit(self._seat)
            return self._local.choose(game)
        # The worker ends itself well before this, unless the bot has disabled its guard.
        seconds = limits.LOADING_SECONDS + 4 * self._seat.seconds
        answer: Cell | Crash = self._exchange((None if is_seated else self._seat, game), seconds)
        if isinstance(answer, Crash) and answer.ran_away:
            self.close()
        return answer

    def close(self) -> None:
        self._running.close()
        self._worker = None

    def _start(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="noughts-", ignore_cleanup_errors=True)
        scratch = Path(self._running.enter_context(folder))
        try:
            submission = open_submission(self._path, scratch)
        except UnreadableError as why:
            self._local = LocalEntrant(Crash(f"its file cannot be read: {why}"))
            return
        if not self._is_apart:
            self._local = _load(submission, self._seed, Session())
            self.notes = self._local.notes
            return
        worker = Worker(_serve, submission, Path.cwd(), scratch)
        self._worker = self._running.enter_context(closing(worker))
        loaded = self._exchange(self._seed, math.inf)
        if isinstance(loaded, Crash):
            self._local = LocalEntrant(loaded)
        else:
            self.notes = loaded

    def _exchange(self, request: Any, seconds: float) -> Any:
        """Return the worker's answer, or a `Crash` that says what ended it."""
        assert self._worker
        self._worker.send(request)
        try:
            return self._worker.receive(time.monotonic() + seconds)
        except LimitError as end:
            self.close()
            return end.crash


def _serve(channel: Channel, submission: Submission) -> None:
    """Load the bot, then answer each game with a move."""
    if submission.is_folder and submission.sources:  # Its data files are in there.
        os.chdir(os.path.commonpath([Path(each.file).parent for each in submission.sources]))
    channel.allow(2 * limits.LOADING_SECONDS)
    entrant = _load(submission, channel.receive(), Session())
    channel.send(entrant.notes)
    while True:
        channel.allow(math.inf)
        new_seat, game = channel.receive()
        if new_seat:
            entrant.sit(seat := new_seat)
        channel.allow(2 * seat.seconds + _GRACE_SECONDS)
        channel.send(entrant.choose(game))
