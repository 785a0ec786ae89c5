"""Puts a right solution's time per move, and its space, in a class of growth.

Counts are the same on any machine, so they decide. But they miss some of a library's work, so a
claim of less than O(n) also needs the clock to agree.
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from noughts.testing._model.errors import StoppedError, UnmeasurableError
from noughts.testing._model.failure import Detail
from noughts.testing._model.growth import CONSTANT, QUADRATIC, Series, steepest
from noughts.testing._model.runner import Runner
from noughts.testing._problems.method.complexity.clock import Clock
from noughts.testing._problems.method.complexity.counts import Counts
from noughts.testing._problems.method.complexity.space import measure_space
from noughts.testing._problems.method.complexity.workload import Workload
from noughts.testing._running.tracebacks import crash_from

Guarded = Callable[[str, Callable[[], Any]], Any]
"""Runs a task under the solution's guard, given the name of what it measures."""


@dataclass
class Measured:
    """The series behind each class, which are none if it could not be measured."""

    time: list[Series] = field(default_factory=list)
    space: list[Series] = field(default_factory=list)
    facts: list[Detail] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def measure(
    runner: Runner, workload: Workload, run: Guarded, *, slow: bool = False, space: bool = True
) -> Measured:
    """Measure a solution whose answers were right. A measurement that fails cannot undo that."""
    found, counts = Measured(), Counts(runner, workload)
    with _noting_failure("time", found.notes):
        found.time = run("time", lambda: counts.measure(found.notes))
    if space:
        with _noting_failure("space", found.notes):
            slow = slow or steepest(found.time) in (QUADRATIC, None)
            weigh = partial(measure_space, runner, workload, found.notes, slow=slow)
            found.space = [run("space", weigh)]
    # Last, as boards beyond the problem's limit may leave a solution in any state.
    if steepest(found.time) == CONSTANT:
        constant, found.time = found.time, []
        with _noting_failure("time", found.notes):
            found.time = _below_linear(constant, counts, Clock(runner, workload), run, found.facts)
    if workload.held:
        found.notes.append(f"measured with {workload.held} while n grows")
    return found


def _below_linear(
    constant: list[Series], counts: Counts, clock: Clock, run: Guarded, facts: list[Detail]
) -> list[Series]:
    try:
        if growing := run("time", clock.growth):
            return [*constant, growing]
    except Exception as error:
        # Code that cannot take a large n keeps its counts.
        if not clock.reached or (isinstance(error, StoppedError) and error.out_of_time):
            raise
    facts.append(Detail("timed", f"up to n={clock.reached}, and the clock agrees with the counts"))
    rising: Series | None = run("time", lambda: next(counts.logarithmic(), None))
    return [rising] if rising else constant


@contextlib.contextmanager
def _noting_failure(what: str, notes: list[str]) -> Iterator[None]:
    try:
        yield
    except UnmeasurableError as error:
        notes.append(f"{what} was not measured: {error}")
    except Exception as error:
        crash = error.crash if isinstance(error, StoppedError) else crash_from(error)
        notes.append(f"{what} was not measured: {crash.message}")
