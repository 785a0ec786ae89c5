"""How often a bot keeps the result of perfect play."""

from __future__ import annotations

import itertools
import math
import operator
import random
from collections.abc import Iterator
from typing import NamedTuple, SupportsIndex

from noughts import _core
from noughts._arguments import check_seed, native_seed, wrong_type
from noughts._bots import Bot, Computer, as_bot, reseeded, seated
from noughts._core import Game, SearchLimitError
from noughts._text import shown

MOST_POSITIONS = 100_000
MOST_EMPTY_CELLS = 400
# What the solver may spend on a position: a fraction of a second. It is an amount of work and not
# a time, so that a seed gives the same positions however fast the machine.
_STEPS = 150_000_000
_POSITIONS_FROM_A_GAME = 4
# Half of all positions have a win in one move, which says little of a bot. This share is kept.
_EASY_SHARE = 1 / 8
# After this many games in a row with no new position, there are taken to be no more.
_MOST_BARREN_GAMES = 100


class Accuracy(NamedTuple):
    """How a bot did against perfect play. It unpacks as `(share, chance, mistakes)`."""

    share: float
    """How often the bot kept the result, from 0 to 1."""
    chance: float
    """How often a random mover would, on the same positions."""
    mistakes: tuple[Game, ...]
    """The positions in which the bot did not, each with the bot still to move."""

    def __repr__(self) -> str:
        numbers = f"share={self.share:.3f}, chance={self.chance:.3f}"
        return f"Accuracy({numbers}, mistakes=<{len(self.mistakes)} games>)"


class _Puzzle(NamedTuple):
    game: Game
    best: frozenset[tuple[int, int]]
    chance: float


def accuracy(
    bot: Bot | Computer,
    game: Game,
    *,
    positions: SupportsIndex = 200,
    seed: SupportsIndex | None = None,
) -> Accuracy:
    """Measure how often `bot` keeps the result of perfect play, in a game for two.

    It is asked for a move in solved positions that can follow from `game`, taken from all parts of
    the game that the solver can reach. In each, some moves are worse than others. An illegal move
    is a mistake. The same `seed` gives the same positions, whatever the bot.

    >>> from noughts import Game
    >>> from noughts.testing import accuracy
    >>> accuracy("hard", Game(), positions=20).share
    1.0
    """
    bot, seed, count = as_bot(bot), check_seed(seed), _check_count(positions)
    _check_game(game)
    puzzles = list(itertools.islice(_puzzles(game, random.Random(native_seed(seed))), count))
    puzzles = list(itertools.islice(itertools.cycle(puzzles), count))
    seats = [seated(reseeded(bot, seed, f"accuracy/{seat}"), game, seat) for seat in range(2)]
    mistakes = tuple(
        each.game.copy()
        for each in puzzles
        if seats[each.game.players.index(each.game.current_player)](each.game) not in each.best
    )
    chance = math.fsum(each.chance for each in puzzles) / count
    return Accuracy((count - len(mistakes)) / count, chance, mistakes)


def _check_count(positions: SupportsIndex) -> int:
    try:
        count = operator.index(positions)
    except TypeError:
        raise wrong_type("positions", "an integer", positions) from None
    if not 1 <= count <= MOST_POSITIONS:
        raise ValueError(f"positions must be from 1 to {MOST_POSITIONS}, not {shown(count)}")
    return count


def _check_game(game: Game) -> None:
    _core.check_ongoing(game)
    if (players := len(game.players)) != 2:
        raise ValueError(f"perfect play is only defined for 2 players, and this game has {players}")
    board = game.board
    cells = itertools.product(range(board.rows), range(board.cols))
    empty = (cell for cell in cells if board.get_piece(*cell) is None)
    if next(itertools.islice(empty, MOST_EMPTY_CELLS, None), None):
        raise SearchLimitError(f"accuracy is for games with at most {MOST_EMPTY_CELLS} empty cells")


def _puzzles(start: Game, rng: random.Random) -> Iterator[_Puzzle]:
    """Different positions in which the move matters: at least one, or else an error."""
    seen: set[bytes] = set()
    earliest = barren = found = 0
    while barren < _MOST_BARREN_GAMES:
        barren += 1
        line = _random_game(start, rng)
        plies = range(min(earliest, len(line) - 1), len(line))
        shuffled = rng.sample(plies, len(plies))
        kept = (ply for ply in shuffled if rng.random() < _EASY_SHARE or not _can_win(line[ply]))
        for ply in list(itertools.islice(kept, _POSITIONS_FROM_A_GAME)):
            game = line[ply]
            if (key := game.canonical_key) in seen or ply < earliest:
                continue
            seen.add(key)
            labels = _core.solve_actions(game, _STEPS)
            if math.isnan(labels[0]):
                # Earlier positions are harder still, and each failure costs all of the steps.
                earliest += (ply - earliest) // 4 + 1
                continue
            legal = [action for action, label in enumerate(labels) if label > -math.inf]
            top = max(labels)
            best = frozenset(game.cell_of(action) for action in legal if labels[action] == top)
            if len(best) < len(legal):
                barren, found = 0, found + 1
                yield _Puzzle(game, best, len(best) / len(legal))
    if not found and earliest:
        raise SearchLimitError("the solver reached no position in which the move matters")
    if not found:
        raise ValueError("no position was found in which one move is better than another")


def _can_win(game: Game) -> bool:
    mover = game.current_player
    for move in game.legal_moves():
        game.move(*move)
        winner = game.winner
        game.undo()
        if winner is mover:
            return True
    return False


def _random_game(start: Game, rng: random.Random) -> list[Game]:
    """The positions of a game that is played on for as long as it can be.

    Some games are played with more care than others. In purely random ones, nearly every late
    position has a win in one move.
    """
    line, care = [start.copy()], rng.random()
    while True:
        game = line[-1].copy()
        moves = game.legal_moves()
        rng.shuffle(moves)
        if rng.random() < care:
            seed = rng.getrandbits(64)
            moves.insert(0, _core.ai_move(game, "medium", math.inf, seed, True, _core.Memory()))
        for move in moves:
            game.move(*move)
            if not game.is_over:
                break
            game.undo()
        else:
            return line
        line.append(game)
