"""A short form of each program in `examples/`."""

import os
import re
import subprocess
import sys
from pathlib import Path

EXAMPLES = Path(__file__).parent.parent / "examples"
LEARNING = """
from self_play import GAME, Batch, Network, self_play

network = Network()
observations, visits, values = self_play(network, Batch(GAME, 16))[-1]
for steps in (0, 300):
    for _ in range(steps):
        network.learn(observations, visits, values, 0.02)
    priors, guesses = network.evaluate(observations, None)
    print(abs(priors - visits).mean(), abs(guesses - values).mean())
"""


def python(*arguments):
    # On a busy machine, NumPy's threads spend their time waiting for each other.
    env = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    return subprocess.check_output(
        [sys.executable, "-B", *arguments], cwd=EXAMPLES, env=env, text=True
    )


def test_self_play_prints_its_accuracy_before_and_after():
    output = python("self_play.py", "--rounds", "1", "--positions", "3")
    found = re.findall(r"(\w+), \w+: accuracy \d+%, where chance scores \d+%", output)
    assert found == ["Before", "Before", "After", "After"]


def test_the_network_learns_what_the_search_found():
    priors, values, later_priors, later_values = map(float, python("-c", LEARNING).split())
    assert later_priors < priors / 2
    assert later_values < values / 2
