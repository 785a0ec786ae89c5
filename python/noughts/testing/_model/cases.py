"""How a problem calls a solution, and what it expects back."""

from __future__ import annotations

import contextlib
import re
import reprlib
from dataclasses import dataclass, replace
from typing import Any

from noughts.testing._model.crash import Crash, shorten
from noughts.testing._model.failure import Verdict


@dataclass(frozen=True)
class Signature:
    """How a problem calls a solution."""

    problem: str
    class_name: str
    constructor_parameters: tuple[str, ...]
    method: str
    parameters: tuple[str, ...]
    types: tuple[str, ...]
    """Of the method's parameters: `int`, `int[][]` or `string[]`. A constructor takes `int`s."""
    function_clue: str | None = None
    """If a bare function of any name will do, a pattern that its text matches."""

    def __str__(self) -> str:
        constructor = f"{self.class_name}({', '.join(self.constructor_parameters)})"
        return f"{constructor}.{self.method}({', '.join(self.parameters)})"

    def is_expected_name(self, name: str) -> bool:
        """Recognise the class's name, and numbered attempts such as `TicTacToe2`."""
        return bool(re.fullmatch(rf"{self.class_name}_?v?\d*", name, re.IGNORECASE))


@dataclass(frozen=True)
class Case:
    """Build an object from `arguments`, make the `calls` on it, and expect these answers."""

    arguments: tuple[int, ...]
    calls: tuple[tuple[Any, ...], ...]
    expected: tuple[object, ...]
    beside: Case | None = None
    """A second object's game, played move for move alongside this one."""
    after: tuple[Case, ...] = ()
    """Cases that had to be played first, on other objects, for this one to go wrong."""

    def cut(self, length: int) -> Case:
        """Keep the first `length` calls."""
        return replace(self, calls=self.calls[:length], expected=self.expected[:length])


@dataclass(frozen=True)
class Mismatch:
    """A case cut at the call that went wrong; with no calls left, the constructor did."""

    case: Case
    got: object = None
    crash: Crash | None = None

    @property
    def expected(self) -> object:
        return self.case.expected[-1] if self.case.expected else None

    @property
    def verdict(self) -> Verdict:
        return self.crash.verdict if self.crash else "wrong"


class Repr(str):
    """Text that stands for some other object, and so is shown without quotes."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(self)


def plain(value: Any) -> object:
    """Reduce an answer to something short that JSON can hold, and that compares as it should."""
    if value is None or isinstance(value, bool | Repr):
        return value
    if isinstance(value, str):
        return shorten(str.__str__(value))
    if type(value).__name__ in ("bool", "bool_"):  # NumPy's
        return bool(value)
    with contextlib.suppress(Exception):
        if value == (number := int(value)):
            return number if number.bit_length() < 64 else "a huge integer"
    return Repr(reprlib.repr(value))


def as_lists(value: Any) -> Any:
    """Copy nested sequences into fresh lists, as an online judge would pass them."""
    if isinstance(value, (tuple, list)):
        return [as_lists(item) for item in value]
    return value
