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
import traceback
import warnings
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any, Generic, NoReturn, TypeVar

import psutil

from noughts.testing._model import limits
from noughts.testing._model.crash import Cause, Crash, endless_loop, out_of_memory
from noughts.testing._model.errors import StoppedError
from noughts.testing._model.runner import Watch
from noughts.testing._running.memory import memory_meter
from noughts.testing._running.process import seconds_queued
from noughts.testing._running.tracebacks import (
    InputRequested,
    crash_from,
    is_importing,
    is_users,
    places_running,
    stalled,
)

T = TypeVar("T")

_POLL_SECONDS = 0.02
_HALT_ATTEMPTS = 50
_MOST_REFUSALS = 100
_PRINTED_BYTES = 2**22
# No machine fills the allowed memory faster than this.
_MEMORY_CHECK_SECONDS = 0.005


class Halt(BaseException):
    """Raised inside the user's code to unwind it. Whoever catches everything must let it by."""


class _HaltAgain(Halt):
    """For a loop that swallows `Halt`. Python makes this object in the thread that receives it."""

    def __init__(self) -> None:
        _raise_at_next_line(Halt)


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

    def enforce(self) -> None:
        """Raise `StoppedError` once it is spent. As a `heartbeat`, this cuts a long call short."""
        if self.left <= 0:
            raise self.overrun()

    def overrun(self) -> StoppedError:
        late = Crash(f"too slow: not done after {self.seconds:.2g} s", cause=Cause.TIME)
        return StoppedError(late, out_of_time=True)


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
    call_seconds = call_seconds or limits.CALL_CPU_SECONDS
    wait_seconds = wait_seconds or max(limits.CALL_WALL_SECONDS, 2 * call_seconds)
    with _surroundings(), memory_meter() as is_over_memory:
        guard = _Guard(task, budget or Budget(float("inf")), is_over_memory)
        try:
            guard.start()
            guard.supervise(call_seconds, wait_seconds, heartbeat)
        finally:
            guard.halt()
    if guard.error:
        raise guard.error
    return guard.result


