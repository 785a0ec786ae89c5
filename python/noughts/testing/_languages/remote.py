"""Has a driver program perform scripts on a solution, in a process of its own.

A request is one line of whole numbers: how many scripts, and for each how many steps. A step is its
`Action`, its slot, and its arguments as a list. Every list begins with its length, and a string is
the list of its character codes.

The driver first says `{"ready": true}`, or `{"misfit": "why"}` if the class cannot take the calls.
It then answers each script with a line of JSON, `{"results": [...]}`, in which an answer that JSON
cannot hold is `{"repr": "..."}`. If the user's code fails, the line has the results so far; the
"error", a module that is "missing", or else "stop": "loop", "wait" or "memory"; and "places" as
[file, line, function], innermost last. With "ends": true the driver then exits.

While a long script goes on, it says `{"alive": true}`. Its arguments are the seconds that a call
may compute and may wait, and the megabytes that it may take.
"""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice
from typing import Any, TypeVar

from noughts.testing._languages.building import Built, Complaint, Objection, RejectedError
from noughts.testing._model import limits
from noughts.testing._model.cases import Case, Repr
from noughts.testing._model.crash import (
    Cause,
    Crash,
    endless_loop,
    out_of_memory,
    place_at,
    shorten,
)
from noughts.testing._model.errors import StoppedError, UncheckableError, UnmeasurableError
from noughts.testing._model.runner import Action, Cost, Runner, Step, Watch
from noughts.testing._running.guard import guarded
from noughts.testing._running.process import Child, LimitError

T = TypeVar("T")

_LARGEST_BATCH = 128
_PLACES_SHOWN = 3
# The driver is to notice first, as only it knows the line.
_WAIT_SHARE = 0.75
_RUNTIME_MEGABYTES = 256


