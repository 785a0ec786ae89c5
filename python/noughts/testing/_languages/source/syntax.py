"""Reading and editing code in the languages with braces. No edit moves a line."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Node, Parser

Edit = Callable[["Node", str], str]
"""Given a node and its text, with its children edited already, returns its new text."""

_GRAMMARS = {
    "Java": ("tree_sitter_java", "language"),
    "C++": ("tree_sitter_cpp", "language"),
    "JavaScript": ("tree_sitter_typescript", "language_typescript"),
    "TypeScript": ("tree_sitter_typescript", "language_typescript"),
}
_COMMENT_OR_STRING = re.compile(
    r'''//.*|/\*[\s\S]*?\*/|"""\n[\s\S]*?"""|\bR"(\w*)\([\s\S]*?\)\1"'''
    r"""|"(?:\\.|[^"\\\n])*"|(?<!\w)'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`"""
    r"|(?<=[(=,]) ?/(?![/*])(?:\\.|[^/\\\n])+/"  # JavaScript's regular expressions.
)


def parse(text: str, language: str) -> Node:
    """Return the root of the syntax tree, which may have errors in it."""
    return _parser(language).parse(text.encode(errors="replace")).root_node


@cache
def _parser(language: str) -> Parser:
    import tree_sitter  # Here, so that checking Python does not wait for it.

    module, function = _GRAMMARS[language]
    return tree_sitter.Parser(tree_sitter.Language(getattr(import_module(module), function)()))


def edited(root: Node, edit: Edit) -> str:
    """Return a whole file's text, with `edit` applied to every node."""
    return "\n" * root.start_point[0] + _edited(root, edit)


def _edited(node: Node, edit: Edit) -> str:
    data, pieces, position = node.text or b"", [], 0
    for child in node.children:
        gap = data[position : child.start_byte - node.start_byte]
        pieces += [gap.decode(errors="replace"), _edited(child, edit)]
        position = child.end_byte - node.start_byte
    return edit(node, "".join(pieces) + data[position:].decode(errors="replace"))


def without_comments_and_strings(text: str) -> str:
    """Blank out all but the code and the quotes, moving nothing."""

    def hidden(found: re.Match[str]) -> str:
        is_comment = found[0].startswith(("//", "/*"))
        return blank(found[0]) if is_comment else f'"{blank(found[0][1:-1])}"'

    return _COMMENT_OR_STRING.sub(hidden, text)


def blank(text: str) -> str:
    """Return spaces in place of `text`, on the same lines."""
    return re.sub(r"[^\n]", " ", text)


def words_in(code: str) -> set[str]:
    """Return the names that `code` mentions."""
    return set(re.findall(r"[\w$]+", code))


def text_of(node: Node | None) -> str:
    """Return a node's text, or nothing for no node."""
    return (node.text or b"").decode(errors="replace") if node else ""


def field_text(node: Node, name: str) -> str:
    """Return the text of the child that the grammar calls `name`."""
    return text_of(node.child_by_field_name(name))


def is_field(node: Node, name: str, *parent_types: str) -> bool:
    """Say whether `node` is the `name` of a parent of one of these types."""
    parent = node.parent
    return bool(parent and parent.type in parent_types and parent.child_by_field_name(name) == node)


def descendants(node: Node, *types: str) -> Iterator[Node]:
    """Yield the nodes of these types at or below `node`, in the order of the text."""
    pending = [node]
    while pending:
        node = pending.pop()
        if node.type in types and node.is_named:
            yield node
        pending += reversed(node.children)


def ancestors(node: Node) -> Iterator[Node]:
    """Yield the nodes around `node`, innermost first."""
    while node.parent:
        node = node.parent
        yield node
