"""How an exercise checks itself. A wrong answer never stops the notebook."""

import dis
import functools
import inspect
import random
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from html import escape
from numbers import Integral
from types import CodeType, FunctionType, MethodType
from typing import Any, ParamSpec

from noughts import Board, Game
from noughts.lessons.layout import row_html
from noughts.notebook._user_code import Printed
from noughts.testing import Report, check
from noughts.testing._model.crash import Place, place_at
from noughts.testing._model.errors import StoppedError
from noughts.testing._running.guard import guarded
from noughts.testing._running.tracebacks import crash_from

P = ParamSpec("P")
Boards = Mapping[str, Board]

_SECONDS = 5.0


class NotYetError(Exception):
    """What is still wrong with an answer, and any boards that show it, by their titles."""

    def __init__(self, complaint: str, boards: Boards | Board | None = None) -> None:
        super().__init__(complaint)
        self.boards = {"": boards} if isinstance(boards, Board) else boards or {}


@dataclass(frozen=True, repr=False)
class Verdict:
    """How an exercise went, with a remark on why."""

    is_correct: bool
    remark: str
    boards: Boards = field(default_factory=dict)

    @property
    def _words(self) -> str:
        return f"{'✓ Correct.' if self.is_correct else '✗ Not yet.'} {self.remark}"

    def __repr__(self) -> str:
        boards = (f"{title}\n{board}".lstrip() for title, board in self.boards.items())
        return "\n".join([self._words, *boards])

    def _repr_html_(self) -> str | None:
        words = f'<pre style="white-space: pre-wrap">{escape(self._words)}</pre>'
        return words + row_html(self.boards) if self.boards else None


def exercise(judge: Callable[P, str]) -> Callable[P, Verdict]:
    """Make a check out of a function that returns praise or raises `NotYetError`."""

    @functools.wraps(judge)
    def give_verdict(*args: P.args, **kwargs: P.kwargs) -> Verdict:
        printed = Printed()

        def task(_watch: object) -> str:
            with printed.listening():
                return judge(*args, **kwargs)

        try:
            # Waiting is for the harness, which has limits of its own.
            return Verdict(True, guarded(task, call_seconds=_SECONDS, wait_seconds=600))
        except NotYetError as why:
            return Verdict(False, str(why), why.boards)
        except Exception as error:
            crash = error.crash if isinstance(error, StoppedError) else crash_from(error)
            return Verdict(False, "\n".join([crash.message, *map(_quoted, crash.places[-1:])]))
        finally:
            if printed.text:
                print(printed)

    return give_verdict


def require(condition: object, complaint: str, board: Board | None = None) -> None:
    """End the check with "Not yet" and `complaint`, unless `condition` holds."""
    if not condition:
        raise NotYetError(complaint, board)


def require_answer(*answers: object) -> None:
    """Refuse an answer that is still the `...` of the exercise."""
    require(all(answer is not ... for answer in answers), "Replace each ... with your answer.")


def answer_of(function: Callable[..., Any], *arguments: object) -> Any:
    """Call a student's function, which must return something."""
    answer = function(*arguments)
    require_answer(answer)
    if answer is None:
        code = inspect.unwrap(function).__code__
        start = _quoted(place_at(code.co_filename, code.co_firstlineno))
        raise NotYetError(f"{code.co_name} returned None. Is a return missing?\n{start}")
    return answer


def numbers(answer: Any, form: str) -> tuple[int, ...]:
    """Read an answer that should look like `form`, such as "(row, col)"."""
    require_answer(answer)
    fits = isinstance(answer, list | tuple) and len(answer) == form.count(",") + 1
    require(
        fits and all(isinstance(each, Integral) for each in answer), f"{answer!r} is not {form}."
    )
    return tuple(map(int, answer))


