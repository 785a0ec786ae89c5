"""Cuts code with braces into its parts, by its brackets alone, so that a typo hides nothing.

This says where things are, for choosing what to call and what to leave out. Whether the code is
valid is only ever the compiler's to say.
"""

from __future__ import annotations

import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from noughts.testing._languages.source.pasted import tidy
from noughts.testing._languages.source.prose import prose_in
from noughts.testing._languages.source.syntax import blank, parse, without_comments_and_strings
from noughts.testing._submission.reading import Source

_TOKEN = re.compile(r"^[ \t]*#[ \t]*[a-z]+\b(?:.*\\\n)*.*|[{}()\[\];\n]", re.MULTILINE)
_SCRIPT_TOKEN = re.compile(r"[{}()\[\];\n]")
_GOES_ON = re.compile(r"\s*(?:[-.?:,+*&|{;=)(>]|(?:else|catch|finally|extends|implements)\b)")
_UNFINISHED = re.compile(r"(?:[,=>|&?:*.]|[^+]\+|[^-]-|@[\w.]+(?:\(.*\))?)\s*\Z")
_TRAILING_NAMES = re.compile(r"[ \t]*(?:\w[\w, ]*;|while\b|from\b)")
_LABELS = r"\b(?:public|private|protected)\s*:(?!:)"
_DECORATION = re.compile(
    rf"{_LABELS}|@(?!interface)[\w.]+(?:\((?:[^()]|\([^()]*\))*\))?|\[\[.*?\]\]|\balignas\(.*?\)"
)
_ANGLES = re.compile(r"<[^<>(){};|]*>")
_SCOPE = re.compile(r"\b(class|struct|union|record|interface|enum|namespace)\s+(?:class\s+)?")
_MARGIN_CLASS = re.compile(r"^(?=(?:\w+ )*(?:class|struct) )", re.MULTILINE)


@dataclass(eq=False)
class Part:
    """A declaration, a statement or a directive."""

    outline: Outline
    start: int
    end: int
    parent: Part | None = None

    @cached_property
    def code(self) -> str:
        """Its text, without comments and strings."""
        return self.outline.bare[self.start : self.end]

    @property
    def lines(self) -> range:
        return range(self.outline.line_at(self.start), self.outline.line_at(self.end - 1) + 1)

    @cached_property
    def head(self) -> str:
        """What comes before its body, without annotations and type arguments."""
        head = _DECORATION.sub(lambda found: blank(found[0]), self.code).partition("{")[0]
        while (shorter := _ANGLES.sub(lambda found: blank(found[0]), head)) != head:
            head = shorter
        return head

    @cached_property
    def scope(self) -> tuple[str, str] | None:
        """For a class, a namespace or the like: that keyword, and its name."""
        found = _SCOPE.search(self.head) if "{" in self.code else None
        if not found or re.search("[(=]", self.head[: found.start()]):
            return None
        name = re.match(r"(?!extends\b)[\w$.]*(?:::\w+)*", self.head[found.end() :])
        return found[1], name[0] if name else ""

    @property
    def is_namespace(self) -> bool:
        return self.scope is not None and self.scope[0] == "namespace"

    @property
    def is_member(self) -> bool:
        return self.parent is not None and not self.parent.is_namespace

    @cached_property
    def children(self) -> list[Part]:
        """The members of a class or a namespace."""
        if not self.scope:
            return []
        body = self.start + len(self.head) + 1
        closing = self.outline.bare.rfind("}", body, self.end)
        return self.outline.split(body, self.end if closing < 0 else closing, self)

    @cached_property
    def names(self) -> list[str]:
        """What it defines, as `["Board", "place"]` for `Board::place`; nothing for a call."""
        if self.scope:
            return re.findall(r"[\w$]+", self.scope[1])
        if self.code.startswith("#"):
            return re.findall(r"^#\s*define\s+(\w+)", self.code)
        left, *rest = re.split(r"[(=\[]|(?<!:):(?!:)", self.head, maxsplit=1)
        name = re.search(r"[\w$.:~]+(?=\s*$)", left)
        defines = re.match(r"[^(]*=(?!=)", self.head) or (rest and "{" in self.code)
        return re.findall(r"[\w$]+", name[0]) if name and defines else []

    def line_of(self, name: str) -> int:
        """Return the line on which `name` first stands in its head."""
        found = re.search(rf"(?<![\w$]){re.escape(name)}(?![\w$])", self.head)
        return self.outline.line_at(self.start + (found.start() if found else 0))

    def around(self) -> list[Part]:
        """Return the classes and namespaces that it is in, outermost first."""
        return [*self.parent.around(), self.parent] if self.parent else []


