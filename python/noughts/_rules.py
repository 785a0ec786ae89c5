"""What a line is and where a move may go: the Strategy pattern, twice.

The built-in rules themselves are in `src/rules`. The classes here are handles on them.
"""

from __future__ import annotations

import abc
import functools
import operator
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Generic, SupportsIndex, TypeVar

from noughts._arguments import wrong_type
from noughts._core import Board, Piece, Placement, Rule
from noughts._equality import same_state
from noughts._text import shown
from noughts._values import Move, Status

_Native = TypeVar("_Native", Rule, Placement)


class WinStrategy(abc.ABC):
    """A rule that says whether a move wins. Subclass it, and join rules with `a | b`.

    >>> from noughts import Game, WinStrategy
    >>> class TakeTheCentre(WinStrategy):
    ...     def check_win(self, board, move):
    ...         return (move.row, move.col) == (1, 1)
    >>> Game(3, strategy=TakeTheCentre()).move(1, 1)
    <Status.WON: 'won'>
    """

    @abc.abstractmethod
    def check_win(self, board: Board, move: Move) -> bool:
        """Whether `move`, which is already on `board`, wins."""

    def __or__(self, other: WinStrategy) -> WinStrategy:
        if not isinstance(other, WinStrategy):
            return NotImplemented
        return AnyWinStrategy(self, other)


class PlacementStrategy(abc.ABC):
    """A rule that says which empty cells may be played. Subclass it.

    >>> from noughts import Game, PlacementStrategy
    >>> class TopRowFirst(PlacementStrategy):
    ...     def allows(self, board, move, last):
    ...         return last is not None or move.row == 0
    >>> Game(3, placement=TopRowFirst()).legal_moves()
    [(0, 0), (0, 1), (0, 2)]
    """

    @abc.abstractmethod
    def allows(self, board: Board, move: Move, last: Move | None) -> bool:
        """Whether `move`, which is on an empty cell and not yet on `board`, may follow `last`."""


class Handle(abc.ABC, Generic[_Native]):
    """A handle on a rule that runs in Rust."""

    # What saved games call the rule.
    _kind: ClassVar[str]
    # The class's arguments, and its keywords that are false by default. Each is kept as `_name`.
    _fields: ClassVar[tuple[str, ...]] = ()
    _flags: ClassVar[tuple[str, ...]] = ()

    @abc.abstractmethod
    def _compile(self) -> _Native: ...

    @functools.cached_property
    def _native(self) -> _Native:
        return self._compile()

    def _arguments(self) -> tuple[Any, ...]:
        return tuple(getattr(self, f"_{name}") for name in self._fields)

    def _keywords(self) -> dict[str, bool]:
        return {name: True for name in self._flags if getattr(self, f"_{name}")}

    def _stands_for(self, method: str, base: type) -> bool:
        """Whether the core's rule is this one: nothing overrides `method`, and this object is not
        half way through being unpickled."""
        own = vars(self)
        return type(self) in KINDS or (
            getattr(type(self), method) is getattr(base, method)
            and method not in own
            and all(f"_{name}" in own for name in self._fields)
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Handle) or type(other) is not type(self):
            return NotImplemented
        if type(self) not in KINDS:
            return same_state(self, other)
        return (self._arguments(), self._keywords()) == (other._arguments(), other._keywords())

    def __hash__(self) -> int:
        return hash((type(self), self._arguments()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(shown, self._arguments()))})"

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        if type(self) not in KINDS:
            return super().__reduce_ex__(protocol)
        keywords = self._keywords()
        make = functools.partial(type(self), **keywords) if keywords else type(self)
        return make, self._arguments()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_native"}


class _BuiltIn(Handle[Rule], WinStrategy):
    def check_win(self, board: Board, move: Move) -> bool:
        """Whether `move`, which is already on `board`, wins."""
        return self._native.check_win(board, move)


class _BuiltInPlacement(Handle[Placement], PlacementStrategy):
    def allows(self, board: Board, move: Move, last: Move | None) -> bool:
        """Whether `move`, which is on an empty cell and not yet on `board`, may follow `last`."""
        return self._native.allows(board, move, last)


