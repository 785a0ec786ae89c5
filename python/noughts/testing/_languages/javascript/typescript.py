"""Turns TypeScript into JavaScript, a node at a time. No line moves.

Node.js strips types by itself only from version 22, and then not decorators.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import reduce
from typing import TYPE_CHECKING

from noughts.testing._languages.source.syntax import (
    ancestors,
    blank,
    descendants,
    field_text,
    is_field,
    text_of,
    words_in,
)
from noughts.testing._model.errors import UncheckableError

if TYPE_CHECKING:
    from tree_sitter import Node

_TYPE_DECLARATIONS = ("interface_declaration", "type_alias_declaration")
_ONLY_TYPES = {
    "type_annotation", "type_parameters", "type_arguments", "type_predicate_annotation",
    "asserts_annotation", "ambient_declaration", "function_signature", "method_signature",
    "abstract_method_signature", "index_signature", "implements_clause", "accessibility_modifier",
    "override_modifier", *_TYPE_DECLARATIONS,
}  # fmt: skip
_CLASSES = ("class_declaration", "abstract_class_declaration")
_FIELD = "public_field_definition"
_PARAMETERS = ("required_parameter", "optional_parameter")
_MARKED = (
    *_PARAMETERS,
    *_CLASSES,
    _FIELD,
    "method_definition",
    "variable_declarator",
    "non_null_expression",
)
_NAMESPACES = ("internal_module", "module")
# Stands for `as` until the expression around it is edited. No source holds this character.
_TYPE_BEGINS = "\0"


class Eraser:
    """An `Edit` for one file."""

    def __init__(self, root: Node) -> None:
        self._values = set(_values_in(root))
        self._has_legacy_decorators = bool(re.search("(?i)descriptor|propertyKey", text_of(root)))
        self._decorators: dict[int, str] = {}

    def __call__(self, node: Node, text: str) -> str:
        kind, parent = node.type, node.parent.type if node.parent else ""
        is_mark = kind in ("?", "!", "readonly", "abstract", "declare", "accessor")
        if kind in _TYPE_DECLARATIONS and field_text(node, "name") not in self._values:
            # Another module may import or export it, with no sign that it is only a type.
            self._values.add(field_text(node, "name"))
            return _on_its_lines(f"var {field_text(node, 'name')};", text)
        if kind in _ONLY_TYPES or (is_mark and not node.is_named and parent in _MARKED):
            return blank(text)
        if kind in ("as_expression", "satisfies_expression"):
            return text.rpartition(_TYPE_BEGINS)[0] + blank(text.rpartition(_TYPE_BEGINS)[2])
        if kind in ("as", "satisfies") and parent == f"{kind}_expression":
            return _TYPE_BEGINS
        if kind == "formal_parameters":
            return re.sub(r"^\(\s*this\s*,?", lambda found: "(" + blank(found[0][1:]), text)
        if kind == "decorator":
            self._decorators[node.id] = " ".join(text[1:].split())
            return blank(text)
        if kind in ("import_statement", "export_statement"):
            text = self._import_or_export(node, text)
        elif kind == "enum_declaration":
            text = _on_its_lines(_enum(node), text)
        elif kind in _CLASSES:
            text += self._decorating(node)
        elif kind in _NAMESPACES and node.is_named:
            text = _namespace(node, text)
        else:
            text = _member(node, text)
        around = node.parent and node.parent.parent
        if parent == "statement_block" and around and around.type in _NAMESPACES:
            for name in set(_declared_by(node)) & self._values:
                getter = f"{{get: () => {name}, configurable: true}}"
                text += f";Object.defineProperty(__space, {name!r}, {getter});"
        return text

    def _import_or_export(self, node: Node, text: str) -> str:
        if re.match(
            r"(im|ex)port\s+type\s+[{*\w]|export(\s+default)?\s*$",
            text_of(node)[:40] if not node.child_by_field_name("declaration") else text,
        ):
            return blank(text)
        if node.parent and node.parent.type != "program":  # A namespace shows all that it holds.
            return re.sub(r"\bexport\b", "", text, count=1)
        text = re.sub(
            r"^export\s*=", "module.exports =", re.sub(r"^import(?=\s+\w+\s*=)", "const", text)
        )
        text = re.sub(r"^export default(?=\s+var\b)", "export", text)
        text = re.sub(r"^export(?=\s*;)", "", text)  # A namespace that adds to a class.
        # As in tsc, what is never used as a value is not imported.
        for each in descendants(node, "import_specifier", "export_specifier"):
            local = field_text(each, "alias") or field_text(each, "name")
            is_unused = each.type == "import_specifier" and local not in self._values
            if is_unused or each.children[0].type == "type":
                pattern = rf"(?<=[{{,])\s*{re.escape(text_of(each))}\s*(,|(?=\}}))"
                text = re.sub(pattern, lambda found: blank(found[0]), text)
        return text

    def _decorating(self, node: Node) -> str:
        """Return the statements that apply a class's decorators, after it is defined."""
        name, body = field_text(node, "name"), node.children[-1]
        start = f";__decorate([{{}}], {str(self._has_legacy_decorators).lower()}, {name}, "
        statements, waiting = [], []
        for member in body.named_children:
            if member.type == "decorator":
                waiting.append(self._decorators.pop(member.id))
            elif waiting and member.type == "method_definition":
                words = {each.type for each in member.children}
                kind = "getter" if "get" in words else "setter" if "set" in words else "method"
                rest = (
                    f"{field_text(member, 'name')!r}, {kind!r}, {str('static' in words).lower()});"
                )
                statements.append(start.replace("{}", ", ".join(waiting)) + rest)
                waiting = []
        if any(each.id in self._decorators for each in descendants(body, "decorator")):
            raise UncheckableError(
                "a decorator on a field or a parameter needs tsc: check its output"
            )
        exported = (
            node.parent.children if node.parent and node.parent.type == "export_statement" else []
        )
        if own := [
            self._decorators.pop(e.id) for e in (*exported, *node.children) if e.type == "decorator"
        ]:
            call = start.replace("{}", ", ".join(own))[1:]
            statements.append(f";{name} = {call}{name!r}, 'class');")
        return "".join(statements)


