"""Bots in files. Each has a process of its own, so that it cannot end or upset the others."""

from __future__ import annotations

import faulthandler
import os
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from noughts._bots import Bot, Cell, check_is_bot
from noughts._core import Game
from noughts._players import LEVELS, AiPlayer, RandomPlayer
from noughts._rules import KINDS
from noughts._text import shown
from noughts.testing._grading.submission import _cause_of_death, _library_paths, decode, encode
from noughts.testing._model import limits
from noughts.testing._model.crash import Crash
from noughts.testing._model.errors import UnreadableError
from noughts.testing._model.session import Session
from noughts.testing._problems.bot import BotProblem
from noughts.testing._running.process import Child, LimitError
from noughts.testing._submission import Submission, open_submission
from noughts.testing._tournament.entrant import Entrant, LocalEntrant, Seat, seed_chance

COMPUTERS = ("random", *LEVELS)
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
# The guard needs a moment to stop a bot. One that is stuck inside a built-in starves the guard.
_GRACE_SECONDS = 3.0
_LONGEST_WAIT = 86_400.0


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
    solution: Any = found.candidates[-1].solution
    return LocalEntrant(getattr(solution, "choose_move", solution), found.notes)


class FileEntrant:
    """Loads its file at its first move, and again after a move that ran away."""

    def __init__(self, path: Path, seed: int | None, is_apart: bool) -> None:
        self.notes: Sequence[str] = ()
        self._path, self._seed, self._is_apart = path.absolute(), seed, is_apart
        self._running = ExitStack()
        self._child: Child | None = None
        self._local: LocalEntrant | None = None

    def sit(self, seat: Seat) -> None:
        self._seat, self._is_seated = seat, False

    def choose(self, game: Game) -> Cell | Crash:
        if not (self._child or self._local):
            self._start()
        is_seated, self._is_seated = self._is_seated, True
        if self._local:
            if not is_seated:
                self._local.sit(self._seat)
            return self._local.choose(game)
        answer: Cell | Crash = self._exchange((None if is_seated else self._seat, game))
        if isinstance(answer, Crash) and answer.ran_away:
            self.close()
        return answer

    def close(self) -> None:
        self._running.close()
        self._child = None

    def _start(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="noughts-", ignore_cleanup_errors=True)
        scratch = Path(self._running.enter_context(folder))
        try:
            self._submission = open_submission(self._path, scratch)
        except UnreadableError as why:
            self._local = LocalEntrant(Crash(f"its file cannot be read: {why}"))
            return
        if not self._is_apart:
            self._local = _load(self._submission, self._seed, Session())
            self.notes = self._local.notes
            return
        self._last_words = self._running.enter_context((scratch / "last words").open("w+b"))
        child = Child(
            [sys.executable, "-B", "-c", _START, *_library_paths()],
            Path.cwd(),
            environment={"OPENBLAS_NUM_THREADS": "1", "PYTHONHASHSEED": "0"},
            megabytes=None,
            output_bytes=None,
            stderr=self._last_words,
        )
        self._child = self._running.enter_context(child)
        loaded = self._exchange((self._submission, self._seed))
        if isinstance(loaded, Crash):
            self._local = LocalEntrant(loaded)
        else:
            self.notes = loaded

    def _exchange(self, request: Any) -> Any:
        """Return the process's answer, or a `Crash` that says what ended it."""
        assert self._child
        self._child.send(encode(request))
        with suppress(LimitError):
            while (line := self._child.read_line()) != b"":
                if line:
                    return decode(line)
        self._last_words.seek(0)
        last_words = self._last_words.read(2**16).decode(errors="replace")
        self.close()
        return _cause_of_death(last_words, self._submission)


def serve() -> None:
    """Be a file's process: load the bot, then answer each game with a move."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    last_words = os.fdopen(os.dup(2), "w")
    # Even `os.write` must not reach the pipes.
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    sys.stderr = last_words
    faulthandler.enable(last_words)

    def allow(seconds: float) -> None:
        wait = min(2 * seconds + _GRACE_SECONDS, _LONGEST_WAIT)
        faulthandler.dump_traceback_later(wait, file=last_words, exit=True)

    def answer(message: Any) -> None:
        faulthandler.cancel_dump_traceback_later()
        answers.write(encode(message))
        answers.flush()

    submission, seed = decode(requests.readline())
    sys.argv = [str(submission.path)]
    if submission.is_folder and submission.sources:  # Its data files are in there.
        os.chdir(os.path.commonpath([Path(each.file).parent for each in submission.sources]))
    entrant = _load(submission, seed, Session(loading=lambda *_: allow(limits.LOADING_SECONDS)))
    answer(entrant.notes)
    for line in requests:
        new_seat, game = decode(line)
        if new_seat:
            entrant.sit(seat := new_seat)
        allow(seat.seconds)
        answer(entrant.choose(game))
    os._exit(0)
