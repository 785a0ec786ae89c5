"""Runs a file's statements one at a time, so that a failing demo cannot take the class with it."""

from __future__ import annotations
import __future__

import ast
import importlib.util
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from noughts.testing._languages.python.python2 import translate
from noughts.testing._languages.python.statements import parse
from noughts.testing._languages.python.supplied import supply_missing
from noughts.testing._model import limits
from noughts.testing._model.crash import Crash, crash_at, shorten
from noughts.testing._model.session import Session
from noughts.testing._running.guard import Budget, Halt, StoppedError, guarded
from noughts.testing._running.tracebacks import crash_from
from noughts.testing._submission import Submission
from noughts.testing._submission.reading import Source

MODULE_NAME = "__solution__"
# Once the statements that define nothing have taken this long, the rest of them are skipped.
_DEMO_SECONDS = 4.0
_DEMOS = (ast.Expr, ast.For, ast.While, ast.Assert)


@dataclass(eq=False)
class Definition:
    """A class or function that the file defines, or tries to."""

    name: str
    line: int
    text: str
    outcome: Any
    """The class or function, or the `Crash` that came of defining it."""
    uses: frozenset[str] = frozenset()
    """The names that its code mentions."""
    view: dict[str, Any] = field(default_factory=dict)
    """The file's globals as this class expects them, before any were defined a second time."""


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
    notes: list[str] = field(default_factory=list)
    supplied: dict[str, Any] = field(default_factory=dict)
    is_whole: bool = True
    """Whether every statement ran to its end."""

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
    if not (earlier and earlier.is_whole):
        session.loaded[source.file] = _load(source, submission, session, limits.LOADING_SECONDS)
    return load(source, submission, session)


def _load(
    source: Source, submission: Submission, session: Session, seconds: float | None = None
) -> LoadedFile:
    filename, lines = source.file, source.text.split("\n")
    source.remember()
    module = sys.modules[MODULE_NAME] = ModuleType(MODULE_NAME)
    module.__file__ = filename
    module.__package__ = _open_neighbours(source, submission)
    parsed = parse(source.text)
    loaded = LoadedFile(
        filename, vars(module), skipped_lines=parsed.prose_lines, notes=parsed.notes
    )
    if translate(parsed.statements, loaded.namespace):
        loaded.notes.append(
            "read the file as Python 2, in which print is a statement and 3 / 2 is 1"
        )

    for block in parsed.broken:
        crash = crash_at(block.message, filename, block.error_line)
        loaded.code_lines.append(block.line)
        if block.class_name:
            loaded.definitions.append(Definition(block.class_name, block.line, block.text, crash))
        else:
            if name := re.match(r"\s*def\s+(\w+)", block.text):
                loaded.functions.append(Definition(name[1], block.line, block.text, crash))
            loaded.notes.append(f"skipped the block at line {block.line}: {describe(crash)}")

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
        loaded.is_whole &= failure is None
        _record(node, failure, "\n".join(lines[node.lineno - 1 : node.end_lineno]), loaded)
    loaded.definitions.sort(key=lambda definition: definition.line)
    return loaded


def describe(crash: Crash) -> str:
    """Put a crash and the line that caused it into one line of text."""
    if not crash.places:
        return crash.message
    return f"{crash.message} (at line {crash.line}: {shorten(crash.places[-1].source, 80)})"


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
        return guarded(lambda _: _run(code, loaded.namespace), budget, call_seconds=seconds)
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
    elif isinstance(node, ast.FunctionDef):
        function = loaded.namespace[node.name]
        loaded.functions.append(Definition(node.name, node.lineno, text, function, _names_in(node)))
    else:
        _record_classes(node, text, loaded)
    is_prose = _is_prose(node, crash) if crash else isinstance(node, (ast.Expr, ast.AnnAssign))
    loaded.code_lines += [node.lineno] * (not is_prose)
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
            uses = _names_in(inner)
            loaded.definitions.append(Definition(inner.name, inner.lineno, text, found, uses))
            scope = scope | dict(vars(found))


def _is_text(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _is_prose(node: ast.stmt, crash: Crash) -> bool:
    """Recognise lines such as `Example` or `Output: true`, which happen to be valid Python."""
    return isinstance(node, (ast.Expr, ast.AnnAssign)) and (
        crash.message.startswith("NameError") and len(crash.places) <= 1
    )


def _names_in(node: ast.AST) -> frozenset[str]:
    return frozenset(
        each.id if isinstance(each, ast.Name) else each.attr
        for each in ast.walk(node)
        if isinstance(each, (ast.Name, ast.Attribute))
    )


def _open_neighbours(source: Source, submission: Submission) -> str:
    """Let the file import those around it, in any style, and return its package's name."""
    folders = [
        Path(source.file).absolute().parent if source.file != "<stdin>" else submission.folder
    ]
    while folders[0] != folders[0].parent and (
        folders[0].is_relative_to(submission.path) or (folders[0] / "__init__.py").exists()
    ):
        folders.insert(0, folders[0].parent)
    if len(folders) == 1 and re.search(
        rf"\b(from|import) +({re.escape(folders[0].name)}\b|\.\.)", source.text
    ):
        folders.insert(0, folders[0].parent)
    # Last, so that a neighbour called `random.py` or `heapq.py` shadows nothing.
    sys.path += [str(folder) for folder in reversed(folders) if str(folder) not in sys.path]
    name = ""
    for folder in folders:
        name = f"{name}.{folder.name.replace('.', '_')}" if name else f"_files_{abs(hash(folder))}"
        if name not in sys.modules:
            sys.modules[name] = _Package(name, folder)
    return name


class _Package(ModuleType):
    """A folder as a package. Its `__init__.py` runs only if something is asked of it."""

    def __init__(self, name: str, folder: Path) -> None:
        super().__init__(name)
        self.__path__, self.__package__ = [str(folder)], name
        self._unrun = [folder / "__init__.py"]

    def __getattr__(self, name: str) -> Any:
        if self._unrun and not name.startswith("__"):
            script = self._unrun[0]
            if script.exists() and not importlib.util.find_spec(f"{self.__name__}.{name}"):
                exec(compile(self._unrun.pop().read_bytes(), script, "exec"), vars(self))
                return getattr(self, name)
        raise AttributeError(name)
