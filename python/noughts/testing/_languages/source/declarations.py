"""What a file seems to declare: enough to propose a class for calling, and to name it in a note."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from noughts.testing._languages.declared import Declared, Parameters
from noughts.testing._languages.source.outline import Outline, Part
from noughts.testing._languages.source.syntax import words_in

_PARAMETERS = r"\(((?:[^()]|\([^()]*\))*)\)"
_SCRIPT_FUNCTION = re.compile(
    r"([\w$]+)\s*(?:(?::[^=;{}]*(?:=>[^=;{}]*)?)?[:=]\s*(?:async\s*)?(?:function\s*[\w$]*\s*)?)?"
    rf"(?:<[^()]*>\s*)?(?:{_PARAMETERS}\s*(?::[^{{=;]*)?(?:\{{|=>)|(?<=[=\s])([\w$]+)\s*=>)"
)
_NOT_METHODS = ("if", "for", "while", "switch", "catch", "function", "return", "main", "super")
_KEYWORDS = {"class", "struct", "public", "final", "export", "default", "const", "var", "function"}


class Written(Declared):
    """What a part of a file seems to declare."""

    def __init__(self, name: str, part: Part, additions: Sequence[Part] = ()) -> None:
        self.part = part
        self.code = "\n".join(each.code for each in (part, *additions))
        """With what is added to it from outside, as by `Game.prototype.move = ...`."""
        self.bases = words_in(part.head) - {name} - _KEYWORDS
        self.path = [*(name for each in part.around() for name in each.names), name]
        """Its name, after those of the classes and namespaces around it."""
        text = part.outline.text[part.start : part.end]
        file = part.outline.source.file
        super().__init__(name, file, part.line_of(name), text, words_in(self.code))


def inherit(declared: Sequence[Written]) -> None:
    """Give each class the methods, and if it has none the constructors, of those that it names."""
    by_name = {each.name: each for each in declared if not each.is_function}
    for each in [*declared] * 2:  # Twice, for a base that is declared after its own base's heir.
        for base in filter(None, map(by_name.get, sorted(each.bases))):
            each.methods += [method for method in base.methods if method not in each.methods]
            each.constructors = each.constructors or base.constructors


def declarations(outline: Outline) -> Iterator[Written]:
    """Yield the classes at any depth, and the functions and names outside them."""
    additions = additions_in(outline)
    for part in outline.every_part():
        if part.is_namespace:
            continue
        if outline.is_script:
            if not part.is_member and (found := _in_script(part, additions[part])):
                yield found
        elif part.scope:
            yield _class(part)
        elif part.is_member:
            continue
        elif alias := re.match(r"using\s+(\w+)\s*=|typedef\b.*?(\w+)\s*;", part.code, re.DOTALL):
            named = Written(alias[1] or alias[2], part)
            named.bases = words_in(part.code)
            yield named
        elif len(part.names) == 1 and (method := _member(part)):
            function = Written(method[0], part)
            function.methods, function.is_function = [method], True
            yield function


def additions_in(outline: Outline) -> dict[Part, list[Part]]:
    """Map each class to the parts that define its members outside it."""
    additions: dict[Part, list[Part]] = defaultdict(list)
    latest: dict[str, Part] = {}
    for part in (each for each in outline.every_part() if not each.is_member):
        mixin = re.match(r"Object\.\w+\(\s*([\w$]+)", part.code)
        first, *more = [mixin[1], ""] if mixin else part.names or [""]
        if not more:
            latest[first] = part
        elif first in latest:
            additions[latest[first]].append(part)
    return additions


def _class(part: Part) -> Written:
    name = (part.names or [""])[-1]
    declared = Written(name, part)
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


def _in_script(part: Part, additions: list[Part]) -> Written | None:
    named = re.match(r"(?:module\.exports\s*=|export\s+default)\s*(?:class|function)\b", part.head)
    own = re.search(r"\b(?:class|function)\s+(?!extends\b)([\w$]+)", part.head)
    names = [own[1] if own else "default"] if named else part.names
    # A wrapper that runs at once may make it, and hand it to `module.exports` or to a global.
    names = names or re.findall(
        r"\A[(!].*?\b(?:class|function) (TicTacToe)\b", part.code, re.DOTALL
    )
    if len(names) != 1 or names[0] in _NOT_METHODS:
        return None
    declared = Written(names[0], part, additions)
    declared.is_abstract = bool(re.search(r"\b(abstract|interface|enum|type|new)\b", part.head))
    functions = [
        (found[1], _parameters(found[2] or found[3] or "", 0))
        for found in _SCRIPT_FUNCTION.finditer(declared.code)
        if found[1] not in _NOT_METHODS
    ]
    makers = (declared.name, "constructor")
    declared.constructors = [each for name, each in functions if name in makers][:1]
    declared.methods = [each for each in functions if each[0] not in makers]
    if functions and functions[0][0] == declared.name and not additions:
        declared.is_function = True
        declared.methods = [(declared.name, declared.constructors[0]), *declared.methods]
    return declared


def _parameters(text: str, name_at: int) -> Parameters:
    """Read a list of parameters, whose names come first in a script and last after a type."""
    filler = " " if name_at else " _ "  # In a script, a pattern in brackets is a parameter.
    while (flat := re.sub(r"\([^()]*\)|\[[^][]*\]|\{[^{}]*\}|<[^<>]*>", filler, text)) != text:
        text = flat
    each = [one for one in text.split(",") if one.strip() not in ("", "void")]
    each = [one for one in each if not re.match(r"\s*this\s*:", one)]
    heads = (re.sub(r"\b(private|protected|public|readonly)\b|=.*", "", one) for one in each)
    names = tuple((re.findall(r"[\w$]+", head) or ["_"])[name_at] for head in heads)
    optional = sum(bool(re.search(r"[=?]|\.\.\.", one)) for one in each)
    return Parameters(names, optional, "..." in text)
