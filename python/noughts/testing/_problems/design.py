"""Problem 348: two players, and a win takes a whole row, column or diagonal."""

from __future__ import annotations

from noughts.testing._games.problem import GameProblem
from noughts.testing._games.rules import Rules
from noughts.testing._games.worst_cases import WorstCases


class DesignTicTacToe(GameProblem):
    name = "348"
    constructor_parameters = ("n",)

    def __init__(self) -> None:
        self.workload = WorstCases(self.rules)

    def rules(self, *arguments: int) -> Rules:
        (n,) = arguments
        return Rules(n, k=n, players=2, arguments=arguments)

    def variants(self, n: int) -> list[Rules]:
        return [self.rules(n)]
