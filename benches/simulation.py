"""`simulate` against OpenSpiel's random rollouts, which run in C++."""

import os

import pyspiel

from _timing import at_least, best_seconds, print_table
from noughts import Game, simulate


def compare(name: str, game: Game, ours: int, theirs: int, target: float) -> list[str]:
    rules = pyspiel.load_game(name)
    # OpenSpiel's Python API reaches its C++ rollouts only through a search. With two simulations
    # it evaluates the root and one child, each by the evaluator's number of rollouts.
    evaluator = pyspiel.RandomRolloutEvaluator(theirs // 2, 1)
    bot = pyspiel.MCTSBot(rules, evaluator, 1.4, 2, 1000, False, 1, False)
    jobs = {
        "ours": lambda: simulate(game, ours, seed=1),
        "theirs": lambda: bot.mcts_search(rules.new_initial_state()),
    }
    seconds = best_seconds(jobs)
    our_rate, their_rate = ours / seconds["ours"], theirs / seconds["theirs"]
    rates = [f"{our_rate:,.0f}", f"{their_rate:,.0f}"]
    return [f"`{name}`", *rates, *at_least(our_rate / their_rate, target)]


def main() -> None:
    print_table(
        f"Random games a second (noughts on {os.cpu_count()} cores, OpenSpiel on one)",
        ["game", "`simulate`", "OpenSpiel", "ratio", "target", ""],
        [
            compare("tic_tac_toe", Game(3), 2_000_000, 50_000, 12),
            compare("gomoku", Game(15, k=5), 200_000, 2_000, 60),
            compare("connect_four", Game.variant("connect-four"), 300_000, 10_000, 20),
            compare("ultimate_tic_tac_toe", Game.variant("ultimate"), 100_000, 2_000, 20),
        ],
    )


if __name__ == "__main__":
    main()
