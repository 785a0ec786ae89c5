"""Train a small network to play Connect Four by self-play, as AlphaZero does, with NumPy alone.

Run `python examples/self_play.py`. It takes a few minutes on two cores; `--help` has the options.
"""

import argparse
from collections import deque

import numpy as np
from numpy.typing import NDArray

from noughts import Game
from noughts.env import Batch
from noughts.testing import accuracy

Floats = NDArray[np.float32]
Planes = NDArray[np.int8]
GAME = Game.variant("connect-four")
GAMES, SIMULATIONS, MOVES_A_ROUND, ROUNDS_KEPT = 512, 48, 8, 30
CELLS = np.eye(6 * 7, dtype=np.float32).reshape(6, 7, -1)
LINES = np.array(  # For each of the 69 lines of four, a 1 for each of its cells.
    [
        sum(CELLS[row + step * down, col + step * across] for step in range(4))
        for down, across in [(0, 1), (1, 0), (1, 1), (1, -1)]
        for row, col in np.ndindex(6, 7)
        if row + 3 * down < 6 and 0 <= col + 3 * across < 7
    ]
)
rng = np.random.default_rng(0)


def features(observations: Planes) -> Floats:
    """For each cell: whether a piece would land there, and each player's open lines through it."""
    planes = np.moveaxis(observations, 3, 0).reshape(2, -1, 6 * 7).astype(np.float32)
    taken, counts = planes.sum(axis=0), planes @ LINES.T
    landings = np.hstack([taken[:, 7:], np.ones_like(taken[:, :7])]) - taken
    threats = (counts * counts * counts / 9 * (counts[::-1] == 0)) @ LINES
    return np.hstack([landings, *(threats / 3), *(threats * landings)])


class Network:
    """Two hidden layers. The outputs are a logit for each column, and then the value."""

    def __init__(self) -> None:
        shapes = [(5 * 6 * 7, 128), (128, 64), (64, 7 + 1)]
        self.weights = [rng.standard_normal(s, np.float32) / s[0] ** 0.5 for s in shapes]
        self.biases = [np.zeros(outputs, np.float32) for _, outputs in shapes]
        self.momenta = [np.zeros_like(each) for each in self.weights + self.biases]

    def forward(self, observations: Planes) -> tuple[list[Floats], Floats, Floats]:
        """What goes into each layer, the priors and the values."""
        inputs, outputs = [], features(observations)
        for weights, biases in zip(self.weights, self.biases, strict=True):
            inputs.append(np.maximum(outputs, 0))
            outputs = inputs[-1] @ weights + biases
        priors = np.exp(outputs[:, :7] - outputs[:, :7].max(axis=1, keepdims=True))
        return inputs, priors / priors.sum(axis=1, keepdims=True), np.tanh(outputs[:, 7])

    def evaluate(self, observations: Planes, action_masks: Planes) -> tuple[Floats, Floats]:
        return self.forward(observations)[1:]

    def learn(self, observations: Planes, visits: Floats, results: Floats, rate: float) -> None:
        """A step down the priors' cross-entropy and the values' squared error, with momentum."""
        inputs, priors, values = self.forward(observations)
        errors = np.column_stack([priors - visits, (values - results) * (1 - values**2)])
        errors /= len(errors)
        for layer in reversed(range(3)):
            slopes = {layer: inputs[layer].T @ errors, 3 + layer: errors.sum(axis=0)}
            errors = errors @ self.weights[layer].T * (inputs[layer] > 0)
            for index, slope in slopes.items():
                self.momenta[index] = 0.9 * self.momenta[index] + slope
                (self.weights + self.biases)[index] -= rate * self.momenta[index]


def self_play(network: Network, batch: Batch) -> list[tuple[Planes, Floats, Floats]]:
    """Play some moves in every game. The search's visits and values are what there is to learn."""
    lessons = []
    for _ in range(MOVES_A_ROUND):
        seed = int(rng.integers(2**32))
        visits, values = batch.search(network.evaluate, SIMULATIONS, noise=0.25, seed=seed)
        lessons.append((batch.observations, visits, values))
        lessons.append((batch.observations[:, :, ::-1], visits[:, ::-1], values))  # Mirror images.
        # This picks each action as often as the search visited it.
        batch.step((visits / rng.exponential(size=visits.shape)).argmax(axis=1))
    return lessons


def report(when: str, network: Network, positions: int) -> None:
    def alone(game: Game) -> int:
        priors, _ = network.evaluate(game.observation()[None], game.action_mask()[None])
        return int(np.where(game.action_mask(), priors[0], -1).argmax())

    def searching(game: Game) -> int:
        return int(Batch(game, 1).search(network.evaluate, SIMULATIONS)[0].argmax())

    for name, bot in [("alone", alone), ("searching", searching)]:
        share, chance, _ = accuracy(bot, GAME, positions=positions, seed=0)
        print(f"{when}, {name}: accuracy {share:.0%}, where chance scores {chance:.0%}", flush=True)


def main(rounds: int, positions: int) -> None:
    network, batch = Network(), Batch(GAME, GAMES)
    lessons: deque[tuple[Planes, Floats, Floats]] = deque(maxlen=2 * MOVES_A_ROUND * ROUNDS_KEPT)
    report("Before", network, positions)
    for done in range(rounds):
        lessons.extend(self_play(network, batch))
        observations, visits, values = map(np.concatenate, zip(*lessons, strict=True))
        for rows in rng.integers(len(values), size=(100, 256)):
            rate = 0.02 * (1 - done / rounds)
            network.learn(observations[rows], visits[rows], values[rows], rate)
    report("After", network, positions)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=150, help="of self-play and learning")
    parser.add_argument("--positions", type=int, default=500, help="to measure accuracy on")
    main(**vars(parser.parse_args()))
