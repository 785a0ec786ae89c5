"""`Batch` against pgx, the PettingZoo environment against its own, and arrays against OpenSpiel."""

import random
from functools import partial
from typing import Any

import jax
import numpy as np
import pgx
import pyspiel
from pettingzoo.classic.connect_four import connect_four
from pettingzoo.classic.tictactoe import tictactoe
from pgx.experimental import auto_reset

from _timing import at_least, best_seconds, print_table
from noughts import Game
from noughts.env import Batch, pettingzoo_env

SIZE, STEPS = 1024, 50


def random_actions(batch: Batch) -> list[np.ndarray]:
    rng, steps = np.random.default_rng(0), []
    for _ in range(STEPS):
        masks = batch.action_masks
        steps.append((masks * (1 + rng.random(masks.shape))).argmax(axis=1))
        batch.step(steps[-1])
    return steps


def step_batch(batch: Batch, steps: list[np.ndarray]) -> object:
    batch.reset()
    for actions in steps:
        arrays = *batch.step(actions), batch.observations, batch.action_masks, batch.to_move
    return arrays


def step_pgx(step: Any, state: Any, steps: list[Any], keys: Any) -> Any:
    for actions in steps:
        state = jax.block_until_ready(step(state, actions, keys))
    return state


def against_pgx(variant: str, name: str) -> list[str]:
    """Both play the same random games, and start each again when it ends."""
    batch, env = Batch(Game.variant(variant), SIZE), pgx.make(name)
    steps, keys = random_actions(batch), jax.random.split(jax.random.PRNGKey(0), SIZE)
    theirs = partial(
        step_pgx,
        jax.jit(jax.vmap(auto_reset(env.step, env.init))),
        jax.jit(jax.vmap(env.init))(keys),
        [jax.numpy.asarray(actions, "int32") for actions in steps],
        keys,
    )
    assert np.array_equal(theirs().observation, batch.observations)
    jobs = {"ours": partial(step_batch, batch, steps), "theirs": theirs}
    return compared(f"`Batch.step`, {variant}, against pgx", jobs, STEPS, 12)


def play_episodes(env: Any, games: list[list[int]]) -> None:
    for actions in games:
        env.reset()
        remaining = iter(actions)
        for _ in env.agent_iter():
            _, _, is_over, _, _ = env.last()
            env.step(None if is_over else next(remaining))


def against_pettingzoo(variant: str, module: Any) -> list[str]:
    rng, games = random.Random(0), []
    for _ in range(40):
        game, actions = Game.variant(variant), []
        while not game.is_over:
            actions.append(rng.choice(game.legal_actions()))
            game.step(actions[-1])
        games.append(actions)
    jobs = {
        "ours": partial(play_episodes, pettingzoo_env(Game.variant(variant)), games),
        "theirs": partial(play_episodes, module.env(), games),
    }
    label = f"`pettingzoo_env`, {variant}, against PettingZoo's"
    return compared(label, jobs, sum(map(len, games)), 4)


def against_open_spiel() -> list[str]:
    game, rules = Game(9, k=5), pyspiel.load_game("mnk(m=9,n=9,k=5)")
    state, shape, calls = rules.new_initial_state(), rules.observation_tensor_shape(), range(1000)
    for action in random.Random(0).sample(range(81), 30):
        game.step(action)
        state.apply_action(action)
    jobs = {
        "ours": lambda: [game.observation() for _ in calls],
        "theirs": lambda: [np.array(state.observation_tensor()).reshape(shape) for _ in calls],
    }
    return compared("`observation()`, 9×9, against OpenSpiel", jobs, len(calls), 5)


def compared(label: str, jobs: dict[str, Any], count: int, target: float) -> list[str]:
    ours, theirs = (seconds / count * 1e6 for seconds in best_seconds(jobs).values())
    return [label, f"{ours:.2f}", f"{theirs:.1f}", *at_least(theirs / ours, target)]


if __name__ == "__main__":
    print_table(
        f"Learning: µs for a step of {SIZE:,} games with its arrays, for a move, and for a call",
        ["case", "noughts", "peer", "ratio", "target", ""],
        [
            against_pgx("classic", "tic_tac_toe"),
            against_pgx("connect-four", "connect_four"),
            against_pettingzoo("classic", tictactoe),
            against_pettingzoo("connect-four", connect_four),
            against_open_spiel(),
        ],
    )
