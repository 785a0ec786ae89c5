"""One question put to a solution, and what came of it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from noughts.testing._crash import Crash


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
    def verdict(self) -> str:
        return self.crash.verdict if self.crash else "wrong"


def as_lists(value: Any) -> Any:
    """Copy nested sequences into fresh lists, as an online judge would pass them."""
    if isinstance(value, (tuple, list)):
        return [as_lists(item) for item in value]
    return value
