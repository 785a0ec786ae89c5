"""The one interface to a solution's class, in whatever language.

A language need only perform scripts of steps on objects. Which steps make up a game, a count or a
weighing is written once, here.
"""

from __future__ import annotations

import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from itertools import chain, repeat, tee, zip_longest
from typing import Any, NamedTuple, Protocol

from noughts.testing._model import limits
from noughts.testing._model.cases import Case, Mismatch, plain
from noughts.testing._model.crash import Cause
from noughts.testing._model.errors import StoppedError, UnmeasurableError

_LAST_MOVES = 6


class Action(IntEnum):
    """What a step does with the object in its slot. The drivers know these numbers."""

    NEW = 0
    CALL = 1
    COUNT = 2
    """Call, and give a `Cost`. So do the next two, each sure only of its own part."""
    ALLOCATE = 3
    TIME = 4
    PREPARE = 5
    """Get the object's containers ready to be counted."""
    WEIGH = 6
    """Give the bytes that it holds and the sides of its largest table, or why they are hidden."""
    INSPECT = 7
    """Name a fault such as one list in two places; or in C++ leave new memory clean from now on."""


Step = tuple[Action, int, tuple[Any, ...]]
"""An action, the slot of an object, 0 or 1, and any arguments."""


class Cost(NamedTuple):
    """What one move did."""

    steps: int = 0
    """Lines run, turns of loops, calls and comparisons: whatever the language lets us count."""
    items: int = 0
    """Items of containers that the language's own library went through."""
    temporary_bytes: int = 0
    nanoseconds: int = 0


class Watch(Protocol):
    """How a task tells its guard that it is still getting somewhere."""

    def step(self) -> None:
        """Restart the clock on a single call. Ends the task if its time is spent."""

    def excuse(self, seconds: float) -> None:
        """Give back time that was not the solution's own doing."""

    def check_memory(self) -> None:
        """Raise `MemoryError` if the limit was broken, so that the call just made is blamed."""


