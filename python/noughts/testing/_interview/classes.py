"""Reads the classes of a design: their code, their members, and how they are related."""

from __future__ import annotations

import ast
import contextlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from noughts.testing._interview.progress import Sources
from noughts.testing._languages.python.statements import parse as parse_python
from noughts.testing._languages.source.syntax import (
    ancestors,
    descendants,
    field_text,
    parse,
    text_of,
    words_in,
)

if TYPE_CHECKING:
    from tree_sitter import Node

FUNCTIONS = "functions outside classes"
_JAVA_TYPES = tuple(f"{kind}_declaration" for kind in ("class", "interface", "enum", "record"))
_JAVA_LOOPS = ("for_statement", "enhanced_for_statement", "while_statement", "do_statement")
_Function = ast.FunctionDef | ast.AsyncFunctionDef


@dataclass
class Method:
    calls: set[str] = field(default_factory=set)
    """Of other methods of the same object."""
    loops: int = 0
    bounds: int = 0
    """Comparisons such as `<`, which is how a board's edges and a line's length are tested."""
    strings: set[str] = field(default_factory=set)


@dataclass
class Class:
    name: str
    lines: list[str] = field(default_factory=list)
    """Its code, without comments, blank lines and the classes inside it."""
    bases: set[str] = field(default_factory=set)
    fields: dict[str, set[str]] = field(default_factory=dict)
    """For each, the names that may be the type of what it holds."""
    methods: dict[str, Method] = field(default_factory=dict)
    is_interface: bool = False


def read_classes(sources: Sources, language: str) -> dict[str, Class]:
    """Read a design's files. What does not parse is left out."""
    classes: dict[str, Class] = {}
    for text in sources.values():
        with contextlib.suppress(RecursionError):
            for each in _in_java(text) if language == "Java" else _in_python(text):
                if (known := classes.setdefault(each.name, each)) is not each:
                    known.lines += each.lines
    return classes


def used_by_referee(classes: dict[str, Class]) -> dict[str, Class]:
    """Keep `Referee`, the classes that it names, and so on from those."""
    used = ["Referee"]
    for name in used:
        used += classes.keys() & words_in(" ".join(classes[name].lines)) - set(used)
    return {name: each for name, each in classes.items() if name in used}


def _code_lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.split("\n") if line.strip()]


def _in_python(text: str) -> Iterator[Class]:
    statements, lines = parse_python(text).statements, text.split("\n")
    for node in statements:
        if isinstance(node, _Function):
            yield Class(FUNCTIONS, _python_lines(node, lines))
        for each in ast.walk(node):
            if isinstance(each, ast.ClassDef):
                yield _python_class(each, lines)


def _python_lines(node: ast.stmt, lines: list[str]) -> list[str]:
    own = set(range(node.lineno, (node.end_lineno or 0) + 1))
    for each in ast.walk(node):
        is_text = isinstance(each, ast.Expr) and isinstance(each.value, ast.Constant)
        is_apart = is_text or isinstance(each, ast.ClassDef)
        if is_apart and isinstance(each, ast.stmt) and each.lineno > node.lineno:
            own -= set(range(each.lineno, (each.end_lineno or 0) + 1))
    bare = (re.sub(r"""(^|\s)#[^"']*$|^\s*#.*""", "", lines[at - 1]) for at in sorted(own))
    return _code_lines("\n".join(bare))


def _python_class(node: ast.ClassDef, lines: list[str]) -> Class:
    found = Class(node.name, _python_lines(node, lines))
    found.bases = {re.sub(r"\[.*|^.*\.", "", ast.unparse(base)) for base in node.bases}
    for member in node.body:
        if isinstance(member, ast.AnnAssign) and isinstance(member.target, ast.Name):
            found.fields[member.target.id] = words_in(ast.unparse(member.annotation))
        elif isinstance(member, _Function):
            found.methods[member.name] = _python_method(member)
            for name, types in _fields_set_by(member):
                found.fields.setdefault(name, set()).update(types)
    return found


