"""Runs an input in LeetCode's two-list format."""

from __future__ import annotations

import ast
import json
import re
from collections.abc import Sequence
from typing import Any

from noughts.testing._languages.python.shape import has_method, require_class
from noughts.testing._model.cases import as_lists
from noughts.testing._model.crash import shorten

_PASTED_CHARACTERS = str.maketrans("\u201c\u201d\u2018\u2019\u00a0", "\"\"'' ", "\u200b\ufeff")


def replay(
    solution: type, calls: Sequence[str] | str, arguments: Sequence[Sequence[Any]] | str
) -> list[Any]:
    """Make `calls` with `arguments`, and return their results, with `None` for the constructor.

    Both may be lists or pasted text. The solution runs unguarded: its prints show, its
    exceptions come through, and a debugger works.
    """
    require_class(solution)
    names, argument_lists = _as_list(calls, "calls"), _as_list(arguments, "arguments")
    _validate(solution, names, argument_lists)
    instance: object = None
    results: list[Any] = []
    for name, given in zip(names, argument_lists, strict=True):
        if name == names[0]:
            instance = solution(*given)
            results.append(None)
        else:
            results.append(getattr(instance, name)(*given))
    return results


def _as_list(value: object, what: str) -> list[Any]:
    if isinstance(value, str):
        value = _parse(value, what)
    if not isinstance(value, (list, tuple)):
        raise TypeError(f"{what} must be a list or its text, not {type(value).__name__}")
    return list(as_lists(value))


def _parse(text: str, what: str) -> object:
    """Read the list in `text`, ignoring a label such as `Input:` around it."""
    found = re.search(r"\[.*\]", text.translate(_PASTED_CHARACTERS), re.DOTALL)
    for read in (json.loads, ast.literal_eval) if found else ():
        try:
            return read(found[0] if found else "")
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
    raise ValueError(f"{what} must be the text of one list, not {shorten(text, 60)!r}")


def _validate(solution: type, names: list[Any], argument_lists: list[Any]) -> None:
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
        is_method = has_method(solution, name)
        if index == 0 and is_method:
            raise ValueError(f"the first call must be the class's name, not the method {name!r}")
        if name != names[0] and not is_method:
            raise ValueError(
                f"calls[{index}] is {name!r}, but {solution.__name__} has no such method"
            )
