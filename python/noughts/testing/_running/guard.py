"""Runs the user's code quietly on a thread of its own, and stops it when it runs away.

A thread, unlike a process, can run a class from a notebook cell on every operating system.
"""

from __future__ import annotations

import builtins
import contextlib
import ctypes
import io
import os
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Generic, NoReturn, TypeVar

import psutil

from noughts.testing._model import limits
from noughts.testing._model.crash import Cause, Crash, endless_loop, out_of_memory
from noughts.testing._model.runner import Watch
from noughts.testing._running.memory import MemoryMeter
from noughts.testing._running.process import seconds_queued
from noughts.testing._running.tracebacks import (
    InputRequested,
    crash_from,
    is_importing,
    places_running,
)

T = TypeVar("T")

_POLL_SECONDS = 0.02
_HALT_ATTEMPTS = 50
# No machine fills the allowed memory faster than this.
_MEMORY_CHECK_SECONDS = 0.005


class Halt(BaseException):
    """Raised inside the user's code to unwind it. Whoever catches everything must let it by."""


class StoppedError(Exception):
    """The task raised, exited or was stopped. `crash` says why, and on which line."""

    def __init__(self, crash: Crash, *, out_of_time: bool = False) -> None:
        super().__init__(crash.message)
        self.crash = crash
        self.out_of_time = out_of_time
        """Whether the task as a whole used up its budget, with no single call to blame."""


class Budget:
    """Seconds to spend. On Linux, those spent queueing for a busy processor are free."""

    def __init__(self, seconds: float, whole: Budget | None = None) -> None:
        self.seconds = self.left = seconds
        self._whole = whole

    def part(self, seconds: float) -> Budget:
        """Set aside up to `seconds`; what the part does not spend stays in this budget."""
        return Budget(min(seconds, self.left), self)

    def spend(self, seconds: float) -> None:
        self.left -= seconds
        if self._whole:
            self._whole.spend(seconds)


class _Progress:
    """The `Watch` that a guarded task is given."""

    def __init__(self, memory: MemoryMeter, budget: Budget) -> None:
        self.steps = 0
        self.halted = False
        self._memory, self._budget = memory, budget
        self._memory_checked_at = time.perf_counter()

    def step(self) -> None:
        if self.halted or self._budget.left <= 0:
            raise Halt
        self.steps += 1

    def excuse(self, seconds: float) -> None:
        self._budget.spend(-seconds)

    def check_memory(self) -> None:
        if time.perf_counter() - self._memory_checked_at > _MEMORY_CHECK_SECONDS:
            if self._memory.is_exceeded():
                raise MemoryError
            self._memory_checked_at = time.perf_counter()


def guarded(
    task: Callable[[Watch], T],
    budget: Budget | None = None,
    *,
    call_seconds: float | None = None,
    wait_seconds: float | None = None,
    heartbeat: Callable[[], object] = lambda: None,
) -> T:
    """Return `task`'s result, or raise `StoppedError`; call `heartbeat` while waiting.

    Between two `watch.step()`s the task may compute for `call_seconds`, and take `wait_seconds`
    in all. Once `budget` is spent, its next step ends it. An `Exception` that the task raises
    comes through as it is: `crash_from` finds the user's line in it.
    """
    budget = budget or Budget(float("inf"))
    call_seconds = call_seconds or limits.CALL_CPU_SECONDS
    wait_seconds = wait_seconds or max(limits.CALL_WALL_SECONDS, 2 * call_seconds)
    with _no_console(), _bounded_recursion(), MemoryMeter() as memory:
        worker = _Worker(task, _Progress(memory, budget), budget)
        try:
            worker.start()
            worker.supervise(memory, call_seconds, wait_seconds, heartbeat)
        finally:
            worker.halt()
    if worker.error:
        raise worker.error
    return worker.results[0]