class _Guard(threading.Thread, Generic[T]):
    """The thread that runs a task, and the `Watch` that the task is given."""

    result: T
    error: Exception | None = None

    def __init__(
        self, task: Callable[[Watch], T], budget: Budget, is_over_memory: Callable[[], bool]
    ) -> None:
        super().__init__(name="noughts-solution", daemon=True)
        self._task, self._budget, self._is_over_memory = task, budget, is_over_memory
        # Not `is_alive`, which Ctrl-C during a `join` can turn false while the thread runs on.
        self._finished = threading.Event()
        self._steps, self._is_halted, self._refusals = 0, False, 0
        self._memory_checked_at = time.perf_counter()

    def step(self) -> None:
        if self._is_halted or self._budget.left <= 0:
            raise Halt
        self._steps += 1
        self._refusals = 0

    def refuse_input(self) -> None:
        """A loop with a bare `except` would ask for ever."""
        self._refusals += 1
        if self._refusals > _MOST_REFUSALS:
            _raise_at_next_line(InputRequested)

    def excuse(self, seconds: float) -> None:
        self._budget.spend(-seconds)

    def check_memory(self) -> None:
        if time.perf_counter() - self._memory_checked_at > _MEMORY_CHECK_SECONDS:
            if self._is_over_memory():
                raise MemoryError
            self._memory_checked_at = time.perf_counter()

    def start(self) -> None:
        usual = threading.stack_size(limits.STACK_BYTES)
        try:
            super().start()
        finally:
            threading.stack_size(usual)

    def run(self) -> None:
        try:
            self.result = self._task(self)
        except Halt:
            self.error = self._budget.overrun()
        except Exception as error:
            self.error = error
        except BaseException as error:
            self.error = StoppedError(crash_from(error))
        finally:
            self._finished.set()

    def supervise(self, computing: float, waiting: float, heartbeat: Callable[[], object]) -> None:
        """Wait for the task, allowing each call so many seconds of `computing` and `waiting`."""
        steps, call_wall, call_began = -1, 0.0, None
        importing, queued, clock = 0.0, 0.0, time.monotonic()
        while True:
            heartbeat()
            is_done = self._finished.wait(_POLL_SECONDS)
            queued = max(queued, seconds_queued(f"/proc/self/task/{self.native_id}"))
            before, clock = clock, time.monotonic() - queued
            # A long gap means that we were suspended, which is not the solution's fault.
            waited = min(clock - before, 1.0)
            self._budget.spend(waited)
            if self._is_over_memory() and not (is_done and self.error):
                crash = out_of_memory(places_running(self._frame()))
                # With none of the user's code running, the task may be about to name the line.
                if not crash.places and self._finished.wait(0.5) and self.error:
                    return
                raise StoppedError(crash)
            if is_done:
                return
            if self._steps != steps:
                steps, call_wall, call_began = self._steps, 0.0, None
                continue
            call_wall += waited
            computed = self._cpu_seconds()
            call_began = computed if call_began is None else call_began
            if computed - call_began <= computing and call_wall <= waiting:
                continue
            # A library may be slow to load, which is no fault of the code that imports it.
            if is_importing(self._frame()):
                importing, call_wall, call_began = importing + call_wall, 0.0, None
                if importing <= limits.LOADING_SECONDS:
                    continue
                why = f"still importing after {limits.LOADING_SECONDS:g} s"
            elif call_wall > waiting:
                why = f"still waiting after {waiting:g} s"
            else:
                why = endless_loop(computing).message
            raise StoppedError(stalled(why, self._frame()))

    def halt(self) -> None:
        """Raise `Halt` in the task until it ends, as a bare `except` may swallow the first few.

        A task that is asleep is left behind, and ends when it wakes.
        """
        self._is_halted = True
        if self._finished.is_set():
            return
        for attempt in range(_HALT_ATTEMPTS):
            _raise_in(self.ident or 0, Halt if 2 * attempt < _HALT_ATTEMPTS else _HaltAgain)
            if self._finished.wait(_POLL_SECONDS):
                break
        # Until some thread receives one, Python 3.11 spins in any thread that is being traced.
        with contextlib.suppress(Halt):
            _raise_in(threading.get_ident(), Halt)
            for _ in range(_HALT_ATTEMPTS):
                time.sleep(0)

    def _frame(self) -> FrameType | None:
        return sys._current_frames().get(self.ident or 0)

    def _cpu_seconds(self) -> float:
        """Return this thread's own time, so that the caller's other threads are not held to it."""
        if sys.platform == "darwin":  # It numbers threads in a way that Python cannot match.
            return time.process_time()
        with contextlib.suppress(psutil.Error, OSError):
            for thread in psutil.Process().threads():
                if thread.id == self.native_id:
                    return float(thread.user_time + thread.system_time)
        return 0.0


def _raise_in(thread_id: int, error: type[Halt]) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread_id), ctypes.py_object(error))


def _raise_at_next_line(error: type[BaseException]) -> None:
    """Raise `error` as the user's code starts to handle an exception, where it cannot be caught."""

    def raise_again(_frame: FrameType, event: str, _argument: object) -> Any:
        if event == "line":
            raise error
        return raise_again

    for frame, _ in traceback.walk_stack(sys._getframe()):
        if is_users(frame.f_code.co_filename):
            frame.f_trace = raise_again
    sys.settrace(lambda *_: None)


def _refuse_input(*_arguments: object) -> NoReturn:
    if isinstance(thread := threading.current_thread(), _Guard):
        thread.refuse_input()
    raise InputRequested


class _NoKeyboard(io.StringIO):
    read = readline = readlines = __next__ = _refuse_input


@contextlib.contextmanager
def _surroundings() -> Iterator[None]:
    """Discard what is printed, make any read raise `InputRequested`, and fix the recursion limit.

    That lets deep recursion run and endless recursion raise, whatever limit the code asks for.
    """
    # Jupyter replaces `input` itself, so replacing `sys.stdin` is not enough.
    saved = sys.stdin, sys.stdout, sys.stderr, builtins.input, sys.setrecursionlimit
    usual_depth = sys.getrecursionlimit()
    # Each flush resets another thread's wait for the GIL, so a loop that prints could starve ours.
    with open(os.devnull, "w", _PRINTED_BYTES, "utf-8", errors="replace") as nowhere:
        sys.setrecursionlimit(limits.DEEPEST_RECURSION)
        sys.setrecursionlimit = lambda _: None
        sys.stdin, builtins.input = _NoKeyboard(), _refuse_input
        sys.stdout = sys.stderr = nowhere
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                yield
        finally:
            sys.stdin, sys.stdout, sys.stderr, builtins.input, sys.setrecursionlimit = saved
            sys.setrecursionlimit(usual_depth)
