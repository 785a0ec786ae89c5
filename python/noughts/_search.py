"""Looking ahead. Every search runs in Rust without the GIL, and none changes the game."""

from collections.abc import Callable
from typing import NamedTuple, SupportsIndex

from noughts import _core
from noughts._arguments import check_seed, check_time_limit, native_seed
from noughts._core import Game
from noughts._players import Player


class Solution(NamedTuple):
    """The `winner` under perfect play (None for a draw), and a `move` that keeps that result."""

    winner: Player | None
    """Who wins under perfect play, or None for a draw."""
    move: tuple[int, int]
    """A `(row, col)` that keeps that result."""


class Evaluation(NamedTuple):
    """The `winner` after a move, and the `plies` until that win, the move included.

    The winner hurries and the loser delays. Both are None for a draw.
    """

    winner: Player | None
    """Who wins after the move, or None for a draw."""
    plies: int | None
    """How many moves the win takes, counting both players', or None for a draw."""


class Tally(NamedTuple):
    """How many games each player won, in the order of `Game.players`, and how many were drawn."""

    wins: tuple[int, ...]
    """Each player's wins, in the order of `Game.players`."""
    draws: int
    """How many games nobody won."""


def solve(game: Game, *, time_limit: float = 60.0) -> Solution:
    """Who wins a two-player game under perfect play. It raises SearchLimitError, never guesses.

    >>> from noughts import Board, Game, solve
    >>> solve(Game(Board.parse("XX./OO./..."), ["Ada", "Bo"])).winner
    Player('Ada', 'X')
    """
    return solve_and_report(game, time_limit, None)


def solve_and_report(
    game: Game, time_limit: float, on_progress: Callable[[int], object] | None
) -> Solution:
    """`solve`, telling `on_progress` now and then how many positions it has visited."""
    seat, move = _core.solve(game, check_time_limit(time_limit), on_progress)
    return Solution(_player(game, seat), move)


def analyze(game: Game, *, time_limit: float = 60.0) -> dict[tuple[int, int], Evaluation]:
    """The exact outcome of each legal move of a two-player game.

    >>> from noughts import Board, Game, analyze
    >>> analyze(Game(Board.parse("XX./OO./..."), ["Ada", "Bo"]))[0, 2]
    Evaluation(winner=Player('Ada', 'X'), plies=1)
    """
    outcomes = _core.analyze(game, check_time_limit(time_limit))
    return {move: Evaluation(_player(game, seat), plies) for move, seat, plies in outcomes}


def simulate(game: Game, games: SupportsIndex, *, seed: SupportsIndex | None = None) -> Tally:
    """Play uniformly random games from this position, on all cores.

    The game's players are never asked for a move: to have bots play each other, use
    `noughts.testing.tournament`. A seed gives the same tally whatever the number of cores.

    >>> from noughts import Game, simulate
    >>> round(simulate(Game(), 1_000_000, seed=1).draws / 1_000_000, 2)
    0.13
    """
    wins, draws = _core.simulate(game, games, native_seed(check_seed(seed)))
    return Tally(tuple(wins), draws)


def count_games(game: Game, *, time_limit: float = 60.0) -> Tally:
    """Count every possible game from this position.

    >>> from noughts import Game, count_games
    >>> count_games(Game())
    Tally(wins=(131184, 77904), draws=46080)
    """
    wins, draws = _core.count_games(game, check_time_limit(time_limit))
    return Tally(tuple(wins), draws)


def _player(game: Game, seat: int | None) -> Player | None:
    return None if seat is None else game.players[seat]
