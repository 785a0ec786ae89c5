"""Puts cases to a Python class in this process, and counts what its moves do."""

from __future__ import annotations

import contextlib
import gc
import io
import operator
import reprlib
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations
from types import FrameType
from typing import Any

from noughts.testing._languages.python import scans
from noughts.testing._languages.python.held import weigh
from noughts.testing._model.cases import Case, Mismatch, Repr, as_lists
from noughts.testing._model.crash import Cause, shorten
from noughts.testing._model.runner import LAST_MOVES, Held, Runner, Work
from noughts.testing._running.guard import Halt, StoppedError
from noughts.testing._running.tracebacks import crash_from


class PythonRunner(Runner):
    """Calls the user's class."""

    step_noun = "lines run"
    shared_state = "a class attribute, a global or a default argument, and not on self"

    def __init__(
        self,
        solution: type,
        method: str,
        file: str | None = None,
        restore: Callable[[], object] = lambda: None,
    ) -> None:
        self.name, self.file = solution.__name__, file
        self.solution = solution
        self._method = method
        self._restore = restore

    def prepare(self) -> None:
        self._restore()  # A later attempt in the same file may have replaced its helpers.

    def attempts(self, cases: Iterable[Case]) -> Iterator[Mismatch | None]:
        return map(self._attempt, cases)

    def work(self, case: Case) -> Work:
        steps, items = [], []
        with _untraced():
            instance = self._played(case, case.calls[:-LAST_MOVES])
            with scans.counted(instance) as tally:
                for move, call in self._last_moves(instance, case):
                    tally.items = tally.look_ups = 0
                    steps.append(_lines_run(move, call) + tally.look_ups)
                    items.append(tally.items)
        return Work(steps, items)

    def temporary_bytes(self, case: Case) -> list[int]:
        # Another thread may disturb a reading, but hardly the same one twice.
        plays = [self._temporaries(case) for _ in range(3)]
        return [sorted(readings)[1] for readings in zip(*plays, strict=True)]

    def seconds(self, case: Case) -> list[float]:
        times = []
        with _untraced():
            instance = self._played(case, case.calls[:-LAST_MOVES])
            if case.beside:
                self._played(case.beside, case.beside.calls)
            for move, call in self._last_moves(instance, case):
                began = time.perf_counter()
                move(*call)
                times.append(time.perf_counter() - began)
        return times

    def answers(self, case: Case) -> list[object]:
        move = getattr(self.solution(*case.arguments), self._method)
        return [move(*as_lists(call)) for call in case.calls]

    def held(self, case: Case) -> Held:
        # Some solutions start large and forget lines as they are blocked.
        with _untraced():
            instance = self._played(case, ())
            weights = [weigh(instance, self.watch.step)]
            half = len(case.calls) // 2
            for moves in (case.calls[:half], case.calls[half:]):
                self._play(instance, moves)
                weights.append(weigh(instance, self.watch.step))
        return max(weights)

    def prints(self, case: Case) -> bool:
        with contextlib.redirect_stdout(io.StringIO()) as screen:
            instance = self._played(case, ())
            before = screen.tell()
            self._play(instance, case.calls)
            return screen.tell() > before

    def inspect(self, case: Case) -> str | None:
        """Look in a new object for `[[0] * n] * n` and for `rows = cols = [0] * n`."""
        with contextlib.suppress(Exception):
            attributes = vars(self._played(case, ()))
            lists = {n: v for n, v in attributes.items() if isinstance(v, (list, dict, set))}
            for name, value in lists.items():
                match value:
                    case [list() | dict() | set() as first, second, *_] if first is second:
                        cause = "as after `[[0] * n] * n`"
                        return f"every item of self.{name} is the same object, {cause}"
            for one, other in combinations(lists, 2):
                if lists[one] is lists[other]:
                    return (
                        f"self.{one} and self.{other} are the same object, so they change together"
                    )
        return None

    def _attempt(self, case: Case) -> Mismatch | None:
        self.case, self.calls_begun = case, 0
        step = self.watch.step
        try:
            step()
            instance = self.solution(*case.arguments)
            self.watch.check_memory()
            second_game = self._play_beside(case.beside) if case.beside else None
            for call, expected in zip(case.calls, case.expected, strict=True):
                step()
                self.calls_begun += 1
                if second_game:
                    next(second_game, None)
                arguments = as_lists(call) if isinstance(call[0], tuple) else call
                got = getattr(instance, self._method)(*arguments)
                if not _same(got, expected) and not self.is_excused(plain(got), expected):
                    return Mismatch(case.cut(self.calls_begun), got=plain(got))
            self.watch.check_memory()
        except Halt:
            raise
        except BaseException as error:
            crash = crash_from(error)
        else:
            return None
        if crash.cause is not Cause.ERROR:
            raise StoppedError(crash)
        return Mismatch(case.cut(self.calls_begun), crash=crash)

    def _play_beside(self, case: Case) -> Iterator[None]:
        # Only this game's effect on the other object is on trial, not its own answers.
        with contextlib.suppress(Exception):
            instance = self.solution(*case.arguments)
            for call in case.calls:
                getattr(instance, self._method)(*call)
                yield

    def _played(self, case: Case, moves: Sequence[tuple[Any, ...]]) -> Any:
        self.watch.step()
        instance = self.solution(*case.arguments)
        self._play(instance, moves)
        return instance

    def _play(self, instance: object, moves: Sequence[tuple[Any, ...]]) -> None:
        move = getattr(instance, self._method)
        for call in moves:
            self.watch.step()
            move(*call)

    def _last_moves(self, instance: object, case: Case) -> Iterator[tuple[Any, tuple[Any, ...]]]:
        move = getattr(instance, self._method)
        for call in case.calls[-LAST_MOVES:]:
            self.watch.step()
            yield move, call

    def _temporaries(self, case: Case) -> list[int]:
        # Text waiting in a buffer would come and go at the buffer's own pace.
        with _untraced(), contextlib.redirect_stdout(None):
            instance = self._played(case, case.calls[:-LAST_MOVES])
            was_tracing = tracemalloc.is_tracing()
            tracemalloc.start()
            try:
                return [_largest_temporary(*each) for each in self._last_moves(instance, case)]
            finally:
                if not was_tracing:
                    tracemalloc.stop()


