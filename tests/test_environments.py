"""`noughts.env`, against single games, the libraries' own tests and PettingZoo's own games."""

import copy
import gc
import itertools
import pickle
import random
import subprocess
import sys
import threading
import weakref
from functools import partial
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from games import ALL_GAMES, Closed, Falling, numbered, play_at_random, random_rule
from noughts import (
    AiPlayer,
    Board,
    CellOccupiedError,
    ForbiddenMoveError,
    Game,
    GameOverError,
    HumanPlayer,
    OutOfBoundsError,
    Player,
    RandomPlayer,
)
from noughts.env import Batch, gymnasium_env, pettingzoo_env

pytest.importorskip("pettingzoo", reason="PettingZoo has no release for this Python")

from pettingzoo.classic.connect_four import connect_four
from pettingzoo.classic.tictactoe import tictactoe
from pettingzoo.test import api_test, seed_test

# The libraries' advice about dicts, empty boards and unregistered environments.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
SOME_GAMES = ["classic", "misere", "connect-four", "ultimate for three", "gravity in Python"]


def rewards_of(game):
    return [0 if game.winner is None else 1 if p == game.winner else -1 for p in game.players]


def arrays_of(batch):
    return [batch.observations, batch.action_masks, batch.to_move]


def assert_equal(got, expected):
    for one, other in zip(got, expected, strict=True):
        assert np.array_equal(one, other)


def follow(start, rng, size, steps):
    """Step a batch and as many single games alike, and count the games that ended."""
    batch, games, ended = Batch(start, size), [start.copy() for _ in range(size)], 0
    for step in range(steps):
        held = arrays_of(batch)
        expected = [
            [game.observation() for game in games],
            [game.action_mask() for game in games],
            [game.players.index(game.current_player) for game in games],
        ]
        actions = [rng.choice(game.legal_actions()) for game in games]
        rewards, done = batch.step(actions)
        assert_equal(held, expected)
        for game, action in zip(games, actions, strict=True):
            game.step(action)
        assert (rewards.dtype, done.dtype) == (np.float32, np.bool_)
        assert rewards.tolist() == [rewards_of(game) for game in games]
        assert done.tolist() == [game.is_over for game in games]
        games = [start.copy() if game.is_over else game for game in games]
        ended += done.sum()
        if step == steps // 3:
            batch = pickle.loads(pickle.dumps(batch))
    batch.reset()
    assert_equal(arrays_of(batch), arrays_of(Batch(start, size)))
    return ended


@pytest.mark.parametrize("name", ALL_GAMES)
def test_a_batch_plays_as_single_games_do(name):
    rng = random.Random(name)
    start = play_at_random(ALL_GAMES[name]()[0], rng, rng.choice([0, 0, 1, 3]))
    assert follow(start, rng, 4, 200) >= 4


@pytest.mark.parametrize("seed", range(30))
def test_a_batch_under_any_built_in_rule(seed):
    rng = random.Random(seed)
    size = rng.choice([(3, 3), (2, 5), (4, 4), (8, 8), (5, 13)])
    game = Game(size, rng.choice([2, 2, 3, 5]), random_rule(rng, *size)[0])
    assert follow(game, rng, 3, 70) >= 3


@pytest.mark.parametrize(
    ("game", "before", "action", "error"),
    [
        (Game(), [0], 0, CellOccupiedError),
        (Game(), [0], 9, OutOfBoundsError),
        (Game(), [0], -1, OutOfBoundsError),
        (Game.variant("connect-four"), [0] * 6, 0, ForbiddenMoveError),
        (Game.variant("ultimate"), [0], 80, ForbiddenMoveError),
    ],
)
def test_one_illegal_action_refuses_the_whole_step(game, before, action, error):
    batch = Batch(game, 3)
    for each in before:
        batch.step([each] * 3)
    held = arrays_of(batch)
    with pytest.raises(error, match="index 2"):
        batch.step([1, 1, action])
    assert_equal(arrays_of(batch), held)
    batch.step([1, 1, 1])


