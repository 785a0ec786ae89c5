"""`Batch.solve` and `accuracy`, against plain minimax on rules that share no code with them."""

import _thread
import functools
import math
import multiprocessing
import os
import random
import threading

import numpy as np
import pytest

from games import ALL_GAMES, Closed, SetRule, mixed, numbered, play_at_random, played, random_rule
from noughts import (
    Board,
    Game,
    GameOverError,
    PlacementStrategy,
    Player,
    SearchLimitError,
    analyze,
)
from noughts.env import Batch
from noughts.testing import accuracy
from oracles import Model, minimax_values, windows

SMALL = ["classic", "misere", "torus", "gravity in Python", "misere gravity", "exact gravity"]
GAMES = {name: ALL_GAMES[name] for name in [*SMALL, "exact ring", "long spiral", "everything"]} | {
    "gravity": lambda: mixed((4, 4), 3, gravity=True),
    "exactly three": lambda: mixed((3, 4), 3, exact=True),
    "a win rule in Python": lambda: (Game(strategy=SetRule(windows(3, 3, 3))), Model((3, 3), 3)),
}


def labeller(model):
    @functools.cache
    def result(mine, theirs, last):
        """For whoever played `last`. None of these rules cares about the earlier order."""
        first, second = (theirs, mine) if len(theirs) > len(mine) else (mine, theirs)
        order = [None] * (len(mine) + len(theirs))
        order[::2], order[1::2] = first, second
        moves = [*order, last]
        if not (replies := model.legal(moves)):
            return {None: 0, len(order) % 2: 1}.get(model.winner(moves), -1)
        return -max(result(theirs, mine | {last}, reply) for reply in replies)

    def labels(game):
        moves, row = [move[:2] for move in game.history], [-math.inf] * game.action_count
        mine, theirs = frozenset(moves[-2::-2]), frozenset(moves[::-2])
        for cell in model.legal(moves):
            row[game.action_of(*cell)] = result(mine, theirs, cell)
        return row

    return labels


def late_games(start, rng, count, most_empty):
    """Without a win in one move, where one can be avoided."""
    games, area = [], start.board.rows * start.board.cols
    for _ in range(200 * count):
        game = play_at_random(start.copy(), rng, area - rng.randint(2, most_empty))
        if area - len(game.history) <= most_empty:
            games.append(game)
        if len(games) == count:
            return games
    return pytest.fail("too few games last that long")


def by_analysis(game):
    row = [-math.inf] * game.action_count
    for cell, (winner, _) in analyze(game).items():
        row[game.action_of(*cell)] = {None: 0, game.current_player: 1}.get(winner, -1)
    return row


@pytest.mark.parametrize("name", GAMES)
def test_every_label_is_that_of_plain_minimax(name):
    start, model = GAMES[name]()
    games = late_games(start, random.Random(name), 25, 7)
    batch = Batch.from_games(games)
    labels = batch.solve()
    assert labels.dtype == np.float32
    assert labels.tolist() == list(map(labeller(model), games))
    assert list(batch) == games


def test_labels_under_any_built_in_rule():
    rng, seen = random.Random(1), set()
    for _ in range(40):
        rows, cols = rng.randint(2, 4), rng.randint(3, 4)
        rule, sets = random_rule(rng, rows, cols)
        start = Game((rows, cols), strategy=rule)
        games = [
            play_at_random(start.copy(), rng, rows * cols - rng.randint(3, 6)) for _ in range(8)
        ]
        games = [game for game in games if len(game.legal_moves()) < 8]
        for game, row in zip(games, Batch.from_games(games).solve() if games else [], strict=True):
            moves = [move[:2] for move in game.history]
            values = minimax_values(moves[-2::-2], moves[::-2], game.legal_moves(), sets)
            assert {cell: row[game.action_of(*cell)] for cell in values} == {
                cell: np.sign(value) for cell, value in values.items()
            }
            seen |= set(row)
    assert seen == {-np.inf, -1, 0, 1}


class NearTheLast(PlacementStrategy):
    def allows(self, board, move, last):
        return last is None or max(abs(move.row - last.row), abs(move.col - last.col)) == 1


@pytest.mark.parametrize(
    ("start", "plies", "count"),
    [
        (Game.variant("connect-four"), range(18, 40), 150),
        (Game((8, 9), k=4, placement=Game.variant("connect-four").placement), range(60, 90), 20),
        (Game(4), range(2, 12), 80),
        (Game(4, k=3), range(8), 80),
        (Game(5, k=4), range(9, 20), 60),
        (Game.variant("qubic"), range(60, 80), 10),
        (Game.variant("ultimate"), range(150, 160), 10),
        (Game((3, 4), placement=NearTheLast()), range(1, 8), 30),
        (Game(placement=Closed([(1, 1)], "X")), range(1, 6), 30),
    ],
)
def test_one_table_for_all_gives_what_a_table_for_each_does(start, plies, count):
    rng = random.Random(count)
    games = [play_at_random(start.copy(), rng, rng.choice(plies)) for _ in range(count)]
    assert Batch.from_games(games).solve().tolist() == list(map(by_analysis, games))


def test_published_openings():
    assert Batch(Game(), 2).solve().tolist() == [[0] * 9] * 2
    assert Batch(numbered(1), 1).solve().tolist() == [[-np.inf, -1, -1, -1, 0, -1, -1, -1, -1]]


