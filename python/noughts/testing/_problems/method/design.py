"""Problem 348 and its two follow-ups."""

from __future__ import annotations

from noughts.testing._model.cases import Mismatch
from noughts.testing._model.runner import Runner
from noughts.testing._problems.method.complexity.workload import Workload
from noughts.testing._problems.method.game import Builder, GameProblem
from noughts.testing._problems.method.games import builders
from noughts.testing._problems.method.games.broken_runs import describe_broken_run
from noughts.testing._problems.method.games.rules import Rules

_MEASURED_K = 5
_MOST_PLAYERS = 16
_MEASURED_PLAYERS = 3


class DesignTicTacToe(GameProblem):
    """Problem 348: two players, and a win takes a whole row, column or diagonal."""

    def __init__(self) -> None:
        super().__init__("348", ("n",), Workload(self.rules))

    def rules(self, *arguments: int) -> Rules:
        (n,) = arguments
        return Rules(n, k=n, players=2, arguments=arguments)

    def variants(self, n: int) -> list[Rules]:
        return [self.rules(n)]


class KInARow(GameProblem):
    """The first follow-up: a win takes `k` or more marks in an unbroken line, anywhere."""

    largest_small_n = 6

    def __init__(self) -> None:
        workload = Workload(lambda n: self.rules(n, _MEASURED_K), held=f"k = {_MEASURED_K}")
        super().__init__("k-in-a-row", ("n", "k"), workload)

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


class ManyPlayers(GameProblem):
    """The second follow-up: any number of players, which breaks counters of +1 and -1."""

    largest_small_n = 5

    def __init__(self) -> None:
        workload = Workload(
            lambda n: self.rules(n, _MEASURED_PLAYERS),
            held=f"{_MEASURED_PLAYERS} players",
        )
        super().__init__("many-players", ("n", "players"), workload)

    def rules(self, *arguments: int) -> Rules:
        n, players = arguments
        return Rules(n, k=n, players=players, arguments=arguments)

    def variants(self, n: int) -> list[Rules]:
        if n <= self.largest_small_n:
            return [self.rules(n, players) for players in range(2, n + 1)]
        counts = (min(n, _MOST_PLAYERS),) if n <= _MOST_PLAYERS + 1 else (2, 4, 3)
        return [self.rules(n, players) for players in counts]

    def crowds(self, n: int) -> list[Rules]:
        counts = {_MOST_PLAYERS, n + 1, n + 2}
        return [self.rules(n, each) for each in sorted(counts) if n < each <= _MOST_PLAYERS]
