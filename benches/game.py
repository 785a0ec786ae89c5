"""`Game.move` against OpenSpiel, and against itself on larger boards."""

import random
from functools import partial
from typing import Any

import psutil
import pyspiel

from _timing import at_least, at_most, best_seconds, print_table
from noughts import Game

Cells = list[tuple[int, int]]


def random_games(side: int, k: int, count: int) -> list[Cells]:
    # One tuple for each cell, shared between games as OpenSpiel's small ints are.
    rng, all_cells, games = random.Random(side), Game(side).legal_moves(), []
    for _ in range(count):
        game, cells = Game(side, k=k), rng.sample(all_cells, len(all_cells))
        played = 0
        while not game.is_over:
            game.move(*cells[played])
            played += 1
        games.append(cells[:played])
    return games


def play_noughts(side: int, k: int, games: list[Cells]) -> None:
    for cells in games:
        game = Game(side) if k == side else Game(side, k=k)
        for row, col in cells:
            game.move(row, col)


def play_open_spiel(rules: Any, games: list[list[int]]) -> None:
    for actions in games:
        state = rules.new_initial_state()
        for action in actions:
            state.apply_action(action)
            state.is_terminal()


def against_open_spiel(name: str, side: int, k: int, count: int, target: float) -> list[str]:
    games = random_games(side, k, count)
    actions = [[row * side + col for row, col in cells] for cells in games]
    jobs = {
        "ours": partial(play_noughts, side, k, games),
        "theirs": partial(play_open_spiel, pyspiel.load_game(name), actions),
    }
    ours, theirs = (s / sum(map(len, games)) * 1e9 for s in best_seconds(jobs, 40).values())
    label = f"{side}×{side}, k={k}, against `{name}`"
    return [label, f"{ours:.0f}", f"{theirs:.0f}", *at_least(theirs / ours, target)]


def drop_in_noughts(games: list[list[int]]) -> None:
    for columns in games:
        game = Game.variant("connect-four")
        for column in columns:
            game.drop(column)


def connect_four_against_open_spiel() -> list[str]:
    rng, games = random.Random(4), []
    for _ in range(1000):
        game = Game.variant("connect-four")
        while not game.is_over:
            game.move(*rng.choice(game.legal_moves()))
        games.append([move.col for move in game.history])
    jobs = {
        "ours": partial(drop_in_noughts, games),
        "theirs": partial(play_open_spiel, pyspiel.load_game("connect_four"), games),
    }
    ours, theirs = (s / sum(map(len, games)) * 1e9 for s in best_seconds(jobs, 40).values())
    label = "`drop`, against `connect_four`"
    return [label, f"{ours:.0f}", f"{theirs:.0f}", *at_least(theirs / ours, 3)]


def nearly_full_lines(side: int, moves: int) -> Cells:
    """X and O each fill rows of their own but for the last cell."""
    cells = [
        (row + seat, col) for row in range(0, side, 2) for col in range(side - 1) for seat in (0, 1)
    ]
    return cells[:moves]


def scattered(side: int, moves: int) -> Cells:
    """Random cells, leaving out any that would end the game."""
    game = Game(side, k=5)
    for cell in random.Random(side).sample(range(side * side), moves):
        if game.move(*divmod(cell, side)).value != "ongoing":
            game.undo()
    return [(row, col) for row, col, _ in game.history]


def growth(label: str, small: tuple[int, Cells], large: tuple[int, Cells]) -> list[str]:
    jobs = {
        "small": partial(play_noughts, 100, small[0], [small[1]]),
        "large": partial(play_noughts, 1000, large[0], [large[1]]),
    }
    seconds = best_seconds(jobs, 40)
    at_100, at_1000 = seconds["small"] / len(small[1]), seconds["large"] / len(large[1])
    return [label, f"{at_100 * 1e9:.0f}", f"{at_1000 * 1e9:.0f}", *at_most(at_1000 / at_100, 2)]


def megabytes_when_new() -> float:
    """Address space, since memory that has not been written to yet is not resident."""
    before = psutil.Process().memory_info().vms
    games = [Game(1000, k=5) for _ in range(500)]
    return float(psutil.Process().memory_info().vms - before) / len(games) / 1e6


def main() -> None:
    print_table(
        "Game: whole random games, with construction and the Python loop",
        ["game", "noughts, ns a move", "OpenSpiel", "ratio", "target", ""],
        [
            against_open_spiel("tic_tac_toe", 3, 3, 2000, 4),
            against_open_spiel("gomoku", 15, 5, 100, 10),
            connect_four_against_open_spiel(),
        ],
    )
    print_table(
        "Game: the cost of a move as the board grows",
        ["moves", "side 100, ns a move", "side 1,000", "ratio", "target", ""],
        [
            growth("k=5, scattered", (5, scattered(100, 9000)), (5, scattered(1000, 9000))),
            growth(
                "k=side, rows filled but for one cell",
                (100, nearly_full_lines(100, 9900)),
                (1000, nearly_full_lines(1000, 9990)),
            ),
        ],
    )
    print_table(
        "Game: memory, as the growth in address space over 500 games",
        ["what", "size", "target", ""],
        [["a new `Game(1000, k=5)`", *at_most(megabytes_when_new(), 20, " MB")]],
    )


if __name__ == "__main__":
    main()
