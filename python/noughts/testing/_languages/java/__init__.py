"""Java: all of a solution's classes go into one package, beside a driver that uses reflection."""

from __future__ import annotations

import contextlib
import os
import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from noughts.testing._languages.braces import BraceLanguage, Declared, Parameters, Recipe, words_in
from noughts.testing._languages.language import compile_with, find_tool
from noughts.testing._languages.remote import Driver
from noughts.testing._languages.source.outline import (
    Outline,
    Part,
    ancestors,
    blank,
    descendants,
    field_text,
    is_field,
    laid_out,
    text_of,
    without_comments_and_strings,
)
from noughts.testing._model import limits
from noughts.testing._model.errors import BuildError
from noughts.testing._submission.reading import Source

if TYPE_CHECKING:
    from tree_sitter import Node

_INSTALL = "install a JDK, such as Debian's default-jdk or Temurin from adoptium.net"
# A short run is over before the optimising compiler or a parallel collector could pay.
_JVM_FLAGS = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData")
_PACKAGES = "util util.function util.stream util.concurrent util.concurrent.atomic math io"
_PRELUDE = "package solution; " + "".join(f"import java.{name}.*; " for name in _PACKAGES.split())
# LeetCode supplies JavaFX's, which a JDK lacks.
_PAIR = """class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> {
    Pair(K key, V value) { super(key, value); } }"""

_TYPES = ("class_declaration", "interface_declaration", "enum_declaration", "record_declaration")
_DEFINITION = re.compile(r"\b(?:class|interface|enum|record)\s+(\w+)")
_LOOPS = ("for_statement", "enhanced_for_statement", "while_statement", "do_statement")
_SCANS = re.compile(
    "contains(All|Value)?|(lastI|i)ndexOf|(deepE|e|contentE)quals|forEach|removeIf|matches|sort"
    "|fill|frequency|max|min|reverse|disjoint|mismatch|hashCode"
)
_COPIES = re.compile(
    "clone|copyOf(Range)?|substring|repeat|replace(All)?|to(Char)?Array|(deepT|t)oString|valueOf"
    "|join|nCopies"
)
_STREAMS = re.compile(r"stream|chars|(Arrays|(Int|Long)?Stream)\.(stream|of|range|rangeClosed)")


