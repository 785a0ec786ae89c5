"""Performs scripts on a Python class in this process, and counts what its moves do."""

from __future__ import annotations

import contextlib
import gc
import io
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations
from types import FrameType
from typing import Any

from noughts.testing._languages.python import scans
from noughts.testing._languages.python.held import weigh
from noughts.testing._model.cases import Case, as_lists
from noughts.testing._model.errors import StoppedError, UnmeasurableError
from noughts.testing._model.runner import Action, Cost, Runner, Step
from noughts.testing._running.guard import Halt
from noughts.testing._running.tracebacks import crash_from

_UNDISTURBED_SECONDS = 1.0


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

    def perform(self, scripts: Iterable[Sequence[Step]]) -> Iterator[Iterator[Any]]:
        return map(self._perform, scripts)

    def replay(self, case: Case) -> list[Any]:
        move = getattr(self.solution(*case.arguments), self._method)
        return [move(*as_lists(call)) for call in case.calls]

    def costs(self, case: Case, measure: Action, warm_up: Case | None = None) -> list[Cost]:
        # A thread has room for only one tracer, and a collection runs other people's finalisers.
        tracer, collecting = sys.gettrace(), gc.isenabled()
        sys.settrace(None)
        gc.disable()
        try:
            return super().costs(case, measure, warm_up)
        finally:
            sys.settrace(tracer)
            if collecting:
                gc.enable()

    def prints(self, case: Case) -> bool:
        with contextlib.redirect_stdout(io.StringIO()) as screen:
            self.answers(case.cut(0))
            by_constructor = screen.tell()
            self.answers(case)
            return screen.tell() > 2 * by_constructor

    def _perform(self, script: Sequence[Step]) -> Iterator[Any]:
        objects: list[Any] = [None, None]
        step, method, tally = self.watch.step, self._method, scans.Tally()
        try:
            for action, slot, arguments in script:
                step()
                if action == 1:  # `Action.CALL`, which is looked up too slowly for every move.
                    is_nested = type(arguments[0]) is not int
                    yield getattr(objects[slot], method)(
                        *(as_lists(arguments) if is_nested else arguments)
                    )
                elif action is Action.NEW:
                    objects[slot] = self.solution(*arguments)
                    self.watch.check_memory()
                    yield None
                else:
                    yield self._examine(action, objects[slot], arguments, tally)
            self.watch.check_memory()
        except (Halt, GeneratorExit, UnmeasurableError):
            raise
        except BaseException as error:
            raise StoppedError(crash_from(error)) from None
        finally:
            tally.restore()

    def _examine(
        self, action: Action, instance: Any, call: tuple[Any, ...], tally: scans.Tally
    ) -> Any:
        move = getattr(instance, self._method)
        match action:
            case Action.PREPARE:
                tally.count_heaps(getattr(move, "__globals__", {}))
                return tally.swap(instance)
            case Action.COUNT:
                tally.items = tally.look_ups = 0
                events: list[str] = []
                _trace(move, call, events.append)
                return Cost(events.count("line") + tally.look_ups, tally.items)
            case Action.ALLOCATE:
                return Cost(temporary_bytes=_largest_temporary(move, call))
            case Action.TIME:
                began = time.perf_counter_ns()
                move(*call)
                return Cost(nanoseconds=time.perf_counter_ns() - began)
            case Action.WEIGH:
                return weigh(instance, self.watch.step)
        return _aliasing(getattr(instance, "__dict__", {}))


def _aliasing(attributes: dict[str, Any]) -> str | None:
    """Look in a new object for `[[0] * n] * n` and for `rows = cols = [0] * n`."""
    lists = {name: each for name, each in attributes.items() if isinstance(each, list | dict | set)}
    for name, value in lists.items():
        match value:
            case [list() | dict() | set() as first, second, *_] if first is second:
                return f"every item of self.{name} is the same object, as after `[[0] * n] * n`"
    for one, other in combinations(lists, 2):
        if lists[one] is lists[other]:
            return f"self.{one} and self.{other} are the same object, so they change together"
    return None


def _trace(
    move: Callable[..., object], call: tuple[Any, ...], on_event: Callable[[str], None]
) -> None:
    def trace(frame: FrameType, event: str, _argument: object) -> Any:
        on_event(event)
        return None if frame.f_globals is vars(scans) else sys.gettrace()

    sys.settrace(trace)
    try:
        move(*call)
    finally:
        sys.settrace(None)


def _largest_temporary(move: Callable[..., object], call: tuple[Any, ...]) -> int:
    """Return the most bytes that one line takes, less those that the move keeps."""
    largest, before_line, was_tracing = 0, 0, tracemalloc.is_tracing()

    def weigh_line(event: str) -> None:
        nonlocal largest, before_line
        now, peak = tracemalloc.get_traced_memory()
        # Tracing a call makes a frame object, which is larger than what we are looking for.
        largest, before_line = max(largest, 0 if event == "call" else peak - before_line), now
        tracemalloc.reset_peak()

    # Text waiting in a buffer would come and go at the buffer's own pace.
    with contextlib.redirect_stdout(None):
        # What other threads allocate is traced too, so they wait, even on a busy machine.
        usual_interval = sys.getswitchinterval()
        sys.setswitchinterval(_UNDISTURBED_SECONDS)
        tracemalloc.start()
        try:
            at_start = before_line = tracemalloc.get_traced_memory()[0]
            _trace(move, call, weigh_line)
            kept = tracemalloc.get_traced_memory()[0] - at_start
        finally:
            sys.setswitchinterval(usual_interval)
            if not was_tracing:
                tracemalloc.stop()
    return max(largest - max(kept, 0), 0)
