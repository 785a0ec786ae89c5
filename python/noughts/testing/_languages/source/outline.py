"""Cuts a file in a language with braces into its top-level parts, and sets its prose aside."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING

from noughts.testing._languages.source.pasted import tidy
from noughts.testing._submission.reading import Source

if TYPE_CHECKING:
    from tree_sitter import Node, Parser

Edit = Callable[["Node", str], str]
"""Given a node and its text, with its children edited already, returns its new text."""

_COMMENT_OR_STRING = re.compile(
    r"""//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|(?<!\w)'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`"""
    r"|(?<=[(=,]) ?/(?![/*])(?:\\.|[^/\\\n])+/"  # JavaScript's regular expressions.
)
_MODIFIERS = r"(?:(?:public|private|protected|static|final|abstract|export|default)\s+)*"
_CLASS = re.compile(rf"\s*{_MODIFIERS}(?:class|struct)\s+([\w$]+)")
_FUNCTION = re.compile(
    rf"\s*{_MODIFIERS}(?:function\s+([\w$]+)\s*[(<]|(?:var|let|const)\s+([\w$]+)\s*=.*\{{"
    r"|([\w$]+)\.prototype\b|(?:[\w:<>]+[\s*&]+)*(\w+)(?:::~?\w+)?\s*\(.*\{\s*$)"
)
_LEADS_A_CLASS = re.compile(rf"\s*(?:template\b.*|@.*|{_MODIFIERS}(?:public|export|typedef)?\s*)$")
_CONTINUES = re.compile(r"\s*(?:[.?:,+&|{;=]|(?:else|catch|finally)\b)")
_DIRECTIVE = re.compile(
    r"\s*#\s*(?:include\s*[<\"]|(?:define|undef|ifn?def|(?:el)?if|else|endif|pragma)\b)"
)
_NEVER_CODE = re.compile(r"\s*(?:https?://|`{3}|~{3}|#!)")
_KEYWORDS = (
    "class|struct|interface|enum|extends|implements|const|static|unsigned|long|export|new|import"
    "|inline|typedef|template|type"
)
_SENTENCE = re.compile(rf"(?!.*\b(?:{_KEYWORDS})\b)\s*(?:[A-Za-z']+\.? +){{2}}[A-Za-z][^(){{}};=]*")
_MOST_ENDS_TRIED = 12


@dataclass(eq=False)
class Part:
    """A declaration, a statement or a directive, at the top level of a file."""

    source: Source
    line: int
    text: str
    node: Node | None = None
    """Its tree, whose first row is the file's line `first_row`; a directive has none."""
    first_row: int = 1
    is_broken: bool = False
    names: frozenset[str] = frozenset()
    """What it defines. It is built only if a solution needs one of these."""
    extends: frozenset[str] = frozenset()
    """What it adds to, as a method defined outside its class does."""
    is_preamble: bool = False
    """Whether it is built in any case, as an import is."""

    def line_of(self, node: Node) -> int:
        return self.first_row + node.start_point[0]

    def edited(self, edit: Edit) -> str:
        """Return the text with `edit` applied to every node. Edits must move no line."""
        return _edited(self.node, edit) if self.node else self.text


@dataclass
class Outline:
    """A file's parts, and the lines that belong to none."""

    source: Source
    parts: list[Part] = field(default_factory=list)
    prose_lines: list[int] = field(default_factory=list)


def outline(source: Source, language: str, parser: Parser) -> Outline:
    """Parse a file a part at a time, so that prose cannot spoil the code beside it."""
    result = Outline(source)
    lines = tidy(source.text.split("\n"), language)
    lines = ["" if _NEVER_CODE.match(line) and "*/" not in line else line for line in lines]
    if language == "C++":
        lines = list(_without_dead_branches(lines))
    bare = without_comments_and_strings("\n".join(lines)).split("\n")
    closing, start = _closing_lines(bare), 0
    while start < len(lines):
        end = start + 1
        if language == "C++" and _DIRECTIVE.match(lines[start]) and bare[start].strip():
            while end < len(lines) and lines[end - 1].endswith("\\"):
                end += 1
            text = re.sub(r"/\*(?![\s\S]*\*/).*", "", "\n".join(lines[start:end]))
            result.parts.append(Part(source, start + 1, text))
        elif bare[start].strip():
            end = _take_parts(lines, bare, closing, start, parser, result)
        start = end
    return result


def _without_dead_branches(lines: list[str]) -> Iterator[str]:
    """Blank what `#if 0` turns off, or the `#else` of `#if 1`: often an earlier attempt."""
    branches: list[str] = []
    for line in lines:
        found = re.match(r"\s*#\s*(if|elif|else|endif)(?:\s+([01])\s*(?:/[/*].*)?$)?", line)
        word, condition = found.groups("") if found else ("", "")
        if word == "if":
            branches.append(condition)
        elif word == "endif":
            del branches[-1:]
        elif word and branches:
            branches[-1] = {"0": "", "1": "taken"}.get(branches[-1], branches[-1])
        yield line if word or not {"0", "taken"} & {*branches} else ""


