import _thread
import multiprocessing
import os
import random
import subprocess
import sys
import threading
import time

import pytest

from games import SetRule, numbered, play_at_random, played, random_rule, state
from noughts import (
    AiPlayer,
    Board,
    Game,
    GameOverError,
    PatternWinStrategy,
    SearchLimitError,
    StandardWinStrategy,
    analyze,
    count_games,
    simulate,
    solve,
)
from noughts._search import solve_and_report
from oracles import best_value, minimax_values, windows


@pytest.mark.parametrize(
    ("rows", "cols", "k", "first_wins"),
    [
        *[(3, 3, 3, False), (4, 4, 4, False), (5, 5, 4, False), (5, 5, 5, False), (6, 6, 5, False)],
        *[(3, 4, 3, True), (4, 4, 3, True), (6, 5, 4, True), (6, 6, 4, True)],
    ],
)
def test_published_results_and_a_move_that_keeps_them(rows, cols, k, first_wins):
    game = Game((rows, cols), k=k)
    winner, move = solve(game)
    assert winner is (game.players[0] if first_wins else None)
    game.move(*move)
    assert solve(game).winner is winner


@pytest.mark.parametrize("is_user_written", [False, True])
def test_solve_analyze_and_hard_agree_with_plain_minimax(is_user_written):
    rng, results = random.Random(1), set()
    for _ in range(120):
        rows, cols = rng.randint(2, 4), rng.randint(3, 4)
        rule, winning_sets = random_rule(rng, rows, cols)
        game = Game((rows, cols), strategy=SetRule(winning_sets) if is_user_written else rule)
        if len(play_at_random(game, rng, max(0, rows * cols - 7)).legal_moves()) > 8:
            continue
        me, you = game.turn_order
        held = [[move[:2] for move in game.history if move.piece == p.piece] for p in (me, you)]
        values = minimax_values(*held, game.legal_moves(), winning_sets)
        expected = {
            cell: (me if value > 0 else you if value else None, abs(value) or None)
            for cell, value in values.items()
        }
        before, best = state(game), best_value(values.values())
        assert analyze(game) == expected
        winner, move = solve(game)
        assert winner is expected[move][0] is (me if best > 0 else you if best else None)
        assert values[AiPlayer("Ada", "X", time_limit=60).choose_move(game)] == best
        assert state(game) == before
        results.add((best > 0) - (best < 0))
    assert results == {-1, 0, 1}


