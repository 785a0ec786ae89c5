"""`Batch.search`, against a plain search written from the paper, on rules that share no code."""

import _thread
import random
import threading
import zlib

import numpy as np
import pytest

from games import ALL_GAMES, Falling, SetRule, numbered, play_at_random
from noughts import Game
from noughts._batch import root_noise
from noughts.env import Batch
from oracles import Model, alpha_zero, windows

GAMES = {name: make for name, make in ALL_GAMES.items() if make()[1].players == 2} | {
    "a win rule in Python": lambda: (Game(strategy=SetRule(windows(3, 3, 3))), Model((3, 3), 3))
}


def clueless(observations, masks):
    return np.ones(masks.shape), np.zeros(len(masks))


def opinion(observation, actions):
    """Weights and a value that depend on every cell, so that no two moves tie."""
    rng = np.random.default_rng(zlib.crc32(observation.tobytes()))
    return 5 * rng.random(actions) ** 4, rng.uniform(-1, 1)


def opinionated(observations, masks):
    assert masks.any(axis=1).all()
    return tuple(zip(*(opinion(each, masks.shape[1]) for each in observations), strict=True))


def from_the_paper(game, model, simulations, exploration, mix=None):
    def evaluate(moves):
        observation = np.zeros((model.rows, model.cols, 2), np.int8)
        for cell, seat in model.owners(moves).items():
            observation[cell][(seat - len(moves)) % 2] = 1
        weights, value = opinion(observation, game.action_count)
        return {cell: weights[game.action_of(*cell)] for cell in model.legal(moves)}, value

    moves = [move[:2] for move in game.history]
    counts, value = alpha_zero(model, moves, evaluate, simulations, exploration, mix)
    visits = np.zeros(game.action_count)
    for cell, count in counts.items():
        visits[game.action_of(*cell)] = count / simulations
    return visits, value


def assert_same(found, expected):
    for ours, theirs in zip(found, zip(*expected, strict=True), strict=True):
        assert ours.dtype == np.float32
        np.testing.assert_allclose(ours, theirs, atol=1e-5)


@pytest.mark.parametrize("name", GAMES)
def test_every_visit_and_value_is_that_of_the_paper(name):
    rng, (start, model) = random.Random(name), GAMES[name]()
    area = model.rows * model.cols
    games = [play_at_random(start.copy(), rng, int(area * share)) for share in (0, 0.3, 0.6, 0.9)]
    simulations, exploration = 100 if area < 50 else 25, rng.choice([0.5, 1.25, 3])
    found = Batch.from_games(games).search(opinionated, simulations, exploration=exploration)
    assert_same(found, [from_the_paper(game, model, simulations, exploration) for game in games])


def test_a_batch_is_searched_from_where_its_steps_have_led():
    (start, model), rng = GAMES["connect-four"](), random.Random(1)
    batch = Batch(start, 5)
    for _ in range(30):
        batch.step([rng.choice(game.legal_actions()) for game in batch])
    before = list(batch)
    assert_same(batch.search(opinionated, 60), [from_the_paper(g, model, 60, 1.25) for g in before])
    assert list(batch) == before


def test_noise_is_mixed_into_the_roots_alone():
    game, model = numbered(5, 1), Model((3, 3), 3)
    batch = Batch(game, 3)

    def mixer(weights):
        def mix(priors):
            noise = {cell: weights[game.action_of(*cell)] / weights.sum() for cell in priors}
            return {cell: 0.75 * prior + 0.25 * noise[cell] for cell, prior in priors.items()}

        return mix

    mixers = map(mixer, root_noise(batch.action_masks, 7))
    expected = [from_the_paper(game, model, 50, 1.25, mix) for mix in mixers]
    assert_same(batch.search(opinionated, 50, noise=0.25, seed=7), expected)


def test_noise_is_dirichlet_and_repeats_only_when_seeded():
    batch = Batch(numbered(1, 2, 3, 5), 500)

    def visits(seed):
        # With so much exploration, the visits follow the priors.
        return batch.search(clueless, 100, exploration=1e4, noise=1, seed=seed)[0]

    shares = visits(1)[:, batch.action_masks[0] == 1]
    assert np.allclose(shares.mean(axis=0), 1 / 5, atol=0.02)
    assert np.allclose(shares.var(axis=0), (1 / 5) * (4 / 5) / (10 + 1), rtol=0.2)
    assert len({visits(seed).tobytes() for seed in (1, 1, 2, None, None)}) == 4


def test_evaluate_gets_whole_batches_of_its_own_and_nothing_about_finished_games():
    kept, batch = [], Batch.from_games([Game(), numbered(1, 2, 3, 5, 4, 6, 8, 7)])

    def evaluate(observations, masks):
        kept.append((observations, masks, observations.copy(), masks.copy()))
        return clueless(observations, masks)

    batch.search(evaluate, 20)
    assert len(kept) == 21
    assert np.array_equal(kept[0][0], batch.observations)
    for observations, masks, *copies in kept:
        assert (observations.shape, observations.dtype, masks.dtype) == ((2, 3, 3, 2), "i1", "i1")
        assert np.array_equal(masks.reshape(2, 3, 3), 1 - observations.sum(axis=3))
        assert all(map(np.array_equal, (observations, masks), copies))
    kept.clear()
    visits, values = Batch(batch[1], 2).search(evaluate, 20)
    assert (len(kept), visits[0, 8], values[0]) == (1, 1, 0)


def scribbling(priors, values, masks):
    masks[:] = 0
    return priors, values


