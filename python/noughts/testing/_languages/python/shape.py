"""Asks a Python class or function what it can be called with."""

from __future__ import annotations

import dis
import inspect
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from types import CodeType, FunctionType, MethodDescriptorType
from typing import Any

from noughts.testing._languages.declared import Declared, Parameters
from noughts.testing._model.cases import Signature
from noughts.testing._model.crash import Crash

_ANYTHING = Parameters(takes_more=True)


@dataclass(eq=False)
class Definition(Declared):
    """A class or function that a file defines, or tries to."""

    outcome: Any = None
    """The class or function, or the `Crash` that came of defining it."""

    def __post_init__(self) -> None:
        made = self.outcome
        if self.is_function:
            written = re.search(r"\(\s*(?:self\s*,\s*)?(\w*)", self.text)
            guessed = Parameters(written.groups() if written else ())
            own = _parameters(made) if callable(made) else guessed
            self.methods = [(self.name, _without_first(own) if own.names[:1] == ("self",) else own)]
        elif isinstance(made, type):
            self.constructors, self.methods = [_parameters(made)], list(_methods(made))
            self.is_abstract = inspect.isabstract(made) or getattr(made, "_is_protocol", False)

    def contrast(self, call: Signature, rivals: Sequence[Signature]) -> str:
        if isinstance(self.outcome, Crash):
            return self.outcome.summary()
        own = getattr(self.outcome, "__dict__", ())
        has_typo = "__init__" not in own and any(re.fullmatch(r"_+ini?t_*|init_*", n) for n in own)
        is_misspelled = has_typo and call.constructor_parameters
        return super().contrast(call, rivals) + (
            "; is __init__ misspelled?" if is_misspelled else ""
        )


def require_fit(solution: object, call: Signature, rivals: Sequence[Signature]) -> type:
    """Return `solution` if it is a class that fits `call`, or raise `TypeError`."""
    if isinstance(solution, str):
        raise TypeError("the solution must be a class, or a file's pathlib.Path, not a str")
    if isinstance(solution, FunctionType) and call.function_clue:
        solution = as_class(solution, call)
    solution = require_class(solution)
    if not (definition := Definition(solution.__name__, outcome=solution)).fits(call):
        raise TypeError(definition.contrast(call, rivals))
    return solution


def as_class(solution: Any, call: Signature) -> type:
    """Make a class of a bare function, which may have kept its `self`."""
    if isinstance(solution, type):
        return solution
    method = solution if _parameters(solution).names[:1] == ("self",) else staticmethod(solution)
    return type(getattr(solution, "__name__", call.method), (), {call.method: method})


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
    return callable(getattr(solution, name, None)) or name in dict(_methods(solution))


def _methods(solution: type) -> Iterator[tuple[str, Parameters]]:
    names = (name for base in solution.__mro__[:-1] for name in vars(base) if name[0] != "_")
    for name in dict.fromkeys(names):
        member = inspect.getattr_static(solution, name)
        if isinstance(member, staticmethod | classmethod):
            yield name, _parameters(getattr(solution, name))
        elif inspect.isfunction(member) or isinstance(member, MethodDescriptorType):
            yield name, _without_first(_parameters(member))
        elif name == "move" and (callable(member) or hasattr(member, "__get__")):
            yield name, _ANYTHING  # What a decorator made of it does not say.
    for base in solution.__mro__:
        code = getattr(vars(base).get("__init__"), "__code__", None)
        if isinstance(code, CodeType) and _sets_move(code):
            yield "move", _ANYTHING


def _sets_move(constructor: CodeType) -> bool:
    """Spot `self.move = ...`, where that is a closure or a method and not a stored argument."""
    stored = {
        each.argval for each in dis.get_instructions(constructor) if each.opname == "STORE_ATTR"
    }
    return "move" in stored and "move" not in constructor.co_varnames[: constructor.co_argcount]


def _parameters(function: Callable[..., Any]) -> Parameters:
    options: dict[str, Any] = {}
    if sys.version_info >= (3, 14):
        # Annotations are evaluated on demand, and may name something never imported.
        from annotationlib import Format

        options["annotation_format"] = Format.FORWARDREF
    try:
        every = inspect.signature(function, **options).parameters.values()
    except (TypeError, ValueError):  # Native code may not say.
        return _ANYTHING
    listed = [each for each in every if each.kind <= each.POSITIONAL_OR_KEYWORD]
    optional = sum(each.default is not each.empty for each in listed)
    takes_more = any(each.kind is each.VAR_POSITIONAL for each in every)
    return Parameters(tuple(each.name for each in listed), optional, takes_more)


def _without_first(parameters: Parameters) -> Parameters:
    return parameters._replace(names=parameters.names[1:])