class RemoteRunner(Runner):
    """Sends scripts to a driver in batches, and starts it again whenever it ends."""

    can_restart = True

    def __init__(self, name: str, file: str, built: Built, shared_state: str, step_noun: str):
        self.name, self.file, self.step_noun = name, file, step_noun
        self.shared_state = f"{shared_state}, and not in the object"
        self._built = built
        self._child: Child | None = None
        self._unanswered = 0

    def load(self) -> None:
        """Start the driver, and raise `RejectedError` unless the solution is ready for calls."""
        try:
            reply = self._guarded(self._start)
        except StoppedError as stop:
            raise UncheckableError(f"its runtime did not start: {stop.crash.message}") from None
        if crash := self._crash_in(reply):
            self.close()
            about = Objection.MISSING if "missing" in reply else Objection.RUNNING
            about = Objection.CALLER if "misfit" in reply else about
            raise RejectedError([Complaint(crash, about, reply.get("missing", ""))])

    def perform(self, scripts: Iterable[Sequence[Step]]) -> Iterator[Iterator[Any]]:
        # Whoever asks often stops at the first mismatch, so the batches start small.
        remaining, size = iter(scripts), 1
        waiting = list(islice(remaining, size))
        while waiting:
            self._send(waiting)
            size = min(2 * size, _LARGEST_BATCH)
            if len(waiting) <= size:  # The next are built while the driver works.
                waiting += islice(remaining, size)
            while self._unanswered:
                del waiting[0]
                yield self._results_in(self._receive())

    def replay(self, case: Case) -> list[Any]:
        try:
            return self._guarded(lambda: self.answers(case))
        except StoppedError as stop:
            raise RuntimeError(stop.crash.summary(self.file)) from None

    def costs(self, case: Case, measure: Action, warm_up: Case | None = None) -> list[Cost]:
        if not self._built.counts_work:
            raise UnmeasurableError("counters could not be added to its code")
        return super().costs(case, measure, warm_up)

    def processor_seconds(self) -> float:
        return self._child.processor_seconds() if self._child else 0.0

    def allow(self, seconds: float | None) -> None:
        if seconds != self._call_seconds:
            self.close()  # A driver is told its limits as it starts.
        super().allow(seconds)

    def close(self) -> None:
        if self._child:
            self._child.kill()
        self._child, self._unanswered = None, 0

    def _guarded(self, task: Callable[[], T]) -> T:
        def watched(watch: Watch) -> T:
            self.watch = watch
            return task()

        return guarded(watched, wait_seconds=limits.LOADING_SECONDS)

    def _results_in(self, reply: dict[str, Any]) -> Iterator[Any]:
        yield from reply.get("results", ())
        if crash := self._crash_in(reply):
            raise StoppedError(crash)

    def _crash_in(self, reply: dict[str, Any]) -> Crash | None:
        computed, waited = self._driver_limits()
        match reply:
            case {"missing": name}:
                crash = Crash(f"needs {name}, which is not installed", cause=Cause.MACHINE)
            case {"error": message} | {"misfit": message}:
                crash = Crash(shorten(message))
            case {"stop": "loop"}:
                crash = endless_loop(computed)
            case {"stop": "wait"}:
                crash = Crash(f"still waiting after {waited:g} s", cause=Cause.TIME)
            case {"stop": "memory"}:
                crash = out_of_memory()
            case _:
                return None
        files = self._built.files
        frames = Counter(
            place_at(files[file], line, function)
            for file, line, function in reply.get("places", ())
            if file in files and line > 0
        )
        # Where the stack happened to run out says less than the call that repeats.
        repeated = [each for each in frames if frames[each] > 5]
        return replace(crash, places=tuple(repeated or frames)[-_PLACES_SHOWN:])

    def _driver_limits(self) -> tuple[float, float]:
        computing, waiting = self.call_limits
        return computing, _WAIT_SHARE * waiting

    def _start(self) -> dict[str, Any]:
        self._child = Child(
            [*self._built.command, *map(str, (*self._driver_limits(), limits.MEMORY_MEGABYTES))],
            self._built.folder,
            megabytes=limits.MEMORY_MEGABYTES + _RUNTIME_MEGABYTES,
            output_bytes=2**27,
        )
        self._unanswered = 1
        return self._receive()

    def _send(self, scripts: Sequence[Sequence[Step]]) -> None:
        self.watch.step()
        while self._unanswered:  # The rest of a batch that was given up.
            self._receive()
        if self._child is None and (crash := self._crash_in(self._start())):
            raise StoppedError(crash)
        assert self._child
        self._unanswered = len(scripts)
        words = (f"{len(script)} {' '.join(map(_step_text, script))}" for script in scripts)
        self._child.send(f"{len(scripts)} {' '.join(words)}\n".encode())

    def _receive(self) -> dict[str, Any]:
        try:
            reply = self._next_reply()
        except LimitError as error:
            reply = {"stop": "loop" if error.crash.cause is Cause.TIME else "memory", "ends": True}
        except BaseException:
            self.close()
            raise
        self._unanswered -= 1
        if reply.get("ends"):
            self.close()
        return reply

    def _next_reply(self) -> dict[str, Any]:
        assert self._child
        last_words = ""
        while (line := self._child.read_line()) != b"":
            self.watch.excuse(self._child.seconds_newly_queued())
            text = (line or b"").decode(errors="replace").strip()
            if not re.match(r'\{"(results|ready|misfit|alive)":', text):
                last_words = text or last_words
                continue
            reply: dict[str, Any] = json.loads(text, object_hook=_reply_or_answer, strict=False)
            # A call that ran away must be heard of, even if it used up the budget.
            if "stop" not in reply:
                self.watch.step()
            if "alive" not in reply:
                # The C++ library says what went wrong just before it aborts.
                if reply.get("error") == "aborted" and "Assertion" in last_words:
                    reply["error"] = _failed_assertion(last_words)
                return reply
        return {"error": f"the program ended abruptly: {last_words}".strip(": "), "ends": True}


def _failed_assertion(words: str) -> str:
    if "size()" in words and "operator[]" in words:
        return "an index is out of range"
    return words[words.index("Assertion") :]


@lru_cache(2**16)
def _step_text(step: Step) -> str:
    action, slot, arguments = step
    is_flat = not arguments or isinstance(arguments[-1], int)
    numbers = arguments if is_flat else [*chain.from_iterable(map(_numbers, arguments))]
    return " ".join(map(format, (action, slot, len(numbers), *numbers)))


def _numbers(value: Any) -> list[int]:
    if isinstance(value, int):
        return [value]
    items = map(ord, value) if isinstance(value, str) else chain(*map(_numbers, value))
    return [len(value), *items]


def _reply_or_answer(fields: dict[str, Any]) -> object:
    return Repr(shorten(fields["repr"])) if "repr" in fields else fields
