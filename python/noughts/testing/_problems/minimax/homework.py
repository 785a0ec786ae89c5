"""Calls a homework's functions, and watches them call each other."""

import contextlib
import functools
import inspect
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import tee
from typing import Any

from noughts.testing._model.crash import Cause, Crash
from noughts.testing._model.errors import StoppedError
from noughts.testing._model.failure import Failure
from noughts.testing._model.runner import Watch
from noughts.testing._problems.minimax.explaining import explain
from noughts.testing._problems.minimax.questions import (
    AN_EXCEPTION,
    FUNCTIONS,
    Position,
    Question,
    empty_board,
    questions,
)
from noughts.testing._running.guard import Budget, guarded
from noughts.testing._running.tracebacks import crash_from

_UNKNOWN = object()


class Homework:
    """The functions of one `tictactoe.py`."""

    def __init__(self, members: Mapping[str, Any], budget: Budget) -> None:
        self.members, self.budget = members, budget
        self.answer: Any = None
        """To the last question."""
        self.right: dict[str, set[Question]] = defaultdict(set)
        self.unfinished: set[str] = set()
        self.misled: dict[str, Counter[str]] = defaultdict(Counter)
        """For each function, how often each other one gave it a wrong answer, or none."""
        self.largest_search: tuple[int, Position] | None = None
        self._refusals: set[type] = set()
        self._calls: Counter[str] = Counter()
        self._memory: dict[str, dict[object, Any]] = defaultdict(dict)

    def first_failure(self, asked: Collection[Question], seconds: float) -> Failure | None:
        """Put questions to one function, with `seconds` for each, until an answer is wrong."""
        question, budget, self.answer = next(iter(asked)), self.budget, None

        def ask_each(watch: Watch) -> Failure | None:
            nonlocal question
            for question in asked:
                watch.step()
                if failure := self._ask(question):
                    return failure
            return None

        try:
            with self._watching(question.function):
                return guarded(ask_each, budget, call_seconds=seconds, heartbeat=budget.enforce)
        except StoppedError as stop:
            if not stop.out_of_time:
                return explain(question, crash=stop.crash)
            self.unfinished.add(question.function)
            return None

    def shared_rows(self) -> Failure | None:
        """`[[EMPTY] * 3] * 3` looks right, but a deep copy of it still has one row three times."""

        def first_move(_watch: Watch) -> Failure | None:
            board = self.members["initial_state"]()
            after = self.members["result"](board, (0, 0))
            if len({*map(id, board)}) == 3 or after == empty_board().children[0, 0].board():
                return None
            hint = f"its rows are one and the same list, so that a move on (0, 0) gives {after}"
            return explain(next(iter(questions("initial_state").values())), board, hint=hint)

        with contextlib.suppress(Exception):
            return guarded(first_move) if self.right["result"] else None
        return None

    def _function(self, name: str) -> Any:
        return self.members.get(name) or Crash(f"{name} is not defined")

    def _ask(self, question: Question) -> Failure | None:
        function, arguments = self._function(question.function), question.arguments()
        if isinstance(function, Crash):
            return explain(question, crash=function)
        self._calls.clear()
        try:
            self.answer = question.read(function(*arguments))
            if not question.accepts(self.answer, arguments):
                return explain(question, self.answer, arguments)
        except BaseException as error:
            # Beginners raise BaseException itself. Its other kinds are exits, and the guard's.
            if not isinstance(error, Exception) and type(error) is not BaseException:
                raise
            if isinstance(error, NameError):
                self.misled[question.function][str(error.name)] += 1
            if question.expected != AN_EXCEPTION:
                return explain(question, crash=crash_from(error))
            if type(error) not in self._refusals:
                if (crash := crash_from(error)).cause is not Cause.ERROR:
                    return explain(question, crash=crash)
                self._refusals.add(type(error))
        self.right[question.function].add(question)
        searched = self._calls["result"] or max(self._calls.values(), default=0)
        if question.function == "minimax" and searched > (self.largest_search or (0,))[0]:
            self.largest_search = searched, question.position
        return None

    @contextlib.contextmanager
    def _watching(self, asked: str) -> Iterator[None]:
        """Stand between the functions, in the globals through which they call each other."""
        functions = {name: self._function(name) for name in FUNCTIONS}
        with contextlib.ExitStack() as undo:
            for caller in functions.values():
                scope = getattr(inspect.unwrap(caller), "__globals__", {})
                for name, function in functions.items():
                    if name != "minimax" and name in scope and scope[name] is function:
                        undo.callback(scope.__setitem__, name, function)
                        scope[name] = self._watched(name, function, asked)
            yield

    def _watched(self, name: str, function: Callable[..., Any], asked: str) -> Callable[..., Any]:
        """Count its calls, note its wrong answers, and answer a search from memory.

        Searching from every position visits two million boards, and `deepcopy` takes most of
        that time.
        """
        calls, doubts, memory = self._calls, self.misled[asked], self._memory[name]
        is_recalled = asked == "minimax" and name != "actions"

        @functools.wraps(function)
        def recall(*arguments: Any, **named: Any) -> Any:
            calls[name] += 1
            try:
                top, middle, bottom = arguments[0]
                key = (type(top), *top, *middle, *bottom, *arguments[1:], *named)
                known = memory.get(key, _UNKNOWN)
            except (TypeError, ValueError, IndexError):
                key, known = (), _UNKNOWN
            if known is not _UNKNOWN:
                if not is_recalled:
                    return function(*arguments)
                return [[*known[0]], [*known[1]], [*known[2]]] if name == "result" else known
            doubts[name] += 1
            question = questions(name).get(key[1:])
            answer = given = function(*arguments, **named)
            if isinstance(answer, Iterator):
                answer, given = tee(answer)
            if question is None or question.accepts(got := question.read(given), arguments):
                doubts[name] -= 1
                if question:
                    memory[key] = [[*row] for row in got] if name == "result" else got
            return answer

        return recall
