"""Finds the class `Referee`, in Python or Java, and puts an `Interviewer` in front of it.

That has a single method, as the other problems' solutions do, so the same runners can call it.
"""

from __future__ import annotations

import operator
import re
import reprlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from noughts.testing._languages.building import Built, Project
from noughts.testing._languages.declared import Declared
from noughts.testing._languages.java import Java
from noughts.testing._languages.language import Language, Request
from noughts.testing._languages.python import Python
from noughts.testing._languages.python.loader import forget_imports, load
from noughts.testing._languages.python.runner import PythonRunner
from noughts.testing._languages.python.shape import Definition
from noughts.testing._languages.source.declarations import Written
from noughts.testing._model.cases import Repr, Signature
from noughts.testing._model.crash import Crash
from noughts.testing._model.runner import Runner
from noughts.testing._model.session import Session
from noughts.testing._problems.interview.calls import RULES, Member, Setup, rule_function
from noughts.testing._submission.reading import Source

D = TypeVar("D", bound=Declared)

SIGNATURE = Signature("interview", "Referee", ("options",), "move", ("row", "col"), ("int", "int"))
_DECLARATION = re.compile(r"\b(class|record) +Referee\b")
_METHODS = [member.name.lower() for member in Member]


def declares_referee(source: Source) -> bool:
    return bool(_DECLARATION.search(source.text))


class Interviewer:
    """Makes `Call`s on any number of referees."""

    referee_class: type

    def __init__(self) -> None:
        self._referees: dict[int, Any] = {}

    def call(self, number: int, member: Member, arguments: tuple[int, ...]) -> object:
        name = _METHODS[member]
        if name == "new":
            self._referees[number] = self.referee_class(Setup(*arguments).options)
            return None
        referee = self._referees[number]
        if name == "move_and_result":
            referee.move(*arguments)
            return referee.result()
        if not callable(method := getattr(referee, name)):
            raise TypeError(f"{name} must be a method, and not a property or a field")
        if name == "use_rule":
            method(rule_function(arguments[0]))
            return None
        return _cell_text(method()) if name == "suggest" else method(*arguments)


def _cell_text(answer: Any) -> str:
    try:
        row, col = map(operator.index, answer)
    except (TypeError, ValueError):
        return Repr(reprlib.repr(answer))
    return f"({row}, {col})"


class PythonReferee(PythonRunner):
    """Calls a Python `Referee`. Given a way to `load` that again, it can restart."""

    def __init__(
        self, referee: type, file: str | None = None, load: Callable[[], type] | None = None
    ) -> None:
        super().__init__(_interviewer_of(referee), "call", file)
        self._load, self.can_restart = load, load is not None

    def restart(self) -> None:
        assert self._load
        self.solution = _interviewer_of(self._load())


def _interviewer_of(referee: type) -> type:
    return type(referee.__name__, (Interviewer,), {"referee_class": referee})


def _referees(declared: Sequence[D]) -> list[D]:
    return [each for each in declared if each.name == SIGNATURE.class_name]


class _Python(Python):
    def declared(self, sources: Sequence[Source], request: Request) -> list[Definition]:
        return _referees(super().declared([*filter(declares_referee, sources)], request))

    def may_fit_unseen(self, declared: Definition, call: Signature) -> bool:
        """Whatever it lacks, the first call that needs that will say so."""
        return True

    def solution(self, declared: Definition, request: Request, notes: list[str]) -> Runner | Crash:
        if isinstance(declared.outcome, Crash):
            return declared.outcome
        submission, _, _, session = request
        source = next(each for each in submission.sources if each.file == declared.file)

        def load_again() -> type:
            forget_imports(submission)
            loaded = load(source, submission, Session(fatal_lines=session.fatal_lines))
            again = (each.outcome for each in loaded.definitions if each.line == declared.line)
            found: type = next((each for each in again if isinstance(each, type)), declared.outcome)
            return found

        return PythonReferee(declared.outcome, declared.file, load_again)


class _Java(Java):
    def declared(self, sources: Sequence[Source], request: Request) -> list[Written]:
        own = [*filter(declares_referee, sources)]
        return _referees(super().declared(own, request)) if own else []

    def may_fit_unseen(self, declared: Written, call: Signature) -> bool:
        return not declared.is_abstract

    def build(self, project: Project, folder: Path) -> Built:
        path = Path(__file__).with_name("Interviewer.java")
        rules = (f"if (index == {at}) return {each.code('Java')};" for at, each in enumerate(RULES))
        text = path.read_text(encoding="utf-8").replace("/* RULES */", " ".join(rules))
        built = super().build(replace(project, extras=[Source(str(path), text)]), folder)
        theirs = {name: file for name, file in built.files.items() if file != str(path)}
        return replace(built, files=theirs)

    def driver_arguments(self, class_name: str, call: Signature) -> list[str]:
        caller = replace(call, constructor_parameters=(), method="call", parameters=("",) * 3)
        arguments = super().driver_arguments("noughts_check.Interviewer", caller)
        return [f"-Dnoughts.referee={class_name}", *arguments]


LANGUAGES: dict[str, Language[Any]] = {each.name: each for each in (_Python(), _Java())}
