"""`solve` on the published boards, against easyAI's time for 4×4 with k=4."""

import itertools
from functools import partial

from easyAI import Negamax, TranspositionTable, TwoPlayerGame

from _timing import at_most, best_seconds, print_table
from noughts import Game, solve

SIDE = 4
WIN = 100
ROUNDS = 3

# Rows, columns and k; whether the first player wins; the most time allowed, as a share of easyAI's.
BOARDS = [
    ((4, 4, 4), False, 0.001),
    ((5, 5, 4), False, 0.05),
    ((6, 5, 4), True, 0.05),
    ((6, 6, 4), True, 0.05),
    ((6, 6, 5), False, 0.05),
    ((4, 7, 4), False, 1),
    ((7, 7, 5), False, 5),
]

SPAN = range(SIDE)
LINES = [
    sum(1 << row * SIDE + col for row, col in line)
    for line in [
        *([(row, col) for col in SPAN] for row in SPAN),
        *([(row, col) for row in SPAN] for col in SPAN),
        [(i, i) for i in SPAN],
        [(i, SIDE - 1 - i) for i in SPAN],
    ]
]


def distance_from_centre(index: int) -> int:
    return sum((2 * place - (SIDE - 1)) ** 2 for place in divmod(index, SIDE))


CENTRE_FIRST = [1 << index for index in sorted(range(SIDE * SIDE), key=distance_from_centre)]
LINES_THROUGH = {cell: [line for line in LINES if line & cell] for cell in CENTRE_FIRST}


class Bitboards(TwoPlayerGame):
    """4×4 with k=4 for easyAI. It takes moves back, so that the search never copies it."""

    def __init__(self) -> None:
        self.current_player = 1
        self.mover = self.waiter = 0
        self.lost = False

    def possible_moves(self) -> list[int]:
        taken = self.mover | self.waiter
        return [cell for cell in CENTRE_FIRST if not cell & taken]

    def make_move(self, cell: int) -> None:
        self.mover, self.waiter = self.waiter, self.mover | cell
        self.lost = any(self.waiter & line == line for line in LINES_THROUGH[cell])

    def unmake_move(self, cell: int) -> None:
        self.mover, self.waiter = self.waiter ^ cell, self.mover
        self.lost = False

    def is_over(self) -> bool:
        return self.lost or (self.mover | self.waiter).bit_count() == SIDE * SIDE

    def scoring(self) -> int:
        return -WIN if self.lost else 0

    def ttentry(self) -> tuple[int, int]:
        return self.mover, self.waiter


def solve_with_easyai() -> None:
    search = Negamax(SIDE * SIDE, win_score=WIN, tt=TranspositionTable())
    search(Bitboards())
    if search.alpha != 0:
        raise RuntimeError("easyAI does not find that 4×4 is a draw")


def solve_with_noughts(rows: int, cols: int, k: int, first_wins: bool) -> None:
    game = Game((rows, cols), k=k)
    if solve(game).winner != (game.players[0] if first_wins else None):
        raise RuntimeError(f"the result of {rows},{cols},{k} is not the published one")


def slowest_opening() -> list[str]:
    """Every two-move opening of 6×6 with k=4, symmetric ones once."""
    games = {}
    for first, second in itertools.permutations(Game(6).legal_moves(), 2):
        game = Game(6, k=4)
        game.move(*first)
        game.move(*second)
        games.setdefault(game.canonical_key, (f"{first}, {second}", partial(solve, game)))
    seconds = best_seconds(dict(games.values()), 1)
    slowest = max(seconds, key=seconds.__getitem__)
    return [
        str(len(seconds)),
        f"{sum(seconds.values()):.1f} s",
        slowest,
        f"{seconds[slowest]:.2f} s",
    ]


def main() -> None:
    jobs = {str(board): partial(solve_with_noughts, *board, wins) for board, wins, _ in BOARDS}
    seconds = best_seconds({"easyAI": solve_with_easyai, **jobs}, ROUNDS)
    yardstick = seconds["easyAI"]
    print_table(
        f"Solving the empty board (easyAI takes {yardstick:.2f} s for 4,4,4)",
        ["rows, cols, k", "result", "`solve`", "of easyAI's", "target", ""],
        [
            [
                ",".join(map(str, board)),
                "first player wins" if first_wins else "draw",
                f"{seconds[str(board)] * 1000:.2f} ms",
                *at_most(100 * seconds[str(board)] / yardstick, 100 * target, "%"),
            ]
            for board, first_wins, target in BOARDS
        ],
    )
    print_table(
        "Solving each two-move opening of 6×6 with k=4",
        ["openings", "in all", "the slowest", "its time"],
        [slowest_opening()],
    )


if __name__ == "__main__":
    main()
