"""C++: a solution's parts become one source file, which is linked with a driver."""

from __future__ import annotations

import contextlib
import os
import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from noughts.testing._languages.braces import BraceLanguage, Declared, Parameters, Recipe, words_in
from noughts.testing._languages.cpp.counting import counted, function_declarator, hides_a_loop
from noughts.testing._languages.language import Language, compile_with, find_tool, unsupported
from noughts.testing._languages.remote import Driver
from noughts.testing._languages.source.outline import (
    Outline,
    Part,
    ancestors,
    descendants,
    field_text,
    text_of,
    without_comments_and_strings,
)
from noughts.testing._model.cases import Signature
from noughts.testing._model.errors import BuildError
from noughts.testing._model.session import Found, Session
from noughts.testing._submission import Submission
from noughts.testing._submission.reading import Source

if TYPE_CHECKING:
    from tree_sitter import Node

_INSTALL = "install Debian's g++, Xcode's command line tools or MinGW-w64"
_PROGRAM = "program.exe" if os.name == "nt" else "program"
# The whole library takes seconds to read, so a header is included only for a name that needs it.
_HEADERS = {
    "algorithm": r"min|max|sort|count(_if)?|find(_if)?|(all|any|none)_of|m(in|ax)_element|fill(_n)?"
    r"|equal|reverse|transform|for_each|copy|ranges|swap",
    "iostream": "cout|cerr|cin|endl|ostream",
    "string": "string(_view)?|to_string",
    "numeric": "accumulate|reduce|iota|inner_product",
    "cstring": r"mem(set|cpy|cmp)|str(len|cmp)",
    "cstdio": "printf|puts|scanf",
    "cmath": "pow|sqrt|fabs|floor|ceil",
    "memory": r"(unique|shared)_ptr|make_(unique|shared)",
    "functional": r"function|plus|greater|hash",
    "sstream": "[io]?stringstream",
    "stdexcept": r"\w+_error|invalid_argument|out_of_range",
    "cassert": "assert",
    "climits": r"\w+_(MAX|MIN)",
    "cstdint": r"u?int\d+_t",
    "limits": "numeric_limits",
    "iomanip": "setw",
    "ranges": "views",
    "queue": "(priority_)?queue",
    "cstdlib": r"\w+",
    "vector": r"\w+",
    **{name: name for name in ("array", "bitset", "deque", "list", "map", "set", "stack", "tuple")},
    **{name: name for name in ("unordered_map", "unordered_set", "optional", "regex", "valarray")},
    "utility": r"\w+",
}
_CPP_TYPES = {
    "int": "int",
    "int[][]": "std::vector<std::vector<int>>",
    "string[]": "std::vector<std::string>",
}
_CLASSES = ("class_specifier", "struct_specifier")
_ALWAYS_BUILT = ("using_declaration", "alias_declaration", "type_definition", "enum_specifier")
_OF_THE_LIBRARY = re.compile(r"\b(?:std|ranges|views|chrono|placeholders|enum)\b|literals|__gnu")
_INCLUDE = re.compile(r'\s*#\s*include\s*([<"].*?[>"])')
_CHECKS = (
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
    "-fsanitize=return,bounds",
    "-fsanitize-undefined-trap-on-error",
)