class LineWinStrategy(_BuiltIn):
    """k or more in a row. `k=None` means the board's shorter side."""

    _fields = ("k",)
    _flags = ("exact", "wrap")
    _k: int | None = None
    _exact = _wrap = False

    def __init__(
        self, k: SupportsIndex | None = None, *, exact: bool = False, wrap: bool = False
    ) -> None:
        self._configure(k, exact, wrap)

    @property
    def k(self) -> int | None:
        """How many in a row win; None for the board's shorter side."""
        return self._k

    @k.setter
    def k(self, k: SupportsIndex | None) -> None:
        self._assign(k, self._exact, self._wrap)

    @property
    def exact(self) -> bool:
        """Whether a run of more than k fails to win."""
        return self._exact

    @exact.setter
    def exact(self, exact: bool) -> None:
        self._assign(self._k, exact, self._wrap)

    @property
    def wrap(self) -> bool:
        """Whether the board's opposite edges are joined."""
        return self._wrap

    @wrap.setter
    def wrap(self, wrap: bool) -> None:
        self._assign(self._k, self._exact, wrap)

    def _assign(self, k: SupportsIndex | None, exact: bool, wrap: bool) -> None:
        if type(self) in KINDS:
            raise AttributeError(f"a built-in rule cannot change: make a new {type(self).__name__}")
        self._configure(k, exact, wrap)

    def _configure(self, k: SupportsIndex | None, exact: bool, wrap: bool) -> None:
        rule = Rule.line(self._kind, k, exact, wrap)
        self._k = None if k is None else operator.index(k)
        self._exact, self._wrap = bool(exact), bool(wrap)
        if type(self) in KINDS:
            self._native = rule
        else:
            self._native.adjust(rule)

    def _compile(self) -> Rule:
        return Rule.line(self._kind, self._k, self._exact, self._wrap).adjustable()

    def __repr__(self) -> str:
        given = ({} if self._k is None else {"k": self._k}) | self._keywords()
        return f"{type(self).__name__}({', '.join(f'{n}={v}' for n, v in given.items())})"


class StandardWinStrategy(LineWinStrategy):
    """k or more in a row, column or diagonal. `k=None` means the board's shorter side.

    With `exact`, a longer run does not win. With `wrap`, the board's opposite edges join.

    >>> from noughts import Board, Game, StandardWinStrategy
    >>> game = Game(Board.parse("X..X/OO../..../...."), strategy=StandardWinStrategy(3, wrap=True))
    >>> game.move(0, 1)
    <Status.WON: 'won'>
    """

    _kind = "standard"


class RowWinStrategy(LineWinStrategy):
    """Like `StandardWinStrategy`, but only side by side in a row."""

    _kind = "row"


class ColumnWinStrategy(LineWinStrategy):
    """Like `StandardWinStrategy`, but only down a column."""

    _kind = "column"


class RowColWinStrategy(LineWinStrategy):
    """Like `StandardWinStrategy`, but only along a row or a column."""

    _kind = "rowcol"


class DiagonalWinStrategy(LineWinStrategy):
    """Like `StandardWinStrategy`, but only along a diagonal, either way."""

    _kind = "diagonal"


class PatternWinStrategy(_BuiltIn):
    """All the cells of any one of the given sets: the four corners, say, or a 2x2 square.

    >>> from noughts import Board, Game, PatternWinStrategy
    >>> top_corners = PatternWinStrategy([[(0, 0), (0, 2)]])
    >>> Game(Board.parse("X../.O./..."), strategy=top_corners).move(0, 2)
    <Status.WON: 'won'>
    """

    _kind = "pattern"
    _fields = ("cell_sets",)

    def __init__(self, cell_sets: Iterable[Iterable[Sequence[SupportsIndex]]]) -> None:
        self._native, patterns = Rule.pattern(cell_sets)
        self._cell_sets = tuple(patterns)

    @property
    def cell_sets(self) -> tuple[tuple[tuple[int, int], ...], ...]:
        """The winning sets, each sorted."""
        return self._cell_sets

    def _compile(self) -> Rule:
        return Rule.pattern(self._cell_sets)[0]


class CubeWinStrategy(_BuiltIn):
    """A whole line through an n×n×n cube, laid on a board of n rows with its layers side by side.

    Layer z, row r and column c is the cell `(r, z * n + c)`.
    """

    _kind = "cube"
    _fields = ("n",)

    def __init__(self, n: SupportsIndex) -> None:
        self._native = Rule.cube(n)
        self._n = operator.index(n)

    @property
    def n(self) -> int:
        """The cube's side."""
        return self._n

    def _compile(self) -> Rule:
        return Rule.cube(self._n)


