"""`--problem minimax`: the eight functions of CS50 AI's `tictactoe.py`."""

import time
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from noughts._text import shown
from noughts.testing._model.failure import NO_MARK, Detail, Failure, out_of_time
from noughts.testing._model.report import Check, Evidence, Report
from noughts.testing._model.session import Found, Session
from noughts.testing._problems.functions import Module, Script, failed_check, find_scripts
from noughts.testing._problems.minimax.explaining import in_game
from noughts.testing._problems.minimax.homework import Homework
from noughts.testing._problems.minimax.questions import (
    FUNCTIONS,
    Position,
    Question,
    empty_board,
    questions,
)
from noughts.testing._problems.problem import Problem
from noughts.testing._running.guard import Budget
from noughts.testing._submission import Submission

_FEWEST_FUNCTIONS = 5
_CALL_SECONDS = 2.0
_SEARCH_SECONDS = 60.0
_MOST_CELLS_OF_A_QUICK_SEARCH = 5
# A homework that is slow to load, or to fill a table, is not made to do so ten times.
_AFRESH_SECONDS = 15.0
_MOST_REPLAYS = 10


class Minimax(Problem):
    name = "minimax"
    shape = f"the functions {', '.join(FUNCTIONS)}"
    time_limit = 120.0

    def kinds(self) -> list[str]:
        return list(FUNCTIONS)

    def find(self, submission: Submission, session: Session) -> Found:
        return find_scripts(FUNCTIONS, _FEWEST_FUNCTIONS, submission, session)

    def grade(self, solution: Any, session: Session) -> Report:
        script = solution if isinstance(solution, Script) else Module(solution, FUNCTIONS)
        if script is not solution and not any(map(callable, script.members.values())):
            expected = f"a module, or globals(), with {self.shape}"
            raise TypeError(f"expected {expected}; not {shown(solution)}")
        examination = Examination(script, Budget(self.seconds_allowed(session)))
        return Report(script.name, examination.evidence(session.progress))


class _Slip(NamedTuple):
    boards: list[Position]
    """Every board of the game, up to the one on which `minimax` went wrong."""
    failure: Failure


