"""Puts cases to a solution and compares its answers with the engine's."""

from __future__ import annotations

import contextlib
import operator
import reprlib
from collections.abc import Iterable, Iterator
from typing import Any

from noughts.testing._case import Case, Mismatch, as_lists
from noughts.testing._crash import crash_from, shorten
from noughts.testing._guard import Halt, Watch


class Runner:
    """Calls the user's class. Use it only inside `guarded`, whose watch it keeps informed."""

    def __init__(self, solution: type, method: str, watch: Watch) -> None:
        self.solution = solution
        self.method = method
        self.watch = watch

    def create(self, case: Case) -> Any:
        """Return a new object for `case`."""
        self.watch.case = case
        self.watch.step()
        return self.solution(*case.arguments)

    def attempt(self, case: Case) -> Mismatch | None:
        """Play `case` on a new object, up to the first wrong answer."""
        begun = 0
        try:
            instance = self.create(case)
            second_game = self._play_beside(case.beside) if case.beside else None
            for call, expected in zip(case.calls, case.expected, strict=True):
                begun += 1
                self.watch.step(begun)
                if second_game:
                    next(second_game, None)
                arguments = as_lists(call) if isinstance(call[0], tuple) else call
                got = getattr(instance, self.method)(*arguments)
                if not _same(got, expected):
                    return Mismatch(case.cut(begun), got=_plain(got))
        except Halt:
            raise
        except BaseException as error:
            return Mismatch(case.cut(begun), crash=crash_from(error))
        return None

    def mismatches(self, cases: Iterable[Case]) -> Iterator[Mismatch]:
        """Yield what goes wrong, case by case."""
        return filter(None, map(self.attempt, cases))

    def _play_beside(self, case: Case) -> Iterator[None]:
        # Only this game's effect on the other object is on trial, not its own answers.
        with contextlib.suppress(Exception):
            instance = self.solution(*case.arguments)
            for call in case.calls:
                getattr(instance, self.method)(*call)
                yield


def _same(got: object, expected: object) -> bool:
    try:
        return bool(got == expected)
    except Exception:  # An array has no single truth value.
        return False


def _plain(value: Any) -> object:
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


class Repr(str):
    """Text that stands for some other object, and so is shown without quotes."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(self)