def test_what_a_batch_takes():
    batch = Batch(Game(), 2)
    batch.step(np.array([0, 1], np.uint8))
    batch.step(np.array([[2, 9], [3, 9]])[:, 0])
    assert batch.action_masks[:, :4].tolist() == [[0, 1, 0, 1], [1, 0, 1, 0]]
    for call, error, words in [
        (partial(batch.step, [4.0, 5.0]), TypeError, "integers, not float64"),
        (partial(batch.step, [4]), ValueError, "needs 2 actions"),
        (partial(batch.step, [[4], [5]]), ValueError, r"shape \(2, 1\)"),
        (partial(Batch, Game(), 0), ValueError, "size must be from 1"),
        (partial(Batch, Game(1000), 1000), ValueError, "cells in a batch"),
        (partial(Batch, "classic", 2), TypeError, "a Game"),
        (partial(Batch, numbered(1, 4, 2, 5, 3), 2), GameOverError, "over"),
    ]:
        with pytest.raises(error, match=words):
            call()


@pytest.mark.parametrize(
    ("actions", "error", "words"),
    [
        (np.ma.array([4, 5], mask=[False, True]), ValueError, "masked"),
        (np.array([4, 2**63 + 4], np.uint64), OutOfBoundsError, f"index 1.* action {2**63 + 4}:"),
        ([2**63 + 4, -1], OutOfBoundsError, f"index 0.* action {2**63 + 4}:"),
        ([4, -(10**30)], OutOfBoundsError, f"index 1.* action {-(10**30)}:"),
        ([4, [5]], ValueError, "actions must form an array"),
        ([4, None], TypeError, "integers"),
    ],
)
def test_an_action_is_never_read_as_another(actions, error, words):
    batch = Batch(Game(), 2)
    with pytest.raises(error, match=words):
        batch.step(actions)
    assert not batch.observations.any()
    batch.step(np.ma.array([4, 5], np.uint64))
    assert [game.history[0][:2] for game in batch] == [(1, 1), (1, 2)]


@pytest.mark.parametrize("name", ALL_GAMES)
def test_each_game_of_a_batch_starts_again_from_where_it_stood(name):
    rng = random.Random(name)
    starts = [play_at_random(ALL_GAMES[name]()[0], rng, moves) for moves in (0, 5, 2)]
    batch, games = Batch.from_games(iter(starts)), [start.copy() for start in starts]
    for step in range(100):
        assert [game.key for game in batch] == [game.key for game in games]
        assert_equal(batch.observations, [game.observation() for game in games])
        assert_equal(batch.action_masks, [game.action_mask() for game in games])
        assert batch.to_move.tolist() == [g.players.index(g.current_player) for g in games]
        actions = [rng.choice(game.legal_actions()) for game in games]
        rewards, _ = batch.step(actions)
        for game, action in zip(games, actions, strict=True):
            game.step(action)
        assert rewards.tolist() == [rewards_of(game) for game in games]
        games = [s.copy() if g.is_over else g for g, s in zip(games, starts, strict=True)]
        if step == 3:
            batch = pickle.loads(pickle.dumps(batch))
    batch.reset()
    assert list(batch) == starts


def test_a_game_of_a_batch_is_a_new_one():
    mine = Game(3, ["Ada", "Bo"])
    batch = Batch.from_games([numbered(5), mine])
    mine.move(0, 0)
    batch[1].move(0, 1)
    assert (len(batch), batch[-1], batch[np.int8(0)]) == (2, Game(3, ["Ada", "Bo"]), numbered(5))
    for index in (2, -3, 10**30):
        with pytest.raises(IndexError, match=f"no game at index {index}"):
            batch[index]
    with pytest.raises(TypeError, match="an integer"):
        batch[:1]


@pytest.mark.parametrize(
    ("games", "error", "words"),
    [
        ([], ValueError, "size must be from 1"),
        (Game(), TypeError, "a list of Games"),
        ([Game(), "classic"], TypeError, "a Game"),
        ([Game(), numbered(1, 4, 2, 5, 3)], GameOverError, "index 1"),
        ([Game(), Game(), Game(4)], ValueError, "index 2 .* size of its board"),
        ([Game(), Game(3, 3)], ValueError, "number of players"),
        ([Game(), Game(misere=True)], ValueError, "a line loses"),
        ([Game(4), Game(4, k=3)], ValueError, "win strategy"),
        ([Game(), Game(placement=Falling())], ValueError, "placement"),
        ([Game(placement=Closed([(0, c)])) for c in (0, 1)], ValueError, "placement"),
        (
            [Game(3, [Player(p, p) for p in two], placement=Falling()) for two in ("XO", "OX")],
            ValueError,
            "pieces",
        ),
        (itertools.repeat(Game(1000)), ValueError, "cells in a batch"),
    ],
)
def test_games_that_cannot_form_a_batch(games, error, words):
    with pytest.raises(error, match=words):
        Batch.from_games(games)


