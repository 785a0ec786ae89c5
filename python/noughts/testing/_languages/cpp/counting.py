"""Adds calls of drivers/driver.hpp to C++, which count its work and keep track of its line."""

from __future__ import annotations

import re
from functools import partial
from typing import TYPE_CHECKING

from noughts.testing._languages.source.outline import (
    Part,
    ancestors,
    descendants,
    field_text,
    is_field,
    text_of,
    without_comments_and_strings,
)

if TYPE_CHECKING:
    from tree_sitter import Node

_LOOPS = ("for_statement", "for_range_loop", "while_statement", "do_statement")
_INTEGER = "(?:unsigned|int|char|short|long|bool|size_t)"
_LOOP_MACRO = re.compile(r"\s*#\s*define\s+\w+(?:\([^)]*\))?[\s\\]+(?:for|while)\s*\([^{}]*\)")


def function_declarator(node: Node) -> Node | None:
    """Return the name and parameters in a declaration, if it is of a function."""
    inner = node.child_by_field_name("declarator")
    while inner and inner.type in ("pointer_declarator", "reference_declarator"):
        inner = inner.named_children[-1]
    return inner if inner and inner.type == "function_declarator" else None


def counted(file: int, part: Part) -> str:
    """Return a part's text with the calls added. `file` is the number that the driver reports."""
    if _LOOP_MACRO.fullmatch(code := part.text.partition("//")[0].rstrip()):
        return f"{code} if (noughts::tick(__LINE__), false) {{}} else"
    return part.edited(partial(_counting, file, part))


def hides_a_loop(part: Part) -> bool:
    """Spot a loop in a macro, or in code that the grammar could not follow."""
    code = without_comments_and_strings(part.text)
    written = len(re.findall(r"\b(?:for|while)\s*\((?!0\)|false\))", code))
    if part.node is None:
        return written > bool(_LOOP_MACRO.fullmatch(code.rstrip()))
    return written > len(list(descendants(part.node, *_LOOPS)))


def _counting(file: int, part: Part, node: Node, text: str) -> str:
    """Have each statement note its line, and each loop, call and algorithm count its work."""
    parent = node.parent
    if node.type == "call_expression":
        text = _counted_algorithm(node, text)
    elif node.type in ("identifier", "subscript_expression", "field_expression") and parent:
        text = _counted_operand(part, node, parent, text)
    is_statement = parent and parent.type in ("compound_statement", "case_statement")
    is_statement = is_statement and node.type.endswith(("statement", "declaration", "loop"))
    is_loop_body = is_field(node, "body", *_LOOPS)
    is_function_body = is_field(node, "body", "function_definition", "lambda_expression")
    if not (is_statement or is_loop_body or is_function_body) or node.type == "case_statement":
        return text
    function = next((each for each in ancestors(node) if each.type == "function_definition"), None)
    if function and re.search(r"\bconst(expr|eval)\b", text_of(function).partition("(")[0]):
        return text
    line = part.line_of(node)
    if is_loop_body:
        return f"{{ noughts::tick({line}); {text} }}"
    if is_function_body and node.type == "compound_statement":
        declarator = function and function_declarator(function)
        name = (
            re.sub(r".*::|[^\w~]", "", field_text(declarator, "declarator")) if declarator else ""
        )
        return f'{{ noughts::Frame noughts_frame({file}, {line}, "{name}"); {text[1:]}'
    if node.type == "labeled_statement":  # Where a `goto` makes a loop.
        return re.sub(r":(?!:)", f": noughts::tick({line});", text, count=1)
    return f"noughts::at({line}); {text}" if is_statement else text


def _counted_operand(part: Part, node: Node, parent: Node, text: str) -> str:
    """Count a container that is compared with another, or a string that is searched."""
    if is_field(node, "argument", "field_expression"):
        is_search = re.fullmatch(r"r?find(_\w+_of)?|compare", field_text(parent, "field"))
        return f"noughts::searched({text})" if is_search and "->" not in text_of(parent) else text
    is_compared = is_field(node, "left", "binary_expression") and (
        field_text(parent, "operator") in ("==", "!=")
    )
    if not is_compared or re.fullmatch(r"-?\d+|'.*'|nullptr|NULL", field_text(parent, "right")):
        return text
    # A bit-field, or a constant that is only declared, cannot be bound to a reference.
    name = re.escape(field_text(node, "field") or text)
    if re.search(
        rf"static const {_INTEGER}\b[^;(]*\b{name}\b|\b{_INTEGER} {name} *: *\d", part.text
    ):
        return text
    around = {each.type for each in ancestors(node)}
    is_run = "compound_statement" in around and "static_assert_declaration" not in around
    return f"noughts::compared({text})" if is_run else text


def _counted_algorithm(call: Node, text: str) -> str:
    """Count the range that a function such as `std::count` is given."""
    function, listed = field_text(call, "function"), call.child_by_field_name("arguments")
    first, second, *_ = (
        *(" ".join(text_of(each).split()) for each in (listed.named_children if listed else ())),
        "",
        "",
    )
    name = function.rpartition("::")[2]
    if not name.isidentifier() or re.search(
        r"distance|_bound|binary_search|^(next|prev|swap)$", name
    ):
        return text
    if re.search(r"\+\+|--|[^=]=[^=]|//", first + second):  # They are evaluated twice.
        return text
    if ("begin(" in first and second) or (
        first and second.replace(" ", "").startswith(first.replace(" ", "") + "+")
    ):
        return f"(noughts::scan({first}, {second}, 0), {text})"
    if name in ("memcmp", "memchr", "memcpy", "memset") and listed:
        size = " ".join(text_of(listed.named_children[-1]).split())
        return f"(noughts::count_items({size}), {text})"
    if re.match(r"(all|ALL)\(", first):  # The usual macro for a container's two ends.
        return f"(noughts::scan({first}, 0), {text})"
    if "ranges::" in function and first and not first.startswith("{"):
        return f"(noughts::count_container({first}, 0), {text})"
    return text
