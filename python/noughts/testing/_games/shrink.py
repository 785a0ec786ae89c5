"""Takes moves out of a failing game for as long as it still fails."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

from noughts.testing._diagram import Move
from noughts.testing._games.rules import Rules
from noughts.testing._solution import Mismatch, Runner

_LONGEST_TRIED_IN_PAIRS = 40


def shorter_games(rules: Rules, mismatch: Mismatch, runner: Runner) -> Iterator[Mismatch]:
    """Yield ever shorter legal games on the same board that fail with the same verdict."""
    while True:
        candidates = map(rules.referee, _with_moves_removed(rules, mismatch.case.calls))
        for shorter in runner.mismatches(candidates):
            if shorter.verdict == mismatch.verdict and shorter.case.calls:
                mismatch = shorter
                yield mismatch
                break
        else:
            return


def _with_moves_removed(rules: Rules, moves: Sequence[Move]) -> Iterator[Sequence[Move]]:
    """Remove whole rounds, most first, so that the players still take turns."""
    rounds = len(moves) // rules.players
    while rounds:
        length = rounds * rules.players
        for start in range(0, len(moves) - length, length if rounds > 1 else 1):
            yield [*moves[:start], *moves[start + length :]]
        rounds //= 2
    if len(moves) > 1:
        yield moves[1:]
    if rules.players == 2 and len(moves) <= _LONGEST_TRIED_IN_PAIRS:
        for pair in combinations(moves[:-1], 2):
            if pair[0][2] != pair[1][2]:
                yield _alternating([move for move in moves if move not in pair], moves[0][2])


def _alternating(moves: list[Move], starter: int) -> list[Move]:
    ordered = moves.copy()
    ordered[0::2] = [move for move in moves if move[2] == starter]
    ordered[1::2] = [move for move in moves if move[2] != starter]
    return ordered
