"""What a file seems to declare: enough to propose a class for calling, and to name it in a note."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from noughts.testing._languages.source.outline import Outline, Part
from noughts.testing._languages.source.syntax import words_in

_PARAMETERS = r"\(((?:[^()]|\([^()]*\))*)\)"
_SCRIPT_FUNCTION = re.compile(
    r"([\w$]+)\s*(?:(?::[^=;{}]*(?:=>[^=;{}]*)?)?[:=]\s*(?:async\s*)?(?:function\s*[\w$]*\s*)?)?"
    rf"(?:<[^()]*>\s*)?(?:{_PARAMETERS}\s*(?::[^{{=;]*)?(?:\{{|=>)|(?<=[=\s])([\w$]+)\s*=>)"
)
_NOT_METHODS = ("if", "for", "while", "switch", "catch", "function", "return", "main", "super")
_MAKES_OBJECTS = re.compile(r"\.prototype\b|\bthis\b|return\s*\{|=>\s*\(\{|\bclass\b")


class Parameters(NamedTuple):
    """Those of one constructor or method."""

    names: tuple[str, ...] = ()
    optional: int = 0
    takes_more: bool = False

    def accepts(self, count: int) -> bool:
        return len(self.names) - self.optional <= count and (
            self.takes_more or count <= len(self.names)
        )


@dataclass(eq=False)
class Declared:
    """A class, another name for one, or a function that stands for a class with one method."""

    name: str
    part: Part
    code: str
    """With what is added to it from outside, as by `Game.prototype.move = ...`."""
    constructors: list[Parameters] = field(default_factory=list)
    methods: list[tuple[str, Parameters]] = field(default_factory=list)
    bases: set[str] = field(default_factory=set)
    is_abstract: bool = False
    is_function: bool = False

    @property
    def line(self) -> int:
        return self.part.line_of(self.name)

    @property
    def file(self) -> str:
        return self.part.outline.source.file

    @property
    def path(self) -> list[str]:
        """Its name, after those of the classes and namespaces around it."""
        return [*(name for each in self.part.around() for name in each.names), self.name]


def declarations(outline: Outline) -> Iterator[Declared]:
    """Yield the classes at any depth, and the functions and names outside them."""
    additions = _additions(outline)
    for part in outline.every_part():
        if part.scope and part.scope[0] == "namespace":
            continue
        is_member = part.parent and part.parent.scope and part.parent.scope[0] != "namespace"
        if outline.language.endswith("Script"):
            if not is_member and (found := _in_script(part, additions[part])):
                yield found
        elif part.scope:
            yield _class(part)
        elif is_member:
            continue
        elif alias := re.match(r"using\s+(\w+)\s*=|typedef\b.*?(\w+)\s*;", part.code, re.DOTALL):
            yield Declared(alias[1] or alias[2], part, part.code, bases=words_in(part.code))
        elif len(part.names) == 1 and (method := _member(part)):
            yield Declared(method[0], part, part.code, methods=[method], is_function=True)


def additions_to(owner: Part) -> list[Part]:
    """Return the parts that define a class's members outside it."""
    return _additions(owner.outline)[owner]


def _additions(outline: Outline) -> dict[Part, list[Part]]:
    additions: dict[Part, list[Part]] = defaultdict(list)
    latest: dict[str, Part] = {}
    for part in outline.every_part():
        if part.parent and part.parent.scope and part.parent.scope[0] != "namespace":
            continue
        mixin = re.match(r"Object\.\w+\(\s*([\w$]+)", part.code)
        first, *more = [mixin[1], ""] if mixin else part.names or [""]
        if not more:
            latest[first] = part
        elif first in latest:
            additions[latest[first]].append(part)
    return additions


def _class(part: Part) -> Declared:
    name = (part.names or [""])[-1]
    declared = Declared(name, part, part.code, bases=words_in(part.head) - {name})
    declared.is_abstract = bool(re.search(r"\b(abstract|interface|enum)\b", part.head))
    if re.search(r"\brecord\b", part.head) and (components := _member(part)):
        declared.constructors.append(components[1])
    for member in part.children:
        if not member.scope and (found := _member(member)):
            declared.is_abstract |= bool(re.search(r"\)[\w\s]*=\s*0\s*;$", member.code))
            # One that still has the class's old name is the compiler's to point out.
            has_no_type = re.match(r"\s*(?:(?:public|explicit)\s+)?\w+\s*\(", member.head)
            if (found[0] == name or has_no_type) and "~" not in member.head:
                declared.constructors.append(found[1])
            elif found[0] not in (name, "main"):
                declared.methods.append(found)
    return declared


def _member(part: Part) -> tuple[str, Parameters] | None:
    found = re.match(rf"[^(=]*?(\w+)\s*{_PARAMETERS}", part.head)
    return (found[1], _parameters(found[2], -1)) if found else None


def _in_script(part: Part, additions: list[Part]) -> Declared | None:
    named = re.match(r"(?:module\.exports\s*=|export\s+default)\s*(?:class|function)\b", part.head)
    own = re.search(r"\b(?:class|function)\s+(?!extends\b)([\w$]+)", part.head)
    names = [own[1] if own else "default"] if named else part.names
    if len(names) != 1 or names[0] in _NOT_METHODS:
        return None
    code = "\n".join(each.code for each in (part, *additions))
    declared = Declared(names[0], part, code, bases=words_in(part.head) - {names[0]})
    declared.is_abstract = bool(re.search(r"\b(abstract|interface|enum|type|new)\b", part.head))
    functions = [
        (found[1], _parameters(found[2] or found[3] or "", 0))
        for found in _SCRIPT_FUNCTION.finditer(code)
        if found[1] not in _NOT_METHODS
    ]
    makers = (declared.name, "constructor")
    declared.constructors = [each for name, each in functions if name in makers][:1]
    declared.methods = [each for each in functions if each[0] not in makers]
    if declared.constructors and not _MAKES_OBJECTS.search(code):
        declared.is_function = True
        declared.methods = [(declared.name, declared.constructors[0]), *declared.methods]
    return declared


def _parameters(text: str, name_at: int) -> Parameters:
    """Read a list of parameters, whose names come first in a script and last after a type."""
    while (flat := re.sub(r"\([^()]*\)|\[[^][]*\]|\{[^{}]*\}|<[^<>]*>", " ", text)) != text:
        text = flat
    each = [one for one in text.split(",") if one.strip() not in ("", "void")]
    each = [one for one in each if not re.match(r"\s*this\s*:", one)]
    heads = (re.sub(r"\b(private|protected|public|readonly)\b|=.*", "", one) for one in each)
    names = tuple((re.findall(r"[\w$]+", head) or ["_"])[name_at] for head in heads)
    optional = sum(bool(re.search(r"[=?]|\.\.\.", one)) for one in each)
    return Parameters(names, optional, "..." in text)
