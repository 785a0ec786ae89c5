"""Proposes the classes that may answer a problem, and explains those that cannot.

A proposal need only be likely: the language is then asked whether it can be called.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from noughts.testing._languages.source.declarations import Declared, Parameters
from noughts.testing._languages.source.syntax import words_in
from noughts.testing._model.cases import Signature


def inherit(declared: Sequence[Declared]) -> None:
    """Give each class the methods, and if it has none the constructors, of those that it names."""
    by_name = {each.name: each for each in declared if not each.is_function}
    for each in [*declared] * 2:  # Twice, for a base that is declared after its own base's heir.
        for base in filter(None, map(by_name.get, sorted(each.bases))):
            each.methods += [method for method in base.methods if method not in each.methods]
            each.constructors = each.constructors or base.constructors


def proposals(declared: Sequence[Declared], call: Signature, code: str) -> list[Declared]:
    """Return those that are worth building, out of all that `code` declares."""
    has_method = call.method in words_in(code)
    return [
        each
        for each in declared
        if fits(each, call) or (has_method and _may_fit_unseen(each, declared, call))
    ]


def fits(declared: Declared, call: Signature) -> bool:
    """Say whether it can be seen to take the problem's calls."""
    if declared.is_function and call.function_clue:
        takes_it = declared.methods[0][1].names == call.parameters
        has_clue = re.search(call.function_clue, _text_of(declared), re.IGNORECASE)
        return declared.name == call.method or bool(takes_it and has_clue)
    return not declared.is_abstract and any(
        constructor.accepts(len(call.constructor_parameters))
        and method.accepts(len(call.parameters))
        and call.suits(constructor.names, method.names)
        and name != declared.name
        for constructor in declared.constructors or [Parameters()]
        for name, method in declared.methods
        if name == call.method
    )


def _may_fit_unseen(declared: Declared, others: Sequence[Declared], call: Signature) -> bool:
    """A typo, a macro or a base class elsewhere may hide the constructor or the method."""
    methods = [each for name, each in declared.methods if name == call.method]
    if declared.is_abstract or (declared.constructors and methods):
        return False
    if any(not each.accepts(len(call.parameters)) for each in methods):
        return False
    if call.is_expected_name(declared.name):
        count = len(call.constructor_parameters)
        return not declared.constructors or any(c.accepts(count) for c in declared.constructors)
    is_outermost = any(declared.part in each.part.around() for each in others)
    has_typo = declared.code.count("(") != declared.code.count(")") and not is_outermost
    return has_typo and bool(
        re.search(rf"(?<!\.)\b{call.method}\s*\(|\.{call.method}\s*=", declared.code)
    )


def _text_of(declared: Declared) -> str:
    part = declared.part
    return part.outline.text[part.start : part.end]


def without_helpers(fitting: Sequence[Declared], call: Signature) -> list[Declared]:
    """Leave out a base class or a board that another solution is built on."""

    def is_helper(one: Declared) -> bool:
        return not call.is_expected_name(one.name) and any(
            other.name != one.name
            and other.part not in one.part.around()
            and one.name in words_in(other.code)
            for other in fitting
        )

    return [each for each in fitting if not is_helper(each)] or [*fitting]


def remarks(declared: Declared, call: Signature) -> Iterator[str]:
    """Yield what is worth knowing about a class that is being checked."""
    if declared.is_function:
        return
    where = f"class {declared.name} at line {declared.line}"
    if declared.name != call.class_name:
        yield f"checking {where}; LeetCode expects the name {call.class_name}"
    for name, parameters in declared.methods:
        if re.fullmatch(rf"{call.method}_?[vV]?\d+", name):
            yield f"not checking {name} in {where}: only {call.method} is called"
        elif name == call.method and call.is_mirrored_by(parameters.names):
            yield f"{where} takes its column first, but is called as {call}"


def misfit(declared: Declared, call: Signature, rivals: Sequence[Signature]) -> str:
    """Say what was found, and what was expected."""
    constructor = (declared.constructors or [Parameters()])[0]
    methods = [each for each in declared.methods if each[0] == call.method] or declared.methods
    shape = call.contrast(
        f"{declared.name}({', '.join(constructor.names)})",
        [f"{name}({', '.join(parameters.names)})" for name, parameters in methods],
        [rival for rival in rivals if rival != call and fits(declared, rival)],
    )
    return f"cannot run class {declared.name} at line {declared.line}: {shape}"
