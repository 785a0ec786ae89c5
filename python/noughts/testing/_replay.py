"""Runs an input in LeetCode's two-list format."""

import ast
import contextlib
import json
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import Any

from noughts.testing._languages import drivers
from noughts.testing._languages.python.shape import has_method, require_class
from noughts.testing._model.cases import Case, as_lists
from noughts.testing._model.crash import Crash, shorten
from noughts.testing._model.errors import UncheckableError, UnreadableError
from noughts.testing._model.runner import Runner
from noughts.testing._model.session import Session
from noughts.testing._problems import PROBLEMS
from noughts.testing._problems.method.problem import MethodProblem
from noughts.testing._submission import open_submission, scratch_folder

_UNREADABLE = (ValueError, SyntaxError, TypeError, RecursionError, MemoryError)
_PASTED_CHARACTERS = str.maketrans("\u201c\u201d\u2018\u2019\u00a0", "\"\"'' ", "\u200b\ufeff")


def replay(
    solution: type | PathLike[str],
    calls: Sequence[str] | str,
    arguments: Sequence[Sequence[Any]] | str,
) -> list[Any]:
    """Make `calls` with `arguments`, and return their results, with `None` for the constructor.

    Both may be lists or pasted text. The solution runs unguarded: its prints show, its
    exceptions come through, and a debugger works. It may be the `pathlib.Path` of a file too; in
    another language than Python its prints are hidden, and a crash raises `RuntimeError`.

    >>> from noughts import TicTacToe
    >>> from noughts.testing import replay
    >>> replay(TicTacToe, ["TicTacToe", "move", "move"], [[2], [0, 0, 1], [0, 1, 1]])
    [None, 0, 1]
    """
    names, argument_lists = _as_list(calls, "calls"), _as_list(arguments, "arguments")
    _validate_lists(names, argument_lists)
    if isinstance(solution, PathLike):
        return _replay_file(Path(solution), names, argument_lists)
    _validate_names(require_class(solution), names)
    instance: object = None
    results: list[Any] = []
    for name, given in zip(names, argument_lists, strict=True):
        if name == names[0]:
            instance = solution(*given)
            results.append(None)
        else:
            results.append(getattr(instance, name)(*given))
    return results


def _replay_file(path: Path, names: list[str], argument_lists: list[Any]) -> list[Any]:
    path.stat()  # A missing file raises the usual error.
    problems = list(_problems_called_by(names, argument_lists))
    if not problems:
        raise ValueError("a file can replay only the calls of one of the problems, such as 348")
    with scratch_folder() as scratch, contextlib.ExitStack() as stack:
        try:
            submission = open_submission(path, scratch)
            session = Session(scratch=scratch, drivers=drivers.shared_folder())
            searches = (problem.find(submission, session).candidates for problem in problems)
            candidates = next(filter(None, searches), None)
        except (UnreadableError, UncheckableError) as error:
            raise TypeError(f"cannot replay {path}: {error}") from None
        if candidates is None:
            raise TypeError(f"nothing to run in {path}: expected {problems[0].shape}")
        for each in candidates:
            if isinstance(each.solution, Runner):
                stack.callback(each.solution.close)
        runner = min(candidates, key=lambda each: each.name != names[0]).solution
        if isinstance(runner, Crash):
            raise TypeError(f"cannot replay {path}: {runner.summary()}")
        assert isinstance(runner, Runner)
        runner.prepare()
        results: list[Any] = []
        starts = [at for at, name in enumerate(names) if name == names[0]]
        for start, end in pairwise([*starts, len(names)]):
            arguments, *calls = map(tuple, argument_lists[start:end])
            results += [None, *runner.replay(Case(arguments, tuple(calls), ()))]
        return results


def _problems_called_by(names: list[str], argument_lists: list[Any]) -> Iterator[MethodProblem]:
    for problem in PROBLEMS.values():
        if isinstance(problem, MethodProblem) and names:
            call = problem.signature
            shapes = {names[0]: len(call.constructor_parameters), call.method: len(call.parameters)}
            if all(
                shapes.get(n) == len(given) for n, given in zip(names, argument_lists, strict=True)
            ):
                yield problem


def _as_list(value: object, what: str) -> list[Any]:
    if isinstance(value, str):
        value = _parse(value, what)
    if not isinstance(value, (list, tuple)):
        raise TypeError(f"{what} must be a list or its text, not {type(value).__name__}")
    return list(as_lists(value))


def _parse(text: str, what: str) -> object:
    """Read the list in `text`, ignoring a label such as `Input:` around it."""
    if found := re.search(r"\[.*\]", text.translate(_PASTED_CHARACTERS), re.DOTALL):
        for read in (json.loads, ast.literal_eval):
            with contextlib.suppress(*_UNREADABLE):
                return read(found[0])
    raise ValueError(f"{what} must be the text of one list, not {shorten(text, 60)!r}")


def _validate_lists(names: list[Any], argument_lists: list[Any]) -> None:
    if len(names) != len(argument_lists):
        raise ValueError(
            f"there are {len(names)} calls but {len(argument_lists)} lists of arguments: "
            "each call needs one, the constructor too"
        )
    for index, (name, given) in enumerate(zip(names, argument_lists, strict=True)):
        if not isinstance(name, str):
            raise TypeError(f"calls[{index}] must be a name such as 'move', not {name!r}")
        if not isinstance(given, list):
            raise TypeError(f"arguments[{index}] must be a list, not {given!r}")


def _validate_names(solution: type, names: list[str]) -> None:
    for index, name in enumerate(names):
        is_method = has_method(solution, name)
        if index == 0 and is_method:
            raise ValueError(f"the first call must be the class's name, not the method {name!r}")
        if name != names[0] and not is_method:
            raise ValueError(
                f"calls[{index}] is {name!r}, but {solution.__name__} has no such method"
            )