class UltimateWinStrategy(_BuiltIn):
    """On 9×9 as nine small boards, three won ones in a row. A drawn one counts for nobody."""

    _kind = "ultimate"

    def _compile(self) -> Rule:
        return Rule.ultimate()


class AnyWinStrategy(_BuiltIn):
    """What `a | b` makes: a rule that wins when any of its parts does."""

    _kind = "any"
    _fields = ("parts",)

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


class GravityPlacement(_BuiltInPlacement):
    """Only the lowest empty cell of a column, as in Connect Four. The bottom is the last row.

    >>> from noughts import Game, GravityPlacement
    >>> Game(3, placement=GravityPlacement()).legal_moves()
    [(2, 0), (2, 1), (2, 2)]
    """

    _kind = "gravity"

    def _compile(self) -> Placement:
        return Placement.gravity()


class UltimatePlacement(_BuiltInPlacement):
    """On 9×9 as nine small boards, a move sends the next player to the matching small board.

    If that one is won or full they may play in any that is not.
    """

    _kind = "ultimate"

    def _compile(self) -> Placement:
        return Placement.ultimate()


# The built-in rules, by what saved games call them.
LINE_RULES: dict[str, type[LineWinStrategy]] = {
    rule._kind: rule
    for rule in (
        StandardWinStrategy,
        RowWinStrategy,
        ColumnWinStrategy,
        RowColWinStrategy,
        DiagonalWinStrategy,
    )
}
STRATEGIES: dict[str, type[Handle[Any]]] = LINE_RULES | {
    rule._kind: rule
    for rule in (PatternWinStrategy, CubeWinStrategy, UltimateWinStrategy, AnyWinStrategy)
}
PLACEMENTS: dict[str, type[Handle[Any]]] = {
    rule._kind: rule for rule in (GravityPlacement, UltimatePlacement)
}
KINDS: dict[type, str] = {rule: rule._kind for rule in [*STRATEGIES.values(), *PLACEMENTS.values()]}


def compile_rule(strategy: object) -> Rule:
    """The form of a strategy that the core can ask."""
    if isinstance(strategy, _BuiltIn) and strategy._stands_for("check_win", _BuiltIn):
        return strategy._native
    if isinstance(strategy, WinStrategy):
        return Rule.user(strategy)
    raise _not_a_rule("strategy", WinStrategy, strategy)


def compile_placement(placement: object) -> Placement:
    """The form of a placement that the core can ask."""
    base = _BuiltInPlacement
    if isinstance(placement, _BuiltInPlacement) and placement._stands_for("allows", base):
        return placement._native
    if isinstance(placement, PlacementStrategy):
        return Placement.user(placement)
    raise _not_a_rule("placement", PlacementStrategy, placement)


def _not_a_rule(argument: str, base: type, value: object) -> TypeError:
    if isinstance(value, type) and issubclass(value, base):
        name = value.__name__
        return TypeError(f"{argument} must be an instance, not the class {name}: write {name}()")
    return wrong_type(argument, f"an instance of a {base.__name__} subclass", value)


def read_answer(rule: object, method: str, answer: object) -> bool:
    """Truth as Python sees it, except that what is true whatever it holds, such as a generator
    with its `all` forgotten, is refused: it would win every game on the first move."""
    can_be_false = hasattr(answer, "__bool__") or hasattr(answer, "__len__")
    if not isinstance(answer, Piece) and (not can_be_false or isinstance(answer, tuple | Status)):
        raise wrong_type(f"what {type(rule).__name__}.{method} returns", "True or False", answer)
    return bool(answer)


def same_rule(a: object, b: object) -> bool:
    """Equality for games' rules. A user's rule with no `__eq__` is compared by what it holds,
    or else no deep copy of its game could equal the original."""
    if isinstance(a, AnyWinStrategy) and isinstance(b, AnyWinStrategy):
        return len(a._parts) == len(b._parts) and all(map(same_rule, a._parts, b._parts))
    return same_state(a, b) if type(a).__eq__ is object.__eq__ else a == b