def test_a_batch_pickled_in_the_first_format_opens():
    batch = pickle.loads(
        (Path(__file__).parent / "fixtures" / "batch-format-1.pickle").read_bytes()
    )
    assert [[move.col for move in game.history] for game in batch] == [[3, 0], [3, 6]]


def test_a_rule_that_fails_leaves_the_batch_as_it_was():
    class Fragile(Falling):
        def allows(self, board, move, last):
            if last and last.col == 2:
                self.batch.reset()
            return super().allows(board, move, last)

    rule = Fragile()
    rule.batch = batch = Batch(Game(3, placement=rule), 3)
    held = arrays_of(batch)
    with pytest.raises(RuntimeError, match="middle of a step"):
        batch.step([6, 7, 8])
    assert_equal(arrays_of(batch), held)
    batch.step([6, 7, 7])
    alive = weakref.ref(rule)
    del rule, batch
    gc.collect()
    assert alive() is None


def test_other_threads_run_during_a_step():
    batch, actions = Batch(Game.variant("ultimate"), 20_000), np.zeros(20_000, np.int64)
    seen, ready = [], threading.Lock()

    def look():
        with ready:
            seen.append(is_stepping)

    other, usual = threading.Thread(target=look), sys.getswitchinterval()
    # The thread then gets a turn only if the step gives up the GIL of its own accord.
    sys.setswitchinterval(1000)
    try:
        with ready:
            other.start()
        is_stepping = True
        for _ in range(200):
            if not seen:
                batch.reset()
                batch.step(actions)
        is_stepping = False
    finally:
        sys.setswitchinterval(usual)
        other.join()
    assert seen == [True]


@pytest.mark.parametrize("name", SOME_GAMES)
def test_pettingzoos_own_tests(name):
    game, _ = ALL_GAMES[name]()
    api_test(pettingzoo_env(game), num_cycles=100)
    seed_test(partial(pettingzoo_env, game), num_cycles=50)


@pytest.mark.parametrize(
    ("name", "module"), [("classic", tictactoe), ("connect-four", connect_four)]
)
def test_the_same_as_pettingzoos_games(name, module):
    ours, theirs, rng = pettingzoo_env(Game.variant(name)), module.env(), random.Random(0)
    agents = dict(zip(ours.possible_agents, theirs.possible_agents, strict=True))
    for _ in range(30):
        ours.reset()
        theirs.reset()
        for agent in ours.agent_iter():
            assert agents[agent] == theirs.agent_selection
            for mine, other in agents.items():
                seen, expected = ours.observe(mine), theirs.observe(other)
                assert_equal(seen.values(), [expected[key] for key in seen])
            seen, *outcome = ours.last()
            assert tuple(outcome) == theirs.last()[1:]
            action = None if outcome[1] else rng.choice(np.flatnonzero(seen["action_mask"]))
            ours.step(action)
            theirs.step(action)
        assert not theirs.agents


def final_rewards(env):
    rewards = {}
    for agent in env.agent_iter():
        _, rewards[agent], is_over, _, _ = env.last()
        assert is_over
        env.step(None)
    return [rewards[agent] for agent in env.possible_agents]


@pytest.mark.parametrize(
    ("game", "actions", "rewards"),
    [
        (Game(misere=True), [0, 3, 1, 4, 2], [-1, 1]),
        (Game(3, 3, k=2), [0, 8, 6, 2, 7], [-1, 1, -1]),
        (Game(Board.parse("XX./OO./X..")), [5], [-1, 1]),
        (Game(), [4, 4], [0, -1]),
        (Game(), [9], [-1, 0]),
    ],
)
def test_rewards_go_to_the_right_seats(game, actions, rewards):
    env = pettingzoo_env(game)
    for action in actions:
        env.step(action)
    assert final_rewards(env) == rewards
    with pytest.raises(RuntimeError, match="call reset"):
        env.step(0)


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("name", SOME_GAMES)
def test_gymnasiums_own_test(name, seat):
    check_env(gymnasium_env(ALL_GAMES[name]()[0], RandomPlayer("R", "O"), seat=seat))


def episode(env, seed=None):
    """The boards seen and the rewards, when the agent always takes its first legal action."""
    planes, info = env.reset(seed=seed)
    seen, rewards, is_over = [planes.tolist()], [], False
    while not is_over:
        assert np.array_equal(info["action_mask"], env.action_masks())
        planes, reward, is_over, _, info = env.step(info["action_mask"].argmax())
        seen.append(planes.tolist())
        rewards.append(reward)
    return seen, rewards