def listed(answer: Any, what: str) -> list[Any]:
    """Read an answer that should be a list of `what`."""
    require_answer(answer)
    is_list = isinstance(answer, Iterable) and not isinstance(answer, str)
    require(is_list, f"{answer!r} is not a list of {what}.")
    items = list(answer)
    require_answer(*items)
    return items


def entry(answer: Any, key: str) -> Any:
    """Read one part of an answer that should be a dict."""
    has_key = isinstance(answer, Mapping) and key in answer
    require(has_key, f"The answer must be a dict, with the key {key!r}.")
    require_answer(answer[key])
    return answer[key]


def require_own_work(function: Callable[..., Any], *helpers: Callable[..., Any]) -> None:
    """Refuse a function that hands the question to one of the engine's `helpers`."""
    for part in parts_of(function):
        names = part.__code__.co_names if isinstance(part, FunctionType) else ()
        for helper in helpers:
            is_imported = helper.__name__ in names and "noughts" in names
            is_instance = isinstance(helper, type) and isinstance(part, helper)
            is_used = is_imported or is_instance or part is helper
            require(not is_used, f"Work it out without {helper.__name__}.")


def parts_of(function: Callable[..., Any]) -> list[Any]:
    """A function, and all that it refers to: through globals, closures, defaults and helpers."""
    parts: list[Any] = [function]
    for part in parts:
        found = list(getattr(part, "__dict__", {}).values()) if _is_students(part) else []
        if isinstance(part, MethodType):
            found += [part.__self__, part.__func__]
        if isinstance(part, FunctionType) and _is_students(part):
            found += [part.__globals__.get(name) for name in _globals_of(part.__code__)]
            found += [*(part.__defaults__ or ()), *(part.__kwdefaults__ or {}).values()]
            found += inspect.getclosurevars(part).nonlocals.values()
        for each in found:
            if not any(each is known for known in parts):
                parts.append(each)
    return parts


@contextmanager
def forgetting(function: Callable[..., Any]) -> Iterator[None]:
    """Have a function of a game start with an empty memory, and afterwards give it back its own."""
    parts = parts_of(function)
    tables = [(part, part.copy()) for part in parts if isinstance(part, dict | set)]
    caches = [part for part in parts if _is_students(part) and hasattr(part, "cache_clear")]
    memories: list[dict[Any, Any] | set[Any]] = []

    def forget() -> None:
        for memory in memories:
            memory.clear()
        for cache in caches:
            cache.cache_clear()

    try:
        # A memory fills again once it is emptied, and a table of constants does not. One memory
        # may be answering for another, so each is tried twice.
        for table, before in tables * 2:
            memories.append(table)
            forget()
            with suppress(Exception):
                function(Game(Board.parse("XOX/.O./.X.")))
            if not table:
                memories.pop().update(before)
        forget()
        yield
    finally:
        for table, before in tables:
            table.clear()
            table.update(before)


def require_fast_and_right(solution: type, problem: str) -> Report:
    """Put a class through the harness, asking for O(1) time."""
    report = check(solution, problem=problem)
    require(report.passed, f"The harness says:\n\n{report}")
    require(report.time, f"The answers are right, but the time was not measured:\n\n{report}")
    require(report.time == "O(1)", f"The answers are right, but a move takes {report.time}.")
    return report


def random_positions(start: Game, *, games: int) -> Iterator[Game]:
    """The position after each move of some random games, the same ones every time."""
    dice = random.Random(0)
    for _ in range(games):
        game = start.copy()
        while not game.is_over:
            game.move(*dice.choice(game.legal_moves()))
            yield game


def _quoted(place: Place) -> str:
    return f"at line {place.line}: {place.source}"


def _is_students(part: object) -> bool:
    return getattr(part, "__module__", None) == "__main__"


def _globals_of(code: CodeType) -> list[str]:
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    own = [op.argval for op in dis.get_instructions(code) if op.opname == "LOAD_GLOBAL"]
    return [*own, *(name for each in inner for name in _globals_of(each))]
