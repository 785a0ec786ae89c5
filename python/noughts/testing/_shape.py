"""Whether a class can be called the way a problem calls it."""

from __future__ import annotations

import dis
import inspect
import re
import sys
from collections.abc import Callable
from types import CodeType
from typing import Any

from noughts.testing._problem import Problem
from noughts.testing._problems import PROBLEMS

_PLAYER = re.compile(r"player|piece|mark|symbol|token|who|turn|^p$|^pid$", re.IGNORECASE)
_PLAYER_COUNT = re.compile(r"player", re.IGNORECASE)


def misfit(solution: type, problem: Problem) -> str | None:
    """Say what was found and what was expected, or return `None` if the class fits."""
    if _fits(solution, problem):
        return None
    message = (
        f"found {_shape_of(solution, problem)}, but problem {problem.name} calls {problem.shape}"
    )
    if problem.constructor_parameters and _misspells_init(solution):
        message += "; is __init__ misspelled?"
    others = [other.name for other in PROBLEMS.values() if _fits(solution, other)]
    return f"{message}; it would fit problem {' or '.join(others)}" if others else message


def takes_column_first(solution: type, problem: Problem) -> bool:
    """Spot `move(col, row, player)`, which mirrors the board and so gives the same answers."""
    first, second, *_ = *_names(_method_signature(solution, problem.method)), "", ""
    return first.startswith("col") and second.startswith("row")


def require_fit(solution: object, problem: Problem) -> type:
    """Return `solution` if it is a class that fits `problem`, or raise `TypeError`."""
    solution = require_class(solution)
    if reason := misfit(solution, problem):
        raise TypeError(reason)
    return solution


def require_class(solution: object) -> type:
    """Return `solution` if it is a class, or raise `TypeError`."""
    if not isinstance(solution, type):
        raise TypeError(
            f"the solution must be a class, not an object of type {type(solution).__name__}: "
            "pass the class itself, without calling it or quoting its name"
        )
    return solution


def has_method(solution: type, name: str) -> bool:
    """Say whether objects of this class will have a method called `name`."""
    return callable(getattr(solution, name, None)) or _is_made_in_constructor(solution, name)


def _is_made_in_constructor(solution: type, name: str) -> bool:
    """Spot `self.move = move`, where `move` is a closure and not, say, a stored argument."""
    for base in solution.__mro__:
        code = getattr(vars(base).get("__init__"), "__code__", None)
        if not isinstance(code, CodeType):
            continue
        inner = {each.co_name for each in code.co_consts if isinstance(each, CodeType)}
        stored = {each.argval for each in dis.get_instructions(code) if each.opname == "STORE_ATTR"}
        if name in stored and any(each == "<lambda>" or each.isidentifier() for each in inner):
            return True
    return False


def _fits(solution: type, problem: Problem) -> bool:
    if not has_method(solution, problem.method) or inspect.isabstract(solution):
        return False
    constructor, method = _signature(solution), _method_signature(solution, problem.method)
    if not _accepts(constructor, problem.constructor_parameters):
        return False
    # Other names are fine, but not the right names in the wrong places.
    for name, expected in zip(_names(constructor), problem.constructor_parameters, strict=False):
        if (name == "k" and expected != "k") or (
            _PLAYER_COUNT.search(name) and expected != "players"
        ):
            return False
    names = _names(method)[: len(problem.parameters)]
    player_places = [place for place, name in enumerate(names) if _PLAYER.search(name)]
    player_misplaced = len(names) == 3 and len(player_places) == 1 and player_places != [2]
    return _accepts(method, problem.parameters) and not player_misplaced


def _misspells_init(solution: type) -> bool:
    misspelled = (re.fullmatch(r"_+ini?t_*|init_*", name) for name in vars(solution))
    return "__init__" not in vars(solution) and any(misspelled)


def _shape_of(solution: type, problem: Problem) -> str:
    constructor = f"{solution.__name__}({', '.join(_names(_signature(solution)))})"
    if inspect.isabstract(solution):
        return f"the abstract class {constructor}"
    methods = [name for name, value in vars(solution).items() if callable(value) and name[0] != "_"]
    if callable(getattr(solution, problem.method, None)):
        methods = [problem.method]
    calls = [
        f"{name}({', '.join(_names(_method_signature(solution, name)))})" for name in methods[:4]
    ]
    if len(calls) == 1:
        return f"{constructor}.{calls[0]}"
    return f"{constructor} with {', '.join(calls) or 'no methods'}"


def _signature(function: Callable[..., Any]) -> inspect.Signature | None:
    try:
        if sys.version_info >= (3, 14):
            # Annotations are evaluated on demand, and may name something never imported.
            from annotationlib import Format

            return inspect.signature(function, annotation_format=Format.FORWARDREF)
        return inspect.signature(function)
    except (TypeError, ValueError):  # Native code may not say.
        return None


def _method_signature(solution: type, name: str) -> inspect.Signature | None:
    if not callable(getattr(solution, name, None)):
        return None
    signature = _signature(getattr(solution, name))
    if signature is None or isinstance(
        inspect.getattr_static(solution, name, None), (staticmethod, classmethod)
    ):
        return signature
    parameters = list(signature.parameters.values())
    if parameters and parameters[0].kind is not inspect.Parameter.VAR_POSITIONAL:
        del parameters[0]
    return signature.replace(parameters=parameters)


def _names(signature: inspect.Signature | None) -> list[str]:
    return list(signature.parameters) if signature else []


def _accepts(signature: inspect.Signature | None, arguments: tuple[str, ...]) -> bool:
    try:
        if signature:
            signature.bind(*arguments)
    except TypeError:
        return False
    return True
