"""Tells prose from code, in a file of a language with braces that does not parse as a whole."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from noughts.testing._languages.source.syntax import parse, without_comments_and_strings

_MODIFIERS = r"(?:(?:public|private|protected|static|final|abstract|export|default)\s+)*"
_CLASS = re.compile(
    rf"\s*(?:template\s*<.*>\s*|@\w+\s+)*{_MODIFIERS}"
    r"(?:class|struct|record|interface|enum|namespace)\s+[\w$]+"
)
_FUNCTION = re.compile(
    rf"\s*{_MODIFIERS}(?:function\s+[\w$]+\s*[(<]|(?:var|let|const)\s+[\w$]+\s*=.*\{{"
    r"|[\w$]+\.prototype\b|(?:[\w:<>]+[\s*&]+)*\w+(?:::~?\w+)?\s*\(.*\{)"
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


def prose_in(lines: list[str], language: str) -> Iterator[int]:
    """Yield the index of each line that is neither code nor part of a block with a typo in it."""
    yield from (at for at, line in enumerate(lines) if _is_never_code(line))
    lines = ["" if _is_never_code(line) else line for line in lines]
    bare = without_comments_and_strings("\n".join(lines)).split("\n")
    closing, start = _closing_lines(bare), 0
    while start < len(lines):
        end: int | None = start + 1
        if language == "C++" and _DIRECTIVE.match(lines[start]):
            end = next(at for at in range(start, len(lines)) if not lines[at].endswith("\\")) + 1
        elif bare[start].strip():
            end = _end_of_code(bare, closing, start, language)
        if end is None:
            yield start
        start = end or start + 1


def _is_never_code(line: str) -> bool:
    return bool(_NEVER_CODE.match(line)) and "*/" not in line


def _end_of_code(bare: list[str], closing: dict[int, int], start: int, language: str) -> int | None:
    """Return where the code that begins at `start` ends, or `None` if none does."""
    header = _CLASS.match(bare[start]) or _FUNCTION.match(bare[start])
    best = None
    for end in islice(_possible_ends(bare, closing, start), _MOST_ENDS_TRIED):
        text = re.sub(r'"\s*"', '"s"', "\n".join(bare[start:end]))
        is_whole = not (header and _closes_early(bare, start, end))
        if is_whole and not parse(text, language).has_error:
            best = end
            if not _CONTINUES.match(next(_code_from(bare, end), "")):
                break
        elif best and not _CONTINUES.match(bare[end - 1]):
            break
    if best or not header:
        return best
    end = _end_of_braces(bare, start)
    return end if "{" in "".join(bare[start:end]) else None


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
