"""Finds the Python in a file that may also hold prose, Markdown or a damaged header."""

from __future__ import annotations

import ast
import keyword
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from noughts.testing._languages.python.python2 import with_new_syntax
from noughts.testing._languages.source.pasted import RULER, TYPESET, tidy
from noughts.testing._model.crash import Crash

_CLASS = re.compile(r"^[ \t]*class\s+(\w+)", re.MULTILINE)
_BLOCK = re.compile(r"\s*(def\s+\w+\s*[(\[]|(if|for|while|with|try)\b.*:\s*$)")
_CODE = re.compile(r"\bdef \w+\(|\bself\.|^\s*return\b", re.MULTILINE)
_WORD = rf"\b(?!(?:{'|'.join(keyword.kwlist)}|print)\b)[A-Za-z]+\b"
# Two plain words in a row are never Python, outside a string or a comment.
_SENTENCE = re.compile(rf"""[^#"']*{_WORD} {_WORD}(?![.(\[])""")
_MARGIN_QUOTES = re.compile(r"""^('{3}|"{3})""")
_UNFINISHED = ("unterminated triple-quoted", "was never closed", "unexpected EOF")
# Python's message counts lines from the start of the block, not of the file.
_DETECTED_AT = re.compile(r" \(detected at line \d+\)| on line \d+")
_CONTINUATION = re.compile(r"\s*(else\s*:|elif\b|except\b|finally\s*:|[)\]}])")
_NEW_IN_3_12 = re.compile(
    r"""^type \w+.*=|^(class|def) \w+\[|\bf(["'])[^"']*\{[^}]*\2[^}]*\2[^}]*\}"""
)
_MOST_EXTENSIONS = 400


@dataclass(frozen=True)
class BrokenBlock:
    """A class, function or other block with a syntax error in it."""

    class_name: str | None
    line: int
    text: str
    error_line: int
    message: str


@dataclass
class Parsed:
    """The statements that can run, and what was left out or changed to get them."""

    statements: list[ast.stmt] = field(default_factory=list)
    broken: list[BrokenBlock] = field(default_factory=list)
    prose_lines: list[int] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def has_class(self) -> bool:
        whole = any(isinstance(node, ast.ClassDef) for node in self.statements)
        return whole or any(block.class_name for block in self.broken)


def parse(source: str) -> Parsed:
    """Parse `source` whole if possible, and otherwise a statement at a time."""
    whole = _parse_or_error(source)
    if not isinstance(whole, SyntaxError) and not _class_inside_string(whole):
        return Parsed(whole)
    lines, skipped = tidy(source, "Python")
    for at in _closing_rulers(source.split("\n")):
        lines[at] = "pass"
    parsed = _parse_in_pieces(lines)
    if not parsed.has_class():
        # One lost triple quote turns all the others inside out, and the class into a string.
        unquoted = _parse_in_pieces([_MARGIN_QUOTES.sub("", line) for line in lines])
        parsed = unquoted if unquoted.has_class() else parsed
    parsed.prose_lines += skipped
    return parsed


def too_new(crash: Crash) -> str | None:
    """Return the version of Python that has the syntax which this one could not read."""
    line = crash.places[-1].source if crash.places else ""
    is_new = sys.version_info < (3, 12) and _NEW_IN_3_12.search(line)
    return "3.12" if is_new else None


def _closing_rulers(lines: list[str]) -> Iterator[int]:
    """Yield each row of dashes at the margin that ends a class, and is not between its methods."""
    member = None
    for at, line in enumerate(lines):
        if member is None and line.lstrip().startswith("def "):
            member = _indent(line)
        elif _CLASS.match(line):
            member = None
        elif RULER.fullmatch(line) and not _indent(line):
            following = next((each for each in islice(lines, at + 1, None) if each.strip()), "")
            if _indent(following) != member or not following.lstrip().startswith(("def ", "@")):
                yield at


def _parse_in_pieces(lines: list[str]) -> Parsed:
    parsed = Parsed()
    start = 0
    while start < len(lines):
        start = start + 1 if _is_blank(lines[start]) else _take_statement(lines, start, parsed)
    return parsed


def _take_statement(lines: list[str], start: int, parsed: Parsed) -> int:
    """Add what begins at `start` to `parsed`, and return where the next thing begins."""
    ends = _possible_ends(lines, start)
    block_end = end = next(ends)
    outcome = first = _parse_block(lines, start, end, parsed.notes)
    # A string or a bracket may run on past a line that looks like a new statement.
    for later in islice(ends, _MOST_EXTENSIONS):
        if not (isinstance(outcome, SyntaxError) and _is_unfinished(outcome)):
            break
        outcome, end = _parse_block(lines, start, later, parsed.notes), later
    if isinstance(outcome, SyntaxError):
        assert isinstance(first, SyntaxError)
        error = first if _is_unfinished(outcome) or "never closed" in first.msg else outcome
        return _take_broken(lines, start, block_end if error is first else end, error, parsed)
    # Java and C++ statements often parse as Python, and could rebind `sum` or `max`.
    foreign = lines[start].rstrip().endswith(";") and lines[start][0].isspace()
    if foreign or _class_inside_string(outcome):
        parsed.prose_lines.append(start + 1)
        return start + 1
    parsed.statements += outcome
    return end