class Java(BraceLanguage):
    name = "Java"
    clue = r"^\s*(?:\d+\W?\s+)?(?:public|private) (?:static )?(?:int|String|boolean) \w+ ?\(.*\w \w"
    shared_state = "a static field"

    def grammar(self) -> object:
        import tree_sitter_java

        return tree_sitter_java.language()

    def tool(self) -> str:
        home = os.environ.get("JAVA_HOME")
        return find_tool(["javac", *([f"{home}/bin/javac"] if home else [])], self.name, _INSTALL)

    def describe(self, part: Part) -> None:
        if part.node and part.node.type in _TYPES:
            part.names = frozenset([field_text(part.node, "name")])
        elif part.node and part.node.type == "import_declaration":
            part.is_preamble = bool(re.match(r"import\s+(static\b|javax?\.)", part.text))

    def declared_in(self, part: Part, extensions: Sequence[Part]) -> Iterator[Declared]:
        assert part.node
        nodes = list(descendants(part.node, "class_declaration")) if part.names else []
        if part.is_broken and not nodes:
            yield Declared(min(part.names), min(part.names), part, part.line, part.text)
        for node in nodes:
            around = [each for each in ancestors(node) if each.type.endswith("_declaration")]
            if any(each.type not in _TYPES for each in around):
                continue  # A class inside a method cannot be made from outside.
            names = [field_text(each, "name") for each in (*reversed(around), node)]
            line = part.line_of(node.child_by_field_name("name") or node)
            declared = Declared(names[-1], "$".join(names), part, line, text_of(node))
            declared.bases = field_text(node, "superclass").split()[1:2]
            declared.is_abstract = "abstract" in text_of(node.children[0]).split()
            body = node.child_by_field_name("body")
            for member in body.named_children if body else ():
                if member.type == "constructor_declaration":
                    declared.constructors.append(_parameters(member))
                elif member.type == "method_declaration" and not _is_demo(member):
                    declared.methods.append((field_text(member, "name"), _parameters(member)))
            yield declared

    def names_used(self, part: Part) -> set[str]:
        return words_in(part.edited(_tidied))

    def neighbours(self, file: Outline) -> Iterable[Path]:
        code = "\n".join(part.edited(_tidied) for part in file.parts if part.names)
        defined = set(_DEFINITION.findall(without_comments_and_strings(code)))
        folder = Path(file.source.file).parent
        return (folder / f"{word}.java" for word in words_in(code) - defined if word[0].isupper())

    def build(self, recipe: Recipe, folder: Path) -> Driver:
        shutil.copyfile(Path(__file__).parent / "NoughtsDriver.java", folder / "NoughtsDriver.java")
        command = [*self._java(), "solution.NoughtsDriver", f"solution.{recipe.solution.reference}"]
        signature = recipe.signature
        command += [signature.method, str(len(signature.parameters))]
        with contextlib.suppress(BuildError):
            return Driver(command, folder, self._compile_parts(recipe, folder, counting=True))
        return Driver(command, folder, self._compile_parts(recipe, folder, counting=False), False)

    def build_program(self, sources: Sequence[Source], entry: Source, folder: Path) -> list[str]:
        files: dict[str, str] = {}
        main = ""
        for index, source in enumerate(sources):
            code = without_comments_and_strings(source.text)
            root = self.parser.parse(source.text.encode(errors="replace")).root_node
            types = [node for node in root.named_children if node.type in _TYPES]
            public = [node for node in types if "public" in text_of(node.children[0]).split()]
            stem = (
                field_text(public[0], "name")
                if public
                else re.sub(r"\W", "_", Path(source.file).stem)
            )
            name = f"src/{index}/{stem}.java"
            (folder / name).parent.mkdir(parents=True)
            (folder / name).write_bytes(source.text.encode(errors="replace"))
            files[name] = source.file
            if source == entry:
                package = re.findall(r"^\s*package\s+([\w.]+)", code, re.MULTILINE)[:1]
                mains = (
                    node
                    for node in descendants(root, "method_declaration")
                    if field_text(node, "name") == "main"
                )
                around = [each for each in ancestors(next(mains, root)) if each.type in _TYPES]
                main = ".".join(
                    [
                        *package,
                        "$".join(field_text(each, "name") for each in reversed(around)) or stem,
                    ]
                )
        self._javac([*files], folder, files)
        return [*self._java(folder), main]

    def _compile_parts(self, recipe: Recipe, folder: Path, *, counting: bool) -> dict[str, str]:
        code = "\n".join(part.text for part in recipe.parts)
        defined = set(_DEFINITION.findall(without_comments_and_strings(code)))
        unused = set(_unused_around(recipe.solution, defined))

        def edit(node: Node, text: str) -> str:
            if node in unused:
                return blank(text)
            # A file is often handed in without the interface that its author's attempts share.
            if node.type == "super_interfaces" and not defined & words_in(text):
                return blank(text) if text_of(node.parent) == recipe.solution.text else text
            return _counting(node, text) if counting else _tidied(node, text)

        files: dict[str, str] = {}
        for file in recipe.outlines:
            parts = [part for part in recipe.parts if part.source == file.source]
            if classes := [part for part in parts if part.names]:
                # An import may follow an earlier attempt's class, but must precede this one's.
                pieces = [(1, _PRELUDE)]
                pieces += [
                    (part.line if part.line < classes[0].line else 1, _import(part.text, defined))
                    for part in parts
                    if part.is_preamble
                ]
                pieces.sort(key=lambda piece: piece[0])
                pieces += [(each.line, each.edited(edit)) for each in classes]
                name = f"File{len(files)}.java"
                (folder / name).write_bytes(laid_out(pieces).encode(errors="replace"))
                files[name] = file.source.file
        ours = ["NoughtsDriver.java"]
        if "Pair" in words_in(code) - defined:
            (folder / "Pair.java").write_text(f"package solution; {_PAIR}", encoding="utf-8")
            ours.append("Pair.java")
        self._javac([*files, *ours], folder, files)
        return files

    def _javac(self, names: list[str], folder: Path, files: dict[str, str]) -> None:
        flags = [f"-J{flag}" for flag in (*_JVM_FLAGS, "-Duser.language=en")]
        flags += [
            "-encoding",
            "UTF-8",
            "-nowarn",
            "-proc:none",
            "-XDstringConcat=inline",
            "-cp",
            ".",
            "-d",
            ".",
        ]
        compile_with([self.tool(), *flags, *names], folder, files)

    def _java(self, classes: Path = Path()) -> list[str]:
        # The `java` on the PATH may be older than the compiler.
        beside = os.path.join(os.path.dirname(os.path.realpath(self.tool())), "java")
        java = shutil.which(beside + ".exe" * (os.name == "nt")) or find_tool(
            ["java"], self.name, _INSTALL
        )
        heap = ["-Xms16m", f"-Xmx{limits.MEMORY_MEGABYTES}m"]
        return [java, *_JVM_FLAGS, *heap, "-Dfile.encoding=UTF-8", "-cp", str(classes)]


