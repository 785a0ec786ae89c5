"""Adds calls of Driver.java that count each turn of a loop, each call, and what the JDK scans."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from noughts.testing._languages.source.syntax import edited, field_text, is_field, parse

if TYPE_CHECKING:
    from tree_sitter import Node

_DRIVER = "noughts_check.Driver"
_LOOPS = ("for_statement", "enhanced_for_statement", "while_statement", "do_statement")
_SCANS = re.compile(
    "contains(All|Value)?|(lastI|i)ndexOf|(deepE|e|contentE)quals|forEach|removeIf|matches|sort"
    "|fill|frequency|max|min|reverse|disjoint|mismatch|hashCode|compare(To)?|(retain|remove)All"
)
_STREAMS = re.compile(r"stream|chars|(Arrays|(Int|Long)?Stream)\.(stream|of|range|rangeClosed)")


def counted(text: str) -> str:
    """Return a file's text with the calls added."""
    return edited(parse(text, "Java"), _counting)


def _counting(node: Node, text: str) -> str:
    if node.type == "method_invocation":
        name, receiver = field_text(node, "name"), field_text(node, "object")
        is_stream = _STREAMS.fullmatch(name) or _STREAMS.fullmatch(f"{receiver}.{name}")
        if is_stream and receiver not in ("", "this", "super"):
            text += f".peek(noughts$ -> {_DRIVER}.items++)"
    if is_field(node, "body", *_LOOPS):
        return f"{{ {_DRIVER}.steps++; {text} }}"
    if node.type == "block" and is_field(node, "body", "method_declaration", "lambda_expression"):
        return f"{{ {_DRIVER}.steps++; {text[1:]}"
    parent = node.parent
    if parent and is_field(node, "object", "method_invocation"):
        name = field_text(parent, "name")
        is_type = re.fullmatch(r"super|([\w.]*\.)?[A-Z]\w*[a-z]\w*", text)
        if _SCANS.fullmatch(name) and not is_type:
            return f'{_DRIVER}.scanned("{name}", {text})'
    if parent and parent.type == "argument_list" and parent.parent and node.is_named:
        owner, name = field_text(parent.parent, "object"), field_text(parent.parent, "name")
        arguments = parent.named_children
        if name == "arraycopy" and node == arguments[-1]:
            return f"{_DRIVER}.sized({text})"
        is_utility = owner.endswith(("Arrays", "Collections", "Objects")) and len(arguments) < 4
        if is_utility and _SCANS.fullmatch(name) and node == arguments[0]:
            return f"{_DRIVER}.whole({text})"
    return text
