"""One run of a program: type a line, and read what it prints until it waits again."""

import os
import re
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from noughts.testing._running.escapes import plain
from noughts.testing._running.process import Child, LimitError
from noughts.testing._running.pseudo_terminal import CAN_BE_WATCHED, SHORTEST_PAUSE, PseudoTerminal

# What a launcher prints, and what it is sent. Each launcher has its own copy of these.
WAITING = b"\x1b_noughts waits\x1b\\"
ENDED = b"\x1b_noughts ended %d\x1b\\"
AGAIN = b"\x1e%d\n"
"""Starts a new game with this seed. The first game's is in `NOUGHTS_SEED`."""
MOST_OUTPUT_BYTES = 2**17
"""For one typed line."""
HAS_TERMINALS = sys.platform != "win32"
"""Without one, a program gets pipes."""
_SILENT_SECONDS = 20.0
_QUIET_SECONDS = 0.25
_ENVIRONMENT = {"TERM": "xterm", "PYTHONUTF8": "1", "PYTHONHASHSEED": "0"}
_ENDED = re.compile(re.escape(ENDED).replace(b"%d", rb"(-?\d+)") + rb"\Z")
TRACE = re.compile(
    r"^Traceback \(most recent|Exception in thread|^\s+at .*:\d+|^\w*Error\b|terminate called", re.M
)
_NOT_INSTALLED = re.compile(
    r"^ModuleNotFoundError|Cannot find module|Cannot run program|_execute_child|has no attribute"
    r" 'startfile'",
    re.M,
)


class OutOfTimeError(Exception):
    """The deadline has passed."""


class State(Enum):
    """What a program is doing once it has answered a line."""

    WAITING = "waits for a line"
    EXITED = "exits"
    CRASHED = "crashes"
    FLOODING = "prints without end"
    LOOPING = "runs without end"
    SILENT = "neither reads nor exits"
    LACKING = "needs something that is not installed here"


@dataclass(frozen=True)
class Screen:
    """The answer to one typed line, as plain text."""

    text: str
    state: State

    @property
    def waits(self) -> bool:
        return self.state is State.WAITING

    @property
    def broke(self) -> bool:
        """Whether the program failed in a way that a slow machine cannot cause."""
        return self.state in (State.CRASHED, State.FLOODING, State.LOOPING)

    @property
    def lines(self) -> list[str]:
        return self.text.split("\n")


@dataclass(frozen=True)
class Command:
    """How to start a program."""

    arguments: Sequence[str]
    """On Windows this may be one string, which is then the command line as it stands."""
    signals: bool = False
    """Whether it prints `WAITING` before each read."""
    restarts: bool = False
    """Whether it takes `AGAIN` for a new game, and prints `ENDED` where it would have exited."""
    sources: Path | None = None
    """Where the copies are that its error messages name."""
    is_seeded: bool = True
    """Whether its random numbers follow from the seed that it is given."""


