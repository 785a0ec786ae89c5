"""Random first moves, so that bots with no chance in them play different games."""

import random
from collections.abc import Iterator
from itertools import cycle, islice

from noughts._core import Game
from noughts._values import Move

_MOST_MISSES = 10_000


def choose_openings(game: Game, moves: int, count: int, chance: random.Random) -> list[Game]:
    """Return `count` quiet positions `moves` on from `game`, repeating none while others remain."""
    found = list(islice(_quiet_positions(game, moves, chance), count)) if moves else [game]
    if not found:
        raise ValueError(
            f"found no opening of {moves} moves after which nobody can win at once: ask for fewer"
        )
    return list(islice(cycle(found), count))


def _quiet_positions(start: Game, moves: int, chance: random.Random) -> Iterator[Game]:
    spent: set[bytes] = set()  # Positions that lead to no opening which has not been given.
    misses = 0
    while start.key not in spent and misses < _MOST_MISSES:
        game = start.copy()
        is_opening = all(_step(game, spent, chance) for _ in range(moves)) and _is_quiet(game)
        spent.add(game.key)
        misses = 0 if is_opening else misses + 1
        if is_opening:
            yield game


def _step(game: Game, spent: set[bytes], chance: random.Random) -> bool:
    cells = game.legal_moves()
    for cell in chance.sample(cells, len(cells)):
        game.move(*cell)
        if not game.is_over and game.key not in spent:
            return True
        game.undo()
    return False


def _is_quiet(game: Game) -> bool:
    """Say whether nobody has a winning cell: neither the player to move, nor any other."""
    for cell in game.legal_moves():
        for player in game.players:
            board = game.board.copy()
            board.place_piece(*cell, player.piece)
            if game.strategy.check_win(board, Move(*cell, player.piece)):
                return False
    return True