def _python_method(function: _Function) -> Method:
    method, this = Method(), [each.arg for each in function.args.args[:1]]
    for node in ast.walk(function):
        match node:
            case ast.For() | ast.While() | ast.comprehension():
                method.loops += 1
            case ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE():
                method.bounds += 1
            case ast.Attribute(ast.Name(owner), name) if owner in this:
                method.calls.add(name)
            case ast.Constant(str(text)):
                method.strings.add(text)
    return method


def _fields_set_by(function: _Function) -> Iterator[tuple[str, set[str]]]:
    """Python need not declare a field's type, so follow what is assigned to it."""
    this = [each.arg for each in function.args.args[:1]]
    types = {
        each.arg: words_in(ast.unparse(each.annotation))
        for each in (*function.args.args, *function.args.kwonlyargs)
        if each.annotation
    }

    def types_of(value: ast.expr) -> set[str]:
        match value:
            case ast.Name(name):
                return types.get(name, set())
            # A class's constructor keeps its arguments to itself, but `list` or `deque` does not.
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name[0].isupper():
                return {name}
            case ast.Attribute() | ast.Compare() | ast.Call(ast.Name("len") | ast.Attribute()):
                return set()
        parts = (each for each in ast.iter_child_nodes(value) if isinstance(each, ast.expr))
        return set().union(*map(types_of, parts))

    for node in ast.walk(function):
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            declared = words_in(
                ast.unparse(node.annotation) if isinstance(node, ast.AnnAssign) else ""
            )
            for target, value in _pairs(node):
                match target:
                    case ast.Name(name):
                        types[name] = declared or types_of(value)
                    case ast.Attribute(ast.Name(owner), name) if owner in this:
                        yield name, declared or types_of(value)


def _pairs(node: ast.Assign | ast.AnnAssign) -> Iterator[tuple[ast.expr, ast.expr]]:
    for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
        if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
            yield from zip(target.elts, node.value.elts, strict=False)
        elif node.value:
            yield target, node.value


def _in_java(text: str) -> Iterator[Class]:
    for node in descendants(parse(text, "Java"), *_JAVA_TYPES):
        found = Class(field_text(node, "name"), _code_lines(_own_text(node)))
        found.is_interface = node.type == "interface_declaration"
        for base in _own(node, "superclass", "super_interfaces", "extends_interfaces"):
            found.bases |= words_in(re.sub(r"<.*?>", "", text_of(base)))
        components = node.child_by_field_name("parameters")
        for each in (
            *_own(node, "field_declaration"),
            *(components.children if components else ()),
        ):
            is_static = "static" in words_in(text_of(each.children[0])) if each.children else True
            for name in () if is_static else each.children_by_field_name("declarator") or [each]:
                found.fields[field_text(name, "name")] = words_in(field_text(each, "type"))
        for each in _own(node, "method_declaration"):
            _add_java_method(each, found.methods.setdefault(field_text(each, "name"), Method()))
        yield found


def _own(node: Node, *types: str) -> Iterator[Node]:
    """Yield the nodes of these types that belong to a class, and not to one inside it."""
    for each in descendants(node, *types):
        if next(around for around in ancestors(each) if around.type in _JAVA_TYPES) == node:
            yield each


def _own_text(node: Node) -> str:
    data, start = bytearray(node.text or b""), node.start_byte
    for each in descendants(node, *_JAVA_TYPES, "line_comment", "block_comment"):
        if each != node:
            data[each.start_byte - start : each.end_byte - start] = b" " * len(each.text or b"")
    return data.decode(errors="replace")


def _add_java_method(node: Node, method: Method) -> None:
    method.loops += len([*descendants(node, *_JAVA_LOOPS)])
    operators = (field_text(each, "operator") for each in descendants(node, "binary_expression"))
    method.bounds += sum(each in ("<", "<=", ">", ">=") for each in operators)
    # The test of a counting loop is part of the loop.
    method.bounds = max(0, method.bounds - len([*descendants(node, "for_statement")]))
    method.strings |= set(map(text_of, descendants(node, "string_fragment")))
    for call in descendants(node, "method_invocation"):
        if field_text(call, "object") in ("", "this"):
            method.calls.add(field_text(call, "name"))
