"""Gives Python 2 code, which LeetCode still accepts, its old meaning. No line moves."""

from __future__ import annotations

import ast
import re
from typing import Any

_PRINT = re.compile(r"^((?:[^#\n]*[:;])?[ \t]*print)(?=[ \t]+[^\s(=]|[\"'])", re.MULTILINE)
_EXCEPT = re.compile(r"^([ \t]*except [\w.]+), *(?=\w+ *:)", re.MULTILINE)
_RAISE = re.compile(r"""\b(raise \w+), *(["'][^#\n]*)$""", re.MULTILINE)
_RENAMED = {
    "has_key": "__contains__",
    "iteritems": "items",
    "iterkeys": "keys",
    "itervalues": "values",
}
_ONCE_LISTS = ("filter", "map", "zip")
_DIVIDE = "__divide__"


def with_new_syntax(block: str) -> str:
    """Respell the statements that Python 3 cannot parse."""
    block = _RAISE.sub(r"\1(\2)", _EXCEPT.sub(r"\1 as ", block))
    # The tuple `print, a, b` needs no closing bracket, and nobody would see the output anyway.
    return _PRINT.sub(r"\1,", block)


def translate(statements: list[ast.stmt], namespace: dict[str, Any]) -> bool:
    """Rewrite `statements` in place if they cannot be Python 3; say whether they were."""
    # A file may hold attempts in both languages, and only Python 3 has annotations.
    old = [statement for statement in statements if not _is_annotated(statement)]
    defined = {_name_defined(node) for each in statements for node in ast.walk(each)}
    # A line of prose such as `print results` only looks like it: it names what nothing defines.
    code = [each for each in old if not isinstance(each, ast.Expr) or _could_run(each, defined)]
    if not any(_is_python_2(node, defined) for each in code for node in ast.walk(each)):
        return False
    translator = _Translator(defined)
    for statement in old:
        ast.fix_missing_locations(translator.visit(statement))
    namespace[_DIVIDE] = _divide
    return True


class _Translator(ast.NodeTransformer):
    def __init__(self, defined: set[str | None]) -> None:
        self._defined = defined

    def visit(self, node: ast.AST) -> ast.AST:
        new = self._replacement(self.generic_visit(node))
        return ast.copy_location(new, node) if new else node

    def _replacement(self, node: ast.AST) -> ast.AST | None:
        match node:
            # `from __future__ import division` defines that name.
            case ast.BinOp(left, ast.Div(), right) if "division" not in self._defined:
                return ast.Call(ast.Name(_DIVIDE, ast.Load()), [left, right], [])
            case ast.Attribute(value, name, context) if _is_renamed(name, self._defined):
                return ast.Attribute(value, _RENAMED[name], context)
            case ast.Call(ast.Name(name)) if name in _ONCE_LISTS and name not in self._defined:
                return ast.List([ast.Starred(node, ast.Load())], ast.Load())
        return None


def _divide(left: Any, right: Any) -> Any:
    return left // right if isinstance(left, int) and isinstance(right, int) else left / right


def _is_python_2(node: ast.AST, defined: set[str | None]) -> bool:
    match node:
        case ast.Name("xrange"):
            return "xrange" not in defined
        case ast.Attribute(attr=name):
            return _is_renamed(name, defined)
        case ast.Expr(ast.Tuple([ast.Name("print"), *_])):
            return True
    return False


def _could_run(statement: ast.Expr, defined: set[str | None]) -> bool:
    names = [node.id for node in ast.walk(statement) if isinstance(node, ast.Name)]
    has_call = any(isinstance(node, ast.Call | ast.Constant) for node in ast.walk(statement))
    return has_call or all(name in defined or name == "print" for name in names)


def _is_renamed(name: str, defined: set[str | None]) -> bool:
    return name in _RENAMED and name not in defined


def _is_annotated(statement: ast.stmt) -> bool:
    return any(isinstance(node, ast.arg) and node.annotation for node in ast.walk(statement))


def _name_defined(node: ast.AST) -> str | None:
    match node:
        case (
            ast.Name(name, ast.Store())
            | ast.FunctionDef(name)
            | ast.ClassDef(name)
            | ast.alias(name)
        ):
            return name
    return None