class Examination:
    """Asks a homework about every position, and plays every game against it from each seat."""

    def __init__(self, script: Script | Module, budget: Budget) -> None:
        self._homework, self._script = Homework(script.members, budget), script
        self._afresh_until = 0.0
        self._imports = 1

    def evidence(self, progress: Callable[[str, float], object]) -> Evidence:
        failures = self._failures(progress)
        checks = [self._check(name, failures) for name in FUNCTIONS]
        found = [check.failure for check in checks if check.failure]
        first = min(found, key=lambda each: each.verdict in NO_MARK, default=None)
        if unfinished := [check for check in checks if check.outcome == "not checked"]:
            how_far = f"{unfinished[0].kind} was {unfinished[0].remark}"
            first = first or out_of_time(self._homework.budget.seconds, how_far)
        facts = [] if unfinished or failures["minimax"] else list(self._search_facts())
        return Evidence(checks, first, True, facts)

    def _check(self, name: str, failures: dict[str, Failure | None]) -> Check:
        def culprits(victim: str) -> list[str]:
            misleading = +self._homework.misled[victim]
            return [each for each in misleading if each != victim and failures.get(each)]

        if failure := failures[name]:
            for culprit in culprits(name):
                if not culprits(culprit):
                    return Check(name, "not checked", f"it relies on {culprit}, which did not pass")
            return failed_check(name, failure)
        right, total = len(self._homework.right[name]), len(questions(name))
        if name in self._homework.unfinished:
            remark = f"right in {right:,} of {total:,} calls when the time ran out"
            return Check(name, "not checked", remark)
        return Check(name, "passed", f"{right:,} call{'s' if right > 1 else ''}")

    def _search_facts(self) -> Iterator[Detail]:
        imports = self._imports
        state = f"over {imports} fresh imports" if imports > 1 else "without importing it again"
        yield Detail("played", f"each seat against every reply, {state}")
        if self._homework.largest_search:
            searched, position = self._homework.largest_search
            marks = len(position.game.history)
            where = "the empty board" if marks == 0 else f"a board with {9 - marks} cells left"
            yield Detail("searched", f"{searched:,} positions at most for one move, on {where}")
            if searched > 2 * position.tree_size:
                return  # It filled a table for later calls, which says nothing of pruning.
            pruning = f"yes, or a memory: the whole tree there has {position.tree_size:,}"
            if searched >= 0.9 * position.tree_size > 1000:
                pruning = "none: alpha-beta pruning finds as good a move in under a tenth of that"
            yield Detail("pruning", pruning)

    def _failures(self, progress: Callable[[str, float], object]) -> dict[str, Failure | None]:
        """Return the first failure of each function."""
        found = {}
        for done, name in enumerate(FUNCTIONS[:-1]):
            progress(name, done / 20)
            found[name] = self._homework.first_failure(questions(name).values(), _CALL_SECONDS)
        if not found["initial_state"]:
            found["initial_state"] = self._homework.shared_rows()
        self._afresh_until = self._homework.budget.left - _AFRESH_SECONDS + self._script.seconds
        # Games go first, as asking about the fullest boards would fill a cache with exact values.
        progress("whole games", 0.4)
        in_play = self._in_games()
        progress("minimax", 0.7)
        ran_away = in_play and in_play.crash and in_play.crash.ran_away
        return found | {"minimax": in_play if ran_away else self._on_any_board() or in_play}

    def _in_games(self) -> Failure | None:
        slips: list[_Slip] = []
        start = empty_board()
        for opening in ([start], *([start, each] for each in start.children.values())):
            if len(opening) > 1:
                self._start_afresh()
            for slip in self._slips_after(opening):
                if slip.failure.crash:
                    return in_game(*slip, is_first=False)
                slips.append(slip)
            if any(map(_loses, slips)):
                break
        slips.sort(key=lambda slip: (not _loses(slip), len(slip.boards)))
        # Games with the same opening shared an import, so look for one that goes wrong by itself.
        for boards, failure in slips[:_MOST_REPLAYS]:
            if self._start_afresh():
                *_, again = map(self._move, reversed(boards[::-2]))
                if again and again.got == failure.got:
                    return in_game(boards, again, is_first=True)
        return in_game(*slips[0], is_first=False) if slips else None

    def _slips_after(self, opening: list[Position]) -> Iterator[_Slip]:
        """Play against every reply, the shortest games first."""
        games, seen = [opening], set()
        for boards in games:
            if failure := self._move(boards[-1]):
                yield _Slip(boards, failure)
            elif not self._homework.unfinished:
                after = boards[-1].children[self._homework.answer]
                for reply in after.children.values():
                    if reply.children and reply not in seen:
                        seen.add(reply)
                        games.append([*boards, after, reply])

    def _on_any_board(self) -> Failure | None:
        self._start_afresh()
        # The openings take the longest, and the games have asked about them.
        right = self._homework.right["minimax"]
        asked = [
            each
            for each in questions("minimax").values()
            if len(each.position.children) < 8 or each not in right
        ]
        # A first call may fill a table of the whole game.
        firsts = asked[0], next(each for each in asked if each.position.children)
        for seconds, group in groupby(asked, lambda each: self._seconds(each, each in firsts)):
            if failure := self._homework.first_failure(list(group), seconds):
                return failure
        return None

    def _move(self, position: Position) -> Failure | None:
        question = questions("minimax")[position.cells]
        return self._homework.first_failure([question], self._seconds(question))

    def _seconds(self, question: Question, is_first: bool = False) -> float:
        if len(question.position.children) <= _MOST_CELLS_OF_A_QUICK_SEARCH and not is_first:
            return _CALL_SECONDS
        return max(_SEARCH_SECONDS, self._homework.budget.seconds / 2)

    def _start_afresh(self) -> bool:
        homework, began = self._homework, time.monotonic()
        if homework.budget.left <= max(self._afresh_until, 0) or not self._script.reload():
            return False
        homework.budget.spend(time.monotonic() - began)
        self._imports += 1
        return True


def _loses(slip: _Slip) -> bool:
    position = slip.boards[-1]
    chosen = (after for move, after in position.children.items() if move == slip.failure.got)
    return any(after.value == (-1 if position.player == "X" else 1) for after in chosen)