class _Worker(threading.Thread, Generic[T]):
    """The thread that runs a task."""

    def __init__(self, task: Callable[[Watch], T], watch: _Progress, budget: Budget) -> None:
        super().__init__(name="noughts-solution", daemon=True)
        self.task, self.watch, self.budget = task, watch, budget
        # Not `is_alive`, which Ctrl-C during a `join` can turn false while the thread runs on.
        self.finished = threading.Event()
        self.results: list[T] = []
        self.error: Exception | None = None
        self._queued = 0.0

    def start(self) -> None:
        usual = threading.stack_size(limits.STACK_BYTES)
        try:
            super().start()
        finally:
            threading.stack_size(usual)

    def run(self) -> None:
        try:
            self.results.append(self.task(self.watch))
        except Halt:
            late = Crash(f"too slow: not done after {self.budget.seconds:.2g} s", cause=Cause.TIME)
            self.error = StoppedError(late, out_of_time=True)
        except Exception as error:
            self.error = error
        except BaseException as error:
            self.error = StoppedError(crash_from(error))
        finally:
            self.finished.set()

    def supervise(
        self,
        memory: MemoryMeter,
        call_seconds: float,
        wait_seconds: float,
        heartbeat: Callable[[], object],
    ) -> None:
        steps, call_wall, call_began = -1, 0.0, None
        importing, clock = 0.0, time.monotonic()
        while True:
            heartbeat()
            is_done = self.finished.wait(_POLL_SECONDS)
            before, clock = clock, time.monotonic() - self._seconds_queued()
            # A long gap means that we were suspended, which is not the solution's fault.
            waited = min(clock - before, 1.0)
            self.budget.spend(waited)
            if memory.is_exceeded() and not (is_done and self.error):
                self._stop_for_memory()
                return
            if is_done:
                return
            if self.watch.steps != steps:
                steps, call_wall, call_began = self.watch.steps, 0.0, None
                continue
            call_wall += waited
            computed = self._cpu_seconds()
            call_began = computed if call_began is None else call_began
            if computed - call_began > call_seconds or call_wall > wait_seconds:
                frame = sys._current_frames().get(self.ident or 0)
                # A library may be slow to load, which is no fault of the code that imports it.
                if frame and is_importing(frame):
                    importing, call_wall, call_began = importing + call_wall, 0.0, None
                    if importing > limits.LOADING_SECONDS:
                        self._stop(
                            Crash(
                                f"still importing after {limits.LOADING_SECONDS:g} s",
                                cause=Cause.TIME,
                            )
                        )
                elif call_wall > wait_seconds:
                    self._stop(Crash(f"still waiting after {wait_seconds:g} s", cause=Cause.TIME))
                else:
                    self._stop(endless_loop(call_seconds))

    def halt(self) -> None:
        """Raise `Halt` in the task until it ends, as a bare `except` may swallow the first few.

        A task that is asleep is left behind, and ends when it wakes.
        """
        self.watch.halted = True
        if self.finished.is_set():
            return
        for _ in range(_HALT_ATTEMPTS):
            _raise_halt_in(self.ident or 0)
            if self.finished.wait(_POLL_SECONDS):
                break
        # Until some thread receives one, Python 3.11 spins in any thread that is being traced.
        with contextlib.suppress(Halt):
            _raise_halt_in(threading.get_ident())
            for _ in range(_HALT_ATTEMPTS):
                time.sleep(0)

    def _stop(self, crash: Crash) -> NoReturn:
        frame = sys._current_frames().get(self.ident or 0)
        raise StoppedError(replace(crash, places=places_running(frame) if frame else ()))

    def _stop_for_memory(self) -> None:
        try:
            self._stop(out_of_memory())
        except StoppedError as stop:
            # With none of the user's code running, the task may be about to name the line itself.
            if stop.crash.places or not (self.finished.wait(0.5) and self.error):
                raise

    def _cpu_seconds(self) -> float:
        """Return this thread's own time, so that the caller's other threads are not held to it."""
        if sys.platform == "darwin":  # It numbers threads in a way that Python cannot match.
            return time.process_time()
        with contextlib.suppress(psutil.Error, OSError):
            for thread in psutil.Process().threads():
                if thread.id == self.native_id:
                    return float(thread.user_time + thread.system_time)
        return 0.0

    def _seconds_queued(self) -> float:
        self._queued = max(self._queued, seconds_queued(f"/proc/self/task/{self.native_id}"))
        return self._queued


def _raise_halt_in(thread_id: int) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread_id), ctypes.py_object(Halt))


def _refuse_input(*_arguments: object) -> NoReturn:
    raise InputRequested


class _NoKeyboard(io.StringIO):
    read = readline = readlines = __next__ = _refuse_input


@contextlib.contextmanager
def _no_console() -> Iterator[None]:
    """Discard what is printed, and make any read raise `InputRequested`."""
    # Jupyter replaces `input` itself, so replacing `sys.stdin` is not enough.
    saved = sys.stdin, builtins.input
    with (
        open(os.devnull, "w", encoding="utf-8", errors="replace") as nowhere,
        contextlib.redirect_stdout(nowhere),
        contextlib.redirect_stderr(nowhere),
        warnings.catch_warnings(),
    ):
        warnings.simplefilter("ignore")
        sys.stdin, builtins.input = _NoKeyboard(), _refuse_input
        try:
            yield
        finally:
            sys.stdin, builtins.input = saved


@contextlib.contextmanager
def _bounded_recursion() -> Iterator[None]:
    """Let deep recursion run and endless recursion raise, whatever limit the code asks for."""
    set_limit, usual = sys.setrecursionlimit, sys.getrecursionlimit()
    set_limit(limits.DEEPEST_RECURSION)
    sys.setrecursionlimit = lambda _: None
    try:
        yield
    finally:
        sys.setrecursionlimit = set_limit
        set_limit(usual)