def test_a_large_board_with_few_cells_left():
    rows = [["XO"[(col // 2 + row) % 2] for col in range(40)] for row in range(40)]
    rows[20][10:14] = rows[21][10:14] = "...."
    game = Game(Board.parse(rows), k=4)
    games = [game, played(game.copy(), (20, 10))]
    assert Batch.from_games(games).solve().tolist() == list(map(by_analysis, games))


def test_threats_label_a_board_that_is_too_large_for_the_full_search():
    """X has an open four, so every move of O's loses."""
    game = played(Game(12, k=5), (5, 3), (0, 0), (5, 4), (0, 11), (5, 5), (11, 0), (5, 6))
    lost, empty = Batch.from_games([game, Game(12, k=5)]).solve()
    assert lost.tolist() == np.where(game.action_mask(), -1, -np.inf).tolist()
    assert np.isnan(empty).all()


def test_only_the_games_that_run_out_of_time_are_nan():
    start = Game(8, k=5)
    late = play_at_random(start.copy(), random.Random(1), 60)
    labels = Batch.from_games([start, late, start, late]).solve(time_limit=0.3)
    assert np.isnan(labels[::2]).all()
    assert labels[1::2].tolist() == [by_analysis(late)] * 2


def test_what_solving_a_batch_refuses():
    with pytest.raises(ValueError, match="2 players"):
        Batch(Game(4, 3), 2).solve()
    with pytest.raises(TypeError, match="not iterable"):
        Batch(Game(strategy=SetRule(None)), 2).solve()
    for limit, error in [(0, ValueError), (math.nan, ValueError), ("1", TypeError)]:
        with pytest.raises(error, match="time_limit"):
            Batch(Game(), 2).solve(time_limit=limit)


@pytest.mark.parametrize(
    "game",
    [Game.variant("connect-four"), Game(8, k=5), Game(6, strategy=SetRule(windows(6, 6, 4)))],
)
def test_another_thread_runs_and_interrupts_it(game):
    timer = threading.Timer(0.1, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):  # noqa: PT012
        timer.start()
        Batch(game, 50).solve()
    timer.join()


def labels_of(game):
    return Batch(game, 4).solve().tolist()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_it_works_in_a_forked_worker():
    here = labels_of(Game(4, k=3))
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(labels_of, (Game(4, k=3),)).get(timeout=60) == here


@pytest.mark.parametrize("name", ["classic", "misere", "gravity", "a win rule in Python"])
def test_accuracy_is_what_plain_minimax_makes_of_the_moves(name):
    (start, model), asked = GAMES[name](), []
    start = play_at_random(start, random.Random(1), 7 if name == "gravity" else 0)

    def last_cell(game):
        asked.append(game.copy())
        return game.legal_moves()[-1]

    share, chance, mistakes = accuracy(last_cell, start, positions=30, seed=1)
    wrong, chances, labels = [], [], labeller(model)
    for game in asked:
        row = labels(game)
        legal = [row[game.action_of(*cell)] for cell in game.legal_moves()]
        assert min(legal) < max(legal)
        assert game.history[: len(start.history)] == start.history
        chances.append(legal.count(max(legal)) / len(legal))
        wrong += [game] if legal[-1] < max(legal) else []
    assert (len(asked), list(mistakes)) == (30, wrong)
    assert (share, chance) == pytest.approx((1 - len(wrong) / 30, np.mean(chances)))


def test_a_perfect_bot_scores_one_and_a_random_one_what_chance_does():
    assert accuracy("hard", Game(), positions=50)[::2] == (1, ())
    result = accuracy("random", Game(), positions=400, seed=1)
    assert abs(result.share - result.chance) < 0.08
    assert result.chance < 0.5
    assert result == accuracy("random", Game(), positions=400, seed=1)


def test_positions_come_from_all_parts_of_the_game_and_follow_from_the_seed():
    class Cheat(Player):
        def choose_move(self, game):
            return game.history[0][:2] if game.history else (-1, 0)

    start = Game((4, 6), k=4, placement=Game.variant("connect-four").placement)
    games = accuracy(Cheat("Cy", "O"), start, positions=40, seed=2).mistakes
    assert len({game.canonical_key for game in games}) == 40
    assert {len(game.history) * 4 // 24 for game in games} == {0, 1, 2, 3}
    assert accuracy(lambda game: (9, 9), start, positions=5, seed=2).mistakes == games[:5]
    assert start.history == ()


def test_a_game_with_few_positions_has_them_asked_again():
    result = accuracy(lambda game: (9, 9), numbered(1, 5, 9, 2, 8, 7), positions=20, seed=1)
    assert (result.share, len(result.mistakes)) == (0, 20)


@pytest.mark.parametrize(
    ("bot", "game", "options", "error", "words"),
    [
        ("perfect", Game(), {}, ValueError, "built-in bots"),
        (lambda game: None, Game(), {}, TypeError, "a bot's move"),
        (lambda game: 1 / 0, Game(), {}, ZeroDivisionError, "zero"),
        ("easy", "classic", {}, TypeError, "must be a Game"),
        ("easy", Game(4, 3), {}, ValueError, "2 players"),
        ("easy", numbered(1, 4, 2, 5, 3), {}, GameOverError, "over"),
        ("easy", Game(), {"positions": 0}, ValueError, "positions must be from 1"),
        ("easy", Game(), {"positions": 2.0}, TypeError, "positions"),
        ("easy", Game(1000, k=5), {}, SearchLimitError, "at most 400 empty cells"),
        ("easy", Game(2), {}, ValueError, "one move is better"),
    ],
)
def test_what_accuracy_refuses(bot, game, options, error, words):
    with pytest.raises(error, match=words):
        accuracy(bot, game, **{"positions": 5, **options})
