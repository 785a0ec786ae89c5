"""What Java, C++ and JavaScript share: finding a class, and the parts of files that it needs."""

from __future__ import annotations

import contextlib
import os
import re
import tempfile
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from noughts.testing._languages.language import Language, skipped_text
from noughts.testing._languages.remote import Driver, RemoteRunner
from noughts.testing._languages.source.outline import (
    Outline,
    Part,
    outline,
    without_comments_and_strings,
)
from noughts.testing._model.cases import Signature
from noughts.testing._model.crash import remember_source
from noughts.testing._model.errors import UnreadableError
from noughts.testing._model.session import Candidate, Found, Session
from noughts.testing._submission import Submission
from noughts.testing._submission.reading import Source, read_source

if TYPE_CHECKING:
    from tree_sitter import Parser

DRIVERS = Path(__file__).with_name("drivers")
_MOST_NEIGHBOURS = 50


class Parameters(NamedTuple):
    """Those of one constructor or method."""

    names: tuple[str, ...] = ()
    optional: int = 0

    def accepts(self, count: int) -> bool:
        return len(self.names) - self.optional <= count <= len(self.names)


@dataclass(eq=False)
class Declared:
    """A class, or a function that stands for one with a single method."""

    name: str
    reference: str
    """How the driver names it, with the classes or namespaces around it."""
    part: Part
    line: int
    text: str
    constructors: list[Parameters] = field(default_factory=list)
    methods: list[tuple[str, Parameters]] = field(default_factory=list)
    bases: list[str] = field(default_factory=list)
    is_abstract: bool = False
    is_function: bool = False


@dataclass(frozen=True)
class Recipe:
    """All that is needed to build one solution."""

    solution: Declared
    signature: Signature
    parts: list[Part]
    """Those that it needs, in the order of their files."""
    outlines: list[Outline]


class BraceLanguage(Language):
    """A language that is parsed with tree-sitter, and run by a driver in a process of its own."""

    shared_state = "a static field or a global"

    @abstractmethod
    def grammar(self) -> object:
        """Return its tree-sitter grammar."""

    @abstractmethod
    def tool(self) -> str:
        """Return the path of its compiler or runtime, or raise `UncheckableError`."""

    @abstractmethod
    def describe(self, part: Part) -> None:
        """Fill in a part's `names`, `extends` and `is_preamble`."""

    @abstractmethod
    def declared_in(self, part: Part, extensions: Sequence[Part]) -> Iterator[Declared]:
        """Yield the classes and functions in `part`, to which `extensions` add."""

    @abstractmethod
    def neighbours(self, file: Outline) -> Iterable[Path]:
        """Yield the paths, whether or not they exist, of the other files that `file` may need."""

    @abstractmethod
    def build(self, recipe: Recipe, folder: Path) -> Driver:
        """Build the solution with its driver in the empty `folder`, or raise `BuildError`."""

    def names_used(self, part: Part) -> set[str]:
        """Return the names that a part may need other parts to define."""
        return words_in(part.text)

    def require_libraries(self, recipe: Recipe) -> None:
        """Raise `UncheckableError` if it needs a library that LeetCode has and we lack."""

    def find(
        self,
        sources: Sequence[Source],
        submission: Submission,
        signature: Signature,
        rivals: Sequence[Signature],
        session: Session,
    ) -> Found:
        self.tool()
        if self.name not in session.loaded:
            session.loaded[self.name] = self.outlines(sources)
        outlines: list[Outline] = session.loaded[self.name]
        parts = [part for each in outlines for part in each.parts]
        declared = [
            each for part in parts for each in self.declared_in(part, _extensions(part, parts))
        ]
        _inherit(declared)
        own = [each for each in declared if each.part.source in sources]
        fitting = [each for each in own if _could_be(each, signature)] or [
            each for each in declared if _could_be(each, signature)
        ]
        chosen = [each for each in fitting if not _is_helper(each, fitting, signature)] or fitting
        found = Found()
        for each in chosen:
            recipe = Recipe(each, signature, self._needed(each, parts, fitting), outlines)
            self.require_libraries(recipe)
            build = partial(self._build_in, session.scratch, recipe)
            runner = RemoteRunner(each.name, each.part.source.file, build, self.shared_state)
            found.candidates.append(Candidate(each.name, runner, runner.file or "", each.line))
        for file in outlines[: len(sources)]:
            code_lines = [part.line for part in file.parts if part.names or part.is_preamble]
            notes = skipped_text(self.name, file.prose_lines, code_lines)
            for each in own:
                if each.part.source == file.source:
                    notes += _notes_on(each, chosen, fitting, signature, rivals)
            prefix = f"{Path(file.source.file).name}: " if submission.is_folder else ""
            found.notes += [prefix + note for note in notes]
        return found

    def outlines(self, sources: Sequence[Source]) -> list[Outline]:
        """Outline these files, and then those beside them that they need."""
        pending, outlines = list(sources), []
        seen = {source.file for source in sources}
        while pending:
            outlines.append(outline(pending.pop(0), self.name, self.parser))
            for part in outlines[-1].parts:
                if not part.is_broken:
                    self.describe(part)
            for file in map(os.path.abspath, self.neighbours(outlines[-1])):
                has_room = len(seen) < len(sources) + _MOST_NEIGHBOURS
                if has_room and file not in seen and os.path.isfile(file):
                    seen.add(file)
                    with contextlib.suppress(UnreadableError):
                        pending.append(read_source(file))
                        remember_source(file, pending[-1].text)
        return outlines

    @cached_property
    def parser(self) -> Parser:
        import tree_sitter  # Here, so that checking Python does not wait for it.

        return tree_sitter.Parser(tree_sitter.Language(self.grammar()))

    def _build_in(self, scratch: Path, recipe: Recipe) -> Driver:
        return self.build(recipe, Path(tempfile.mkdtemp(dir=scratch)))

    def _needed(self, solution: Declared, parts: list[Part], fitting: list[Declared]) -> list[Part]:
        """Follow names from the solution, so that no demo or other attempt can spoil it."""
        attempts = {each.name for each in fitting}
        needed: dict[Part, None] = {}
        pending = [solution.part]
        pending += [
            part for part in parts if part.is_preamble and not attempts & words_in(part.text)
        ]
        resolved = set(solution.part.names) if len(solution.part.names) == 1 else set()
        while pending:
            part = pending.pop()
            if part not in needed:
                needed[part] = None
                pending += _extensions(part, parts)
                for name in self.names_used(part) - resolved - part.names:
                    resolved.add(name)
                    pending += _definitions(name, solution.part, parts)
        return [part for part in parts if part in needed]


