"""Turns a mismatch into calls that go wrong by themselves, in a program that has just started."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from noughts.testing._model.cases import Case, Mismatch
from noughts.testing._model.errors import StoppedError
from noughts.testing._model.runner import Runner
from noughts.testing._problems.interview.calls import Member, renumbered
from noughts.testing._problems.interview.hints import Clues
from noughts.testing._problems.interview.oracle import calls_of, refereed
from noughts.testing._problems.interview.shrinking import Attempts, shrink, without_queries

Guarded = Callable[[Callable[[], Any]], Any]

EARLIER_GAMES_TRIED = (0, 1, 4, 32, 256)
_ASKS_FOR_CHANCE = 12


class Isolation:
    """Holds the smallest failure so far, which stands if the time runs out."""

    def __init__(self, first: Mismatch, runner: Runner, run: Guarded, language: str) -> None:
        self.mismatch = self._first = first
        self._runner, self._run, self._language = runner, run, language
        self._shared = f"is something kept in {runner.shared_state}, or is a class a singleton?"
        self._doubt: str | None = None
        self.is_confirmed = False
        """Whether a fresh start has shown that no earlier game is to blame."""

    def shrink(self) -> None:
        """Shrink it where it happened, which is quick, but may lean on what earlier games left."""
        with contextlib.suppress(StoppedError):
            self._run(lambda: self._shrink(self._runner.attempts))

    def confirm(self, earlier: Sequence[Case]) -> None:
        """Play it from a fresh start; and if it then passes, look for the game that it needs."""
        with contextlib.suppress(StoppedError):
            if self._depends_on_chance():
                self._doubt = "its answer varies, so this may take a few goes"
            elif not self._runner.can_restart:
                self._look_for_a_leak(earlier)
            elif any(self._afresh([self.mismatch.case])):
                self.is_confirmed = True
            else:
                self._add_earlier_games(earlier)

    def hint(self) -> str | None:
        if len({call.referee for call in calls_of(self.mismatch.case)}) > 1:
            return self._doubt or f"two referees share something: {self._shared}"
        hint = Clues(self.mismatch, self._language).hint()
        return "; ".join(filter(None, (hint, self._doubt))) or None

    def _shrink(self, attempts: Attempts) -> None:
        for smaller in shrink(self.mismatch, attempts):
            self.mismatch = smaller

    def _afresh(self, cases: Iterable[Case]) -> Iterator[Mismatch | None]:
        for case in cases:
            self._runner.restart()
            yield self._run(partial(self._runner.attempt, case))

    def _depends_on_chance(self) -> bool:
        case, got = self.mismatch.case, self.mismatch.got
        if calls_of(case)[-1].member is not Member.SUGGEST:
            return False
        again = self._runner.attempts([case] * _ASKS_FOR_CHANCE)
        return bool(self._run(lambda: any(not each or each.got != got for each in again)))

    def _look_for_a_leak(self, earlier: Sequence[Case]) -> None:
        """With no fresh start to be had, a game that was right and now is not shows a leak."""
        if earlier and self._run(lambda: any(self._runner.attempts([earlier[0], earlier[-1]]))):
            both = refereed(renumbered(map(calls_of, (earlier[-1], self._first.case))))
            self.mismatch = replace(self._first, case=without_queries(both))
        elif len(self.mismatch.case.calls) == 2:
            self._doubt = f"if these calls alone are answered rightly, {self._shared}"

    def _add_earlier_games(self, earlier: Sequence[Case]) -> None:
        # The short form comes first, as each fresh start may cost a JVM.
        ways = [(1, self.mismatch), *((count, self._first) for count in EARLIER_GAMES_TRIED)]
        for count, failing in ways:
            games = [*earlier[max(0, len(earlier) - count) :], failing.case]
            if found := next(self._afresh([refereed(renumbered(map(calls_of, games)))])):
                self.mismatch, self.is_confirmed = found, True
                self._shrink(self._afresh)
                return
        self.mismatch = replace(self._first, case=without_queries(self._first.case))
        self._doubt = f"these calls do not always go wrong: {self._shared}"
