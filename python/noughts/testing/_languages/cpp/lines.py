"""Adds calls of driver.hpp to C++ that keep track of its line, so that a crash can name it."""

from __future__ import annotations

import re
from functools import partial
from typing import TYPE_CHECKING

from noughts.testing._languages.source.syntax import (
    ancestors,
    edited,
    field_text,
    is_field,
    parse,
    text_of,
)

if TYPE_CHECKING:
    from tree_sitter import Node


def with_lines(file: int, text: str) -> str:
    """Return a file's text with the calls added. `file` is the number that the driver reports."""
    return edited(parse(text, "C++"), partial(_noting, file))


def _noting(file: int, node: Node, text: str) -> str:
    is_body = node.type == "compound_statement" and is_field(node, "body", "function_definition")
    is_statement = (
        node.parent is not None
        and node.parent.type in ("compound_statement", "case_statement")
        and node.type.endswith(("statement", "declaration", "loop"))
        and node.type != "case_statement"
    )
    if not (is_body or is_statement):
        return text
    function = next((each for each in ancestors(node) if each.type == "function_definition"), None)
    # Where a macro has misled the grammar, a call could land inside what the macro means.
    if function is None or function.has_error or not field_text(function, "declarator"):
        return text
    head = text_of(function).partition("(")[0]
    if re.search(r"\bconst(expr|eval)\b", head):
        return text
    line = node.start_point[0] + 1
    if is_statement:
        return f"noughts_check::at({line}); {text}"
    name = "".join(re.findall(r"[\w~]+", head)[-1:])
    return f'{{ noughts_check::Frame noughts_frame({file}, {line}, "{name}"); {text[1:]}'
