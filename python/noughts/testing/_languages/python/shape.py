"""Whether a class can be called the way a problem calls it."""

from __future__ import annotations

import dis
import inspect
import re
import sys
from collections.abc import Callable, Sequence
from types import CodeType, FunctionType
from typing import Any

from noughts.testing._model.cases import Signature


def misfit(solution: type, call: Signature, rivals: Sequence[Signature] = ()) -> str | None:
    """Say what was found and what was expected, or return `None` if the class fits."""
    if _fits(solution, call):
        return None
    constructor = f"{solution.__name__}({', '.join(_names(_signature(solution)))})"
    if inspect.isabstract(solution):
        constructor = f"the abstract class {constructor}"
    methods = [name for name, value in vars(solution).items() if callable(value) and name[0] != "_"]
    if callable(getattr(solution, call.method, None)):
        methods = [call.method]
    calls = [f"{name}({', '.join(parameters_of(solution, name))})" for name in methods]
    message = call.contrast(constructor, calls, [each for each in rivals if _fits(solution, each)])
    is_misspelled = call.constructor_parameters and _misspells_init(solution)
    return f"{message}; is __init__ misspelled?" if is_misspelled else message


def parameters_of(solution: type, method: str) -> list[str]:
    """Name a method's parameters, leaving out `self`."""
    return _names(_method_signature(solution, method))


def require_fit(solution: object, call: Signature, rivals: Sequence[Signature]) -> type:
    """Return `solution` if it is a class that fits `call`, or raise `TypeError`."""
    if isinstance(solution, str):
        raise TypeError("the solution must be a class, or a file's pathlib.Path, not a str")
    if isinstance(solution, FunctionType) and call.function_clue:
        solution = as_class(solution, call)
    solution = require_class(solution)
    if reason := misfit(solution, call, rivals):
        raise TypeError(reason)
    return solution


def as_class(function: Callable[..., Any], call: Signature) -> type:
    """Make a solution of a bare function, which may have kept its `self`."""
    keeps_self = _names(_signature(function))[:1] == ["self"]
    method = function if keeps_self else staticmethod(function)
    return type(getattr(function, "__name__", call.method), (), {call.method: method})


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


def _fits(solution: type, call: Signature) -> bool:
    if not has_method(solution, call.method) or inspect.isabstract(solution):
        return False
    constructor, method = _signature(solution), _method_signature(solution, call.method)
    return (
        _accepts(constructor, call.constructor_parameters)
        and _accepts(method, call.parameters)
        and call.suits(_names(constructor), _names(method))
    )


def _misspells_init(solution: type) -> bool:
    misspelled = (re.fullmatch(r"_+ini?t_*|init_*", name) for name in vars(solution))
    return "__init__" not in vars(solution) and any(misspelled)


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
