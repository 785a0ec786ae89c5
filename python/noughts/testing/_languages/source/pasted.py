"""Undoes what copying from a web page, Markdown or a console does to code. No line moves."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from itertools import groupby

from noughts.testing._submission.reading import SOURCE_SUFFIXES

TYPESET = str.maketrans("\u201c\u201d\u2018\u2019\u2013\u2212", "\"\"''--")
_WIDE_SPACES = dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000], " ")
_INVISIBLE = dict.fromkeys([*range(0x200B, 0x2010), 0x2060])
_FENCE = re.compile(r"\s*(?:`{3,}|~{3,})\s*\{?\.?([\w+#]*)[^`]*$")
_FENCE_LANGUAGES = {
    tag: language
    for language, suffixes in SOURCE_SUFFIXES.items()
    for tag in (language.lower(), *(suffix[1:] for suffix in suffixes))
} | {"csharp": "C#", "golang": "Go", "python3": "Python"}
# People label their fences loosely.
_ALIKE = {"C": "C++", "TypeScript": "JavaScript"}
_ATTACHED_FENCE = re.compile(r"^`{3,}(?:py\w*|java|cpp)? *(?=class )|(?<=[^`\s]) *`{3,}\s*$")
_ENTITY = re.compile(r"&(?:lt|gt|amp|quot|apos|nbsp|#39|#x27);")
# The markup round a block often shares its first and last lines.
_CODE_TAG = re.compile(
    r"(?:^\s*<[!a-z](?:(?!</(?:pre|code)).)*)?<(?:pre|code)\b[^>]*>"
    r"|</(?:pre|code)\b[^>]*>(?:</?\w[^>]*>)*"
)
_QUOTED = re.compile(r"^(?:>>>|\.\.\.|>)(?: |$)")
_RULER = re.compile(r"\s*(?:([-=_~+])(?: ?\1){3,}|\*{4,})\s*")
_NUMBERED = re.compile(r"\s*(\d{1,5})(?: ?[.:|)])?")
_FEWEST_NUMBERED = 5


def tidy(lines: list[str], language: str) -> list[str]:
    """Remove odd spaces, margins, line numbers, rulers, markup, and code in other languages."""
    lines = [line.translate(_WIDE_SPACES).translate(_INVISIBLE) for line in lines]
    if any(re.match(r">+ +(public )?class ", line) for line in lines):
        lines = [_QUOTED.sub("", line) for line in lines]
    if any(_CODE_TAG.search(line) and line.lstrip().startswith("<") for line in lines):
        lines = [_ENTITY.sub(_unescape, _CODE_TAG.sub("", line)) for line in lines]
    lines = list(_without_other_languages(list(_without_numbers(lines)), language))
    return ["" if _RULER.fullmatch(line) else _ATTACHED_FENCE.sub("", line) for line in lines]


def _unescape(entity: re.Match[str]) -> str:
    return html.unescape(entity[0]).replace("\xa0", " ")


def _without_other_languages(lines: list[str], language: str) -> Iterator[str]:
    foreign = False
    for line in lines:
        if fence := _FENCE.match(line):
            named = _FENCE_LANGUAGES.get(fence[1].lower(), language)
            foreign = _ALIKE.get(named, named) != _ALIKE.get(language, language)
        yield "" if foreign and not fence else line


def _without_numbers(lines: list[str]) -> Iterator[str]:
    """Strip the numbers from each run of lines that count upwards and hold code."""

    def offset(numbered: tuple[int, str]) -> int | None:
        found = _NUMBERED.match(numbered[1])
        return int(found[1]) - numbered[0] if found else None

    for key, group in groupby(enumerate(lines), offset):
        run = [line for _, line in group]
        is_code = re.search(r"(?<![a-z])(class|def|function)\b", "\n".join(run))
        if key is None or len(run) < _FEWEST_NUMBERED or not is_code:
            yield from run
            continue
        bare = [_NUMBERED.sub("", line, count=1) for line in run]
        # Short numbers may be padded on the right, so that the code stays in line.
        widths = [len(line) - len(rest) for line, rest in zip(run, bare, strict=True)]
        padded = [" " * width + rest for width, rest in zip(widths, bare, strict=True)]
        readings = ([re.sub(r"^\t", "", rest) for rest in bare], padded)
        best = min(readings, key=lambda reading: len(_indents(reading)))
        margin = min(_indents(best), default=0)
        yield from (line[margin:] for line in best)


def _indents(lines: list[str]) -> set[int]:
    return {len(line) - len(line.lstrip()) for line in lines if line.strip()}