def _take_parts(
    lines: list[str],
    bare: list[str],
    closing: dict[int, int],
    start: int,
    parser: Parser,
    into: Outline,
) -> int:
    """Add what begins at `start` to the outline, and return where the next thing begins."""

    def text_to(end: int) -> str:
        # A comment may end on the first line, or begin on the last.
        first, last = len(bare[start]) - len(bare[start].lstrip()), len(bare[end - 1].rstrip())
        return "\n".join([*lines[start : end - 1], lines[end - 1][:last]])[first:]

    header = _CLASS.match(bare[start]) or _FUNCTION.match(bare[start])
    best: tuple[int, Node] | None = None
    for end in islice(_possible_ends(bare, closing, start), _MOST_ENDS_TRIED):
        root = parser.parse(text_to(end).encode(errors="replace")).root_node
        if not root.has_error and not (header and _closes_early(bare, start, end)):
            best = (end, root)
            if not _CONTINUES.match(next(_code_from(bare, end), "")):
                break
        elif best and not _CONTINUES.match(bare[end - 1]):
            break
    if best:
        into.parts += _parts_of(best[1], into.source, start + 1)
        return best[0]
    end = _end_of_braces(bare, start) if header else start + 1
    if not header or "{" not in "".join(bare[start:end]):
        into.prose_lines.append(start + 1)
        return start + 1
    root = parser.parse(text_to(end).encode(errors="replace")).root_node
    name = frozenset([next(filter(None, header.groups()))])
    is_member = "::" in bare[start].partition("(")[0].split()[-1] or ".prototype" in header[0]
    names, extends = (frozenset(), name) if is_member else (name, frozenset[str]())
    into.parts.append(
        Part(into.source, start + 1, text_to(end), root, start + 1, True, names, extends)
    )
    return end


def _parts_of(root: Node, source: Source, first_row: int) -> Iterator[Part]:
    for node in root.named_children:
        inner = (
            node.named_children[0]
            if node.type == "expression_statement" and node.named_children
            else node
        )
        # A TypeScript namespace only keeps one answer's names apart from the next file's.
        if inner.type == "internal_module" and (body := inner.child_by_field_name("body")):
            yield from _parts_of(body, source, first_row)
        elif "comment" not in node.type:
            yield Part(source, first_row + node.start_point[0], text_of(node), node, first_row)


def _closing_lines(bare: list[str]) -> dict[int, int]:
    """Map each line to the first on which the brackets opened from there on are all closed."""
    closing, depth = {}, 0
    waiting: list[tuple[int, int]] = []
    for index, line in enumerate(bare):
        waiting.append((index, depth))
        depth += sum(map(line.count, "{([")) - sum(map(line.count, "})]"))
        while waiting and waiting[-1][1] >= depth:
            start, depth_before = waiting.pop()
            if depth_before == depth:
                closing[start] = index
    return closing


def _possible_ends(bare: list[str], closing: dict[int, int], start: int) -> Iterator[int]:
    """Yield each place at which all brackets are closed, up to the next class or sentence."""
    index = start
    while index in closing and not _SENTENCE.fullmatch(bare[index]):
        if _CLASS.match(bare[index]) and not all(map(_LEADS_A_CLASS.match, bare[start:index])):
            return
        index = closing[index] + 1
        if bare[index - 1].strip():
            yield index


def _end_of_braces(bare: list[str], start: int) -> int:
    """Find the end of a block that does not parse, by its braces and else by its margin."""
    depth, has_opened = 0, False
    for index in range(start, len(bare)):
        line = bare[index]
        if index > start and _CLASS.match(line) and _margin(line) <= _margin(bare[start]):
            return index
        depth += line.count("{") - line.count("}")
        has_opened |= "{" in line
        if not has_opened and index > start + 2:
            return start + 1
        if has_opened and depth <= 0 and not _closes_early(bare, start, index + 1):
            return index + 1
    return len(bare)


def _closes_early(bare: list[str], start: int, end: int) -> bool:
    """Spot a block that one brace too many has ended, with the rest of it still to come."""
    if end - start < 2 or _margin(bare[end - 1]) <= _margin(bare[start]):
        return False
    following = _code_from(bare, end)
    return next(
        (line for line in following if _margin(line) <= _margin(bare[start])), ""
    ).strip() in ("}", "};")


def _code_from(bare: list[str], start: int) -> Iterator[str]:
    return (bare[index] for index in range(start, len(bare)) if bare[index].strip())


def _margin(line: str) -> int:
    return len(line) - len(line.lstrip())


def without_comments_and_strings(text: str) -> str:
    """Blank out all but the code and the quotes, moving nothing."""

    def hidden(found: re.Match[str]) -> str:
        is_comment = found[0].startswith(("//", "/*"))
        return blank(found[0]) if is_comment else f'"{blank(found[0][1:-1])}"'

    return _COMMENT_OR_STRING.sub(hidden, text)


def blank(text: str) -> str:
    """Return spaces in place of `text`, on the same lines."""
    return re.sub(r"[^\n]", " ", text)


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


def laid_out(pieces: Sequence[tuple[int, str]]) -> str:
    """Join texts so that each begins on its own line number."""
    text, line = [], 1
    for first, piece in pieces:
        text += ["\n" * (first - line) or " ", piece]
        line = max(line, first) + piece.count("\n")
    return "".join(text)


def _edited(node: Node, edit: Edit) -> str:
    data, pieces, position = node.text or b"", [], 0
    for child in node.children:
        gap = data[position : child.start_byte - node.start_byte]
        pieces += [gap.decode(errors="replace"), _edited(child, edit)]
        position = child.end_byte - node.start_byte
    return edit(node, "".join(pieces) + data[position:].decode(errors="replace"))
