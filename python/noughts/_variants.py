"""The catalogue of games that have a name, and games put together from flags and forms."""

import re
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from noughts._arguments import wrong_type
from noughts._core import Board, Game
from noughts._players import Player
from noughts._rules import (
    LINE_RULES,
    CubeWinStrategy,
    GravityPlacement,
    LineWinStrategy,
    PlacementStrategy,
    StandardWinStrategy,
    UltimatePlacement,
    UltimateWinStrategy,
    WinStrategy,
)
from noughts._text import shown


class Variant(NamedTuple):
    size: int | tuple[int, int]
    strategy: WinStrategy = StandardWinStrategy()
    placement: PlacementStrategy | None = None
    misere: bool = False


VariantName = Literal[
    "classic", "misere", "connect-four", "gomoku", "gomoku-exact", "torus", "qubic", "ultimate"
]
CATALOGUE: dict[VariantName, Variant] = {
    "classic": Variant(3),
    "misere": Variant(3, misere=True),
    "connect-four": Variant((6, 7), StandardWinStrategy(4), GravityPlacement()),
    "gomoku": Variant(15, StandardWinStrategy(5)),
    "gomoku-exact": Variant(15, StandardWinStrategy(5, exact=True)),
    "torus": Variant(4, StandardWinStrategy(4, wrap=True)),
    "qubic": Variant((4, 16), CubeWinStrategy(4)),
    "ultimate": Variant(9, UltimateWinStrategy(), UltimatePlacement()),
}
VARIANTS = tuple(CATALOGUE)
"""The names that `Game.variant` knows."""

_models: dict[str, Game] = {}


def variant_name(name: object) -> VariantName:
    """The catalogue's spelling of `name`."""
    if not isinstance(name, str):
        raise wrong_type("a variant's name", "a str", name)
    plain = re.sub(r"[\s_-]+", "-", name.strip().lower()).replace("è", "e")
    if plain not in CATALOGUE:
        known = ", ".join(VARIANTS)
        raise ValueError(f"there is no variant called {shown(name)}: choose from {known}")
    return plain


def model_of_variant(name: str) -> Game:
    """A game that is never played, from which `Game.variant` takes its board and rules."""
    if not isinstance(name, str) or name not in _models:
        name = variant_name(name)
        _models.setdefault(name, build_game(variant=name))
    return _models[name]


def build_game(
    *,
    variant: str | None = None,
    board: Board | int | tuple[int, int] | None = None,
    players: int | Iterable[Player | str] = 2,
    k: int | None = None,
    rule: str | None = None,
    gravity: bool = False,
    misere: bool = False,
    exact: bool = False,
    wrap: bool = False,
) -> Game:
    """A variant, the classic one by default, with whatever else is given changed."""
    name = "classic" if variant is None else variant_name(variant)
    size, strategy, placement, is_misere = CATALOGUE[name]
    if isinstance(strategy, LineWinStrategy):
        strategy = LINE_RULES[rule or strategy._kind](
            strategy.k if k is None else k,
            exact=exact or strategy.exact,
            wrap=wrap or strategy.wrap,
        )
    elif rule or exact or wrap:
        change = "another rule" if rule else "exact" if exact else "wrap"
        raise ValueError(f"{name} has lines of its own, so it cannot go with {change}")
    elif isinstance(strategy, CubeWinStrategy):
        strategy, board = _cube(strategy.n, board, k)
    elif k is not None:
        raise ValueError(f"{name} has lines of its own, so it cannot go with k")
    if gravity and placement not in (None, GravityPlacement()):
        raise ValueError(f"{name} says where to play, so it cannot go with gravity")
    return Game(
        size if board is None else board,
        players,
        strategy,
        placement=GravityPlacement() if gravity else placement,
        misere=misere or is_misere,
    )


def _cube(side: int, board: Any, k: int | None) -> tuple[WinStrategy, Any]:
    """A cube's side is its k, and may be given as a square's."""
    if board is not None:
        given = board if isinstance(board, Board) else Board(board)
        side = given.rows
        if k not in (None, side):
            raise ValueError(f"a line goes right through a cube, so k must be its side, {side}")
        if given is board or given.cols != side:
            return CubeWinStrategy(side), board
    elif k is not None:
        side = k
    return CubeWinStrategy(side), (side, side * side)


def same_rules(game: Game, players: int | Iterable[Player | str]) -> Game:
    """A new game from the same starting position under the same rules, for other players."""
    start = game.copy()
    start.reset()
    return Game._from_saved_start(start.board, players, game.strategy, game.placement, game.misere)
