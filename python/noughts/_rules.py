"""What it takes to win: the Strategy pattern. The built-in rules themselves are in `src/rules`."""

from __future__ import annotations

import abc
import functools
import operator
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, SupportsIndex

from noughts._arguments import wrong_type
from noughts._core import Board, Rule
from noughts._text import shown
from noughts._values import Move


class WinStrategy(abc.ABC):
    """A rule that says whether a move wins. Subclass it, and join rules with `a | b`."""

    @abc.abstractmethod
    def check_win(self, board: Board, move: Move) -> bool:
        """Whether `move`, which is already on `board`, wins."""

    def __or__(self, other: WinStrategy) -> WinStrategy:
        if not isinstance(other, WinStrategy):
            return NotImplemented
        return AnyWinStrategy(self, other)


class _BuiltIn(WinStrategy):
    """A handle on a rule that runs in Rust."""

    @abc.abstractmethod
    def _arguments(self) -> tuple[Any, ...]:
        """What the class must be called with to make this rule again."""

    @abc.abstractmethod
    def _compile(self) -> Rule: ...

    @functools.cached_property
    def _native(self) -> Rule:
        return self._compile()

    def check_win(self, board: Board, move: Move) -> bool:
        """Whether `move`, which is already on `board`, wins."""
        return self._native.check_win(board, move)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _BuiltIn) or type(other) is not type(self):
            return NotImplemented
        return self._arguments() == other._arguments()

    def __hash__(self) -> int:
        return hash((type(self), self._arguments()))

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        if type(self) in KINDS:
            return type(self), self._arguments()
        return super().__reduce_ex__(protocol)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_native"}


class LineWinStrategy(_BuiltIn):
    """k or more in a row. `k=None` means the board's shorter side."""

    _directions: ClassVar[str]
    _k: int | None = None

    def __init__(self, k: SupportsIndex | None = None) -> None:
        self._set_k(k)

    @property
    def k(self) -> int | None:
        """How many in a row win; None for the board's shorter side."""
        return self._k

    @k.setter
    def k(self, k: SupportsIndex | None) -> None:
        # A game asks a subclass afresh at each move, but has its own copy of a built-in rule.
        if type(self) in KINDS:
            raise AttributeError(f"a built-in rule cannot change: make a new {type(self).__name__}")
        self._set_k(k)

    def _set_k(self, k: SupportsIndex | None) -> None:
        self._native = Rule.line(self._directions, k)
        self._k = None if k is None else operator.index(k)

    def _arguments(self) -> tuple[Any, ...]:
        return (self._k,)

    def _compile(self) -> Rule:
        return Rule.line(self._directions, self._k)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({'' if self._k is None else f'k={self._k}'})"


class StandardWinStrategy(LineWinStrategy):
    """k or more in a row, column or diagonal. `k=None` means the board's shorter side."""

    _directions = "standard"


class RowWinStrategy(LineWinStrategy):
    """k or more side by side in a row. `k=None` means the board's shorter side."""

    _directions = "row"


class ColumnWinStrategy(LineWinStrategy):
    """k or more down a column. `k=None` means the board's shorter side."""

    _directions = "column"


class RowColWinStrategy(LineWinStrategy):
    """k or more along a row or a column. `k=None` means the board's shorter side."""

    _directions = "rowcol"


class DiagonalWinStrategy(LineWinStrategy):
    """k or more along a diagonal, either way. `k=None` means the board's shorter side."""

    _directions = "diagonal"


class PatternWinStrategy(_BuiltIn):
    """All the cells of any one of the given sets: the four corners, say, or a 2x2 square."""

    def __init__(self, cell_sets: Iterable[Iterable[Sequence[SupportsIndex]]]) -> None:
        self._native, patterns = Rule.pattern(cell_sets)
        self._cell_sets = tuple(patterns)

    @property
    def cell_sets(self) -> tuple[tuple[tuple[int, int], ...], ...]:
        """The winning sets, each sorted."""
        return self._cell_sets

    def _arguments(self) -> tuple[Any, ...]:
        return (self._cell_sets,)

    def _compile(self) -> Rule:
        return Rule.pattern(self._cell_sets)[0]

    def __repr__(self) -> str:
        return f"{type(self).__name__}({shown(self._cell_sets)})"


class AnyWinStrategy(_BuiltIn):
    """What `a | b` makes: a rule that wins when any of its parts does."""

    def __init__(self, *rules: WinStrategy) -> None:
        groups = (rule._parts if isinstance(rule, AnyWinStrategy) else [rule] for rule in rules)
        self._parts: tuple[WinStrategy, ...] = tuple(part for group in groups for part in group)
        self._native = self._compile()

    def _arguments(self) -> tuple[Any, ...]:
        return self._parts

    def _compile(self) -> Rule:
        return Rule.any_of([compile_rule(part) for part in self._parts])

    def __repr__(self) -> str:
        return " | ".join(map(repr, self._parts))


LINE_RULES: dict[str, type[LineWinStrategy]] = {
    rule._directions: rule
    for rule in (
        StandardWinStrategy,
        RowWinStrategy,
        ColumnWinStrategy,
        RowColWinStrategy,
        DiagonalWinStrategy,
    )
}

# Looked up by exact type, so that an override in a subclass is never skipped.
KINDS: dict[type, str] = {
    **{rule: kind for kind, rule in LINE_RULES.items()},
    PatternWinStrategy: "pattern",
    AnyWinStrategy: "any",
}


def compile_rule(strategy: object) -> Rule:
    """The form of a strategy that the core can ask."""
    if isinstance(strategy, _BuiltIn) and type(strategy) in KINDS:
        return strategy._native
    if isinstance(strategy, WinStrategy):
        return Rule.user(strategy)
    if isinstance(strategy, type) and issubclass(strategy, WinStrategy):
        name = strategy.__name__
        raise TypeError(f"strategy must be an instance, not the class {name}: write {name}()")
    raise wrong_type("strategy", "an instance of a WinStrategy subclass", strategy)


def same_rule(a: WinStrategy, b: WinStrategy) -> bool:
    """Equality for games' rules. A user's rule with no `__eq__` is compared by class, or else
    no deep copy of its game could equal the original."""
    if isinstance(a, AnyWinStrategy) and isinstance(b, AnyWinStrategy):
        return len(a._parts) == len(b._parts) and all(map(same_rule, a._parts, b._parts))
    return type(a) is type(b) if type(a).__eq__ is object.__eq__ else a == b
