"""A bot from a file: it has a process, a folder and limits of its own, and loads only once."""

import math
import os
import pickle
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from noughts._bots import Bot, Cell, with_names
from noughts._core import Game
from noughts.testing._model import limits
from noughts.testing._model.crash import Cause, Crash, out_of_memory
from noughts.testing._model.errors import UnreadableError
from noughts.testing._model.session import Candidate, Session
from noughts.testing._problems.bot import BotProblem
from noughts.testing._running.engine import watching_searches
from noughts.testing._running.memory import cap_own_memory
from noughts.testing._running.process import LimitError
from noughts.testing._running.worker import Channel, Worker
from noughts.testing._submission import Entry, Submission, open_attempts
from noughts.testing._submission.starter import is_named_as_starter, is_unfilled
from noughts.testing._tournament import snapshot
from noughts.testing._tournament.entrant import LocalEntrant, Terms, seed_chance

# The guard needs a moment to stop a bot. One that is stuck inside a built-in starves the guard.
_GRACE_SECONDS = 3.0
_SLOW_TO_LOAD_SECONDS = 0.5


class _Briefing(NamedTuple):
    game: bytes
    terms: Terms
    scratch: Path


class _Loaded(NamedTuple):
    """What came of loading a file."""

    refusal: Crash | None = None
    """Why it cannot play."""
    notes: Sequence[str] = ()
    lacks_bot: bool = False
    must_stay: bool = False
    """Whether it was slow to load, and could not be saved."""


class FileEntrant:
    """Its process is ended while others play, and starts again from a snapshot."""

    def __init__(self, entry: Entry, game: bytes, terms: Terms, scratch: Path, alone: bool) -> None:
        self._entry, self._briefing, self._alone = entry, _Briefing(game, terms, scratch), alone
        self._worker: Worker | None = None
        self.notes: list[str] = []
        self.uses_engine = self.must_stay = False

    def load(self) -> Crash | None:
        """Load the first of its attempts that holds a bot, or say why it cannot play."""
        scratch, first = self._briefing.scratch, None
        try:
            attempts = open_attempts(self._entry, scratch, copy=True, alone=self._alone)
            for label, self._submission in attempts:
                loaded = self._start()
                first = first or loaded
                if not loaded.lacks_bot:
                    self.notes = [f"played {label}", *loaded.notes] if label else [*loaded.notes]
                    self.must_stay = loaded.must_stay
                    return loaded.refusal
        except (UnreadableError, OSError) as why:
            return Crash(f"its file cannot be read: {why}")
        assert first
        self.notes = [*first.notes]
        return first.refusal

    def choose(self, game: Game, seat: str) -> Cell | Crash:
        if not self._worker and (refusal := self._start().refusal):
            return refusal
        assert self._worker
        names, cells = [each.name for each in game.players], [move[:2] for move in game.history]
        self._worker.send((seat, names, cells))
        # The worker ends itself well before this, unless the bot has disabled its guard.
        deadline = time.monotonic() + limits.LOADING_SECONDS + 4 * self._briefing.terms.seconds
        answer: Cell | Crash
        try:
            answer, uses_engine = self._worker.receive(deadline)
        except LimitError as end:
            self.close()
            return end.crash
        self.uses_engine |= uses_engine
        if isinstance(answer, Crash) and answer.ran_away:
            self.close()
        return answer

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker = None

    def _start(self) -> _Loaded:
        submission = self._submission
        # Its data files are where its code is.
        homes = [Path(each.file).parent for each in submission.sources] or [submission.folder]
        self._worker = Worker(
            _serve, submission, Path(os.path.commonpath(homes)), self._briefing.scratch
        )
        self._worker.send(self._briefing)
        try:
            loaded: _Loaded = self._worker.receive()
        except LimitError as end:
            loaded = _Loaded(end.crash)
        if loaded.refusal:
            self.close()
        return loaded


def _serve(channel: Channel, submission: Submission) -> None:
    """Load the bot, then answer each position with a move."""
    channel.allow(2 * limits.LOADING_SECONDS)
    briefing: _Briefing = channel.receive()
    terms, start = briefing.terms, pickle.loads(briefing.game)
    # The folder of the script that holds the tournament may have a `utils.py` too.
    own = [path for path in sys.path if snapshot.is_own_path(path)]
    sys.path[:] = [*(path for path in sys.path if path not in own), os.getcwd(), *own]
    if terms.seed is not None and any("numpy" in source.text for source in submission.sources):
        with suppress(ImportError):
            import_module("numpy")  # Its generator can be seeded only once it is there.
    cap_own_memory(limits.STACK_BYTES)
    most_bytes = psutil.Process().memory_info().rss + limits.MEMORY_MEGABYTES * 2**20
    with watching_searches():
        bot, loaded = snapshot.restore(briefing.scratch / "snapshot"), _Loaded()
        if bot is None:
            bot, loaded = _load(submission, start, briefing)
        channel.send(loaded)
        entrant, game, last_seat = LocalEntrant(bot, terms), start, None
        while True:
            channel.allow(math.inf)
            seat, names, cells = channel.receive()
            channel.allow(2 * terms.seconds + _GRACE_SECONDS)
            game, last_seat = game if seat == last_seat else with_names(start, names), seat
            for cell in cells[len(game.history) :]:
                game.move(*cell)
            answer = entrant.choose(game, seat)
            # The guard measures each move alone, and a bot may grow a little at every one.
            if psutil.Process().memory_info().rss > most_bytes and not isinstance(answer, Crash):
                answer = out_of_memory()
            channel.send((answer, entrant.uses_engine))


def _load(submission: Submission, start: Game, briefing: _Briefing) -> tuple[Any, _Loaded]:
    seed_chance(briefing.terms.seed, "loading")
    session, began = Session(), time.monotonic()
    found = BotProblem().find(submission, session)
    is_slow = time.monotonic() - began > _SLOW_TO_LOAD_SECONDS
    texts = {source.file: source.text for source in submission.sources}
    bots = [each for each in found.candidates if not is_unfilled(texts[each.file])]
    if not bots:
        why = "has not filled in" if found.candidates else "does not define"
        return None, _Loaded(Crash(f"it {why} {BotProblem.shape}"), found.notes, lacks_bot=True)
    bots = [each for each in bots if not is_named_as_starter(each.file)] or bots
    chosen: Candidate = bots[-1]
    notes = [f"played {submission.name_of(chosen.file)}", *found.notes] if bots[1:] else found.notes
    script: Any = chosen.solution
    if isinstance(script, Crash):
        return None, _Loaded(script)
    bot: Bot = script.members["choose_move"]
    skipped: list[Crash] = session.loaded[chosen.file].crashes
    if too_large := [crash for crash in skipped if crash.cause is Cause.MEMORY]:
        return None, _Loaded(too_large[0])
    is_saved = snapshot.save(bot, briefing.scratch, briefing.scratch / "snapshot")
    # A statement that was skipped may be only a demo, or something that every move needs.
    if skipped:
        answer = LocalEntrant(bot, briefing.terms).choose(start, "trial")
        if isinstance(answer, Crash) and not answer.ran_away:
            return None, _Loaded(answer, notes)
    return bot, _Loaded(None, notes, must_stay=is_slow and not is_saved)