class Cpp(BraceLanguage):
    name = "C++"
    clue = r"^\s*(?:\d+\W?\s+)?(?:public ?:\s*$|#include\s*<)|\bvector<"
    shared_state = "a static member or a global"

    def grammar(self) -> object:
        import tree_sitter_cpp

        return tree_sitter_cpp.language()

    def tool(self) -> str:
        return find_tool(["g++", "clang++", "c++"], self.name, _INSTALL)

    def describe(self, part: Part) -> None:
        node = part.node
        while node and node.type == "template_declaration":
            node = node.named_children[-1]
        if node and node.type == "using_declaration" and not _OF_THE_LIBRARY.search(part.text):
            # It is built only with its namespace, which may be a test framework's.
            part.extends = frozenset(re.findall(r"\w+", part.text)) - {"using", "namespace"}
        elif node is None or node.type in _ALWAYS_BUILT:
            part.is_preamble = True
        elif node.type == "namespace_definition":
            part.names = frozenset(filter(None, _names_in_namespace(node)))
            part.extends = (
                frozenset(re.findall(r"(\w+)::~?\w+\s*\(", part.text)) - part.names - {"std"}
            )
            part.is_preamble = field_text(node, "name") == "std"
        elif node.type in (*_CLASSES, "declaration", "function_definition"):
            names = set(_names_declared(node))
            part.extends = frozenset(name.split("::")[-2] for name in names if "::" in name)
            part.names = frozenset(name for name in names if name.isidentifier())
            has_prototype = node.type == "declaration" and function_declarator(node)
            is_forward = node.type in _CLASSES and not node.child_by_field_name("body")
            is_implicit = any(name.startswith("operator") or "<" in name for name in names)
            if is_forward or is_implicit:
                part.names, part.extends, part.is_preamble = frozenset(), frozenset(), True
            if is_forward or has_prototype:
                part.extends = frozenset(names)

    def declared_in(self, part: Part, extensions: Sequence[Part]) -> Iterator[Declared]:
        if not part.node or not part.names:
            return
        nodes = [each for each in descendants(part.node, *_CLASSES) if field_text(each, "body")]
        if part.is_broken and not nodes and re.match("class|struct", part.text):
            yield Declared(min(part.names), min(part.names), part, part.line, part.text)
        for node in nodes:
            around = list(ancestors(node))
            if all(each.type != "function_definition" for each in around):
                scopes = [
                    each for each in around if each.type in (*_CLASSES, "namespace_definition")
                ]
                names = [field_text(each, "name") for each in (*reversed(scopes), node)]
                reference = "::".join(filter(None, names))
                yield _with_members(
                    Declared(names[-1], reference, part, part.line_of(node), text_of(node)), node
                )
        if part.node.type == "function_definition" and (
            declarator := function_declarator(part.node)
        ):
            name = min(part.names)
            method = (name, _parameters(declarator))
            yield Declared(
                name, name, part, part.line, part.text, methods=[method], is_function=True
            )

    def neighbours(self, file: Outline) -> Iterable[Path]:
        for header in _local_includes(file):
            yield from (header, *map(header.with_suffix, (".cpp", ".cc")))

    def build(self, recipe: Recipe, folder: Path) -> Driver:
        for name in ("driver.hpp", "driver.cpp"):
            shutil.copyfile(Path(__file__).parent / name, folder / name)
        files = {str(index): each.source.file for index, each in enumerate(recipe.outlines)}

        def attempt(*, counting: bool, every_header: bool) -> Driver:
            text = _one_file(recipe, counting=counting, every_header=every_header)
            (folder / "solution.cpp").write_bytes(text.encode(errors="replace"))
            needs_20 = every_header or re.search(r"\b(ranges|views|span)\b|\.contains\(", text)
            flags = ["-std=gnu++2a" if needs_20 else "-std=gnu++17", "-w", *_CHECKS * counting]
            command = [self.tool(), *flags, "solution.cpp", "driver.cpp", "-o", _PROGRAM]
            compile_with(command, folder, files)
            counts_work = counting and not any(map(hides_a_loop, recipe.parts))
            return Driver([str(folder / _PROGRAM)], folder, files, counts_work)

        with contextlib.suppress(BuildError):
            return attempt(counting=True, every_header=False)
        plain = attempt(counting=False, every_header=True)
        shutil.copy(folder / _PROGRAM, folder / f"plain-{_PROGRAM}")
        with contextlib.suppress(BuildError):
            return attempt(counting=True, every_header=True)
        return Driver([str(folder / f"plain-{_PROGRAM}")], folder, plain.files, counts_work=False)

    def build_program(self, sources: Sequence[Source], entry: Source, folder: Path) -> list[str]:
        return _build_program([self.tool(), "-std=gnu++17", "-fpermissive"], sources, entry, folder)


class C(Language):
    """Whole programs only: it has no classes."""

    name = "C"
    clue = r"(?!)"

    def find(
        self,
        sources: Sequence[Source],
        submission: Submission,
        signature: Signature,
        rivals: Sequence[Signature],
        session: Session,
    ) -> Found:
        raise unsupported(self.name)

    def build_program(self, sources: Sequence[Source], entry: Source, folder: Path) -> list[str]:
        compiler = find_tool(["gcc", "clang", "cc"], self.name, _INSTALL)
        return _build_program([compiler, "-std=gnu11", "-fcommon"], sources, entry, folder)


def _build_program(
    compiler: list[str], sources: Sequence[Source], entry: Source, folder: Path
) -> list[str]:
    """Compile copies in UTF-8, but for the headers and the sources that others include."""
    root = os.path.commonpath([os.path.dirname(source.file) or "." for source in sources])
    files = {f"src/{Path(os.path.relpath(each.file, root)).as_posix()}": each for each in sources}
    included = re.findall(r'#\s*include\s*"(?:.*/)?(.*)"', "\n".join(each.text for each in sources))
    units = []
    for name, source in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(source.text.encode(errors="replace"))
        is_unit = not Path(name).suffix.lower().startswith(".h") and Path(name).name not in included
        if source == entry or is_unit:
            units.append(name)
    places = [f"-I{each}" for each in dict.fromkeys([*map(os.path.dirname, files), root])]
    language = "c++" if "++" in compiler[1] else "c"
    command = [*compiler, "-w", *places, "-x", language, *units, "-o", _PROGRAM, "-lm"]
    compile_with(command, folder, {name: source.file for name, source in files.items()})
    return [str(folder / _PROGRAM)]


def _names_declared(node: Node) -> Iterator[str]:
    kind = node.child_by_field_name("type")
    if node.type in _CLASSES:
        yield field_text(node, "name")
    elif kind and field_text(kind, "body"):
        yield from [
            field_text(kind, "name"),
            *(field_text(each, "name") for each in descendants(kind, "enumerator")),
        ]
    for declarator in node.children_by_field_name("declarator"):
        if name := re.search(r"operator.*|[\w:~]+", text_of(declarator)):
            yield name[0]