@contextlib.contextmanager
def _untraced() -> Iterator[None]:
    """Set aside this thread's coverage tool or debugger, as it has room for only one tracer."""
    tracer = sys.gettrace()
    sys.settrace(None)
    try:
        yield
    finally:
        sys.settrace(tracer)


def _trace(
    move: Callable[..., object], call: tuple[Any, ...], on_event: Callable[[str], None]
) -> None:
    def trace(frame: FrameType, event: str, _argument: object) -> Any:
        on_event(event)
        return None if frame.f_globals is vars(scans) else sys.gettrace()

    # A collection would run other people's finalisers in the middle of the move.
    collecting = gc.isenabled()
    gc.disable()
    sys.settrace(trace)
    try:
        move(*call)
    finally:
        sys.settrace(None)
        if collecting:
            gc.enable()


def _lines_run(move: Callable[..., object], call: tuple[Any, ...]) -> int:
    lines = 0

    def count(event: str) -> None:
        nonlocal lines
        lines += event == "line"

    _trace(move, call, count)
    return lines


def _largest_temporary(move: Callable[..., object], call: tuple[Any, ...]) -> int:
    """Return the most bytes that one line takes, less those that the move keeps."""
    largest = before_line = 0

    def weigh_line(event: str) -> None:
        nonlocal largest, before_line
        now, peak = tracemalloc.get_traced_memory()
        # Tracing a call makes a frame object, which is larger than what we are looking for.
        largest, before_line = max(largest, 0 if event == "call" else peak - before_line), now
        tracemalloc.reset_peak()

    at_start = before_line = tracemalloc.get_traced_memory()[0]
    _trace(move, call, weigh_line)
    kept = tracemalloc.get_traced_memory()[0] - at_start
    return max(largest - max(kept, 0), 0)


def _same(got: object, expected: object) -> bool:
    try:
        return bool(got == expected)
    except Exception:  # An array has no single truth value.
        return False


def plain(value: Any) -> object:
    """Reduce an answer to something short that JSON can hold."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return shorten(str(value))
    with contextlib.suppress(TypeError):
        number = int(operator.index(value))
        return number if number.bit_length() < 64 else "a huge integer"
    if type(value).__name__ in ("bool", "bool_"):  # NumPy's
        return bool(value)
    return Repr(reprlib.repr(value))