def _take_broken(lines: list[str], start: int, end: int, error: SyntaxError, parsed: Parsed) -> int:
    text = "\n".join(lines[start:end])
    header = _CLASS.match(lines[start]) if re.search(r"\bdef\b", text) else None
    error_at = min(max(start + (error.lineno or 1) - 1, start), end - 1)
    if header and _is_prose_below_class(lines[start:error_at], lines[error_at:end]):
        outcome = _parse_block(lines, start, error_at, parsed.notes)
        if not isinstance(outcome, SyntaxError):
            parsed.statements += outcome
            return error_at
    is_one_line = re.match(r"\s*def\s+\w+\s*\(.*\S", lines[start])
    has_body = is_one_line or not all(map(_is_blank, lines[start + 1 : end]))
    if header or (has_body and _BLOCK.match(lines[start]) and not _CLASS.search(text)):
        name = header[1] if header else None
        message = f"{type(error).__name__}: {_DETECTED_AT.sub('', error.msg)}"
        parsed.broken.append(BrokenBlock(name, start + 1, text, error_at + 1, message))
        return end
    parsed.prose_lines.append(start + 1)
    return start + 1


def _class_inside_string(statements: list[ast.stmt]) -> bool:
    """Detect a stray triple quote that was closed by the start of a docstring in the class."""
    for node in statements:
        match node:
            case ast.Expr(value=ast.Constant(value=str(text))) if _CLASS.search(text):
                if re.search(r":[ \t]*\n[ \t]+$", text):
                    return True
    return False


def _is_prose_below_class(code: list[str], rest: list[str]) -> bool:
    body = [line for line in code[1:] if not _is_blank(line)]
    if not body or any(_CODE.search(line) and not _SENTENCE.match(line) for line in rest):
        return False
    # An editor indents what is pasted after the last `return`, where no code could run anyway.
    unreachable = body[-1].split()[0] == "return" and _indent(rest[0]) >= _indent(body[-1])
    return _indent(rest[0]) <= _indent(body[0]) or (unreachable and _is_blank(code[-1]))


def _is_unfinished(error: SyntaxError) -> bool:
    return any(sign in error.msg for sign in _UNFINISHED)


def _possible_ends(lines: list[str], start: int) -> Iterator[int]:
    """Yield each later line at which a new statement could begin, and then the file's end."""
    margin = _indent(lines[start])
    previous = lines[start]
    for index in range(start + 1, len(lines)):
        line = lines[index]
        if _is_blank(line):
            continue
        decorated = previous.lstrip().startswith("@") and _indent(previous) == margin
        if _indent(line) <= margin and not _CONTINUATION.match(line) and not decorated:
            yield index
        previous = line
    yield len(lines)


def _parse_block(
    lines: list[str], start: int, end: int, notes: list[str]
) -> list[ast.stmt] | SyntaxError:
    """Parse some lines, indented or not. Statements carry the file's line numbers."""
    indented = _indent(lines[start]) > 0
    errors = []
    for text, note in _repairs("\n".join(lines[start:end])):
        outcome = _parse_or_error(f"if True:\n{text}" if indented else text)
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


def _parse_or_error(text: str) -> list[ast.stmt] | SyntaxError:
    """Return the statements in `text`, or the reason why it is not Python."""
    try:
        return ast.parse(text).body
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError):
        return SyntaxError("too deeply nested to read")


def _is_blank(line: str) -> bool:
    """Say whether `line` is empty or only a comment."""
    return line.lstrip()[:1] in ("", "#")


def _indent(line: str) -> int:
    """Return the column at which `line` begins."""
    expanded = line.expandtabs()
    return len(expanded) - len(expanded.lstrip())


def _repairs(block: str) -> Iterator[tuple[str, str | None]]:
    """Yield ways to read `block`, as it stands first, each with a note of what was changed."""
    for text, note in _retypings(block):
        yield text, note
        if (respelled := with_new_syntax(text)) != text:
            yield respelled, note


def _retypings(block: str) -> Iterator[tuple[str, str | None]]:
    yield block, None
    if "\t" in block:
        for width in (8, 4):
            yield block.expandtabs(width), f"read each tab as up to {width} spaces"
    if (plain := block.translate(TYPESET)) != block:
        yield plain, "read curly quotes and dashes as plain ones"