class Run:
    """A living program."""

    def __init__(self, command: Command, folder: Path, seed: int, deadline: float) -> None:
        self._command, self._deadline = command, deadline
        self._most_cpu_seconds = self._patience = 0.0
        self._echoes = self._has_signalled = False
        self.longest_thought = 0.0
        """The most processor time that it has taken over one line."""
        self.folder = folder
        environment = {**_ENVIRONMENT, "NOUGHTS_SEED": str(seed)}
        arguments = command.arguments
        self._terminal = PseudoTerminal(arguments, folder, environment) if HAS_TERMINALS else None
        self._child = self._terminal or Child(arguments, folder, environment=environment)

    def begin(self, cpu_seconds: float, patience: float, seed: int) -> Screen:
        """Return what the program prints before its first read. `cpu_seconds` is for each line."""
        # A pause may be a busy loop, which only patience tells from an endless one.
        self._most_cpu_seconds, self._patience = cpu_seconds * patience, patience
        if self.can_restart:
            self._child.send(AGAIN % seed)
        self._echoes, self.longest_thought = False, 0.0
        return self._listen(starting=True)

    @property
    def can_restart(self) -> bool:
        """Whether `begin` would start a new game in this process."""
        return self._command.restarts and self._has_signalled and not self._is_raw()

    def type(self, line: str) -> Screen:
        """Type `line` and Enter."""
        may_echo = self._is_raw()
        self._child.send(f"{line}\n".encode())
        screen = self._listen()
        first, newline, rest = screen.text.partition("\n")
        if may_echo and newline and first.endswith(line):
            self._echoes = True
            return Screen(rest, screen.state)
        return screen

    @property
    def takes_single_keys(self) -> bool:
        """Whether each key press counts at once, so that `10` is two moves."""
        return self._is_raw() and not self._echoes

    def close(self) -> None:
        """End the program and whatever it started."""
        self._child.kill()
        if self._terminal:
            self._terminal.close()

    def _is_raw(self) -> bool:
        return bool(self._terminal and self._terminal.is_raw())

    def _listen(self, *, starting: bool = False) -> Screen:
        data = bytearray()
        try:
            state = self._wait(data, starting)
            # A pipe's last words pass through a thread, and may come after the exit.
            grace = 0.5 if state is State.EXITED and not HAS_TERMINALS else 0
            while len(data) <= MOST_OUTPUT_BYTES and (chunk := self._child.read(grace)):
                data += chunk
        except LimitError as error:
            data += f"\n({error})".encode()
            state = State.CRASHED
        ended = _ENDED.search(data)
        printed = data[: ended.start()] if ended else data
        text = plain(printed.replace(WAITING, b"").decode(errors="replace"))
        for folder in filter(None, (self.folder, self._command.sources)):
            text = text.replace(f"{folder}{os.sep}", "")
        self._has_signalled = bool(ended) or data.endswith(WAITING)
        status = int(ended[1]) if ended else self._child.process.returncode
        state = State.EXITED if ended else state
        if state is State.EXITED and _is_crash(status, text):
            state = State.LACKING if _NOT_INSTALLED.search(text) else State.CRASHED
        return Screen(text, state)

    def _wait(self, data: bytearray, starting: bool) -> State:
        began = heard = time.monotonic()
        pause, cpu_before, thought = SHORTEST_PAUSE, None, 0.0
        while time.monotonic() - began < _SILENT_SECONDS * (1 + starting):
            if time.monotonic() > self._deadline:
                self._has_signalled = False
                raise OutOfTimeError
            if chunk := self._child.read(pause):
                data += chunk
                heard, pause = time.monotonic(), SHORTEST_PAUSE
                if data.endswith(WAITING) or _ENDED.search(data[-40:]):
                    return State.WAITING
                if len(data) > MOST_OUTPUT_BYTES:
                    return State.FLOODING
                continue
            if self._child.process.poll() is not None:
                return State.EXITED
            quiet = time.monotonic() - heard
            pause = min(max(quiet / 4, SHORTEST_PAUSE), 0.05)
            if self._is_waiting(quiet, 1 if data else 16 if starting else 4):
                return State.WAITING
            if quiet > 0.1:
                cpu = self._child.processor_seconds()
                cpu_before = cpu if cpu_before is None else cpu_before
                if cpu - cpu_before > self._most_cpu_seconds * (5 if starting else 1):
                    return State.LOOPING
                if cpu - cpu_before > thought + 1:
                    # It is working, however busy the machine is.
                    began, thought = time.monotonic(), cpu - cpu_before
                self.longest_thought = max(self.longest_thought, cpu - cpu_before)
        return State.SILENT

    def _is_waiting(self, quiet: float, spells: int) -> bool:
        if self._command.signals and quiet < 0.2:
            return False
        if self._terminal and CAN_BE_WATCHED:
            return self._terminal.is_being_read(quiet, is_overdue=quiet > 3 * self._patience)
        return not self._command.signals and quiet > _QUIET_SECONDS * spells * self._patience


def _is_crash(status: int, text: str) -> bool:
    """An exit status alone says nothing: `void main` and `exit(1)` end many a right game."""
    return status < 0 or status >= 0xC0000000 or (status > 0 and bool(TRACE.search(text)))
