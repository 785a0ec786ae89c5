"""A problem whose solution is told each move and answers with the winner."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain, combinations
from random import Random

from noughts.testing._model.cases import Case, Mismatch, Signature
from noughts.testing._model.failure import Cell, Diagram, Move
from noughts.testing._model.runner import Runner
from noughts.testing._problems.method.complexity.workload import Workload
from noughts.testing._problems.method.exam import Stage
from noughts.testing._problems.method.games import builders, hints
from noughts.testing._problems.method.games.rules import (
    DIRECTIONS,
    LARGEST_N,
    ROW,
    SMALLEST_N,
    Rules,
    direction_of,
)
from noughts.testing._problems.method.problem import MethodProblem

Builder = Callable[[Rules, Random], Iterable[Case]]

_WIN_STAGES = ("row_wins", "column_wins", "diagonal_wins", "anti_diagonal_wins")
# Either side of where two digits and machine words begin.
_TELLING_SIZES = (11, 12, 25, 33)
_LONGEST_TRIED_IN_PAIRS = 40


class GameProblem(MethodProblem):
    """Subclasses say which variants exist; the games, shrinking and hints follow from that."""

    no_win_kind = "draws"
    largest_small_n = 8
    """Up to this size, every line of every variant is tried."""

    def __init__(self, name: str, constructor: tuple[str, ...], workload: Workload) -> None:
        move = ("row", "col", "player")
        signature = Signature(name, "TicTacToe", constructor, "move", move, ("int",) * 3)
        super().__init__(signature, workload)

    @abstractmethod
    def rules(self, *arguments: int) -> Rules:
        """Return the variant that a constructor's arguments stand for."""

    @abstractmethod
    def variants(self, n: int) -> list[Rules]:
        """List the variants to try on an n x n board."""

    def crowds(self, n: int) -> list[Rules]:
        """List the variants with so many players that the board fills before they can all win."""
        return []

    def small_board_builders(self) -> dict[str, Builder]:
        """Return the kinds of game to play on each small variant, by the name of their stage."""
        wins = {
            name: partial(_wins_along, direction)
            for name, direction in zip(_WIN_STAGES, DIRECTIONS, strict=True)
        }
        return {
            **wins,
            "near_misses": builders.near_misses,
            "mixed_lines": builders.mixed_lines,
            "draws": builders.draws,
            "win_on_the_last_cell": builders.last_cell_wins,
            "random_games": builders.random_games,
        }

    @cached_property
    def stages(self) -> list[Stage]:
        kinds = {**self.small_board_builders(), "two_games_at_once": self._two_games}
        games: dict[str, Callable[[], Iterator[Case]]] = {
            name: partial(self._on_small_boards, build) for name, build in kinds.items()
        }
        games["random_games"] = self._random_games
        large = _kept(self._on_large_boards), _kept(self._again_on_large_boards)
        return [
            *(Stage(name, _kept(build)) for name, build in games.items()),
            Stage("large_boards", *large),
        ]

    def is_no_win_misspelled(self, mismatch: Mismatch) -> bool:
        if mismatch.crash or mismatch.expected != 0:
            return False
        return mismatch.got not in self.rules(*mismatch.case.arguments).everyone

    def example(self) -> Case:
        rules = self.variants(3)[-1]
        line = rules.line((0, 0), ROW)
        return builders.win(rules, line, line[-1], 1, 1, Random(0))

    def shrink(self, mismatch: Mismatch, runner: Runner) -> Iterator[Mismatch]:
        fault = self._fault(mismatch)
        # The 2x2 games are always tried, as they are the shortest of all.
        sizes = range(SMALLEST_N, max(mismatch.case.arguments[0], SMALLEST_N + 1))
        for smaller in runner.mismatches(chain.from_iterable(map(self._games_of_size, sizes))):
            if self._fault(smaller) == fault:
                mismatch = smaller
                yield mismatch
                break
        yield from _shorter_games(self.rules(*mismatch.case.arguments), mismatch, runner)

    def hint(self, mismatch: Mismatch, runner: Runner) -> str | None:
        failing = self.rules(*mismatch.case.arguments)
        next_sizes = range(failing.n + 1, min(failing.n + 2, LARGEST_N) + 1)
        nearby = [rules for n in next_sizes for rules in self.variants(n)]
        return hints.diagnose(mismatch, failing, self._small_variants(), nearby, runner)

    def diagram(self, mismatch: Mismatch) -> Diagram:
        rules = self.rules(*mismatch.case.arguments)
        moves = mismatch.case.calls
        line = rules.winning_cells(moves)
        won = bool(line)
        if not won and mismatch.got in rules.everyone:
            around = rules.owners_around(moves)
            line = next((line for line, owners in around.items() if all(owners)), ())
        diagram = Diagram(rules.n, moves, moves[-1][:2] if moves else None, line, won)
        if rules.players == 2:
            return replace(diagram, key="X is player 1, O is player 2")
        return replace(diagram, symbols=tuple(map(str, rules.everyone)))

    def _fault(self, mismatch: Mismatch) -> object:
        """Tell faults apart, so that a missed row does not shrink into a missed diagonal."""
        if mismatch.expected and not mismatch.crash:
            rules = self.rules(*mismatch.case.arguments)
            return direction_of(rules.winning_cells(mismatch.case.calls))
        return mismatch.verdict

    def _small_variants(self) -> list[Rules]:
        sizes = range(SMALLEST_N, self.largest_small_n + 1)
        return [rules for n in sizes for rules in self.variants(n)]

    def _on_small_boards(self, build: Builder) -> Iterator[Case]:
        for rules in self._small_variants():
            yield from build(rules, _seeded(rules))

    def _two_games(self, rules: Rules, rng: Random) -> Iterator[Case]:
        for other in (rules, self.variants(rules.n + 1)[-1]):
            for case in builders.one_win_each_way(rules, rng.choice(rules.everyone), rng):
                yield replace(case, beside=builders.random_game(other, 1, rng))

    def _random_games(self) -> Iterator[Case]:
        yield from self._on_small_boards(builders.random_games)
        for n in range(SMALLEST_N, LARGEST_N + 1):
            for rules in self.crowds(n):
                yield from builders.crowded_games(rules, _seeded(rules))

    def _on_large_boards(self) -> Iterator[Case]:
        rng = Random(0)
        for n in range(self.largest_small_n + 1, LARGEST_N + 1):
            yield from self._large_wins(n, 0, rng)
            if n in _TELLING_SIZES:
                yield from self._long_games(n, rng)

    def _again_on_large_boards(self) -> Iterator[Case]:
        """Let another player win at each size, starting where games are quickest."""
        rng = Random(1)
        for n in range(self.largest_small_n + 1, LARGEST_N + 1):
            yield from self._large_wins(n, 1, rng)
        yield from self._long_games(LARGEST_N, rng)

    def _large_wins(self, n: int, turns: int, rng: Random) -> Iterator[Case]:
        """The directions are shared among the players, so that each wins at each size."""
        rules = rng.choice(self.variants(n))
        for index, direction in enumerate(DIRECTIONS):
            yield builders.edge_win(rules, direction, rules.after(n + turns, index), rng)

    def _long_games(self, n: int, rng: Random) -> Iterator[Case]:
        rules = self.variants(n)[-1]
        yield from builders.mixed_lines(rules, rng)
        yield builders.random_game(rules, rng.choice(rules.everyone), rng)
        yield from builders.late_wins(rules, rng)

    def _games_of_size(self, n: int) -> Iterator[Case]:
        for rules in self.variants(n):
            if n == SMALLEST_N:
                yield from builders.every_tiny_game(rules)
            elif n <= self.largest_small_n:
                for build in self.small_board_builders().values():
                    yield from build(rules, _seeded(rules))
            else:
                for winner in (1, rules.players):
                    yield from builders.one_win_each_way(rules, winner, _seeded(rules))


def _kept(build: Callable[[], Iterator[Case]]) -> Callable[[], Iterator[Case]]:
    """Building games costs more than playing them, so a whole stage is kept for next time."""
    kept: list[Case] = []

    def cases() -> Iterator[Case]:
        seen = []
        for case in kept or build():
            seen.append(case)
            yield case
        kept[:] = seen

    return cases


def _wins_along(direction: Cell, rules: Rules, rng: Random) -> Iterable[Case]:
    return builders.wins(rules, direction, rng)


def _seeded(rules: Rules) -> Random:
    return Random(str(rules.arguments))


def _shorter_games(rules: Rules, mismatch: Mismatch, runner: Runner) -> Iterator[Mismatch]:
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
