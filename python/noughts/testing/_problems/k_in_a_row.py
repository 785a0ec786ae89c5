"""The first follow-up: a win takes `k` or more marks in an unbroken line, anywhere."""

from __future__ import annotations

from noughts.testing._case import Mismatch
from noughts.testing._games import builders
from noughts.testing._games.broken_runs import describe_broken_run
from noughts.testing._games.problem import Builder, GameProblem
from noughts.testing._games.rules import Rules
from noughts.testing._games.worst_cases import WorstCases
from noughts.testing._runner import Runner

_MEASURED_K = 5


class KInARow(GameProblem):
    name = "k-in-a-row"
    constructor_parameters = ("n", "k")
    largest_small_n = 6

    def __init__(self) -> None:
        self.workload = WorstCases(lambda n: self.rules(n, _MEASURED_K), held=f"k = {_MEASURED_K}")

    def rules(self, *arguments: int) -> Rules:
        n, k = arguments
        return Rules(n, k, players=2, arguments=arguments)

    def variants(self, n: int) -> list[Rules]:
        lengths = range(2, n + 1) if n <= self.largest_small_n else sorted({3, 5, n // 2, n})
        return [self.rules(n, k) for k in lengths]

    def small_board_builders(self) -> dict[str, Builder]:
        return {**super().small_board_builders(), "runs_longer_than_k": builders.long_runs}

    def hint(self, mismatch: Mismatch, runner: Runner) -> str | None:
        rules = self.rules(*mismatch.case.arguments)
        false_win = mismatch.got in rules.everyone and not mismatch.expected
        broken_run = describe_broken_run(mismatch, rules, runner) if false_win else None
        return broken_run or super().hint(mismatch, runner)
