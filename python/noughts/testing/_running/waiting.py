"""Asks Linux whether a program is waiting for its keyboard, so that nothing rests on a clock."""

from __future__ import annotations

import contextlib
import os
import platform
import re
from functools import cache
from typing import NamedTuple


class _Calls(NamedTuple):
    """The numbers of the system calls in which a thread can wait for input."""

    read: tuple[int, ...]
    epoll: tuple[int, ...]
    poll: tuple[int, ...]


_CALLS = {
    "x86_64": _Calls(read=(0, 19), epoll=(232, 281), poll=(7, 23, 270, 271)),
    "aarch64": _Calls(read=(63, 65), epoll=(22,), poll=(72, 73)),
}
_NO_TIMEOUT = 0xFFFFFFFF


@cache
def system_calls() -> _Calls | None:
    """Return this machine's call numbers, if it shows which call a thread is in."""
    calls = _CALLS.get(platform.machine())
    return calls if calls and _text("/proc/self/syscall") else None


class Watcher:
    """Looks at the processes of one terminal session."""

    def __init__(self, leader: int, terminal: str, calls: _Calls) -> None:
        self._leader = leader
        self._terminals = (terminal, "/dev/tty")
        self._calls = calls
        self._processes = [leader]
        self._reader: str | None = None

    def is_reading(self) -> bool:
        """Say whether a thread is blocked on the terminal, with no timer set to wake it."""
        if self._reader and self._reads(self._reader):
            return True
        reader = next(filter(self._reads, self._threads()), None)
        self._reader = reader or self._reader
        return reader is not None

    def may_be_reading(self) -> bool:
        """Say whether a thread waits for events, of which a key may be one, or is hidden."""
        waits = (*self._calls.epoll, *self._calls.poll)
        calls = (_text(f"{thread}/syscall").split() for thread in self._threads())
        return any(not call or (call[0].isdigit() and int(call[0]) in waits) for call in calls)

    def find_children(self) -> None:
        """Take in the processes that the program has started, such as a build tool's."""
        self._processes = [self._leader]
        for name in filter(str.isdigit, os.listdir("/proc")):
            with contextlib.suppress(OSError):
                if int(name) != self._leader and os.getsid(int(name)) == self._leader:
                    self._processes.append(int(name))

    def _threads(self) -> list[str]:
        threads: list[str] = []
        for pid in self._processes:
            with contextlib.suppress(OSError):
                threads += [f"/proc/{pid}/task/{each}" for each in os.listdir(f"/proc/{pid}/task")]
        return threads

    def _reads(self, thread: str) -> bool:
        call = _text(f"{thread}/syscall").split()
        if len(call) < 5:
            return False
        number, descriptor = int(call[0]), int(call[1], 16)
        if number in self._calls.read:
            return self._is_terminal(thread, descriptor)
        if number in self._calls.epoll and int(call[4], 16) & _NO_TIMEOUT == _NO_TIMEOUT:
            watched = re.findall(r"^tfd: +(\d+)", _text(f"{thread}/fdinfo/{descriptor}"), re.M)
            return any(self._is_terminal(thread, int(each)) for each in watched)
        return False

    def _is_terminal(self, thread: str, descriptor: int) -> bool:
        try:
            return os.readlink(f"{thread}/fd/{descriptor}") in self._terminals
        except OSError:
            return False


def _text(path: str) -> str:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read(4096).decode(errors="replace")
    except OSError:
        return ""
