"""A class or a function in any language, and whether it has the shape that a problem calls."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from noughts.testing._model.cases import Signature
from noughts.testing._model.crash import place_at

_PLAYER = re.compile(r"player|piece|mark|symbol|token|who|turn|^p$|^pid$", re.IGNORECASE)
_METHODS_SHOWN = 4


class Parameters(NamedTuple):
    """Those of one constructor or method."""

    names: tuple[str, ...] = ()
    optional: int = 0
    takes_more: bool = False

    def __str__(self) -> str:
        return f"({', '.join(self.names)})"

    def accepts(self, given: Sequence[str]) -> bool:
        most = len(given) if self.takes_more else len(self.names)
        return len(self.names) - self.optional <= len(given) <= most


@dataclass(eq=False)
class Declared:
    """A class, another name for one, or a function that stands for a class with one method."""

    name: str
    file: str = ""
    line: int = 1
    text: str = ""
    uses: Set[str] = frozenset()
    """The names that its code mentions."""
    constructors: list[Parameters] = field(default_factory=list)
    methods: list[tuple[str, Parameters]] = field(default_factory=list)
    is_abstract: bool = False
    is_function: bool = False

    def __str__(self) -> str:
        return f"class {self.name} at {place_at(self.file, self.line).describe()}"

    def answers_alone(self, call: Signature) -> bool:
        """Say whether it is a function that answers the problem with no class around it."""
        if not (self.is_function and call.function_clue):
            return False
        parameters = self.methods[0][1]
        is_named = self.name.replace("_", "").lower() == call.method.lower()
        has_clue = re.search(call.function_clue, self.text, re.IGNORECASE)
        takes_it = bool(parameters.names[:1] == call.parameters and has_clue)
        return parameters.accepts(call.parameters) and (is_named or takes_it)

    def fits(self, call: Signature) -> bool:
        """Say whether it can be seen to take the problem's calls."""
        if self.answers_alone(call):
            return True
        return not self.is_abstract and any(
            constructor.accepts(call.constructor_parameters)
            and method.accepts(call.parameters)
            and _are_in_order(constructor.names, method.names, call)
            for constructor in self.constructors or [Parameters()]
            for name, method in self.methods
            if name == call.method != self.name
        )

    def remarks(self, call: Signature) -> Iterator[str]:
        """Yield what is worth knowing about a class that is being checked."""
        if self.name != call.class_name and not self.answers_alone(call):
            yield f"checking {self}; LeetCode expects the name {call.class_name}"
        for name, parameters in self.methods:
            if re.fullmatch(rf"{call.method}_?[vV]?\d+", name) and not self.is_function:
                yield f"not checking {name} in {self}: only {call.method} is called"
            # That mirrors the board, and so gives the same answers.
            elif name == call.method and re.match(r"\(col\w*, row", str(parameters)):
                yield f"{self} takes its column first, but is called as {call}"

    def misfit(self, call: Signature, rivals: Sequence[Signature]) -> str:
        """Say why it is not being checked."""
        if self.is_function and self.name == call.method and not call.function_clue:
            return f"found a function {call.method}, which must be a method of the class"
        return f"cannot run {self}: {self.contrast(call, rivals)}"

    def contrast(self, call: Signature, rivals: Sequence[Signature]) -> str:
        """Say what was found, and what was expected."""
        methods = [each for each in self.methods if each[0] == call.method] or self.methods
        listed = ", ".join(f"{name}{each}" for name, each in methods[:_METHODS_SHOWN])
        found = f"{self.name}{(self.constructors or [Parameters()])[0]}"
        found += f".{listed}" if len(methods) == 1 else f" with {listed or 'no methods'}"
        found = f"the abstract class {found}" if self.is_abstract else found
        message = f"found {found}, but problem {call.problem} calls {call}"
        others = " or ".join(
            rival.problem for rival in rivals if rival != call and self.fits(rival)
        )
        return f"{message}; it would fit problem {others}" if others else message


def _are_in_order(constructor: Sequence[str], method: Sequence[str], call: Signature) -> bool:
    """Other names for the parameters are fine, but not ours in the wrong places."""
    for name, expected in zip(constructor, call.constructor_parameters, strict=False):
        is_length = name == "k" and len(constructor) > 1
        is_players = name == "p" or "player" in name.lower()
        if (is_length and expected != "k") or (is_players and expected != "players"):
            return False
    names = method[: len(call.parameters)]
    player_places = [place for place, name in enumerate(names) if _PLAYER.search(name)]
    return len(names) != 3 or len(player_places) != 1 or player_places == [2]