def _values_in(node: Node) -> Iterator[str]:
    """Yield the names that are used or declared as values."""
    pending = [node]
    while pending:
        node = pending.pop()
        if node.type in ("identifier", "shorthand_property_identifier") or node.type in _CLASSES:
            yield field_text(node, "name") or text_of(node)
        if node.type not in (*_ONLY_TYPES, "import_statement", "export_clause"):
            pending += node.children
        elif node.type == "export_clause" and node.parent and not field_text(node.parent, "source"):
            imports = " ".join(
                map(text_of, descendants([*ancestors(node)][-1], "import_statement"))
            )
            yield from words_in(text_of(node)) & words_in(imports)


def _declared_by(statement: Node) -> list[str]:
    node = statement.child_by_field_name("declaration") or statement
    if node.type == "expression_statement" and node.children[0].type in _NAMESPACES:
        node = node.children[0]
    declarators = [each for each in node.named_children if each.type == "variable_declarator"]
    names = [field_text(each, "name") for each in declarators or [node]]
    return [name for name in names if name.isidentifier() and node.type not in _ONLY_TYPES]


def _on_its_lines(new: str, old: str) -> str:
    return new + "\n" * old.count("\n")


def _namespace(node: Node, text: str) -> str:
    first, *inner = field_text(node, "name").split(".")
    statement = node.parent if node.parent and node.parent.type.endswith("statement") else node
    siblings = statement.parent.named_children if statement.parent else []
    is_merged = any(
        first in _declared_by(each) for each in siblings if each.end_byte <= node.start_byte
    )
    space = reduce(lambda outer, name: f"({outer}.{name} ??= {{}})", inner, first)
    head, brace, body = text.partition("{")
    start = "" if is_merged else f"var {first} = {{}};"
    return f"{_on_its_lines(start, head)};((__space) => {brace}{body})({space});"


def _member(node: Node, text: str) -> str:
    """Give fields and `constructor(private n)` the order of tsc: parameters first, then fields."""
    if node.type == _FIELD:
        words = {each.type for each in node.children}
        is_only_declared = (
            not field_text(node, "value") and "private_property_identifier" not in words
        )
        return blank(text) if is_only_declared and "static" not in words else f"{text};"
    if is_field(node, "value", _FIELD) and node.parent and _is_set_late(node.parent):
        name = field_text(node.parent, "name")
        key = name if name[0] == "[" else f"[{name}]" if name[0] in "'\"" else f".{name}"
        return f"void 0; #field{node.parent.start_byte}() {{ this{key} = {text} }}"
    is_super = node.type == "expression_statement" and re.match(r"super\s*\(", text)
    body = node.parent if is_super else node
    method = body.parent if body and is_field(body, "body", "method_definition") else None
    if not (body and method and method.parent and field_text(method, "name") == "constructor"):
        return text
    steps = [f"this.{name} = {name};" for name in _parameter_properties(method)]
    steps += [
        f"this.#field{each.start_byte}();" for each in method.parent.children if _is_set_late(each)
    ]
    if any(each.type == "decorator" for each in method.parent.children):
        steps.append("new.target.__initializers?.forEach((each) => each.call(this));")
    if is_super:
        return f"{text};{''.join(steps)}"
    calls_super = any(re.match(r"super\s*\(", text_of(each)) for each in body.named_children)
    return text if calls_super else f"{{{''.join(steps)}{text[1:]}"


def _is_set_late(field: Node) -> bool:
    members = field.parent.children if field.parent and field.type == _FIELD else []
    is_own = field_text(field, "value") and all(each.type != "static" for each in field.children)
    return bool(is_own) and any(
        _parameter_properties(m) for m in members if m.type == "method_definition"
    )


def _parameter_properties(method: Node) -> list[str]:
    listed = method.child_by_field_name("parameters")
    return [
        field_text(parameter, "pattern")
        for parameter in (listed.named_children if listed else ())
        if {"accessibility_modifier", "readonly"} & {each.type for each in parameter.children}
    ]


def _enum(node: Node) -> str:
    name, body = field_text(node, "name"), node.child_by_field_name("body")
    steps, following = [], "0"
    for member in body.named_children if body else ():
        if member.type != "comment":
            key = (field_text(member, "name") or text_of(member)).strip("\"'")
            value = " ".join(field_text(member, "value").split()) or following
            steps.append(f"{name}[{key!r}] = {value};")
            steps.append(
                f"if (typeof {name}[{key!r}] === 'number') {name}[{name}[{key!r}]] = {key!r};"
            )
            if key.isidentifier() and key[0].isupper() and key != name:
                steps.append(f"const {key} = {name}.{key};")
            following = f"{name}[{key!r}] + 1"
    return f"var {name} = {{}}; {{ {' '.join(steps)} }}"