def _names_in_namespace(namespace: Node) -> Iterator[str]:
    yield from field_text(namespace, "name").split("::")
    for node in descendants(namespace, *_CLASSES, "function_definition", "declaration"):
        if node.parent and node.parent.type in ("declaration_list", "template_declaration"):
            yield from (name for name in _names_declared(node) if name.isidentifier())


def _parameters(declarator: Node) -> Parameters:
    listed = declarator.child_by_field_name("parameters")
    nodes = [
        each
        for each in (listed.named_children if listed else ())
        if each.type.endswith("declaration") and text_of(each) != "void"
    ]
    names = (
        re.findall(r"\w+", field_text(each, "declarator") or "_")[:1] or ["_"] for each in nodes
    )
    optional = sum(each.type == "optional_parameter_declaration" for each in nodes)
    return Parameters(tuple(name for (name,) in names), optional)


def _with_members(declared: Declared, node: Node) -> Declared:
    bases = (each for each in node.children if each.type == "base_class_clause")
    declared.bases = [word for each in bases for word in words_in(text_of(each))]
    body = node.child_by_field_name("body")
    for member in body.named_children if body else ():
        if declarator := function_declarator(member):
            name = field_text(declarator, "declarator")
            declared.is_abstract |= bool(re.search(r"\)[\w\s]*=\s*0\s*;$", text_of(member)))
            # One that still has the class's old name is the compiler's to point out.
            if name == declared.name or (name.isidentifier() and not field_text(member, "type")):
                declared.constructors.append(_parameters(declarator))
            else:
                declared.methods.append((name, _parameters(declarator)))
    return declared


def _local_includes(file: Outline) -> Iterator[Path]:
    for part in file.parts:
        if (found := _INCLUDE.match(part.text)) and re.fullmatch(r'".*\w"', found[1]):
            yield Path(os.path.abspath(Path(file.source.file).parent / found[1][1:-1]))


def _in_include_order(outlines: list[Outline]) -> list[Outline]:
    by_name = {Path(each.source.file).name: each for each in outlines}
    ordered: list[Outline] = []
    visited: set[str] = set()

    def visit(file: Outline) -> None:
        if file.source.file not in visited:
            visited.add(file.source.file)
            for header in _local_includes(file):
                visit(by_name.get(header.name, file))
            ordered.append(file)

    for each in sorted(outlines, key=lambda each: ".h" not in Path(each.source.file).suffix):
        visit(each)
    return ordered


def _one_file(recipe: Recipe, *, counting: bool, every_header: bool) -> str:
    body, seen = [], set()
    for file in _in_include_order(recipe.outlines):
        index = recipe.outlines.index(file)
        for part in (part for part in recipe.parts if part.source == file.source):
            if found := _INCLUDE.match(part.text):
                if every_header and found[1].startswith("<") and "bits/" not in found[1]:
                    body.append(_if_present(found[1]))
            elif not part.node or part.text not in seen:
                seen.add(part.text)
                text = counted(index, part) if counting else part.text
                # The tree of a class stops short of its semicolon.
                ending = ";" * bool(part.node and not part.is_broken)
                body.append(f'#line {part.line} "{index}"\n{text}{ending}')
    glue = _glue(recipe)
    words = words_in("\n".join([*body, glue]))
    headers = [
        f"#include <{header}>"
        for header, names in _HEADERS.items()
        if (every_header and header != "regex") or any(map(re.compile(names).fullmatch, words))
    ]
    headers += [_if_present("<bits/stdc++.h>")] * every_header
    prelude = ['#include "driver.hpp"', "using namespace std;", "#define main users_main"]
    return "\n".join([*headers, *prelude, *body, '#line 1 "glue"', "#undef int", glue])


def _if_present(header: str) -> str:
    return f"#if __has_include({header})\n#include {header}\n#endif"


def _glue(recipe: Recipe) -> str:
    solution, signature = recipe.solution, recipe.signature
    numbers = ", ".join(f"numbers[{at}]" for at in range(len(signature.constructor_parameters)))
    reads = "".join(
        f"{_CPP_TYPES[kind]} value{at}; noughts::read(numbers, value{at}); "
        for at, kind in enumerate(signature.types)
    )
    kind = "int" if solution.is_function else f"::{solution.reference}"
    callee = (
        f"::{solution.name}" if solution.is_function else f"(({kind}*)object)->{signature.method}"
    )
    values = ", ".join(f"value{at}" for at in range(len(signature.types)))
    code = without_comments_and_strings(solution.text)
    sides = re.findall(r"\w\s*\[(\d+)\]\s*\[(\d+)\]\s*[;=,{]", code)
    rows, cols = max(((int(a), int(b)) for a, b in sides), key=min, default=(0, 0))
    return f"""
void* noughts::create(const int* numbers) {{ return new {kind}({numbers}); }}
void noughts::destroy(void* object) {{ delete ({kind}*)object; }}
void noughts::call(void* object, const int* numbers) {{ {reads}noughts::start_counting();
    (noughts::Answer(), {callee}({values})); }}
const int noughts::fixed_grid[2] = {{{rows}, {cols}}};
"""
