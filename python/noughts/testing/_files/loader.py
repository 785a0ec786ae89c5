"""Runs a file's statements one at a time, so that a failing demo cannot take the class with it."""

from __future__ import annotations
import __future__

import ast
import linecache
import sys
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from types import CodeType, ModuleType
from typing import Any

from noughts.testing._crash import Crash, Place, crash_from, shorten
from noughts.testing._files.python2 import translate
from noughts.testing._files.statements import parse
from noughts.testing._files.supplied import supply_missing
from noughts.testing._guard import Halt, StoppedError, guarded

MODULE_NAME = "__solution__"
_STATEMENT_SECONDS = 30.0
_MOST_RUNAWAYS = 2
_DEMOS = (ast.Expr, ast.For, ast.While, ast.Assert)


@dataclass
class Definition:
    """A class that the file defines, or tries to."""

    name: str
    line: int
    text: str
    outcome: type | Crash
    uses: frozenset[str] = frozenset()
    """The names that its code mentions."""
    view: dict[str, Any] = field(default_factory=dict)
    """The file's globals as this class expects them, before any were defined a second time."""


@dataclass
class LoadedFile:
    """A file's classes and globals, and what had to be done to get them."""

    namespace: dict[str, Any]
    definitions: list[Definition] = field(default_factory=list)
    skipped_lines: list[int] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    supplied: dict[str, Any] = field(default_factory=dict)

    def globals_for(self, definition: Definition) -> dict[str, Any]:
        """Return the globals that a class expects, which a later attempt may have replaced."""
        superseded = any(
            other.name == definition.name and other.line > definition.line
            for other in self.definitions
        )
        is_last = definition is self.definitions[-1] if self.definitions else True
        own = {
            name: value
            for name, value in definition.view.items()
            if superseded or (callable(value) and not is_last)
        }
        return self.namespace | own | {definition.name: definition.outcome}


def load(
    source: str, filename: str, avoid: Container[int], heartbeat: Callable[[int], None]
) -> LoadedFile:
    """Run `source`, but for the statements on the lines to `avoid`.

    `heartbeat` is told again and again which line's statement is running.
    """
    lines = source.split("\n")
    linecache.cache[filename] = (len(source), None, [f"{line}\n" for line in lines], filename)
    module = sys.modules[MODULE_NAME] = ModuleType(MODULE_NAME)
    module.__file__ = filename
    parsed = parse(source)
    loaded = LoadedFile(vars(module), skipped_lines=parsed.prose_lines, notes=parsed.notes)
    if translate(parsed.statements, loaded.namespace):
        loaded.notes.append(
            "read the file as Python 2, in which print is a statement and 3 / 2 is 1"
        )

    for block in parsed.broken:
        crash = _crash_at(block.message, filename, block.error_line)
        if block.class_name:
            loaded.definitions.append(Definition(block.class_name, block.line, block.text, crash))
        else:
            loaded.notes.append(f"skipped the block at line {block.line}: {describe(crash)}")

    flags = runaways = 0
    for node in parsed.statements:
        if _is_text(node):
            continue
        if isinstance(node, ast.ImportFrom) and node.module == "__future__":
            flags |= __future__.annotations.compiler_flag * ("annotations" in ast.unparse(node))
        if node.lineno in avoid:
            failure: Crash | None = _crash_at("it hangs or ends Python", filename, node.lineno)
        elif runaways >= _MOST_RUNAWAYS and isinstance(node, _DEMOS):
            failure = _crash_at("too many before it never ended", filename, node.lineno)
        else:
            failure = _execute(node, filename, flags, loaded, heartbeat)
        runaways += bool(failure and failure.timed_out)
        _record(node, failure, "\n".join(lines[node.lineno - 1 : node.end_lineno]), loaded)
    loaded.definitions.sort(key=lambda definition: definition.line)
    return loaded


def describe(crash: Crash) -> str:
    """Put a crash and the line that caused it into one line of text."""
    if not crash.places:
        return crash.message
    return f"{crash.message} (at line {crash.line}: {shorten(crash.places[-1].source, 80)})"


def _execute(
    node: ast.stmt, filename: str, flags: int, loaded: LoadedFile, heartbeat: Callable[[int], None]
) -> Crash | None:
    try:
        code = compile(ast.Module([node], []), filename, "exec", flags, dont_inherit=True)
    except SyntaxError as error:
        return _crash_at(f"SyntaxError: {error.msg}", filename, error.lineno or node.lineno)
    except (RecursionError, MemoryError):
        return _crash_at("too deeply nested to run", filename, node.lineno)
    loaded.supplied |= supply_missing(code, loaded.namespace)
    heartbeat(node.lineno)
    try:
        return guarded(
            lambda _: _run(code, loaded.namespace),
            _STATEMENT_SECONDS,
            lambda: heartbeat(node.lineno),
        )
    except StoppedError as stop:
        return stop.crash


def _run(code: CodeType, namespace: dict[str, Any]) -> Crash | None:
    try:
        exec(code, namespace)
    except Halt:
        raise
    except BaseException as error:
        return crash_from(error)
    return None


def _record(node: ast.stmt, crash: Crash | None, text: str, loaded: LoadedFile) -> None:
    """Note the classes that `node` defined, or why it was skipped."""
    if crash and isinstance(node, ast.ClassDef):
        loaded.definitions.append(Definition(node.name, node.lineno, text, crash))
    elif crash and _is_prose(node, crash):
        loaded.skipped_lines.append(node.lineno)
    elif crash:
        loaded.notes.append(f"skipped the statement at line {node.lineno}: {describe(crash)}")
    elif not isinstance(node, ast.FunctionDef):
        _record_classes(node, text, loaded)
    # A name keeps the first value that it has from the class's own line onwards.
    own = {k: v for k, v in loaded.namespace.items() if v is not loaded.supplied.get(k, loaded)}
    for definition in loaded.definitions:
        if definition.line <= (node.end_lineno or node.lineno):
            definition.view = own | definition.view


def _record_classes(node: ast.stmt, text: str, loaded: LoadedFile) -> None:
    """Find the classes that `node` made, those inside a class, an `if` or a `try` included."""
    scope = loaded.namespace
    for inner in ast.walk(node):
        found = scope.get(inner.name) if isinstance(inner, ast.ClassDef) else None
        known = (definition.outcome for definition in loaded.definitions)
        if isinstance(inner, ast.ClassDef) and isinstance(found, type) and found not in known:
            uses = frozenset(name.id for name in ast.walk(inner) if isinstance(name, ast.Name))
            loaded.definitions.append(Definition(inner.name, inner.lineno, text, found, uses))
            scope = scope | dict(vars(found))


def _is_text(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _is_prose(node: ast.stmt, crash: Crash) -> bool:
    """Recognise lines such as `Example` or `Output: true`, which happen to be valid Python."""
    return isinstance(node, (ast.Expr, ast.AnnAssign)) and (
        crash.message.startswith("NameError") and len(crash.places) <= 1
    )


def _crash_at(message: str, filename: str, line: int) -> Crash:
    source = shorten(linecache.getline(filename, line).strip())
    return Crash(message, (Place(filename, line, "", source),))