class Runner(ABC):
    """Puts cases to one solution. Its methods run inside `guarded`, and step its `watch`."""

    name: str
    file: str | None = None
    watch: Watch
    step_noun: str
    shared_state: str
    """Where the language lets two objects share something by mistake."""
    excused: Mismatch | None = None
    """A wrong answer that has been reported, and is let pass so that other faults can show."""
    can_restart = False
    last_answer: object = None
    """To the last call of the latest case that was right."""
    _call_seconds: float | None = None
    _playing: Case | None = None
    _calls_begun = 0

    @abstractmethod
    def perform(self, scripts: Iterable[Sequence[Step]]) -> Iterator[Iterator[Any]]:
        """For each script, yield each step's result. A step that fails raises `StoppedError`."""

    @abstractmethod
    def replay(self, case: Case) -> list[Any]:
        """Play `case` outside any guard, and return the answers. A crash is raised."""

    def prints(self, case: Case) -> bool:
        """Say whether a move is known to print."""
        return False

    def processor_seconds(self) -> float:
        """Read a clock that runs only while scripts are being performed."""
        return time.thread_time()

    def prepare(self) -> None:  # noqa: B027
        """Get ready to play, outside the guard."""

    def close(self) -> None:  # noqa: B027
        """End whatever was started to run the solution."""

    def restart(self) -> None:
        """If it `can_restart`, forget all that earlier objects left behind, outside the guard."""
        self.close()

    def allow(self, seconds: float | None) -> None:
        """Let each call compute for so long, or with `None` for as long as usual."""
        self._call_seconds = seconds

    @property
    def call_limits(self) -> tuple[float, float]:
        """The seconds for which one call may compute, and may take in all."""
        if self._call_seconds is None:
            return limits.CALL_CPU_SECONDS, limits.CALL_WALL_SECONDS
        return self._call_seconds, 4 * self._call_seconds

    def attempts(self, cases: Iterable[Case]) -> Iterator[Mismatch | None]:
        """Play each case on a new object. Raise `StoppedError` if that can tell no more."""
        games, ahead = tee((case, _script(case)) for case in cases)
        for (case, script), results in zip(games, self.perform(s for _, s in ahead), strict=False):
            yield self._compare(case, script, results)

    def attempt(self, case: Case) -> Mismatch | None:
        return next(self.attempts([case]))

    def mismatches(self, cases: Iterable[Case]) -> Iterator[Mismatch]:
        return filter(None, self.attempts(cases))

    def answers(self, case: Case) -> list[Any]:
        return self._results(_script(case))[1:]

    def in_play(self) -> Case | None:
        """Return the case that was being played, up to the call that had begun."""
        return self._playing and self._playing.cut(self._calls_begun)

    def is_right(self, got: object, expected: object) -> bool:
        answer, known = plain(got), self.excused
        return answer == expected or bool(
            known and (answer, expected) == (known.got, known.expected)
        )

    def costs(self, case: Case, measure: Action, warm_up: Case | None = None) -> list[Cost]:
        """Play `case`, and measure each of its last moves, just after playing all of `warm_up`."""
        script = _script(case)
        script[-_LAST_MOVES:] = [
            *(_script(warm_up, slot=1) if warm_up else ()),
            *([(Action.PREPARE, 0, ())] if measure is Action.COUNT else ()),
            *((measure, 0, call) for call in case.calls[-_LAST_MOVES:]),
        ]
        return [Cost(*each) for each in self._results(script)[-_LAST_MOVES:]]

    def held(self, case: Case) -> tuple[float, int, int]:
        """Weigh the object at a game's start, middle and end, as some forget the blocked lines."""
        script = _script(case)
        for at in (len(script), len(script) // 2, 1):
            script.insert(at, (Action.WEIGH, 0, ()))
        results = zip(script, self._results(script), strict=True)
        weights = [result for (action, _, _), result in results if action is Action.WEIGH]
        if isinstance(weights[0], str):
            raise UnmeasurableError(weights[0])
        size, rows, cols = max(weights)
        return size, rows, cols

    def inspect(self, case: Case) -> str | None:
        """Name a fault of the language's own behind `case`."""
        script = _script(case)
        results = next(self.perform([[script[0], (Action.INSPECT, 0, ()), *script]]))
        try:
            _, finding = next(results), next(results)
        except StoppedError:
            return None
        if finding is True and self._compare(case, script, results) is None:
            return "uses a member or memory that was never initialised: C++ does not set it to 0"
        return finding if isinstance(finding, str) else None

    def _results(self, script: Sequence[Step]) -> list[Any]:
        return list(next(self.perform([script])))

    def _compare(
        self, case: Case, script: Sequence[Step], results: Iterator[Any]
    ) -> Mismatch | None:
        self._playing, self._calls_begun = case, 0
        expected = iter(case.expected)
        try:
            for action, slot, _ in script:
                # Only the second game's effect on the first is on trial, not its own answers.
                is_asked = action and not slot
                self._calls_begun += is_asked
                got = next(results)
                due = next(expected) if is_asked else got
                if got is not due and not self.is_right(got, due):
                    return Mismatch(case.cut(self._calls_begun), got=plain(got))
            self.last_answer = got
            next(results, None)
        except StoppedError as stop:
            if stop.crash.cause is not Cause.ERROR:
                raise
            if slot and case.beside:
                case = replace(case.beside, beside=replace(case, beside=None))
                self._calls_begun += action
            return Mismatch(case.cut(self._calls_begun), crash=stop.crash)
        return None


def _script(case: Case, slot: int = 0) -> list[Step]:
    script: list[Step] = [(Action.NEW, slot, case.arguments)]
    script += zip(repeat(Action.CALL), repeat(slot), case.calls)
    if case.beside is None:
        return script
    new, *calls = _script(case.beside, slot=1)
    turns = zip_longest(calls[: len(case.calls)], script[1:])
    return [script[0], new, *filter(None, chain.from_iterable(turns))]
