"""Cuts lines of text into blocks by their indentation, and parses a block on its own."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from noughts.testing._files.pasted import repairs

_CONTINUATION = re.compile(r"\s*(else\s*:|elif\b|except\b|finally\s*:|[)\]}])")


def possible_ends(lines: list[str], start: int) -> Iterator[int]:
    """Yield each later line at which a new statement could begin, and then the file's end."""
    margin = indent(lines[start])
    previous = lines[start]
    for index in range(start + 1, len(lines)):
        line = lines[index]
        if is_blank(line):
            continue
        decorated = previous.lstrip().startswith("@") and indent(previous) == margin
        if indent(line) <= margin and not _CONTINUATION.match(line) and not decorated:
            yield index
        previous = line
    yield len(lines)


def parse_block(
    lines: list[str], start: int, end: int, notes: list[str]
) -> list[ast.stmt] | SyntaxError:
    """Parse some lines, indented or not. Statements carry the file's line numbers."""
    indented = indent(lines[start]) > 0
    errors = []
    for text, note in repairs("\n".join(lines[start:end])):
        outcome = parse_or_error(f"if True:\n{text}" if indented else text)
        if isinstance(outcome, SyntaxError):
            outcome.lineno = (outcome.lineno or 1) - indented
            errors.append(outcome)
            continue
        if note and any(isinstance(node, ast.ClassDef) for node in _unwrapped(outcome, indented)):
            notes.append(f"lines {start + 1}-{end}: {note}")
        return [
            ast.increment_lineno(node, start - indented) for node in _unwrapped(outcome, indented)
        ]
    # A reading that got further has repaired the first error, so the fault lies later.
    return max(errors, key=lambda error: error.lineno or 1) if _is_print(errors[0]) else errors[0]


def _is_print(error: SyntaxError) -> bool:
    return "call to 'print'" in error.msg


def _unwrapped(statements: list[ast.stmt], indented: bool) -> list[ast.stmt]:
    match statements:
        case [ast.If(body=body), *rest] if indented:
            return body + rest
    return statements


def parse_or_error(text: str) -> list[ast.stmt] | SyntaxError:
    """Return the statements in `text`, or the reason why it is not Python."""
    try:
        return ast.parse(text).body
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError):
        return SyntaxError("too deeply nested to read")


def is_blank(line: str) -> bool:
    """Say whether `line` is empty or only a comment."""
    return line.lstrip()[:1] in ("", "#")


def indent(line: str) -> int:
    """Return the column at which `line` begins."""
    expanded = line.expandtabs()
    return len(expanded) - len(expanded.lstrip())
