"""The one interface to a solution's class, in whatever language."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

from noughts.testing._model.cases import Case, Mismatch

LAST_MOVES = 6
"""How many of a game's moves are measured. The drivers have the same number."""


class Watch(Protocol):
    """How a task tells its guard that it is still getting somewhere."""

    def step(self) -> None:
        """Restart the clock on a single call. Ends the task if its time is spent."""

    def excuse(self, seconds: float) -> None:
        """Give back time that was not the solution's own doing."""

    def check_memory(self) -> None:
        """Raise `MemoryError` if the limit was broken, so that the call just made is blamed."""


class Work(NamedTuple):
    """What each of a game's last moves did."""

    steps: Sequence[int]
    """Lines run, turns of loops, calls and comparisons: whatever the language lets us count."""
    items: Sequence[int]
    """Items of containers that the language's own library went through."""


class Held(NamedTuple):
    """The most data that an object held during a game."""

    size: float
    """In bytes."""
    grid: tuple[int, int] = (0, 0)
    """The rows and columns of its largest table."""


class Runner(ABC):
    """Puts cases to one solution. Its methods run inside `guarded`, and step its `watch`."""

    name: str
    file: str | None = None
    watch: Watch
    step_noun: str
    shared_state: str
    """Where the language lets two objects share something by mistake."""
    case: Case | None = None
    """The case in play, and below it how many of its calls have begun."""
    calls_begun = 0
    excused: Mismatch | None = None
    """A wrong answer that has been reported, and is let pass so that other faults can show."""

    @abstractmethod
    def attempts(self, cases: Iterable[Case]) -> Iterator[Mismatch | None]:
        """Play each case on a new object. Raise `StoppedError` if it ran away."""

    @abstractmethod
    def work(self, case: Case) -> Work:
        """Play `case`, and count the work in its last moves."""

    @abstractmethod
    def temporary_bytes(self, case: Case) -> Sequence[int]:
        """Play `case`, and count the memory that each last move takes and gives back."""

    @abstractmethod
    def seconds(self, case: Case) -> Sequence[float]:
        """Play `case`, and time each last move, after playing all of the game beside it."""

    @abstractmethod
    def held(self, case: Case) -> Held:
        """Play `case`, and weigh the object at its start, middle and end."""

    @abstractmethod
    def answers(self, case: Case) -> list[object]:
        """Play `case` outside any guard, and return the answers. A crash is raised."""

    @abstractmethod
    def inspect(self, case: Case) -> str | None:
        """Name a fault of the language's own behind `case`, such as one list in two places."""

    def prints(self, case: Case) -> bool:
        """Say whether a move is known to print."""
        return False

    def prepare(self) -> None:  # noqa: B027
        """Get ready to play, outside the guard."""

    def close(self) -> None:  # noqa: B027
        """End whatever was started to run the solution."""

    def is_excused(self, got: object, expected: object) -> bool:
        """Say whether a wrong answer is the one that is being let pass."""
        known = self.excused
        return known is not None and (got, expected) == (known.got, known.expected)

    def attempt(self, case: Case) -> Mismatch | None:
        """Play one case."""
        return next(self.attempts([case]))

    def mismatches(self, cases: Iterable[Case]) -> Iterator[Mismatch]:
        """Yield what goes wrong, case by case."""
        return filter(None, self.attempts(cases))