@pytest.mark.parametrize(
    "disguise",
    [
        lambda p, v, _: [p.tolist(), v.tolist()],
        lambda p, v, _: (np.asfortranarray(p), v[:, None]),
        lambda p, v, _: (np.repeat(p, 2, axis=1)[:, ::2], v[::-1].copy()[::-1]),
        lambda p, v, _: (p.astype(">f8"), np.ma.array(v)),
        lambda p, v, _: (p * 3e307, v),
        lambda p, v, _: (p * 1e-290, v),
        lambda p, v, masks: (np.where(masks, p, -np.inf), v),
        scribbling,
    ],
)
def test_estimates_read_the_same_in_any_form(disguise):
    def evaluate(observations, masks):
        return disguise(*map(np.array, opinionated(observations, masks)), masks)

    batch = Batch.from_games([numbered(1), numbered(5, 2), Game()])
    assert_same(batch.search(evaluate, 30), zip(*batch.search(opinionated, 30), strict=True))


@pytest.mark.parametrize("dtype", [bool, np.int8, np.int64, np.float16, np.float32])
@pytest.mark.parametrize("weight", [0, 1])
def test_equal_priors_of_any_type_and_none_at_all_are_alike(dtype, weight):
    batch = Batch(numbered(1), 2)
    found = batch.search(lambda _, masks: ((weight * masks).astype(dtype), np.zeros(2, dtype)), 40)
    assert_same(found, zip(*batch.search(clueless, 40), strict=True))


ONES, ZEROS = np.ones((2, 9)), np.zeros(2)


@pytest.mark.parametrize("good_calls", [0, 3])
@pytest.mark.parametrize(
    ("answer", "error", "words"),
    [
        (None, TypeError, r"\(priors, values\), not None"),
        (ONES, TypeError, r"\(priors, values\)"),
        ((ZEROS, ONES), ValueError, r"priors must have shape \(2, 9\), not \(2,\)"),
        ((ONES.T, ZEROS), ValueError, r"not \(9, 2\)"),
        ((ONES, 0.0), ValueError, r"values must have shape \(2,\), not \(\)"),
        ((ONES * np.nan, ZEROS), ValueError, r"NaN as priors\[0, 0\]"),
        ((ONES * np.inf, ZEROS), ValueError, "inf as priors"),
        ((-ONES, ZEROS), ValueError, "-1 as priors.*softmax"),
        ((ONES, [0, np.nan]), ValueError, r"NaN as values\[1\]"),
        ((ONES, [0, 1.5]), ValueError, "1.5 as values.*from -1 to 1"),
        ((ONES * 1j, ZEROS), TypeError, "real numbers, not complex"),
        ((ONES, ["0", "0"]), TypeError, "real numbers"),
        ((ONES, np.ma.array(ZEROS, mask=True)), ValueError, "masked"),
        (KeyError("mine"), KeyError, "mine"),
    ],
)
def test_a_bad_answer_is_an_error_that_changes_nothing(answer, error, words, good_calls):
    answers = iter([(ONES, ZEROS)] * good_calls)

    def evaluate(observations, masks):
        if isinstance(given := next(answers, answer), Exception):
            raise given
        return given

    batch = Batch(numbered(5), 2)
    with pytest.raises(error, match=words):
        batch.search(evaluate, 10)
    assert list(batch) == [numbered(5)] * 2
    batch.step([0, 1])


@pytest.mark.parametrize(
    ("game", "options", "error", "words"),
    [
        (Game(4, 3), {}, ValueError, "2 players"),
        (Game(), {"evaluate": None}, TypeError, "evaluate must be a function"),
        (Game(), {"simulations": 0}, ValueError, "simulations must be from 1"),
        (Game(), {"simulations": 10**30}, ValueError, "simulations must be from 1"),
        (Game(), {"simulations": 1.5}, TypeError, "simulations"),
        (Game(15), {"simulations": 500}, ValueError, "size of the trees.* 100000000"),
        (Game(), {"exploration": -1}, ValueError, "exploration must be from 0"),
        (Game(), {"exploration": np.nan}, ValueError, "exploration must be from 0"),
        (Game(), {"noise": 1.5}, ValueError, "noise must be from 0 to 1,"),
        (Game(), {"noise": "0.25"}, TypeError, "noise must be a number"),
        (Game(), {"seed": 1.5}, TypeError, "seed"),
    ],
)
def test_what_a_search_refuses_before_it_starts(game, options, error, words):
    with pytest.raises(error, match=words):
        Batch(game, 1_000).search(**{"evaluate": pytest.fail, "simulations": 5, **options})


@pytest.mark.parametrize("placement", [None, Falling()])
def test_evaluate_may_use_the_batch(placement):
    batch = Batch(Game(placement=placement), 2)
    expected = batch.search(clueless, 5)

    def evaluate(observations, masks):
        batch.step(batch.search(clueless, 2)[0].argmax(axis=1))
        return clueless(observations, masks)

    assert_same(batch.search(evaluate, 5), zip(*expected, strict=True))


def test_another_thread_runs_and_interrupts_a_search_that_no_longer_calls_evaluate():
    timer = threading.Timer(0.001, _thread.interrupt_main)

    def evaluate(observations, masks):
        timer.start()
        return clueless(observations, masks)

    batch = Batch(numbered(1, 2, 3, 5, 4, 6, 8, 7), 11)
    with pytest.raises(KeyboardInterrupt):
        batch.search(evaluate, 1_000_000)
    timer.join()
