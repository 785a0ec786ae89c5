"""Asks a homework every question, and blames only the function that is itself wrong."""

from __future__ import annotations

import contextlib
import copy
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from types import FrameType
from typing import Any

from noughts.testing._model.crash import Crash
from noughts.testing._model.runner import Watch
from noughts.testing._problems.minimax.positions import Position, Rows, all_positions
from noughts.testing._problems.minimax.questions import AN_EXCEPTION, FUNCTIONS, Question, questions
from noughts.testing._running.guard import Budget, StoppedError, guarded
from noughts.testing._running.tracebacks import crash_from

SECONDS = 120.0
_CALL_SECONDS = 2.0
_SEARCH_SECONDS = 60.0
_MOST_CELLS_OF_A_QUICK_SEARCH = 5


@dataclass(frozen=True)
class Mistake:
    """A question, and what came of it."""

    question: Question
    got: object = None
    crash: Crash | None = None
    changed_board: object = None
    """What the board had become, if the call did not leave it alone."""
    hint: str | None = None


class Homework:
    """The functions of one `tictactoe.py`."""

    def __init__(
        self, functions: Mapping[str, Any], progress: Callable[[str, float], object]
    ) -> None:
        self._functions = functions
        self._progress = progress
        self._budget = Budget(SECONDS)
        self._asking: Question | None = None
        self._calls: Counter[str] = Counter()
        self._wrong_inputs: dict[str, set[tuple[Rows, object]] | None] = {}
        """By function; `None` if it was stopped, so that no answer of its can be trusted."""
        self.mistakes: dict[str, Mistake] = {}
        self.right: Counter[str] = Counter()
        self.is_cut_short = False
        self.largest_search: tuple[int, Position] | None = None

    def examine(self) -> None:
        """Ask everything."""
        for done, name in enumerate(FUNCTIONS[:-1]):
            self._progress(name, done / 20)
            self._ask_all(name, questions(name), _CALL_SECONDS)
        self._check_separate_rows()
        searches = list(questions("minimax"))
        # A first call may fill a table of the whole game.
        firsts = searches[0], next(each for each in searches if each.position.children)

        def seconds_for(question: Question) -> float:
            is_quick = len(question.position.children) <= _MOST_CELLS_OF_A_QUICK_SEARCH
            return _CALL_SECONDS if is_quick and question not in firsts else _SEARCH_SECONDS

        self._progress("minimax", 0.4)
        with self._remembering():
            for seconds, asked in groupby(searches, seconds_for):
                if "minimax" not in self.mistakes:
                    self._ask_all("minimax", list(asked), seconds)

    def culprit(self, name: str) -> str | None:
        """Name another function that gives a wrong answer during `name`'s mistake."""
        crash = self.mistakes[name].crash
        for other in FUNCTIONS:
            is_missing = isinstance(self._functions[other], Crash)
            if is_missing and crash and f"name '{other}' is not defined" in crash.message:
                return other
        others = {
            getattr(self._functions[other], "__code__", other): other
            for other in self.mistakes
            if other != name
        }
        found: list[str] = []

        def spy(frame: FrameType, event: str, _argument: object) -> None:
            if event == "call" and (other := others.get(frame.f_code)):
                names = frame.f_code.co_varnames[: frame.f_code.co_argcount]
                wrong = self._wrong_inputs[other]
                with contextlib.suppress(TypeError):
                    if wrong is None or _as_input(*(frame.f_locals[n] for n in names[:2])) in wrong:
                        found.append(other)

        def ask_again(_watch: Watch) -> None:
            sys.setprofile(spy)
            self._ask(self.mistakes[name].question)

        if others:
            with contextlib.suppress(StoppedError):
                guarded(ask_again, call_seconds=_CALL_SECONDS)
        return found[-1] if found else None

    def _ask_all(self, name: str, asked: Iterable[Question], call_seconds: float) -> None:
        wrong: set[tuple[Rows, object]] = set()
        self._wrong_inputs[name] = wrong

        def ask_each(watch: Watch) -> None:
            for question in asked:
                watch.step()
                self._asking = question
                self._calls.clear()
                if mistake := self._ask(question):
                    self.mistakes.setdefault(name, mistake)
                    wrong.add((question.position.rows, question.action))
                    if name == "minimax" or (mistake.crash and len(wrong) > 200):
                        self._wrong_inputs[name] = None
                        return
                else:
                    self.right[name] += 1
                    self._note_search(question.position)

        try:
            guarded(ask_each, self._budget, call_seconds=call_seconds)
        except StoppedError as stop:
            self.is_cut_short |= stop.out_of_time
            if not stop.out_of_time and self._asking:
                self.mistakes.setdefault(name, Mistake(self._asking, crash=stop.crash))
                self._wrong_inputs[name] = None

    def _ask(self, question: Question) -> Mistake | None:
        function, arguments = self._functions[question.function], question.arguments()
        if isinstance(function, Crash):
            return Mistake(question, crash=function)
        try:
            got = function(*arguments)
            if question.function == "actions" and isinstance(got, Iterable):
                got = [tuple(each) if isinstance(each, list) else each for each in got]
            is_right = question.accepts(got)
        except BaseException as error:
            # Beginners raise BaseException itself. Its other kinds are exits, and the guard's.
            if not isinstance(error, Exception) and type(error) is not BaseException:
                raise
            is_due = question.expected == AN_EXCEPTION
            return None if is_due else Mistake(question, crash=crash_from(error))
        if not is_right:
            return Mistake(question, got)
        if arguments and arguments[0] != question.position.board():
            return Mistake(question, got, changed_board=arguments[0])
        return None

    def _check_separate_rows(self) -> None:
        """`[[EMPTY] * 3] * 3` looks right, but a deep copy of it still has one row three times."""
        if self.mistakes.keys() & {"initial_state"} or not self.right["result"]:
            return
        question = next(questions("initial_state"))

        def first_move(_watch: Watch) -> None:
            board = self._functions["initial_state"]()
            after = self._functions["result"](board, (0, 0))
            if len({*map(id, board)}) < 3 and after != question.position.children[0, 0].board():
                hint = f"its rows are one and the same list, so that a move on (0, 0) gives {after}"
                self.mistakes["initial_state"] = Mistake(question, board, hint=hint)

        with contextlib.suppress(Exception):
            guarded(first_move)

    def _note_search(self, position: Position) -> None:
        searched = self._calls["result"] or max(self._calls.values(), default=0)
        if searched and (not self.largest_search or searched > self.largest_search[0]):
            self.largest_search = searched, position

    @contextlib.contextmanager
    def _remembering(self) -> Iterator[None]:
        """Count the search's calls, and answer a repeated one from memory.

        Searching from every position visits two million boards, and `deepcopy` takes most of
        that time. What is remembered is the homework's own answer, where that was right.
        """
        scope = getattr(self._functions["minimax"], "__globals__", {})
        names = ("result", "terminal", "winner", "utility", "player")
        originals = {n: scope[n] for n in names if scope.get(n) is self._functions[n]}
        scope.update({n: self._with_memory(n) for n in originals})
        try:
            yield
        finally:
            scope.update(originals)

    def _with_memory(self, name: str) -> Callable[..., Any]:
        function, wrong, calls = self._functions[name], self._wrong_inputs[name], self._calls
        memory: dict[object, Any] = {}

        def recall(*arguments: Any, **named: Any) -> Any:
            calls[name] += 1
            try:
                top, middle, bottom = arguments[0]
                key = (*top, *middle, *bottom, *arguments[1:])
                is_known = key in memory
            except (TypeError, ValueError, IndexError):
                return function(*arguments, **named)
            if named or not is_known:
                answer = function(*arguments, **named)
                given = _as_input(*arguments[:2])
                if named or wrong is None or given in wrong or given[0] not in all_positions():
                    return answer
                memory[key] = copy.deepcopy(answer)
            if name != "result":
                return memory[key]
            top, middle, bottom = memory[key]
            return [[*top], [*middle], [*bottom]]

        return recall


def _as_input(board: Any, action: object = None) -> tuple[Rows, object]:
    return tuple(map(tuple, board)), action
