"""Runs a file's statements one at a time, so that a failing demo cannot take the class with it."""

from __future__ import annotations
import __future__

import ast
import re
import sys
from collections import ChainMap
from collections.abc import Iterator, MutableMapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from noughts.testing._languages.python.neighbours import open_neighbours
from noughts.testing._languages.python.python2 import translate
from noughts.testing._languages.python.shape import Definition
from noughts.testing._languages.python.statements import BrokenBlock, parse, too_new
from noughts.testing._languages.python.supplied import supply_missing
from noughts.testing._model import limits
from noughts.testing._model.crash import Cause, Crash, crash_at, place_at, shorten
from noughts.testing._model.errors import StoppedError
from noughts.testing._model.session import Session
from noughts.testing._running.guard import Budget, Halt, guarded
from noughts.testing._running.tracebacks import UNDEFINED, crash_from
from noughts.testing._submission import Submission
from noughts.testing._submission.reading import Source

MODULE_NAME = "__solution__"
# Once the statements that define nothing have taken this long, the rest of them are skipped.
_DEMO_SECONDS = 4.0
_DEMOS = (ast.Expr, ast.For, ast.While, ast.Assert)


@dataclass
class LoadedFile:
    """A file's classes and globals, and what had to be done to get them."""

    file: str
    namespace: dict[str, Any]
    definitions: list[Definition] = field(default_factory=list)
    functions: list[Definition] = field(default_factory=list)
    code_lines: list[int] = field(default_factory=list)
    """Where the statements that are surely Python begin."""
    skipped_lines: list[int] = field(default_factory=list)
    notes: list[tuple[int, str]] = field(default_factory=list)
    """Each with the line of the statement that it is about, or 0."""
    supplied: dict[str, Any] = field(default_factory=dict)
    values: dict[str, list[tuple[int, object]]] = field(default_factory=dict)
    """What each global has been, and from which line."""
    is_notebook: bool = False
    crashes: list[Crash] = field(default_factory=list)
    """Those of the statements that did not run to their end."""

    def globals_for(self, definition: Definition) -> dict[str, Any]:
        """Return the globals that a class expects, which a later attempt may have replaced."""
        if self.is_notebook:
            return self.namespace
        superseded = any(
            other.name == definition.name and other.line > definition.line
            for other in self.definitions
        )
        is_last = definition is self.definitions[-1] if self.definitions else True
        own = {}
        for name, values in self.values.items():
            # A name has the value that it had at the class's line, or else the first after that.
            earlier = [value for line, value in values if line <= definition.line]
            value = earlier[-1] if earlier else values[0][1]
            if superseded or (callable(value) and not is_last):
                own[name] = value
        return self.namespace | own | {definition.name: definition.outcome}


def load(source: Source, submission: Submission, session: Session) -> LoadedFile:
    """Run one of a submission's files, unless this session has done so already."""
    if source.file not in session.loaded:
        session.loaded[source.file] = _load(source, submission, session)
    loaded: LoadedFile = session.loaded[source.file]
    return loaded


def load_prepared(source: Source, submission: Submission, session: Session) -> LoadedFile:
    """Load a file that may first have to read its data, or work for a while."""
    if session.scratch != Path():
        submission.copy_to(session.scratch, Path(source.file).parent)
    earlier = session.loaded.get(source.file)
    if not earlier or earlier.crashes:
        session.loaded[source.file] = _load(source, submission, session, limits.LOADING_SECONDS)
    return load(source, submission, session)


def forget_imports(submission: Submission) -> None:
    """Have the submission's own modules run again when they are next imported."""
    own = set(map(str, submission.files))
    for name in list(sys.modules):
        file = getattr(sys.modules[name], "__dict__", {}).get("__file__")
        if file in own and name.partition(".")[0] != "noughts":
            del sys.modules[name]
            # Or `from . import board` would find the old one.
            package, _, last = name.rpartition(".")
            getattr(sys.modules.get(package), "__dict__", {}).pop(last, None)


def _load(
    source: Source, submission: Submission, session: Session, seconds: float | None = None
) -> LoadedFile:
    filename, lines = source.file, source.text.split("\n")
    source.remember()
    module = sys.modules[MODULE_NAME] = ModuleType(MODULE_NAME)
    module.__file__ = filename
    module.__package__ = open_neighbours(source, submission)
    parsed = parse(source.text)
    notes = [(0, note) for note in parsed.notes]
    if translate(parsed.statements, vars(module)):
        notes.append((0, "read the file as Python 2, in which print is a statement and 3 / 2 is 1"))
    loaded = LoadedFile(filename, vars(module), skipped_lines=parsed.prose_lines, notes=notes)
    loaded.is_notebook = bool(source.cell_starts)
    for block in parsed.broken:
        _record_broken(block, loaded)

    flags, budget = 0, Budget(seconds or _DEMO_SECONDS)
    for node in parsed.statements:
        if _is_text(node):
            continue
        if isinstance(node, ast.ImportFrom) and node.module == "__future__":
            flags |= __future__.annotations.compiler_flag * ("annotations" in ast.unparse(node))
        if (filename, node.lineno) in session.fatal_lines:
            failure: Crash | None = crash_at("it hangs or ends Python", filename, node.lineno)
        elif budget.left <= 0 and isinstance(node, _DEMOS):
            failure = crash_at("those before it took too long", filename, node.lineno)
        else:
            shared = budget if isinstance(node, _DEMOS) else None
            failure = _execute(node, filename, flags, loaded, session, shared, seconds)
        if failure:
            loaded.crashes.append(failure)
        _record(node, failure, "\n".join(lines[node.lineno - 1 : node.end_lineno]), loaded)
    loaded.definitions.sort(key=lambda definition: definition.line)
    loaded.functions.sort(key=lambda definition: definition.line)
    return loaded


