"""`Batch.search` against mctx on pgx, and `Batch.solve` against bitbully, on Connect Four."""

import time
from functools import partial
from typing import Any

import bitbully
import jax
import jax.numpy as jnp
import mctx
import numpy as np
import pgx

from _timing import at_least, best_seconds, print_table
from connect_four import board_of, random_positions
from noughts import Game
from noughts.env import Batch

GAMES, SIMULATIONS = 256, 100
# Plies played, and how many positions.
TO_SOLVE = [(12, 50), (18, 500), (24, 2_000)]
ROUNDS = 3
ILLEGAL = np.finfo(np.float32).min
WEIGHTS, [BIASES] = np.split(np.random.default_rng(0).normal(0, 0.2, (85, 8)).astype("f"), [84])


def trivial(observations: Any, masks: Any) -> tuple[Any, Any]:
    return np.ones(masks.shape, np.float32), np.zeros(len(masks), np.float32)


def opinionated(observations: Any, masks: Any) -> tuple[Any, Any]:
    """A network under which moves seldom tie, since the two searches break ties differently."""
    outputs = observations.reshape(len(masks), -1).astype("float32") @ WEIGHTS + BIASES
    return 0.1 + abs(outputs[:, :7]), outputs[:, 7] / (1 + abs(outputs[:, 7]))


def their_search(games: list[Game], evaluate: Any, is_stripped: bool = True) -> Any:
    """mctx as it comes, or stripped to our search: no noise, a constant c_puct, and Q as it is."""
    env, key = pgx.make("connect_four"), jax.random.PRNGKey(0)
    step = jax.jit(jax.vmap(env.step))
    states = jax.jit(jax.vmap(env.init))(jax.random.split(key, len(games)))
    for columns in np.array([[move.col for move in game.history] for game in games]).T:
        states = step(states, columns.astype("int32"))

    def estimate(state: Any) -> dict[str, Any]:
        priors, values = evaluate(state.observation, state.legal_action_mask)
        logits = jnp.where(state.legal_action_mask, jnp.log(priors), ILLEGAL)
        return {"prior_logits": logits, "value": jnp.asarray(values)}

    def advance(params: None, key: Any, actions: Any, state: Any) -> Any:
        after = step(state, actions)
        reward = after.rewards[jnp.arange(len(games)), state.current_player]
        discount = jnp.where(after.terminated, 0.0, -1.0)
        return mctx.RecurrentFnOutput(reward=reward, discount=discount, **estimate(after)), after

    def q_of_legal_moves(tree: Any, node: Any) -> Any:
        return jnp.where(tree.children_prior_logits[node] > ILLEGAL / 2, tree.qvalues(node), -9.0)

    stripped = {"qtransform": q_of_legal_moves, "dirichlet_fraction": 0.0, "pb_c_base": 1e12}

    @jax.jit
    def search(states: Any) -> Any:
        return mctx.muzero_policy(
            None,
            key,
            mctx.RootFnOutput(embedding=states, **estimate(states)),
            advance,
            SIMULATIONS,
            invalid_actions=~states.legal_action_mask,
            **(stripped if is_stripped else {}),
        ).action_weights

    return lambda: np.asarray(search(states))


def check_agreement() -> None:
    games = random_positions(12, GAMES)
    ours = Batch.from_games(games).search(opinionated, SIMULATIONS)[0]
    same = np.isclose(ours, their_search(games, opinionated)()).all(axis=1).sum()
    print(f"\nUnder a random network, the visits equal mctx's in {same} of {GAMES} games.")
    if same < 0.95 * GAMES:
        raise RuntimeError("rounding cannot explain so many differences")


def against_mctx(plies: int, is_stripped: bool) -> list[str]:
    games = random_positions(plies, GAMES)
    ours = partial(Batch.from_games(games).search, trivial, SIMULATIONS)
    times = best_seconds({"ours": ours, "theirs": their_search(games, trivial, is_stripped)})
    rates = [GAMES * SIMULATIONS / seconds for seconds in times.values()]
    label = f"{plies} plies, mctx {'stripped' if is_stripped else 'as it comes'}"
    return [label, *(f"{rate:,.0f}" for rate in rates), *at_least(rates[0] / rates[1], 20)]


def their_labels(engine: Any, boards: list[Any]) -> np.ndarray:
    labels = np.full((len(boards), 7), -np.inf, np.float32)
    for row, board in zip(labels, boards, strict=True):
        for column in board.legal_moves():
            after = board.play_on_copy(column)
            if after.has_win():
                row[column] = 1
            elif after.can_win_next():
                row[column] = -1
            else:
                row[column] = -engine.negamax(after, -1, 1)
    return np.where(np.isinf(labels), labels, np.sign(labels))


def against_bitbully(plies: int, count: int) -> list[str]:
    """Each round starts with empty tables, which both then keep from one position to the next."""
    games, engine = random_positions(plies, count), bitbully.BitBully(opening_book=None)
    batch, boards = Batch.from_games(games), [board_of(game) for game in games]
    ours = theirs = float("inf")
    for _ in range(ROUNDS):
        engine.reset_transposition_table()
        started = time.perf_counter()
        labels = batch.solve()
        halfway = time.perf_counter()
        expected = their_labels(engine, boards)
        ours, theirs = min(ours, halfway - started), min(theirs, time.perf_counter() - halfway)
        if not np.array_equal(labels, expected):
            raise RuntimeError(f"the labels after {plies} plies differ")
    each = [f"{1000 * seconds / count:.3f}" for seconds in (ours, theirs)]
    return [str(plies), str(count), *each, *at_least(theirs / ours, 4)]


if __name__ == "__main__":
    check_agreement()
    print_table(
        f"`Batch.search`: {GAMES} games of Connect Four, {SIMULATIONS} simulations each",
        ["case", "noughts, simulations a second", "mctx", "ratio", "target", ""],
        [against_mctx(plies, stripped) for stripped in (False, True) for plies in (0, 12)],
    )
    print_table(
        "`Batch.solve`: who wins after each move of random positions, with the answers compared",
        ["plies", "positions", "noughts, ms each", "bitbully", "ratio", "target", ""],
        [against_bitbully(*case) for case in TO_SOLVE],
    )