@dataclass(eq=False)
class Outline:
    """A file's code, in parts."""

    source: Source
    language: str
    text: str
    """The file without its prose and markup, on the same lines."""
    prose_lines: list[int] = field(default_factory=list)

    @classmethod
    def of(cls, source: Source, language: str) -> Outline:
        if not parse(source.text, language).has_error and "```" not in source.text:
            return cls(source, language, source.text)
        lines, skipped = tidy(source.text, language)
        for at in list(prose_in([*lines, ""], language)):
            skipped.append(at + 1)
            lines[at] = ""
        return cls(source, language, "\n".join(lines), skipped)

    @property
    def is_script(self) -> bool:
        return self.language.endswith("Script")

    @cached_property
    def bare(self) -> str:
        bare = without_comments_and_strings(self.text)
        return "\n".join(_without_dead_branches(bare.split("\n")))

    @cached_property
    def parts(self) -> list[Part]:
        # A lost brace must not swallow the attempt that follows.
        is_unclosed = self.bare.count("{") > self.bare.count("}")
        cuts = [each.start() for each in _MARGIN_CLASS.finditer(self.bare) if is_unclosed]
        stretches = zip([0, *cuts], [*cuts, len(self.bare)], strict=True)
        return [part for start, end in stretches for part in self.split(start, end, None)]

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]

    def line_at(self, offset: int) -> int:
        return bisect(self._line_starts, offset)

    def every_part(self) -> Iterator[Part]:
        """Yield the parts at any depth, each before its members."""
        pending = self.parts[::-1]
        while pending:
            yield (part := pending.pop())
            pending += reversed(part.children)

    def without(self, parts: Iterable[Part]) -> str:
        """Return the text with these parts blanked out."""
        text = self.text
        for part in parts:
            # A class's `public:` goes with the next member, but is needed by those after it.
            label = re.match(rf"(?:\s*{_LABELS})*", part.code)
            start = part.start + (label.end() if label else 0)
            text = text[:start] + blank(text[start : part.end]) + text[part.end :]
        return text

    def split(self, start: int, end: int, parent: Part | None) -> list[Part]:
        parts = []
        for cut in (*self._cuts(start, end), end):
            if code := self.bare[start:cut].lstrip():
                first = cut - len(code)
                parts.append(Part(self, first, first + len(code.rstrip()), parent))
            start = cut
        return parts

    def _cuts(self, start: int, end: int) -> Iterator[int]:
        bare, is_script = self.bare, self.is_script
        brackets = ""
        for token in (_SCRIPT_TOKEN if is_script else _TOKEN).finditer(bare, start, end):
            sign, after = token[0], token.end()
            if sign in ("{", "(", "["):
                brackets += sign
            elif sign == "}":  # It also closes whatever a typo left open.
                brackets = brackets.rpartition("{")[0]
            elif sign in (")", "]") and not brackets.endswith("{"):
                brackets = brackets[:-1]
            if brackets or sign in (")", "]"):
                continue
            if sign == "}":
                ends = not (_GOES_ON.match(bare, after) or _TRAILING_NAMES.match(bare, after))
            elif sign == "\n":
                line = bare[bare.rfind("\n", 0, after - 1) + 1 : after]
                ends = is_script and not (_GOES_ON.match(bare, after) or _UNFINISHED.search(line))
            else:
                ends = True
            if ends:
                yield after


def _without_dead_branches(lines: list[str]) -> Iterator[str]:
    """Blank what `#if 0` turns off, or the `#else` of `#if 1`: often an earlier attempt."""
    branches: list[str] = []
    for line in lines:
        found = re.match(r"\s*#\s*(if|ifn?def|elif|else|endif)\b(?:\s+([01])\s*$)?", line)
        word, condition = found.groups("") if found else ("", "")
        if word.startswith("if"):
            branches.append(condition)
        elif word == "endif":
            del branches[-1:]
        elif word and branches:
            branches[-1] = {"0": "", "1": "taken"}.get(branches[-1], branches[-1])
        yield line if word or not {"0", "taken"} & {*branches} else blank(line)
