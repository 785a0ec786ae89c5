"""`solve` and `analyze` on Connect Four, against bitbully with no opening book."""

import random
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import bitbully

from _timing import at_least, at_most, print_table
from noughts import Game, analyze, solve

# Plies played, and how many positions.
TO_SOLVE = [(6, 10), (9, 30), (14, 200)]
TO_ANALYZE = (12, 20)


def random_positions(plies: int, count: int) -> list[Game]:
    """Unfinished games in which the player to move has no win at once."""
    rng, games = random.Random(plies), []
    while len(games) < count:
        game = Game.variant("connect-four")
        while not game.is_over and len(game.history) < plies:
            game.move(*rng.choice(game.legal_moves()))
        if not game.is_over and not board_of(game).can_win_next():
            games.append(game)
    return games


def board_of(game: Game) -> Any:
    return bitbully.Board([move.col for move in game.history])


def timed(job: Callable[[], Any]) -> tuple[Any, float]:
    started = time.perf_counter()
    return job(), time.perf_counter() - started


def our_winner(game: Game) -> int:
    winner = solve(game).winner
    return 0 if winner is None else 1 if winner is game.current_player else -1


def their_winner(engine: Any, board: Any) -> int:
    score = engine.negamax(board, -1, 1)
    return int(score > 0) - int(score < 0)


def our_scores(game: Game) -> dict[int, int]:
    """As bitbully scores: 22 less the winner's pieces at the end."""
    scores = {}
    for (_, col), (winner, plies) in analyze(game).items():
        size = 0 if plies is None else 22 - (len(game.history) + plies + 1) // 2
        scores[col] = size if winner is game.current_player else -size
    return scores


def their_scores(engine: Any, board: Any) -> dict[int, int]:
    return dict(engine.score_all_moves(board))


def compare(
    label: str, games: list[Game], ours: Callable[[Game], Any], theirs: Callable[..., Any]
) -> list[str]:
    engine, our_total, their_total = bitbully.BitBully(opening_book=None), 0.0, 0.0
    for game in games:
        engine.reset_transposition_table()
        our_answer, our_seconds = timed(partial(ours, game))
        their_answer, their_seconds = timed(partial(theirs, engine, board_of(game)))
        if our_answer != their_answer:
            raise RuntimeError(f"{our_answer} is not {their_answer} on\n{game.board}")
        our_total, their_total = our_total + our_seconds, their_total + their_seconds
    means = [f"{1000 * total / len(games):.1f}" for total in (our_total, their_total)]
    return [label, str(len(games)), *means, *at_least(their_total / our_total, 1.5)]


def first_player_wins(label: str, game: Game) -> list[str]:
    winner, seconds = timed(partial(our_winner, game))
    if winner != 1:
        raise RuntimeError(f"the result of {label} is not the published one")
    return [label, *at_most(seconds, 60, " s")]


def main() -> None:
    rows = [
        compare(f"`solve`, {plies} plies", random_positions(plies, n), our_winner, their_winner)
        for plies, n in TO_SOLVE
    ]
    label = f"`analyze`, {TO_ANALYZE[0]} plies"
    rows.append(compare(label, random_positions(*TO_ANALYZE), our_scores, their_scores))
    print_table(
        "Connect Four: random positions, each from an empty table, with the answers compared",
        ["search", "positions", "noughts, ms each", "bitbully", "ratio", "target", ""],
        rows,
    )
    print_table(
        "Empty boards that the first player wins",
        ["game", "`solve`", "target", ""],
        [first_player_wins(name, Game.variant(name)) for name in ("connect-four", "qubic")],
    )


if __name__ == "__main__":
    main()
