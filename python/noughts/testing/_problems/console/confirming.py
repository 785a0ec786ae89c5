"""The rule that a program is accused only of what it does again."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from noughts.testing._model.failure import Detail
from noughts.testing._model.report import Check
from noughts.testing._problems.console.failures import GameFailure
from noughts.testing._problems.console.program import Program
from noughts.testing._running.terminal import State

_SUSPECTS_TRIED = 3
_REPLAYS = 8
_PATIENCE = 4.0

Replay = Callable[[float], Iterable[GameFailure] | None]
"""Plays something again in a fresh run, with so many times the usual patience."""
Suspect = tuple[GameFailure, Replay]


def confirm(program: Program, kind: str, suspects: Sequence[Suspect], remark: str) -> Check:
    """Fail the check with the shortest of `suspects` that comes back."""
    ordered = sorted(suspects, key=lambda suspect: len(suspect[0].arguments))
    for failure, replay in ordered[:_SUSPECTS_TRIED]:
        # Chance that could not be seeded may never repeat a game, but it repeats a fault.
        is_repeated = sum(failure.is_like(other) for other, _ in suspects) > 1
        is_certain = is_repeated and failure.state is not State.LOOPING
        if comes_back(failure, replay) or (is_certain and _varies(program, failure, failure.seed)):
            return Check(kind, "failed", remark, _with_seed(program, failure))
    if crashes := [each for each, _ in ordered if each.state is State.CRASHED]:
        doubt = "It crashed once, but not when that was played again. This is not a verdict on it."
        unproved = replace(crashes[0], verdict="undriven", headline=doubt, hint=doubt)
        return Check(kind, "not checked", "a crash did not happen again", unproved)
    return Check(kind, "not checked", "what looked wrong once did not happen again")


def comes_back(failure: GameFailure, replay: Replay) -> bool:
    """Say whether `replay` shows `failure` twice more. Unseeded chance gets several goes."""
    seen = 0
    for _ in range(_REPLAYS):
        seen += any(map(failure.is_like, replay(_PATIENCE) or ()))
        if seen == 2:
            return True
    return False


def _with_seed(program: Program, failure: GameFailure) -> GameFailure:
    if not program.is_seeded or not _varies(program, failure, failure.seed + 1):
        return failure
    seed = Detail("seed", f"{failure.seed}; it uses chance, so by hand this may take a few goes")
    return replace(failure, details=(*failure.details, seed))


def _varies(program: Program, failure: GameFailure, other_seed: int) -> bool:
    """Say whether the lines that lead up to `failure` are answered in more than one way."""
    answers = []
    for seed in (failure.seed, other_seed):
        with program.start(failure.arguments[:-1], seed=seed) as dialogue:
            answers.append(dialogue.screens)
    return answers[0] != answers[1]
