"""A program on a terminal. Linux shows when it reads from that, so nothing rests on a clock."""

import contextlib
import os
import re
import select
import struct
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path

import psutil

from noughts.testing._running.process import Child

if sys.platform != "win32":
    import fcntl
    import termios

SHORTEST_PAUSE = 0.0005
_ROWS, _COLUMNS = 40, 120
# The numbers of the system calls in which a thread can wait for input.
_READ, _EPOLL, _POLL = {
    "x86_64": ((0, 19), (232, 281), (7, 23, 270, 271)),
    "aarch64": ((63, 65), (22,), (72, 73)),
}.get(os.uname().machine if sys.platform == "linux" else "", ((), (), ()))
_NO_TIMEOUT = 0xFFFFFFFF


class PseudoTerminal(Child):
    """A child that has a terminal. On a pipe, C programs print nothing before their first read."""

    def __init__(
        self, command: Sequence[str], folder: Path, environment: Mapping[str, str]
    ) -> None:
        self._ours, self._theirs = os.openpty()
        self._name, end = os.ttyname(self._theirs), self._theirs
        modes = termios.tcgetattr(end)
        modes[3] &= ~termios.ECHO
        termios.tcsetattr(end, termios.TCSANOW, modes)
        fcntl.ioctl(end, termios.TIOCSWINSZ, struct.pack("4H", _ROWS, _COLUMNS, 0, 0))
        # Opened by name, it becomes the program's /dev/tty as well.
        command = ["/bin/sh", "-c", f'exec "$@" <>{self._name}', "sh", *command]
        super().__init__(command, folder, environment=environment, stdin=end, stdout=end)
        self._session = [self.process.pid]
        self._last_reader = f"/proc/{self.process.pid}"

    def read(self, seconds: float = 0) -> bytes | None:
        self.check_limits()
        return os.read(self._ours, 2**16) if _is_readable(self._ours, seconds) else None

    def send(self, data: bytes) -> None:
        keys = data.decode().replace("\n", "\r")
        # A line editor takes several bytes that come at once for one special key.
        for key in keys if self.is_raw() else [keys]:
            deadline = time.monotonic() + 1
            while key != keys and _is_readable(self._theirs, 0) and time.monotonic() < deadline:
                time.sleep(SHORTEST_PAUSE)
            os.write(self._ours, key.encode())

    def is_raw(self) -> bool:
        """Say whether the program gets each key as it is typed, and not whole lines."""
        return not termios.tcgetattr(self._theirs)[3] & termios.ICANON

    def close(self) -> None:
        """Free the terminal, once the program has been killed."""
        os.close(self._ours)
        os.close(self._theirs)

    def is_being_read(self, quiet: float, *, is_overdue: bool) -> bool:
        """Say whether a thread is blocked on the terminal, with no timer set to wake it.

        Once an answer is overdue, a thread that is hidden or that waits for any event will do.
        """
        if _is_readable(self._theirs, 0):  # It has yet to read the last line.
            return False
        if quiet > 0.03:  # It may have started others, as a build tool does.
            self._session = [*_members(self.process.pid)]
        if reader := next(filter(self._reads, chain([self._last_reader], self._threads())), None):
            self._last_reader = reader
            return True
        waits = {str(number) for number in (*_EPOLL, *_POLL)}
        calls = (_text(f"{thread}/syscall").split() for thread in self._threads())
        return is_overdue and any(not call or call[0] in waits for call in calls)

    def _threads(self) -> Iterator[str]:
        for tasks in (f"/proc/{pid}/task" for pid in self._session):
            with contextlib.suppress(OSError):
                yield from (f"{tasks}/{each}" for each in os.listdir(tasks))

    def _reads(self, thread: str) -> bool:
        call = _text(f"{thread}/syscall").split()
        if len(call) < 5:
            return False
        number, descriptor = int(call[0]), int(call[1], 16)
        if number in _READ:
            return self._is_terminal(thread, descriptor)
        if number in _EPOLL and int(call[4], 16) & _NO_TIMEOUT == _NO_TIMEOUT:
            watched = re.findall(r"^tfd: +(\d+)", _text(f"{thread}/fdinfo/{descriptor}"), re.M)
            return any(self._is_terminal(thread, int(each)) for each in watched)
        return False

    def _is_terminal(self, thread: str, descriptor: int) -> bool:
        try:
            return os.readlink(f"{thread}/fd/{descriptor}") in (self._name, "/dev/tty")
        except OSError:
            return False


def _members(session: int) -> Iterator[int]:
    for pid in psutil.pids():
        with contextlib.suppress(OSError):
            if os.getsid(pid) == session:
                yield pid


def _is_readable(descriptor: int, seconds: float) -> bool:
    return bool(select.select([descriptor], [], [], seconds)[0])


def _text(path: str) -> str:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read(4096).decode(errors="replace")
    except OSError:
        return ""


CAN_BE_WATCHED = bool(_READ and _text("/proc/self/syscall"))