def describe(crash: Crash) -> str:
    """Put a crash and the line that caused it into one line of text."""
    if not crash.places:
        return crash.message
    place = crash.places[-1]
    return f"{crash.message} (at {place.describe()}: {shorten(place.source, 80)})"


def _execute(
    node: ast.stmt,
    filename: str,
    flags: int,
    loaded: LoadedFile,
    session: Session,
    budget: Budget | None,
    seconds: float | None,
) -> Crash | None:
    try:
        code = compile(ast.Module([node], []), filename, "exec", flags, dont_inherit=True)
    except SyntaxError as error:
        return crash_at(f"SyntaxError: {error.msg}", filename, error.lineno or node.lineno)
    except (RecursionError, MemoryError):
        return crash_at("too deeply nested to run", filename, node.lineno)
    loaded.supplied |= supply_missing(code, loaded.namespace)
    session.loading(filename, node.lineno)
    try:
        if _only_defines(node):
            return _run(code, loaded.namespace)
        return guarded(lambda _: _run(code, loaded.namespace), budget, call_seconds=seconds)
    except StoppedError as stop:
        return stop.crash
    finally:
        _note_values(code.co_names, node.lineno, loaded)


def _only_defines(node: ast.stmt) -> bool:
    """A plain `def` runs none of the user's code, and guarding it would cost more than all else."""
    if not isinstance(node, ast.FunctionDef) or node.decorator_list:
        return False
    head = filter(None, (node.args, node.returns))
    return not any(
        isinstance(each, ast.Call | ast.BinOp) for part in head for each in ast.walk(part)
    )


def _note_values(names: Sequence[str], line: int, loaded: LoadedFile) -> None:
    for name in names:
        value = loaded.namespace.get(name, loaded)
        if value is not loaded and value is not loaded.supplied.get(name, loaded):
            values = loaded.values.setdefault(name, [])
            if not values or values[-1][1] is not value:
                values.append((line, value))


def _run(code: CodeType, namespace: dict[str, Any]) -> Crash | None:
    try:
        exec(code, namespace)
    except Halt:
        raise
    except BaseException as error:
        return crash_from(error)
    return None


def _record(node: ast.stmt, crash: Crash | None, text: str, loaded: LoadedFile) -> None:
    """Note what `node` defined, or why it was skipped."""
    is_word = isinstance(node, ast.Expr | ast.AnnAssign)
    # Lines such as `Example` or `Output: true` happen to be valid Python.
    if crash and is_word and crash.exception == "NameError" and len(crash.places) <= 1:
        loaded.skipped_lines.append(node.lineno)
        return
    if crash or not is_word:
        loaded.code_lines.append(node.lineno)
    if crash:
        where = place_at(loaded.file, node.lineno).describe()
        loaded.notes.append((node.lineno, f"skipped the statement at {where}: {describe(crash)}"))
    if crash and (crash.cause is Cause.MACHINE or isinstance(node, ast.Import | ast.ImportFrom)):
        loaded.namespace.setdefault(UNDEFINED, {}).update(dict.fromkeys(_names_bound(node), crash))
    scope: MutableMapping[str, Any] = loaded.namespace
    # A class may be inside another, an `if` or a `try`.
    for each in [node] if crash or isinstance(node, ast.FunctionDef) else ast.walk(node):
        is_function = each is node and isinstance(each, ast.FunctionDef)
        if not isinstance(each, ast.ClassDef | ast.FunctionDef):
            continue
        made = crash or scope.get(each.name)
        is_class = isinstance(each, ast.ClassDef) and isinstance(made, type | Crash)
        if is_function or (is_class and all(made is not old.outcome for old in loaded.definitions)):
            uses = {
                getattr(name, "id", None) or getattr(name, "attr", "") for name in ast.walk(each)
            }
            found = Definition(
                each.name,
                loaded.file,
                each.lineno,
                text,
                uses,
                is_function=is_function,
                outcome=made,
            )
            (loaded.functions if is_function else loaded.definitions).append(found)
            scope = ChainMap(dict(vars(made)), scope) if isinstance(made, type) else scope


def _record_broken(block: BrokenBlock, loaded: LoadedFile) -> None:
    crash = crash_at(block.message, loaded.file, block.error_line)
    if version := too_new(crash):
        crash = replace(crash, message=f"needs Python {version} or later", cause=Cause.MACHINE)
    loaded.code_lines.append(block.line)
    function = re.match(r"\s*def\s+(\w+)", block.text)
    if name := block.class_name or (function and function[1]):
        definition = Definition(
            name,
            loaded.file,
            block.line,
            block.text,
            is_function=not block.class_name,
            outcome=crash,
        )
        (loaded.definitions if block.class_name else loaded.functions).append(definition)
        loaded.namespace.setdefault(UNDEFINED, {})[name] = crash
    if not block.class_name:
        where = place_at(loaded.file, block.line).describe()
        loaded.notes.append((block.line, f"skipped the block at {where}: {describe(crash)}"))


def _names_bound(node: ast.stmt) -> Iterator[str]:
    for each in ast.walk(node):
        match each:
            case ast.alias(name, alias):
                yield alias or name.partition(".")[0]
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name):
                yield name


def _is_text(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
