"""Turns TypeScript and ES modules into plain CommonJS, a node at a time. No line moves.

Node.js strips types by itself only from version 22, and then not enums or parameter properties.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from noughts.testing._languages.source.outline import (
    ancestors,
    blank,
    descendants,
    field_text,
    is_field,
    text_of,
)

if TYPE_CHECKING:
    from tree_sitter import Node

SCRIPT_SUFFIX = re.compile(r"\.[mc]?[jt]s$")
_ONLY_TYPES = {
    "type_annotation", "type_parameters", "type_arguments", "type_predicate_annotation",
    "asserts_annotation", "interface_declaration", "type_alias_declaration", "ambient_declaration",
    "function_signature", "method_signature", "abstract_method_signature", "index_signature",
    "implements_clause", "accessibility_modifier", "override_modifier",
}  # fmt: skip
# Stands for `as` until the expression around it is edited. No source holds this character.
_TYPE_BEGINS = "\0"
_PARAMETERS = ("required_parameter", "optional_parameter")
_MARKED = (*_PARAMETERS, "public_field_definition", "method_definition", "variable_declarator")


def as_commonjs(node: Node, text: str) -> str:
    """Edit one node."""
    kind, parent = node.type, node.parent.type if node.parent else ""
    is_mark = not node.is_named and kind in ("?", "!", "readonly", "abstract", "declare")
    if kind in _ONLY_TYPES or (
        is_mark and parent in (*_MARKED, "non_null_expression", "abstract_class_declaration")
    ):
        return blank(text)
    if kind in ("as_expression", "satisfies_expression"):
        return text.rpartition(_TYPE_BEGINS)[0] + blank(text.rpartition(_TYPE_BEGINS)[2])
    if kind in ("as", "satisfies") and parent == f"{kind}_expression":
        return _TYPE_BEGINS
    if kind == "formal_parameters":
        return re.sub(r"^\(\s*this\s*,?", lambda found: "(" + blank(found[0][1:]), text)
    if kind == "public_field_definition" and {"declare", "abstract"} & {
        each.type for each in node.children
    }:
        return blank(text)
    if kind == "public_field_definition":
        return f"{text};"
    if is_field(node, "body", "method_definition"):
        return _with_parameter_properties(node, text)
    if kind == "string" and re.match(r"""["']\.\.?/""", text) and _names_a_module(node):
        return SCRIPT_SUFFIX.sub("", text[1:-1]).join((text[0], text[0]))
    rewrite = {"enum_declaration": _enum, "import_statement": _import, "export_statement": _export}
    if kind in rewrite:
        new = rewrite[kind](node, text)
        return new + "\n" * (text.count("\n") - new.count("\n"))
    return text


def declared_names(node: Node) -> list[str]:
    """Return the values that a top-level statement declares or imports."""
    if node.type == "export_statement":
        inner = node.child_by_field_name("declaration") or node.child_by_field_name("value")
        return declared_names(inner) if inner else []
    if node.type == "import_statement":
        return [local for _, local in _imported(node)]
    if node.type in ("lexical_declaration", "variable_declaration"):
        return [name for each in node.named_children for name in _bound_by(each, "name")]
    is_value = node.type.endswith("_declaration") and node.type not in _ONLY_TYPES
    return [field_text(node, "name")] if is_value and field_text(node, "name") else []


def free_names(statement: Node) -> set[str]:
    """Return the variables that a statement uses, but for those of its own functions and blocks."""
    scope = cache(_names_in_scope)
    return {
        text_of(node)
        for node in descendants(statement, "identifier", "shorthand_property_identifier")
        if all(
            text_of(node) not in scope(each)
            for each in ancestors(node)
            if statement.start_byte <= each.start_byte and each != statement.parent
        )
    }


def _names_in_scope(node: Node) -> set[str]:
    if node.type in ("statement_block", "for_statement"):
        return {name for each in node.named_children for name in declared_names(each)}
    if node.type == "for_in_statement" and field_text(node, "kind"):
        return set(_bound_by(node, "left"))
    listed = node.child_by_field_name("parameters")
    parameters = (_bound_by(each, "pattern") for each in (listed.named_children if listed else ()))
    return set(_bound_by(node, "parameter")).union(*parameters)