def _parameters(member: Node) -> Parameters:
    listed = member.child_by_field_name("parameters")
    nodes = descendants(listed, "formal_parameter") if listed else ()
    return Parameters(tuple(field_text(node, "name") for node in nodes))


def _unused_around(solution: Declared, defined: set[str]) -> Iterator[Node]:
    """Yield what the classes around a nested solution hold or extend, and it does not need."""
    assert solution.part.node
    classes = descendants(solution.part.node, "class_declaration")
    inner = next((each for each in classes if text_of(each) == solution.text), None)
    if inner is None or solution.part.is_broken:
        return
    around = [each for each in ancestors(inner) if each.type == "class_declaration"]
    bases = [each for outer in around for each in outer.children if each.type.startswith("super")]
    if any(defined & words_in(text_of(each)) for each in bases):
        return  # A base class may call for any of the methods.
    members = {
        member: {field_text(each, "name") for each in (member, *member.named_children)}
        for outer in around
        for member in outer.children[-1].named_children
        if member not in (inner, *around) and "comment" not in member.type
    }
    optional = (*_TYPES, "method_declaration", "field_declaration")
    needed = [inner, *(member for member in members if member.type not in optional)]
    for each in needed:
        words = words_in(text_of(each))
        needed += [one for one, names in members.items() if names & words and one not in needed]
    yield from (each for each in (*bases, *members) if each not in needed)


def _import(text: str, defined: set[str]) -> str:
    """Keep an import from the JDK; a static one from the solution's own classes moves with them."""
    text = " ".join(text.split())
    if re.match(r"import (static )?javax?\.", text):
        return text
    path = re.findall(r"[\w$*]+", text)[2:]
    own = next((index for index, name in enumerate(path) if name in defined), None)
    return "" if own is None else f"import static solution.{'.'.join(path[own:])};"


def _is_demo(method: Node) -> bool:
    is_test = re.search(r"@[\w.]*(Test|Before|After)", text_of(method.children[0]))
    return bool(is_test) or field_text(method, "name") == "main"


def _tidied(node: Node, text: str) -> str:
    """Leave out what needs the file's own name, or the libraries of the project it came from."""
    if node.type == "public" and sum(each.type in _TYPES for each in ancestors(node)) <= 1:
        owner = node.parent and node.parent.parent
        return blank(text) if not owner or owner.type in (*_TYPES, "ERROR", "program") else text
    is_demo = node.type == "method_declaration" and _is_demo(node)
    return blank(text) if is_demo or node.type in ("annotation", "marker_annotation") else text


def _counting(node: Node, text: str) -> str:
    """Also count each turn of a loop, each call, and the items that the JDK goes through."""
    text = _tidied(node, text)
    if node.type == "method_invocation":
        name, receiver = field_text(node, "name"), field_text(node, "object")
        if receiver and (_STREAMS.fullmatch(name) or _STREAMS.fullmatch(f"{receiver}.{name}")):
            text += ".peek(noughts$ -> NoughtsDriver.items++)" * (receiver not in ("this", "super"))
        elif receiver and _COPIES.fullmatch(name) and _has_value(node):
            text = f"NoughtsDriver.whole({text})"
    elif node.type == "object_creation_expression" and _has_value(node):
        if re.match(r"String\b|\w*(Set|List|Map)\b", field_text(node, "type")):
            text = f"NoughtsDriver.whole({text})" if field_text(node, "arguments") != "()" else text
    elif node.type == "dimensions_expr":
        text = f"[NoughtsDriver.sized({text[1:-1]})]"

    parent = node.parent
    if is_field(node, "body", *_LOOPS):
        return f"{{ NoughtsDriver.steps++; {text} }}"
    if node.type == "block" and is_field(node, "body", "method_declaration", "lambda_expression"):
        return f"{{ NoughtsDriver.steps++; {text[1:]}"
    if parent and is_field(node, "object", "method_invocation"):
        name, is_type = (
            field_text(parent, "name"),
            re.fullmatch(r"super|([\w.]*\.)?[A-Z]\w*[a-z]\w*", text),
        )
        if _SCANS.fullmatch(name) and not is_type:
            return f'NoughtsDriver.scanned("{name}", {text})'
    if (
        parent
        and parent.type == "argument_list"
        and parent.named_children[:1] == [node]
        and parent.parent
    ):
        call = parent.parent
        if field_text(call, "object") in ("Arrays", "Collections") and _SCANS.fullmatch(
            field_text(call, "name")
        ):
            return f"NoughtsDriver.whole({text})"
    return text


def _has_value(call: Node) -> bool:
    return not call.parent or call.parent.type not in ("expression_statement", "lambda_expression")
