"""Puts cases to a solution in another process, where a small driver program calls it.

A request is one line of whole numbers: a task, a number of games, and the games. A game is its
constructor's arguments, its calls, and then 0, or 1 and a second game to play beside it. Every
list, a call included, begins with its length, and a string is the list of its character codes.

The driver first says `{"ready": true}`, and then answers each game with a line of JSON:

    PLAY     {"answers": [...]}; an answer that JSON cannot hold is {"repr": "..."}
    WORK     {"steps": 0, "items": 0, "copied": 0}, the most in any of the last `_LAST` moves
    HELD     {"bytes": 0, "rows": 0, "cols": 0}; or {"hidden": "why"}
    INSPECT  {"hint": "..."}, or {}

If the user's code fails, the line has the "answers" so far, how many calls had "begun", the
"error" or else "stop": "loop", "wait" or "memory", and "places" as [file, line, function],
innermost last. With "ends": true the driver then exits. While a long game goes on it says
{"alive": true}. Its arguments are the seconds that a call may compute and may wait, and the
megabytes that it may take.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

from noughts.testing._model import limits
from noughts.testing._model.cases import Case, Mismatch, Repr
from noughts.testing._model.crash import Cause, Crash, out_of_memory, place_at, shorten
from noughts.testing._model.errors import BuildError, UnmeasurableError
from noughts.testing._model.runner import Held, Runner, Watch, Work
from noughts.testing._running.guard import StoppedError, guarded
from noughts.testing._running.process import Child, LimitError

_PLAY, _WORK, _HELD, _INSPECT = range(4)
_LAST = 6
_LARGEST_BATCH = 128
_PLACES_SHOWN = 3
# The driver is to notice first, as only it knows the line.
_WAIT_SHARE = 0.75
_RUNTIME_MEGABYTES = 256


@dataclass(frozen=True)
class Driver:
    """A solution that has been built."""

    command: Sequence[str]
    folder: Path
    files: Mapping[str, str]
    """The user's files, by the names that the driver reports."""
    counts_work: bool = True
    syntax_error: Crash | None = None
    """What to report if the driver cannot read the code, where we know better than it does."""


class RemoteRunner(Runner):
    """Sends games to a driver in batches, and starts it again whenever it ends."""

    step_noun = "loops and calls"

    def __init__(self, name: str, file: str, build: Callable[[], Driver], shared_state: str):
        self.name, self.file = name, file
        self.shared_state = f"{shared_state}, and not in the object"
        self._build = build
        self._child: Child | None = None
        self._unanswered = 0

    def prepare(self) -> None:
        self._driver = self._build()

        def start(watch: Watch) -> None:
            self.watch = watch
            self._start()

        try:
            guarded(start, wait_seconds=60)
        except StoppedError as stop:
            is_syntax = stop.crash.message.startswith("SyntaxError")
            raise BuildError((is_syntax and self._driver.syntax_error) or stop.crash) from None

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

    def work(self, case: Case, last: int) -> Work:
        assert last == _LAST
        if not self._driver.counts_work:
            raise UnmeasurableError("counters could not be added to all of its loops")
        reply = self._ask(_WORK, case)
        return Work(reply["steps"], reply["items"], reply.get("copied", 0))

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

    def _compare(self, case: Case, reply: dict[str, Any]) -> Mismatch | None:
        answers = reply.get("answers", [])
        if tuple(answers) != case.expected:
            for turn, (got, expected) in enumerate(zip(answers, case.expected, strict=False)):
                if got != expected:
                    return Mismatch(case.cut(turn + 1), got=_plain(got))
        if (crash := self._crash_in(reply)) is None:
            return None
        self.calls_begun = reply.get("begun", len(case.calls))
        if crash.ran_away:
            raise StoppedError(crash)
        return Mismatch(case.cut(self.calls_begun), crash=crash)

    def _crash_in(self, reply: dict[str, Any]) -> Crash | None:
        stops = {
            "loop": f"still running after {limits.CALL_CPU_SECONDS:g} s: an endless loop?",
            "wait": f"still waiting after {_WAIT_SHARE * limits.CALL_WALL_SECONDS:g} s",
            "memory": out_of_memory().message,
        }
        if not (message := stops.get(reply.get("stop", "")) or reply.get("error")):
            return None
        files = self._driver.files
        frames = Counter(
            place_at(files[file], line, function)
            for file, line, function in reply.get("places", ())
            if file in files and line > 0
        )
        # Where the stack happened to run out says less than the call that repeats.
        places = [each for each in frames if frames[each] > 1 and "recursion" in message] or [
            *frames
        ]
        cause = {"loop": Cause.TIME, "wait": Cause.TIME, "memory": Cause.MEMORY}.get(
            reply.get("stop", ""), Cause.ERROR
        )
        return Crash(shorten(message), tuple(places)[-_PLACES_SHOWN:], cause)

    def _ask(self, task: int, case: Case) -> dict[str, Any]:
        self._send(task, [case])
        reply = self._receive()
        if crash := self._crash_in(reply):
            raise StoppedError(crash)
        return reply

    def _start(self) -> None:
        seconds = (limits.CALL_CPU_SECONDS, _WAIT_SHARE * limits.CALL_WALL_SECONDS)
        self._child = Child(
            [*self._driver.command, *map(str, (*seconds, limits.MEMORY_MEGABYTES))],
            self._driver.folder,
            megabytes=limits.MEMORY_MEGABYTES + _RUNTIME_MEGABYTES,
            output_bytes=2**27,
        )
        self._unanswered = 1
        if crash := self._crash_in(self._receive()):
            raise StoppedError(crash)

    def _send(self, task: int, cases: Sequence[Case]) -> None:
        self.watch.step()
        while self._unanswered:  # The rest of a batch that was given up.
            self._receive()
        if self._child is None:
            self._start()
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
