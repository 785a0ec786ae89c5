"""How a problem calls a solution, and what it expects back."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from noughts.testing._model.crash import Crash
from noughts.testing._model.failure import Verdict

_PLAYER = re.compile(r"player|piece|mark|symbol|token|who|turn|^p$|^pid$", re.IGNORECASE)
_METHODS_SHOWN = 4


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

    def suits(self, constructor: Sequence[str], method: Sequence[str]) -> bool:
        """Judge a class's parameters: other names are fine, but not ours in the wrong places."""
        for name, expected in zip(constructor, self.constructor_parameters, strict=False):
            is_length = name == "k" and len(constructor) > 1
            is_players = name == "p" or "player" in name.lower()
            if (is_length and expected != "k") or (is_players and expected != "players"):
                return False
        names = method[: len(self.parameters)]
        player_places = [place for place, name in enumerate(names) if _PLAYER.search(name)]
        return len(names) != 3 or len(player_places) != 1 or player_places == [2]

    def is_mirrored_by(self, method: Sequence[str]) -> bool:
        """Spot `move(col, row, player)`, which mirrors the board and so gives the same answers."""
        first, second, *_ = *method, "", ""
        return first.startswith("col") and second.startswith("row")

    def is_expected_name(self, name: str) -> bool:
        """Recognise the class's name, and numbered attempts such as `TicTacToe2`."""
        return bool(re.fullmatch(rf"{self.class_name}_?v?\d*", name, re.IGNORECASE))

    def contrast(self, constructor: str, methods: Sequence[str], fits: Sequence[Signature]) -> str:
        """Say what was found in a class that does not fit, and what was expected."""
        listed = ", ".join(methods[:_METHODS_SHOWN]) or "no methods"
        found = f"{constructor}.{listed}" if len(methods) == 1 else f"{constructor} with {listed}"
        others = " or ".join(other.problem for other in fits)
        message = f"found {found}, but problem {self.problem} calls {self}"
        return f"{message}; it would fit problem {others}" if others else message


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


def as_lists(value: Any) -> Any:
    """Copy nested sequences into fresh lists, as an online judge would pass them."""
    if isinstance(value, (tuple, list)):
        return [as_lists(item) for item in value]
    return value
