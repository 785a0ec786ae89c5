"""Undoes what copying from a web page, Markdown or a console does to code. No line moves."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator

from noughts.testing._files.python2 import with_new_syntax

_WIDE_SPACES = dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000], " ")
_INVISIBLE = dict.fromkeys([*range(0x200B, 0x2010), 0x2060])
_TYPESET = str.maketrans("\u201c\u201d\u2018\u2019\u2013\u2212", "\"\"''--")
_FENCE = re.compile(r"\s*(?:`{3,}|~{3,})\s*\{?\.?([\w+#]*)[^`]*$")
_OTHER_LANGUAGE = re.compile(
    r"c|c#|c\+\+|cpp|cs|csharp|go|java|javascript|js|kotlin|ruby|rust|swift"
)
_ATTACHED_FENCE = re.compile(r"^`{3,}(?:py\w*)? *(?=class )|(?<=[^`\s]) *`{3,}\s*$")
_ENTITY = re.compile(r"&(?:lt|gt|amp|quot|apos|nbsp|#39|#x27);")
_CODE_TAG = re.compile(r"</?(?:pre|code)\b[^>]*>")
_QUOTED = re.compile(r"^(?:>>>|\.\.\.|>)(?: |$)")


def tidy(lines: list[str]) -> list[str]:
    """Remove odd spaces, `>` and `>>>` margins, markup, and code in other languages."""
    lines = [line.translate(_WIDE_SPACES).translate(_INVISIBLE) for line in lines]
    if any(re.match(r">+ +class ", line) for line in lines):
        lines = [_QUOTED.sub("", line) for line in lines]
    if any(map(_CODE_TAG.search, lines)):
        lines = [_ENTITY.sub(_unescape, _CODE_TAG.sub("", line)) for line in lines]
    return [_ATTACHED_FENCE.sub("", line) for line in _without_other_languages(lines)]


def _unescape(entity: re.Match[str]) -> str:
    return html.unescape(entity[0]).replace("\xa0", " ")


def repairs(block: str) -> Iterator[tuple[str, str | None]]:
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
    if (plain := block.translate(_TYPESET)) != block:
        yield plain, "read curly quotes and dashes as plain ones"


def _without_other_languages(lines: list[str]) -> Iterator[str]:
    foreign = False
    for line in lines:
        if fence := _FENCE.match(line):
            foreign = bool(_OTHER_LANGUAGE.fullmatch(fence[1].lower()))
        yield "" if foreign and not fence else line
