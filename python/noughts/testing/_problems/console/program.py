"""A built program, of which many runs can be started at once, each in a clean folder."""

import contextlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from noughts.testing._running.terminal import Command, OutOfTimeError, Run, Screen

T = TypeVar("T")
R = TypeVar("R")
_Listing = dict[str, tuple[int, int]]

_RUNS_AT_ONCE = 6
_MOVE_CPU_SECONDS = 2.0
_THINKING_CPU_SECONDS = 15.0


class Dialogue:
    """A run, and the record of all that was typed and printed in it."""

    def __init__(self, run: Run, opening: Screen, seed: int) -> None:
        self.run = run
        self.seed = seed
        self.typed: list[str] = []
        self.screens = [opening]

    @property
    def screen(self) -> Screen:
        """The latest answer."""
        return self.screens[-1]

    def type(self, *lines: str) -> Screen:
        """Type the lines for as long as the program reads, and return its answers as one."""
        texts = []
        for line in lines:
            if self.screen.waits:
                self.typed.append(line)
                self.screens.append(self.run.type(line))
                texts.append(self.screen.text)
        return Screen("\n".join(texts), self.screen.state)


class Program:
    """Starts runs in copies of `folder`, until `seconds` have passed."""

    _patience = 1.0

    def __init__(self, command: Command, folder: Path, seconds: float) -> None:
        self.runs = 0
        self.is_seeded = command.is_seeded
        self._longest_thought = 0.0
        self._command = command
        self._folder = folder
        self._deadline = time.monotonic() + seconds
        self._clean_copies: list[Path] = []
        self._idle: list[Run] = []
        self._as_copied: dict[Path, _Listing] = {}
        # Most runs spend their time waiting. One that signals does not, and may be a whole JVM.
        self._at_once = (
            min(_RUNS_AT_ONCE, os.cpu_count() or 1) if command.signals else _RUNS_AT_ONCE
        )

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    @contextlib.contextmanager
    def patiently(self, times: float) -> Iterator[None]:
        """Meanwhile, give each run a process of its own, and so many times as long to answer."""
        self._patience = times
        try:
            yield
        finally:
            self._patience = 1.0

    @contextlib.contextmanager
    def start(
        self, lines: Sequence[str] = (), *, seed: int = 0, may_think: bool = False
    ) -> Iterator[Dialogue]:
        """Start a run whose random numbers follow from `seed`, and type `lines`.

        With `may_think`, a computer player may take its time. Later runs allow for what it took.
        """
        if self.seconds_left < 0:
            raise OutOfTimeError
        self.runs += 1
        cpu_seconds = (
            _THINKING_CPU_SECONDS if may_think else _MOVE_CPU_SECONDS + 4 * self._longest_thought
        )
        run = self._idle_run() or self._new_run(seed)
        try:
            is_reused = run.can_restart
            opening = run.begin(cpu_seconds, self._patience, seed)
            if is_reused and not opening.waits:  # The process may be to blame, and not the game.
                spent, run = run, self._new_run(seed)
                spent.close()
                opening = run.begin(cpu_seconds, self._patience, seed)
            dialogue = Dialogue(run, opening, seed)
            dialogue.type(*lines)
            yield dialogue
        finally:
            self._put_away(run)
        if may_think and dialogue.screen.waits:
            self._longest_thought = max(self._longest_thought, run.longest_thought)

    def each(self, task: Callable[[T], R], items: Iterable[T]) -> list[R]:
        """Return `task` of each item, several at a time."""
        with ThreadPoolExecutor(self._at_once) as pool:
            return list(pool.map(task, items))

    def close(self) -> None:
        """End the processes that were kept for another game."""
        while self._idle:
            self._idle.pop().close()

    def _idle_run(self) -> Run | None:
        with contextlib.suppress(IndexError):
            return self._idle.pop() if self._patience == 1 else None
        return None

    def _new_run(self, seed: int) -> Run:
        try:
            copy = self._clean_copies.pop()
        except IndexError:
            copy = Path(tempfile.mkdtemp(dir=self._folder.parent), self._folder.name)
            # The files get new dates, since Wine cannot copy the old ones.
            shutil.copytree(self._folder, copy, copy_function=shutil.copy)
            self._as_copied[copy] = _listing(copy)
        return Run(self._command, copy, seed, self._deadline)

    def _put_away(self, run: Run) -> None:
        """One game's saved score must not reach the next, so a changed folder is dropped."""
        if run.can_restart and self._is_clean(run.folder):
            self._idle.append(run)
            return
        run.close()
        if self._is_clean(run.folder):
            self._clean_copies.append(run.folder)
        else:
            shutil.rmtree(run.folder, ignore_errors=True)

    def _is_clean(self, copy: Path) -> bool:
        return _listing(copy) == self._as_copied[copy]


def _listing(folder: Path) -> _Listing:
    listing = {}
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if name != "__pycache__"]
        for path in (os.path.join(parent, name) for name in files):
            with contextlib.suppress(OSError):
                status = os.lstat(path)
                listing[path[len(str(folder)) :]] = (status.st_size, status.st_mtime_ns)
    return listing
