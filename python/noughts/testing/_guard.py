"""Runs the user's code quietly on a thread of its own, and stops it when it runs away.

A thread, unlike a process, can run a class from a notebook cell on every operating system.
"""

from __future__ import annotations

import ctypes
import sys
import threading
import time
from collections.abc import Callable
from typing import Generic, NoReturn, TypeVar

from noughts.testing._case import Case
from noughts.testing._console import no_console
from noughts.testing._crash import Crash, crash_from, places_running
from noughts.testing._memory import resident_bytes

T = TypeVar("T")

# A call is judged by processor time, so that a busy machine fails nobody.
CALL_CPU_SECONDS = 2.0
CALL_WALL_SECONDS = 8.0
MEMORY_MEGABYTES = 512
_POLL_SECONDS = 0.02
_HALT_ATTEMPTS = 50


class Halt(BaseException):
    """Raised inside the user's code to unwind it."""


class StoppedError(Exception):
    """The task was stopped before it finished."""

    def __init__(self, crash: Crash, case: Case | None, *, out_of_time: bool) -> None:
        super().__init__(crash.message)
        self.crash = crash
        self.case = case
        """The case in play, cut at the call that was running."""
        self.out_of_time = out_of_time
        """Whether the task as a whole was too slow, with no single call to blame."""


class Watch:
    """How a task tells its guard that it is still getting somewhere."""

    def __init__(self) -> None:
        self.case: Case | None = None
        self.calls_begun = 0
        self.steps = 0
        self.halted = False

    def step(self, calls_begun: int = 0) -> None:
        """Restart the clock on a single call."""
        if self.halted:
            raise Halt
        self.calls_begun = calls_begun
        self.steps += 1


class _Worker(threading.Thread, Generic[T]):
    """The thread that runs a task."""

    def __init__(self, task: Callable[[Watch], T]) -> None:
        super().__init__(name="noughts-solution", daemon=True)
        self.task = task
        self.watch = Watch()
        # Not `is_alive`, which Ctrl-C during a `join` can turn false while the thread runs on.
        self.finished = threading.Event()
        self.results: list[T] = []
        self.error: Exception | None = None

    def run(self) -> None:
        try:
            self.results.append(self.task(self.watch))
        except Halt:
            pass
        except Exception as error:
            self.error = error
        except BaseException as error:
            self.error = StoppedError(crash_from(error), None, out_of_time=False)
        finally:
            self.finished.set()

    def stop(self, message: str, *, timed_out: bool = True, out_of_time: bool = False) -> NoReturn:
        """Raise `StoppedError` with the line and the case that the task has reached."""
        frame = sys._current_frames().get(self.ident or 0)
        places = places_running(frame) if frame else ()
        case = self.watch.case.cut(self.watch.calls_begun) if self.watch.case else None
        raise StoppedError(Crash(message, places, timed_out), case, out_of_time=out_of_time)

    def halt(self) -> None:
        """Raise `Halt` in the task until it ends, as a bare `except` may swallow the first few.

        A task that is asleep is left behind, and ends when it wakes.
        """
        self.watch.halted = True
        for _ in range(_HALT_ATTEMPTS):
            if self.finished.wait(_POLL_SECONDS):
                return
            thread_id = ctypes.c_ulong(self.ident or 0)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread_id, ctypes.py_object(Halt))


def guarded(task: Callable[[Watch], T], seconds: float, heartbeat: Callable[[], None]) -> T:
    """Return `task`'s result, or raise `StoppedError`; call `heartbeat` while waiting."""
    worker = _Worker(task)
    with no_console():
        try:
            worker.start()
            _supervise(worker, seconds, heartbeat)
        finally:
            worker.halt()
    if worker.error:
        raise worker.error
    return worker.results[0]


def _supervise(worker: _Worker[T], seconds: float, heartbeat: Callable[[], None]) -> None:
    memory_limit = resident_bytes() + MEMORY_MEGABYTES * 2**20
    steps, call_began, call_wall, total_wall = -1, 0.0, 0.0, 0.0
    while True:
        heartbeat()
        before = time.monotonic()
        if worker.finished.wait(_POLL_SECONDS):
            return
        # A long gap means that we were suspended, which is not the solution's fault.
        waited = min(time.monotonic() - before, 1.0)
        total_wall += waited
        call_wall += waited
        if worker.watch.steps != steps:
            steps, call_began, call_wall = worker.watch.steps, time.process_time(), 0.0
        if resident_bytes() > memory_limit:
            worker.stop(f"took over {MEMORY_MEGABYTES} MB of memory", timed_out=False)
        if time.process_time() - call_began > CALL_CPU_SECONDS:
            worker.stop(f"still running after {CALL_CPU_SECONDS:g} s: an endless loop?")
        if call_wall > CALL_WALL_SECONDS:
            worker.stop(f"still waiting after {CALL_WALL_SECONDS:g} s")
        if total_wall > seconds:
            worker.stop(f"too slow: not done after {seconds:g} s", out_of_time=True)
