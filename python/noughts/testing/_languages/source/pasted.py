"""Undoes what copying from a web page, Markdown or a console does to code. No line moves."""

from __future__ import annotations

import re
from collections.abc import Iterator
from html.parser import HTMLParser
from itertools import groupby

from noughts.testing._submission.reading import SOURCE_SUFFIXES

TYPESET = str.maketrans("\u201c\u201d\u2018\u2019\u2013\u2212", "\"\"''--")
_WIDE_SPACES = dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000], " ")
_INVISIBLE = dict.fromkeys([*range(0x200B, 0x2010), 0x2060])
_FENCE_LANGUAGES = {
    tag: language
    for language, suffixes in SOURCE_SUFFIXES.items()
    for tag in (language.lower(), *(suffix[1:] for suffix in suffixes))
} | {"csharp": "C#", "golang": "Go", "python3": "Python"}
# People label their fences loosely.
_ALIKE = {"C": "C++", "TypeScript": "JavaScript"}
_ATTACHED_FENCE = re.compile(r"^`{3,}(?:py\w*|java|cpp)? *(?=class )|(?<=[^`\s]) *`{3,}\s*$")
_MARKUP = ("a", "b", "code", "div", "em", "font", "i", "p", "pre", "span", "strong")
_DEFINITION = re.compile(r"(?<![a-z])(class|struct|def|function)\b|=>|\{")
_QUOTED = re.compile(r"^(?:>>>|\.\.\.|>)(?: |$)")
RULER = re.compile(r"\s*(?:([-=_~+])(?: ?\1){3,}|\*{4,})\s*")
_NUMBERED = re.compile(r"\s*(\d{1,5})(?: ?[.:|)])?")
_FEWEST_NUMBERED = 5


def tidy(text: str, language: str) -> tuple[list[str], list[int]]:
    """Remove odd spaces, margins, line numbers, rulers, markup, and code in other languages.

    Also return the numbers of the lines that markup shows to be no code in this language.
    """
    text = text.translate(_WIDE_SPACES).translate(_INVISIBLE)
    lines, skipped = text.split("\n"), []
    if code := _fenced(text, language) or _preformatted(text):
        skipped = [at + 1 for at, line in enumerate(lines) if line.strip() and at not in code]
        lines = [code.get(at, "") for at in range(len(lines))]
    if any(re.match(r">+ +(public )?class ", line) for line in lines):
        lines = [_QUOTED.sub("", line) for line in lines]
    lines = [_ATTACHED_FENCE.sub("", line) for line in _without_numbers(lines)]
    return ["" if RULER.fullmatch(line) else line for line in lines], skipped


def fence_languages(text: str) -> list[str]:
    """List the languages that Markdown's code blocks are labelled with."""
    labels = re.findall(r"^[> \t]*(?:```|~~~) *([\w+#]+)", text.lower(), re.MULTILINE)
    return list(dict.fromkeys(filter(None, map(_FENCE_LANGUAGES.get, labels))))


def _fenced(text: str, language: str) -> dict[int, str]:
    """Return the lines of Markdown's code blocks by their index, if any defines something."""
    if "```" not in text and "~~~" not in text:
        return {}
    from markdown_it import MarkdownIt  # Here, as it takes a tenth of a second to load.

    fences = [each for each in MarkdownIt().disable("code").parse(text) if each.type == "fence"]
    # A fence that shares its line with code, or a row of tildes, is not meant as Markdown.
    fences = [each for each in fences if each.map and not _DEFINITION.search(each.info)]
    if not any(_DEFINITION.search(each.content) and len(each.markup) < 5 for each in fences):
        return {}
    code = {-1: ""}
    for fence in fences:
        assert fence.map
        named = _FENCE_LANGUAGES.get(re.sub(r"^\W+|[^\w+#].*", "", fence.info.lower()), language)
        if _ALIKE.get(named, named) == _ALIKE.get(language, language):
            code |= enumerate(["", *fence.content.split("\n")], fence.map[0])
    return code


def _preformatted(text: str) -> dict[int, str]:
    """Return the lines of a web page's `<pre>` and `<code>` elements by their index."""
    if not re.search(r"^\s*<(?!/).*?(?<=<)(pre|code)\b", text, re.MULTILINE):
        return {}
    page = _Page()
    page.feed(text)
    page.close()
    return page.code


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.code: dict[int, str] = {}
        self._depth = 0

    def handle_starttag(self, tag: str, _attributes: object) -> None:
        self._depth += tag in ("pre", "code")
        if tag not in (*_MARKUP, "br"):  # People paste `vector<int>` as it is.
            self.handle_data(self.get_starttag_text() or "")

    def handle_endtag(self, tag: str) -> None:
        self._depth -= tag in ("pre", "code")

    def handle_data(self, data: str) -> None:
        if self._depth > 0:
            for at, line in enumerate(data.split("\n"), self.getpos()[0] - 1):
                self.code[at] = self.code.get(at, "") + line.replace("\xa0", " ")


def _without_numbers(lines: list[str]) -> Iterator[str]:
    """Strip the numbers from each run of lines that count upwards and hold code."""

    def offset(numbered: tuple[int, str]) -> int | None:
        found = _NUMBERED.match(numbered[1])
        return int(found[1]) - numbered[0] if found else None

    for key, group in groupby(enumerate(lines), offset):
        run = [line for _, line in group]
        is_code = _DEFINITION.search("\n".join(run))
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
