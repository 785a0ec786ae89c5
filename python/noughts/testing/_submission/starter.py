"""Recognises a starter, whoever wrote it: the functions that should answer have nothing in them."""

import re
from collections.abc import Iterator
from pathlib import Path

_METHODS = "move|tictactoe|validTicTacToe"
_FUNCTIONS = "choose_move|player|actions|result|winner|terminal|utility|minimax"
_STARTER_NAME = re.compile(r"(?<![a-z])(starter|skeleton|template)(?![a-z])", re.IGNORECASE)
_COMMENT = re.compile(r'""".*?"""|\'\'\'.*?\'\'\'|/\*.*?\*/|(?:#|(?<!\S)//)[^\n]*', re.DOTALL)
_PYTHON = (
    r"^(?P<indent>[ \t]*)def (?:{}) *\([^)]*\)[^:\n]*:"
    r"(?P<body>.*(?:\n+(?P=indent)[ \t].*)*)"
)
_BRACES = r"\b(?:{})\s*(?:=\s*function\s*)?\([^(){{}};]*\)[^(){{}};]*\{{(?P<body>[^}}]*)"
_PLACEHOLDER = re.compile(
    r"""\s*(pass|\.\.\.|(raise|throw)\b.*|return ?(-?\d|""|''|None|null|[Ff]alse)?)?;?\s*"""
)


def is_named_as_starter(file: str) -> bool:
    """A teacher's starter may hold a working example, and then only its name tells."""
    return bool(_STARTER_NAME.search(Path(file).stem))


def is_unfilled(text: str, line: int = 0) -> bool:
    """Say whether nothing has been written in the class on `line`, or with 0 in the file."""
    if line:
        bodies = [body for at, body in definitions(text, _METHODS) if at >= line][:1]
    else:
        bodies = [body for _, body in definitions(text, f"{_METHODS}|{_FUNCTIONS}")]
    return bool(bodies) and all(map(_PLACEHOLDER.fullmatch, bodies))


def definitions(text: str, names: str = f"{_METHODS}|choose_move") -> Iterator[tuple[int, str]]:
    """Yield the line and the body of each function whose name matches. Braces end one early."""
    code = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    code = "\n".join(line.rstrip() for line in code.split("\n"))
    pattern = _PYTHON if re.search(r"^\s*def ", code, re.MULTILINE) else _BRACES
    for found in re.finditer(pattern.format(names), code, re.MULTILINE):
        yield code.count("\n", 0, found.start()) + 1, found["body"]
