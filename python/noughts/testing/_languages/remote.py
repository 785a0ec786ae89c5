"""Puts cases to a solution in another process, where a small driver program calls it.

A request is one line of whole numbers: a task, a number of games, and the games. A game is its
constructor's arguments, its calls, and then 0, or 1 and a second game to play beside it. Every
list, a call included, begins with its length, and a string is the list of its character codes.

The driver first says `{"ready": true}`, or `{"misfit": "why"}` if the class cannot take the calls.
It then answers each game with a line of JSON. A list of numbers has one for each last move.

    PLAY     {"answers": [...]}; an answer that JSON cannot hold is {"repr": "..."}
    WORK     {"steps": [...], "items": [...], "copied": [...]}
    TIME     {"nanoseconds": [...]}; the second game is played whole, just before the last moves
    HELD     {"bytes": 0, "rows": 0, "cols": 0}; or {"hidden": "why"}
    INSPECT  {"hint": "..."}, or {}

If the user's code fails, the line has the "answers" so far, how many calls had "begun", the
"error" or else "stop": "loop", "wait" or "memory", and "places" as [file, line, function],
innermost last. It names any module that is "missing". With "ends": true the driver then exits.
While a long game goes on it says {"alive": true}. Its arguments are the seconds that a call may
compute and may wait, and the megabytes that it may take.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from noughts.testing._languages.building import Built, Complaint, Objection, RejectedError
from noughts.testing._model import limits
from noughts.testing._model.cases import Case, Mismatch, Repr
from noughts.testing._model.crash import (
    Cause,
    Crash,
    endless_loop,
    out_of_memory,
    place_at,
    shorten,
)
from noughts.testing._model.errors import UncheckableError, UnmeasurableError
from noughts.testing._model.runner import Held, Runner, Watch, Work
from noughts.testing._running.guard import StoppedError, guarded
from noughts.testing._running.process import Child, LimitError

_PLAY, _WORK, _TIME, _HELD, _INSPECT = range(5)
_LARGEST_BATCH = 128
_PLACES_SHOWN = 3
# The driver is to notice first, as only it knows the line.
_WAIT_SHARE = 0.75
_RUNTIME_MEGABYTES = 256


class RemoteRunner(Runner):
    """Sends games to a driver in batches, and starts it again whenever it ends."""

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
        if "ready" in reply:
            return
        self.close()
        if "misfit" in reply:
            raise RejectedError([Complaint(Crash(reply["misfit"]), Objection.CALLER)])
        about = Objection.MISSING if "missing" in reply else Objection.RUNNING
        crash = self._crash_in(reply) or Crash("did not load")
        raise RejectedError([Complaint(crash, about, reply.get("missing", ""))])

    def attempts(self, cases: Iterable[Case]) -> Iterator[Mismatch | None]:
        # Whoever asks often stops at the first mismatch, so the batches start small.
        remaining, size = iter(cases), 1
        batch: list[Case] = []
        while batch := batch or list(islice(remaining, size)):
            self._send(_PLAY, batch)
            size = min(2 * size, _LARGEST_BATCH)
            while batch and self._unanswered:
                self.case = case = batch.pop(0)
                self.calls_begun = len(case.calls)
                yield self._compare(case, self._receive())

    def work(self, case: Case) -> Work:
        if not self._built.counts_work:
            raise UnmeasurableError("counters could not be added to its code")
        reply = self._ask(_WORK, case)
        return Work(reply["steps"], reply["items"])

    def temporary_bytes(self, case: Case) -> list[int]:
        return list(self._ask(_WORK, case).get("copied", [0]))

    def seconds(self, case: Case) -> list[float]:
        return [each / 1e9 for each in self._ask(_TIME, case)["nanoseconds"]]

    def answers(self, case: Case) -> list[object]:
        try:
            return list(map(_plain, self._guarded(lambda: self._ask(_PLAY, case))["answers"]))
        except StoppedError as stop:
            raise RuntimeError(stop.crash.summary(self.file)) from None

    def held(self, case: Case) -> Held:
        reply = self._ask(_HELD, case)
        if "hidden" in reply:
            raise UnmeasurableError(reply["hidden"])
        return Held(reply["bytes"], (reply["rows"], reply["cols"]))

    def inspect(self, case: Case) -> str | None:
        self._send(_INSPECT, [case])
        reply = self._receive()
        if reply.get("answers") == list(case.expected) and "error" not in reply:
            return "uses a member or memory that was never initialised: C++ does not set it to 0"
        hint: str | None = reply.get("hint")
        return hint

    def close(self) -> None:
        if self._child:
            self._child.kill()
        self._child, self._unanswered = None, 0

    def _guarded(self, task: Callable[[], dict[str, Any]]) -> dict[str, Any]:
        def watched(watch: Watch) -> dict[str, Any]:
            self.watch = watch
            return task()

        return guarded(watched, wait_seconds=limits.LOADING_SECONDS)

    def _compare(self, case: Case, reply: dict[str, Any]) -> Mismatch | None:
        answers = reply.get("answers", [])
        if tuple(answers) != case.expected:
            for turn, (got, expected) in enumerate(zip(answers, case.expected, strict=False)):
                if got != expected and not self.is_excused(_plain(got), expected):
                    return Mismatch(case.cut(turn + 1), got=_plain(got))
        if (crash := self._crash_in(reply)) is None:
            return None
        self.calls_begun = reply.get("begun", len(case.calls))
        if crash.cause is not Cause.ERROR:
            raise StoppedError(crash)
        return Mismatch(case.cut(self.calls_begun), crash=crash)

    def _crash_in(self, reply: dict[str, Any]) -> Crash | None:
        waited = _WAIT_SHARE * limits.CALL_WALL_SECONDS
        stops = {
            "loop": endless_loop(limits.CALL_CPU_SECONDS),
            "wait": Crash(f"still waiting after {waited:g} s", cause=Cause.TIME),
            "memory": out_of_memory(),
        }
        if "missing" in reply:
            crash = Crash(f"needs {reply['missing']}, which is not installed", cause=Cause.MACHINE)
        elif "error" in reply:
            crash = Crash(shorten(reply["error"]))
        elif "stop" in reply:
            crash = stops[reply["stop"]]
        else:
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

    def _ask(self, task: int, case: Case) -> dict[str, Any]:
        self._send(task, [case])
        reply = self._receive()
        if crash := self._crash_in(reply):
            raise StoppedError(crash)
        return reply

    def _start(self) -> dict[str, Any]:
        seconds = (limits.CALL_CPU_SECONDS, _WAIT_SHARE * limits.CALL_WALL_SECONDS)
        self._child = Child(
            [*self._built.command, *map(str, (*seconds, limits.MEMORY_MEGABYTES))],
            self._built.folder,
            megabytes=limits.MEMORY_MEGABYTES + _RUNTIME_MEGABYTES,
            output_bytes=2**27,
        )
        self._unanswered = 1
        return self._receive()

    def _send(self, task: int, cases: Sequence[Case]) -> None:
        self.watch.step()
        while self._unanswered:  # The rest of a batch that was given up.
            self._receive()
        if self._child is None and (crash := self._crash_in(self._start())):
            raise StoppedError(crash)
        assert self._child
        self._unanswered = len(cases)
        numbers = chain((task, len(cases)), *map(_game_numbers, cases))
        self._child.send(f"{' '.join(map(str, numbers))}\n".encode())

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
            if line is None:
                continue
            try:
                reply = json.loads(line.decode(errors="replace"))
            except ValueError:
                reply = None
            if not isinstance(reply, dict):
                last_words = line.decode(errors="replace").strip() or last_words
                continue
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


def _game_numbers(case: Case) -> list[int]:
    numbers = [len(case.arguments), *case.arguments, len(case.calls)]
    for call in case.calls:
        flat = call if isinstance(call[0], int) else [*chain(*map(_value_numbers, call))]
        numbers += (len(flat), *flat)
    return [*numbers, 1, *_game_numbers(case.beside)] if case.beside else [*numbers, 0]


def _value_numbers(value: Any) -> list[int]:
    if isinstance(value, str):
        return [len(value), *map(ord, value)]
    if isinstance(value[0], int):
        return [len(value), *value]
    return [len(value), *chain(*map(_value_numbers, value))]


def _plain(answer: object) -> object:
    if isinstance(answer, dict):
        return Repr(shorten(str(answer.get("repr"))))
    return shorten(answer) if isinstance(answer, str) else answer