@pytest.mark.parametrize(("game", "seat"), [(Game(), 0), (Game(), 1), (Game(4, 3, k=3), 2)])
def test_the_agent_keeps_its_plane_and_its_reward_to_the_end(game, seat):
    env, outcomes = gymnasium_env(game, RandomPlayer("R", "X"), seat=seat), set()
    for seed in range(40):
        seen, (*earlier, last) = episode(env, seed)
        assert np.array_equal(np.array(seen[-1])[:, :, 0], env.game.to_array() == seat + 1)
        assert (last, any(earlier)) == (rewards_of(env.game)[seat], False)
        outcomes.add(last)
    assert outcomes >= {1, -1}


def test_a_seed_repeats_the_opponent_and_later_games_differ():
    opponent = AiPlayer("A", "O", level="easy")
    one, other = (gymnasium_env(Game(4), opponent) for _ in range(2))
    games = [episode(one, 5), episode(one), episode(one)]
    assert games == [episode(other, 5), episode(other), episode(other)]
    assert games[0] != games[1] != games[2]
    assert opponent.seed is None


def test_an_illegal_action_loses_and_the_opponent_is_not_asked():
    env = gymnasium_env(numbered(5, 1), lambda game: pytest.fail("asked"))
    env.reset()
    _, reward, is_over, _, info = env.step(4)
    assert (reward, is_over) == (-1, True)
    assert "already taken" in info["illegal_action"]
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(3)


def test_an_opponent_that_wins_at_once_is_reported_by_the_first_step():
    env = gymnasium_env(numbered(1, 4, 2, 5), lambda game: (0, 2), seat=1)
    assert episode(env)[1] == [-1]


def test_what_an_environment_refuses():
    for call, error, words in [
        (partial(gymnasium_env, Game(), Player("P", "O")), TypeError, "choose_move"),
        (partial(gymnasium_env, Game(), HumanPlayer("H", "O")), TypeError, "not a bot"),
        (partial(gymnasium_env, Game(), min, seat=2), ValueError, "from 0 to 1, not 2"),
        (partial(pettingzoo_env, 3), TypeError, "a Game"),
        (partial(pettingzoo_env, Game(), render_mode="rgb_array"), ValueError, "'ansi'"),
        (partial(pettingzoo_env(Game()).step, None), TypeError, "an integer"),
        (gymnasium_env(numbered(1), lambda _: (0, 0)).reset, CellOccupiedError, "the opponent"),
    ]:
        with pytest.raises(error, match=words):
            call()


def test_both_render_and_pickle_in_mid_game(capsys):
    game = Game.variant("connect-four")
    zoo, gym = pettingzoo_env(game), gymnasium_env(game, RandomPlayer("R", "O"))
    for env in (zoo, gym):
        env.reset(seed=1)
        env.step(3)
        assert "X" in env.render()
        twins = [env, pickle.loads(pickle.dumps(env)), copy.deepcopy(env)]
        for twin in twins:
            twin.step(2)
            twin.step(2)
        assert len({twin.render() for twin in twins}) == 1
    assert game.history == ()
    pettingzoo_env(game, render_mode="human").step(0)
    assert "X" in capsys.readouterr().out


def test_vector_environments_agree_across_processes():
    make = partial(gymnasium_env, Game(), RandomPlayer("R", "O"), seat=1)
    runs = []
    for kind in (
        gymnasium.vector.SyncVectorEnv,
        partial(gymnasium.vector.AsyncVectorEnv, context="spawn"),
    ):
        envs = kind([make] * 2)
        (_, info), run = envs.reset(seed=3), []
        for _ in range(20):
            planes, rewards, _, _, info = envs.step(info["action_mask"].argmax(axis=1))
            run.append((planes.tolist(), rewards.tolist()))
        envs.close()
        runs.append(run)
    assert runs[0] == runs[1]
    assert any(any(rewards) for _, rewards in runs[0])


def test_a_missing_library_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(ImportError, match=r"noughts\[rl\]"):
        pettingzoo_env(Game())
    code = "import sys, noughts.env; assert not {'numpy', 'gymnasium'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_each_factory_has_the_metadata_of_what_it_makes():
    bot = RandomPlayer("Bot", "O")
    assert pettingzoo_env.metadata == pettingzoo_env(Game()).metadata
    assert gymnasium_env.metadata == gymnasium_env(Game(), bot).metadata
    assert pettingzoo_env.metadata["render_modes"] == ["ansi", "human"]
