"""Elo ratings with their errors: the Bradley–Terry model, in which a draw is half a win."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

_ELO = 400 / math.log(10)
# Before any game, ratings are taken to spread by 600 Elo. That keeps a clean sweep's finite.
_PRIOR_VARIANCE = (600 / _ELO) ** 2
_HALF_OF_95_PERCENT = 1.96
_MOST_STEPS = 100


class Rating(NamedTuple):
    """The mean `elo` is 0, and `error` is half of a 95% interval."""

    elo: float
    """The Elo rating, relative to a mean of 0."""
    error: float
    """Half the width of the rating's 95% interval."""


class Meeting(NamedTuple):
    """The `share` of the points that one bot took from another, and how many `games` show it."""

    share: float
    games: float


def rate(names: Sequence[str], meetings: Mapping[tuple[str, str], Meeting]) -> dict[str, Rating]:
    """Find the likeliest ratings by Newton's method, and their errors from the curvature there.

    `meetings` has each pair both ways round.
    """
    places = {name: at for at, name in enumerate(names)}
    strengths = [0.0] * len(names)
    for _ in range(_MOST_STEPS):
        slope = [-strength / _PRIOR_VARIANCE for strength in strengths]
        curvature = [[(one == other) / _PRIOR_VARIANCE for other in names] for one in names]
        for (name, rival), (share, games) in meetings.items():
            one, other = places[name], places[rival]
            expected = 1 / (1 + math.exp(strengths[other] - strengths[one]))
            slope[one] += games * (share - expected)
            curvature[one][one] += games * expected * (1 - expected)
            curvature[one][other] -= games * expected * (1 - expected)
        covariance = _inverse(curvature)
        steps = [sum(a * b for a, b in zip(row, slope, strict=True)) for row in covariance]
        longest = max(map(abs, steps), default=0)
        strengths = [s + step / max(longest, 1) for s, step in zip(strengths, steps, strict=True)]
        if longest < 1e-9:
            break
    ratings = {}
    for name, at in places.items():
        # The ratings are measured from their mean, so doubt about the mean is no part of them.
        variance = max(covariance[at][at] - _PRIOR_VARIANCE / len(names), 0)
        ratings[name] = Rating(_ELO * strengths[at], _ELO * _HALF_OF_95_PERCENT * variance**0.5)
    return ratings


def _inverse(matrix: list[list[float]]) -> list[list[float]]:
    """Gauss–Jordan elimination, which needs no pivoting here. NumPy is not in the base install."""
    size = len(matrix)
    rows = [[*row, *(float(at == col) for col in range(size))] for at, row in enumerate(matrix)]
    for at in range(size):
        pivot = [value / rows[at][at] for value in rows[at]]
        rows = [[a - row[at] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[at] = pivot
    return [row[size:] for row in rows]
