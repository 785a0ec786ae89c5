"""The second follow-up: any number of players, which breaks counters of +1 and -1."""

from __future__ import annotations

from noughts.testing._games.problem import GameProblem
from noughts.testing._games.rules import Rules
from noughts.testing._games.worst_cases import WorstCases

_MOST_PLAYERS = 16
_MEASURED_PLAYERS = 3


class ManyPlayers(GameProblem):
    name = "many-players"
    constructor_parameters = ("n", "players")
    largest_small_n = 5

    def __init__(self) -> None:
        self.workload = WorstCases(
            lambda n: self.rules(n, _MEASURED_PLAYERS),
            players=_MEASURED_PLAYERS,
            held=f"{_MEASURED_PLAYERS} players",
        )

    def rules(self, *arguments: int) -> Rules:
        n, players = arguments
        return Rules(n, k=n, players=players, arguments=arguments)

    def variants(self, n: int) -> list[Rules]:
        # With more than n players, the board fills before everyone has had n moves.
        if n <= self.largest_small_n:
            return [self.rules(n, players) for players in range(2, n + 1)]
        counts = (min(n, _MOST_PLAYERS),) if n <= _MOST_PLAYERS + 1 else (2, 4, 3)
        return [self.rules(n, players) for players in counts]