def _bound_by(node: Node, field: str) -> list[str]:
    """Return the variables in a name or a pattern, and not those in its default values."""

    def within(each: Node | None) -> list[str]:
        if each is None:
            return []
        if each.type in ("identifier", "shorthand_property_identifier_pattern"):
            return [text_of(each)]
        target = each.child_by_field_name("left") or each.child_by_field_name("value")
        return [
            name for part in ([target] if target else each.named_children) for name in within(part)
        ]

    return within(node.child_by_field_name(field))


def _names_a_module(string: Node) -> bool:
    call = string.parent and string.parent.parent
    return bool(call and field_text(call, "function") == "require")


def _with_parameter_properties(body: Node, text: str) -> str:
    """Spell out what `constructor(private n)` means."""
    listed = body.parent and body.parent.child_by_field_name("parameters")
    names = [
        field_text(parameter, "pattern")
        for parameter in (listed.named_children if listed else ())
        if {"accessibility_modifier", "readonly"} & {each.type for each in parameter.children}
    ]
    stores = "".join(f"this.{name} = {name}; " for name in names)
    call = re.search(r"\bsuper\s*\(.*\)", text) if stores else None
    at = call.end() if call else 1
    return f"{text[:at]};{stores}{text[at:]}" if stores else text


def _enum(node: Node, _text: str) -> str:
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
            steps += [f"const {key} = {name}.{key};"] * (key.isidentifier() and key[0].isupper())
            following = f"{name}[{key!r}] + 1"
    return f"var {name} = {{}}; {{ {' '.join(steps)} }}"


def _imported(node: Node) -> Iterator[tuple[str, str]]:
    """Yield each name that is imported, `*` for the whole module, and what it is called here."""
    for clause in descendants(node, "import_clause", "import_require_clause"):
        for each in clause.named_children:
            if each.type == "identifier":
                yield "default" if clause.type == "import_clause" else "*", text_of(each)
            elif each.type == "namespace_import":
                yield "*", text_of(each.named_children[-1])
        for each in descendants(clause, "import_specifier"):
            yield field_text(each, "name"), field_text(each, "alias") or field_text(each, "name")


def _required(node: Node) -> str:
    target = text_of(next(descendants(node, "string")))[1:-1]
    return f"require({SCRIPT_SUFFIX.sub('', target) if target.startswith('.') else target!r})"


def _import(node: Node, text: str) -> str:
    if re.match(r"import\s+type\s+[{\w*]", text):
        return ""
    module = _required(node)
    values = {"*": module, "default": f"({module}.default ?? {module})"}
    lines = [
        f"var {local} = {values.get(name, f'{module}.{name}')};" for name, local in _imported(node)
    ]
    return " ".join(lines) or f"{module};"


def _export(node: Node, text: str) -> str:
    is_default = any(each.type == "default" for each in node.children)
    rest = re.sub(r"export(\s+default\b|\s*=)?", lambda found: blank(found[0]), text, count=1)
    if node.child_by_field_name("declaration"):
        names = declared_names(node)
        return rest + "".join(
            f"; exports.{'default' if is_default else each} = {each};" for each in names
        )
    if is_default or re.match(r"export\s*=", text):
        return f"{'exports.default' if is_default else 'module.exports'} = {rest}"
    if re.match(r"export\s+type\b", text):
        return ""
    origin = _required(node) if node.child_by_field_name("source") else None
    if origin and "{" not in text:
        return f"Object.assign(exports, {origin});"
    stores = []
    for each in descendants(node, "export_specifier"):
        name = field_text(each, "name")
        value = (
            f"{origin}.{name}" if origin else f"typeof {name} === 'undefined' ? undefined : {name}"
        )
        stores.append(f"exports.{field_text(each, 'alias') or name} = {value};")
    return " ".join(stores)
