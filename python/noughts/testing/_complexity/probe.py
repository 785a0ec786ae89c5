"""Plays a game to its last few moves, and hands those over for measuring."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from noughts.testing._case import Case
from noughts.testing._runner import Runner

Step = Callable[[], object]


@contextlib.contextmanager
def untraced() -> Iterator[None]:
    """Switch off coverage, debuggers and profilers on this thread: their cost would hide scans."""
    tracer, profiler = sys.gettrace(), sys.getprofile()
    sys.settrace(None)
    sys.setprofile(None)
    try:
        yield
    finally:
        sys.settrace(tracer)
        sys.setprofile(profiler)


def play(runner: Runner, instance: Any, moves: tuple[tuple[Any, ...], ...]) -> None:
    """Make `moves` without looking at the answers."""
    move = getattr(instance, runner.method)
    for row, col, player in moves:
        runner.watch.step()
        move(row, col, player)


def last_moves(runner: Runner, case: Case, count: int) -> list[Step]:
    """Play all but the last `count` moves of `case`, and return those ready to be called."""
    instance = runner.create(case)
    play(runner, instance, case.calls[:-count])
    return [partial(getattr(instance, runner.method), *call) for call in case.calls[-count:]]
