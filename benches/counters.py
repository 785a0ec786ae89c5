"""`TicTacToe.move` against the same algorithm in plain Python."""

import random
from collections.abc import Callable
from functools import partial
from typing import Any

from _timing import at_least, at_most, best_seconds, print_table
from noughts import TicTacToe

Moves = list[tuple[int, int, int]]
MOVES = 10_000


class PlainCounters:
    """The usual interview answer. Unlike the native class, it checks nothing."""

    def __init__(self, n: int) -> None:
        self.n = n
        self.rows = [0] * n
        self.cols = [0] * n
        self.diagonal = 0
        self.anti_diagonal = 0

    def move(self, row: int, col: int, player: int) -> int:
        step = 1 if player == 1 else -1
        self.rows[row] += step
        self.cols[col] += step
        if row == col:
            self.diagonal += step
        if row + col == self.n - 1:
            self.anti_diagonal += step
        if (
            abs(self.rows[row]) == self.n
            or abs(self.cols[col]) == self.n
            or abs(self.diagonal) == self.n
            or abs(self.anti_diagonal) == self.n
        ):
            return player
        return 0


def random_moves(n: int) -> Moves:
    cells = random.Random(n).sample(range(n * n), MOVES)
    # Python shares the ints up to 256. Share the others too, or the larger n has more to read.
    ints = list(range(n))
    return [(ints[cell // n], ints[cell % n], turn % 2 + 1) for turn, cell in enumerate(cells)]


def play(solution: Callable[[int], Any], n: int, moves: Moves) -> None:
    game = solution(n)
    for row, col, player in moves:
        game.move(row, col, player)


def main() -> None:
    small, large = random_moves(100), random_moves(1000)
    jobs = {
        "plain": partial(play, PlainCounters, 100, small),
        "move": partial(play, TicTacToe, 100, small),
        "many": lambda: TicTacToe(100).move_many(small),
        "large": partial(play, TicTacToe, 1000, large),
    }
    ns = {name: seconds / MOVES * 1e9 for name, seconds in best_seconds(jobs, 200).items()}
    print_table(
        f"TicTacToe: {MOVES:,} random moves, with construction and the Python loop",
        ["what", "ns a move", "ratio", "target", ""],
        [
            ["plain Python, n=100", f"{ns['plain']:.0f}", "", "", ""],
            ["`move`, n=100", f"{ns['move']:.0f}", *at_least(ns["plain"] / ns["move"], 4.5)],
            ["`move_many`, n=100", f"{ns['many']:.0f}", *at_least(ns["plain"] / ns["many"], 9)],
            [
                "`move`, n=1000 over n=100",
                f"{ns['large']:.0f}",
                *at_most(ns["large"] / ns["move"], 1.5),
            ],
        ],
    )


if __name__ == "__main__":
    main()