def test_a_large_board_with_few_cells_left():
    rows = [["XO"[(col // 2 + row) % 2] for col in range(40)] for row in range(40)]
    rows[0][:4] = "...."
    assert solve(Game(Board.parse(rows), k=5)).winner is None


def test_counting_games():
    assert count_games(Game()) == ((131_184, 77_904), 46_080)
    assert (
        count_games(numbered(1, 4, 2, 5, 3)) == simulate(numbered(1, 4, 2, 5, 3), 1) == ((1, 0), 0)
    )
    plain = Game((2, 3), 3, SetRule(windows(2, 3, 2)))
    assert count_games(Game((2, 3), 3, k=2)) == count_games(plain)


@pytest.mark.parametrize("search", [solve, analyze])
def test_what_an_exact_search_refuses(search):
    with pytest.raises(GameOverError, match="won on move 5"):
        search(numbered(1, 4, 2, 5, 3))
    with pytest.raises(ValueError, match="2 players"):
        search(Game(4, 3))
    with pytest.raises(SearchLimitError):
        search(Game(1000, k=5), time_limit=5)
    with pytest.raises(SearchLimitError, match=r"0\.02 s"):
        search(Game(8, k=5), time_limit=0.02)
    with pytest.raises(TypeError, match="must be a Game"):
        search(Board(3))
    for limit in (0, -1, float("nan")):
        with pytest.raises(ValueError, match="time_limit"):
            search(Game(), time_limit=limit)


@pytest.mark.parametrize(
    ("rule", "games"),
    [
        (None, 1_000_000),
        (None, 1_000),
        (PatternWinStrategy(windows(3, 3, 3)), 200_000),
        (SetRule(windows(3, 3, 3)), 5_000),
    ],
)
def test_simulated_odds_are_the_exact_ones(rule, games):
    wins, draws = simulate(Game(strategy=rule), games, seed=1)
    assert sum(wins) + draws == games
    for count, odds in zip((*wins, draws), (737 / 1260, 121 / 420, 8 / 63), strict=True):
        assert abs(count - games * odds) < 4 * (games * odds * (1 - odds)) ** 0.5


def test_simulations_repeat_only_when_seeded():
    def tallies(seed):
        return [simulate(Game(6, 4, k=3), 20_000, seed=seed) for _ in range(2)]

    assert len({*tallies(1)}) == 1
    assert len({*tallies(1), *tallies(2), *tallies(None)}) == 4
    assert simulate(Game(), 0) == ((0, 0), 0)
    with pytest.raises(ValueError, match="games must be from 0"):
        simulate(Game(), -1)


def seeded_tally(game):
    return simulate(game, 100_000, seed=5)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_simulate_works_in_a_forked_worker():
    here = seeded_tally(Game())
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(seeded_tally, (Game(),)).get(timeout=60) == here


@pytest.mark.parametrize(
    ("search", "game"),
    [
        (solve, Game(8, k=5)),
        (analyze, Game(7, k=5)),
        (analyze, Game.variant("connect-four")),
        (solve, Game.variant("qubic")),
        (count_games, Game(5, k=4)),
        (solve, Game(6, strategy=SetRule(windows(6, 6, 4)))),
        (lambda game: simulate(game, 10**12), Game()),
        (AiPlayer("Ada", "X", time_limit=600).choose_move, Game(15, k=5)),
        (AiPlayer("Ada", "X", time_limit=600).choose_move, Game(9, 3, k=4)),
    ],
)
def test_a_search_lets_another_thread_run_and_interrupt_it(search, game):
    def interrupt():
        time.sleep(0.1)
        _thread.interrupt_main()

    before, thread = state(game), threading.Thread(target=interrupt)
    with pytest.raises(KeyboardInterrupt):  # noqa: PT012
        thread.start()
        search(game)
    thread.join()
    assert state(game) == before


@pytest.mark.parametrize(
    "search",
    [solve, analyze, count_games, lambda g: simulate(g, 9), AiPlayer("A", "X").choose_move],
)
def test_an_error_in_a_rule_comes_through_a_search(search):
    with pytest.raises(TypeError, match="not iterable"):
        search(Game(strategy=SetRule(None)))


LEAVING = """
import threading, time
from noughts import *
from noughts.env import Batch

class Never(WinStrategy):
    def check_win(self, board, move):
        return sum(range(50)) < 0

class Anywhere(PlacementStrategy):
    def allows(self, board, move, last):
        return sum(range(50))

class Lingers:
    def __del__(self, sleep=time.sleep, OSError=OSError):
        try:
            sleep(0.1)  # Gives the threads time to ask for the GIL during the shutdown.
        except OSError:  # Windows cannot sleep by then.
            pass

def again_and_again():
    while True:
        Game(9, [RandomPlayer(name, name) for name in "XO"], Never()).play()
        simulate(Game(), 10_000)

for job in [
    lambda: solve(Game(6, strategy=Never())),
    lambda: count_games(Game(6, placement=Anywhere())),
    lambda: simulate(Game(), 10**12),
    lambda: solve(Game(8, k=5)),
    lambda: Batch(Game(8, k=5), 9).solve(),
    lambda: Batch(Game(), 9).search(lambda _, masks: (masks, [0] * 9), 10**6),
    again_and_again,
]:
    threading.Thread(target=job, daemon=True).start()
time.sleep(0.1)
threading.lingers = Lingers()
"""


def test_python_exits_cleanly_while_daemon_threads_search():
    for _ in range(3):
        ended = subprocess.run([sys.executable, "-c", LEAVING], capture_output=True, timeout=120)
        assert (ended.returncode, ended.stderr) == (0, b"")


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("side", [15, 200])
def test_an_open_three_is_a_proved_win_on_any_board(side, exact):
    game = Game(side, strategy=StandardWinStrategy(5, exact=exact))
    played(game, (7, 6), (0, 0), (7, 7), (0, 14), (7, 8), (14, 0))
    winner, move = solve(game)
    assert (winner, move in [(7, 5), (7, 9)]) == (game.players[0], True)
    game.undo()
    with pytest.raises(SearchLimitError, match="too large"):
        solve(game)


@pytest.mark.parametrize("side", [7, 8])
def test_a_double_three_is_proved_under_exactly_five_on_a_small_board(side):
    game, far = Game(side, strategy=StandardWinStrategy(5, exact=True)), side - 1
    played(game, (3, 2), (0, 0), (3, 3), (0, far), (2, 4), (far, 0), (4, 4), (far, far))
    assert solve(game, time_limit=20) == (game.players[0], (3, 4))


def test_a_long_solve_reports_the_positions_that_it_has_visited():
    counts = []

    def stop_after_three(positions):
        counts.append(positions)
        if len(counts) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve_and_report(Game.variant("qubic"), 600, stop_after_three)
    assert counts == sorted(counts)
    assert counts[-1] > 0
