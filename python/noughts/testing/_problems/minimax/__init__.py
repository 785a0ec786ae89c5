"""`--problem minimax`: the eight functions of CS50 AI's `tictactoe.py`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from noughts._text import shown
from noughts.testing._model.failure import NO_MARK, Detail, Failure, out_of_time
from noughts.testing._model.report import Check, Evidence, Report
from noughts.testing._model.session import Found, Session
from noughts.testing._problems.functions import Module, Script, find_scripts
from noughts.testing._problems.minimax.examination import Examination
from noughts.testing._problems.minimax.homework import Homework
from noughts.testing._problems.minimax.questions import FUNCTIONS, questions
from noughts.testing._problems.problem import Problem
from noughts.testing._running.guard import Budget
from noughts.testing._submission import Submission

_FEWEST_FUNCTIONS = 5


class Minimax(Problem):
    name = "minimax"
    shape = f"the functions {', '.join(FUNCTIONS)}"
    time_limit = 120.0

    def kinds(self) -> list[str]:
        return list(FUNCTIONS)

    def find(self, submission: Submission, session: Session) -> Found:
        return find_scripts(FUNCTIONS, _FEWEST_FUNCTIONS, submission, session)

    def grade(self, solution: Any, session: Session) -> Report:
        script, seconds = solution, self.seconds_allowed(session)
        if not isinstance(solution, Script):
            script = Module(solution, FUNCTIONS)
            if not any(map(callable, script.members.values())):
                raise TypeError(
                    f"expected a module, or globals(), with {self.shape}; not {shown(solution)}"
                )
        homework = Homework(script.members, Budget(seconds))
        examination = Examination(homework, script)
        failures = examination.failures(session.progress)
        checks = [_check(name, homework, failures) for name in FUNCTIONS]
        found = [check.failure for check in checks if check.failure]
        first = min(found, key=lambda each: each.verdict in NO_MARK, default=None)
        if unfinished := [check for check in checks if check.outcome == "not checked"]:
            first = first or out_of_time(
                seconds, f"{unfinished[0].kind} was {unfinished[0].remark}"
            )
        facts = (
            _search_facts(homework, examination.imports)
            if not (unfinished or failures["minimax"])
            else ()
        )
        return Report(script.name, Evidence(checks, first, True, list(facts)))


def _check(name: str, homework: Homework, failures: Mapping[str, Failure | None]) -> Check:
    def culprits(victim: str) -> list[str]:
        return [each for each in +homework.misled[victim] if each != victim and failures.get(each)]

    if failure := failures[name]:
        for culprit in culprits(name):
            if not culprits(culprit):
                return Check(name, "not checked", f"it relies on {culprit}, which did not pass")
        if failure.verdict in NO_MARK:
            return Check(name, "not checked", failure.hint or "", failure)
        return Check(name, "failed", failure=failure)
    right, total = len(homework.right[name]), len(questions(name))
    if name in homework.unfinished:
        remark = f"right in {right:,} of {total:,} calls when the time ran out"
        return Check(name, "not checked", remark)
    return Check(name, "passed", f"{right:,} call{'s' if right > 1 else ''}")


def _search_facts(homework: Homework, imports: int) -> Iterator[Detail]:
    state = f"over {imports} fresh imports" if imports > 1 else "without importing it again"
    yield Detail("played", f"each seat against every reply, {state}")
    if homework.largest_search:
        searched, position = homework.largest_search
        marks = len(position.game.history)
        where = "the empty board" if marks == 0 else f"a board with {9 - marks} cells left"
        yield Detail("searched", f"{searched:,} positions at most for one move, on {where}")
        if searched > 2 * position.tree_size:
            return  # It filled a table for later calls, which says nothing of pruning.
        pruning = f"yes, or a memory: the whole tree there has {position.tree_size:,}"
        if searched >= 0.9 * position.tree_size > 1000:
            pruning = "none: alpha-beta pruning finds as good a move in under a tenth of that"
        yield Detail("pruning", pruning)
