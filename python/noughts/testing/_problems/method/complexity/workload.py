"""Games that leave a scan no early exit, for measuring time and space."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from itertools import chain, product

from noughts.testing._model.cases import Case
from noughts.testing._model.failure import Move
from noughts.testing._problems.method.games.rules import DIRECTIONS, ROW, Rules


class Workload:
    """Hard games for any n that is a multiple of the number of players. No answer is read."""

    def __init__(self, rules_for: Callable[[int], Rules], held: str = "") -> None:
        self.rules_for = rules_for
        self.held = held
        """What stays fixed while n grows, such as `k = 5`."""
        self.near_wins, self.full_boards = cache(self._near_wins), cache(self._full_boards)

    def _near_wins(self, n: int) -> list[Case]:
        """Win once in each direction, while the others fill the lines alongside."""
        rules = self.rules_for(n)
        games = []
        for direction in DIRECTIONS:
            # A scan from the top left reaches the last line last.
            rows, cols = rules.starts(direction)
            line = rules.line((rows[-1], cols[-1]), direction)
            # The moves that are measured come in the middle: far from both ends of a linked list,
            # and where no array has to grow for them.
            start, end = rules.k // 2 - 1, rules.k // 2 + 2
            line = line[:start] + line[end:] + line[start:end]
            down, across = (1, 0) if direction == ROW else (0, 1)
            moves = [
                ((row - lane * down) % n, (col - lane * across) % n, rules.players - lane)
                for row, col in line
                for lane in reversed(range(rules.players))
            ]
            games.append(Case(rules.arguments, tuple(self._spoil_other_lanes(rules, moves)), ()))
        return games

    def _full_boards(self, n: int) -> list[Case]:
        """Draw on a full board whose lines stay unbroken for as long as they can."""
        rules = self.rules_for(n)
        owners = _bands(rules) if rules.k == n else _dominoes(rules)
        hands = [[move for move in owners if move[2] == player] for player in rules.everyone]
        moves = list(chain.from_iterable(zip(*hands, strict=True)))
        transposed = [(col, row, player) for row, col, player in moves]
        return [Case(rules.arguments, tuple(each), ()) for each in (moves, transposed)]

    @staticmethod
    def _spoil_other_lanes(rules: Rules, moves: list[Move]) -> list[Move]:
        """Send the others' last moves elsewhere, so that the last player wins first."""
        taken = {move[:2] for move in moves}
        free = (cell for cell in product(range(1, rules.n), range(1, rules.n)) if cell not in taken)
        last_round = [(*next(free), player) for player in rules.everyone[:-1]]
        return [*moves[: -rules.players], *last_round, moves[-1]]


def _bands(rules: Rules) -> list[Move]:
    """Give each player a band of rows, each spoiled only by its last cell."""
    n = rules.n
    owner = [row * rules.players // n + 1 for row in range(n)]
    return [(row, col, owner[row]) for row in range(n) for col in range(n - 1)] + [
        (row, n - 1, rules.after(owner[row])) for row in range(n)
    ]


def _dominoes(rules: Rules) -> list[Move]:
    """Tile the board so that no run is longer than two."""
    return [(row, col, (row + col // 2) % 2 + 1) for row, col in product(range(rules.n), repeat=2)]