def words_in(code: str) -> set[str]:
    """Return the names that `code` mentions, outside its comments and strings."""
    in_templates = " ".join(re.findall(r"\$\{([^}]*)\}", code))
    return set(re.findall(r"[\w$]+", f"{without_comments_and_strings(code)} {in_templates}"))


def _definitions(name: str, user: Part, parts: list[Part]) -> list[Part]:
    """Return every overload of `name`; of one that is defined twice, the nearest to `user`."""

    def distance(part: Part) -> tuple[bool, bool, bool, int]:
        folders = {os.path.dirname(each.source.file) for each in (part, user)}
        return (
            len(folders) > 1,
            part.source != user.source,
            part.line > user.line,
            abs(part.line - user.line),
        )

    nearest: dict[str, Part] = {}
    for part in sorted((part for part in parts if name in part.names), key=distance):
        kind = part.node.type if part.node else ""
        can_overload = kind in ("function_definition", "template_declaration")
        key = "".join(part.text.partition("{")[0].split()) if can_overload else ""
        nearest.setdefault(str(id(part)) if kind == "namespace_definition" else key, part)
    return list(nearest.values())


def _extensions(owner: Part, parts: list[Part]) -> list[Part]:
    return [
        part
        for part in parts
        if any(owner in _definitions(name, part, parts) for name in part.extends & owner.names)
    ]


def _inherit(declared: list[Declared]) -> None:
    by_name = {each.name: each for each in declared}
    for each in declared * 2:  # Twice, for a base that is declared after its own base's heir.
        for base in filter(None, map(by_name.get, each.bases)):
            each.methods += [method for method in base.methods if method not in each.methods]
            each.constructors = each.constructors or base.constructors


def _could_be(declared: Declared, call: Signature) -> bool:
    if declared.is_function:
        if not call.function_clue:
            return False
        (_, parameters), is_named = declared.methods[0], declared.name == call.method
        takes_it = parameters.names == call.parameters
        has_clue = re.search(call.function_clue, declared.text, re.IGNORECASE)
        return bool(is_named or (takes_it and has_clue))
    if _fits(declared, call):
        return True
    # What does not parse may have lost a method or a constructor; its compiler will say why.
    has_method = re.search(rf"\b{call.method}\b", declared.text)
    return (
        declared.part.is_broken
        and bool(has_method)
        and not declared.is_abstract
        and (not declared.constructors or all(name != call.method for name, _ in declared.methods))
    )


def _fits(declared: Declared, call: Signature) -> bool:
    return not declared.is_abstract and any(
        constructor.accepts(len(call.constructor_parameters))
        and method.accepts(len(call.parameters))
        and call.suits(constructor.names, method.names)
        for constructor in declared.constructors or [Parameters()]
        for name, method in declared.methods
        if name == call.method
    )


def _is_helper(declared: Declared, others: list[Declared], call: Signature) -> bool:
    if call.is_expected_name(declared.name):
        return False
    return any(
        other.name != declared.name
        and declared.text not in other.text
        and declared.name in words_in(other.text)
        for other in others
    )


def _notes_on(
    declared: Declared,
    chosen: list[Declared],
    fitting: list[Declared],
    call: Signature,
    rivals: Sequence[Signature],
) -> Iterator[str]:
    where = f"class {declared.name} at line {declared.line}"
    if declared.is_function:
        return
    if declared in chosen:
        if declared.name != call.class_name:
            yield f"checking {where}; LeetCode expects the name {call.class_name}"
        for name, parameters in declared.methods:
            if re.fullmatch(rf"{call.method}_?[vV]?\d+", name):
                yield f"not checking {name} in {where}: only {call.method} is called"
            elif name == call.method and call.is_mirrored_by(parameters.names):
                yield f"{where} takes its column first, but is called as {call}"
    elif declared in fitting:
        yield f"not checking {where} by itself, as another class is built on it"
    elif not chosen and (declared.methods or declared.name == call.class_name):
        constructor = (declared.constructors or [Parameters()])[0]
        methods = [each for each in declared.methods if each[0] == call.method] or declared.methods
        shape = call.contrast(
            f"{declared.name}({', '.join(constructor.names)})",
            [f"{name}({', '.join(parameters.names)})" for name, parameters in methods],
            [rival for rival in rivals if _fits(declared, rival)],
        )
        yield f"cannot run {where}: {shape}"
