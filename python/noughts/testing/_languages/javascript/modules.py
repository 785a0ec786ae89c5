"""Copies the modules that a file leads to, in a form that any Node.js loads. No line moves."""

from __future__ import annotations

import json
import os
import re
from functools import partial
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING

from noughts.testing._languages.building import Project, write
from noughts.testing._languages.javascript.typescript import Eraser
from noughts.testing._languages.source.syntax import (
    Edit,
    ancestors,
    blank,
    descendants,
    edited,
    field_text,
    is_field,
    parse,
    text_of,
)
from noughts.testing._model.errors import UncheckableError, UnreadableError
from noughts.testing._submission.reading import Source, read_source

if TYPE_CHECKING:
    from tree_sitter import Node

_SUFFIXES = ("", ".ts", ".js", ".mts", ".mjs", ".cts", ".cjs", ".json", "/index.ts", "/index.js")
_FUNCTIONS = (
    *("function_declaration", "function_expression", "arrow_function", "method_definition"),
    *("generator_function", "generator_function_declaration"),
)
_LOOPS = ("for_statement", "for_in_statement", "while_statement", "do_statement")
_IS_MAIN = re.compile(r"require\.main\s*===?\s*module|module\s*===?\s*require\.main")


def write_modules(project: Project, folder: Path) -> dict[str, str]:
    """Write them below `folder`, and return the user's files by their copies, the entry first."""
    write(folder, "package.json", '{"type": "commonjs"}')
    copier = _Copier(project, folder)
    copier.copy(project.entry)
    return {copy: file for file, copy in copier.copies.items()}


class _Copier:
    def __init__(self, project: Project, folder: Path) -> None:
        self._project, self._folder = project, folder
        self._sources = {source.file: source for source in project.sources}
        self.copies: dict[str, str] = {}

    def copy(self, source: Source) -> str:
        if source.file not in self.copies:
            name = self._project.copy_name(source)
            root = parse(re.sub(r"\A#!.*", "", source.text), "TypeScript")
            is_data = name.endswith(".json")
            suffixes = (".mjs",) if not is_data and _is_es_module(root) else (".cjs", ".js")
            name += "" if name.endswith(suffixes) else suffixes[0]
            copy = self.copies[source.file] = str(self._folder / name)
            is_typed = source.language != "JavaScript" or any(descendants(root, "type_annotation"))
            edit = partial(self._edit, source, Eraser(root) if is_typed else None)
            text = f"module.exports = {source.text}" if is_data else edited(root, edit)
            write(self._folder, name, f"{text}\n;__loaded({json.dumps(copy)});")
        return self.copies[source.file]

    def _edit(self, source: Source, erase: Edit | None, node: Node, text: str) -> str:
        if node.type == "string" and re.match(r"""["']\.\.?(/|["'])""", text):
            text = self._pointed_at_copy(source, node, text)
        elif node.type == "import_attribute":  # JSON is copied as a module.
            return blank(text)
        elif node.type == "binary_expression" and _IS_MAIN.fullmatch(text):
            return (
                "true" if source is self._project.entry and not self._project.solution else "false"
            )
        text = erase(node, text) if erase else text
        if not self._project.solution:
            return text
        if is_field(node, "body", *_LOOPS):
            return f"{{ __tick(); {text} }}"
        if is_field(node, "body", *_FUNCTIONS):
            is_block = node.type == "statement_block"
            return f"{{ __tick(); {text[1:]}" if is_block else f"(__tick(), {text})"
        is_statement = node.parent and node.parent.type == "program" and node.type != "comment"
        if is_statement and not (node.parent and node.parent.has_error) and text[:1] not in "'\"":
            return (
                f";__at({json.dumps(self.copies[source.file])}, {node.start_point[0] + 1}); {text}"
            )
        return text

    def _pointed_at_copy(self, source: Source, node: Node, text: str) -> str:
        call = node.parent and node.parent.parent
        function = field_text(call, "function") if call else ""
        is_required = function == "require" or is_field(node, "source", "import_require_clause")
        is_imported = is_field(node, "source", "import_statement", "export_statement")
        if not (is_required or is_imported or function == "import"):
            return text
        target = os.path.abspath(Path(source.file).parent / text[1:-1])
        # In TypeScript, `./game.js` means `game.ts`.
        for stem, suffix in product((target, re.sub(r"\.[mc]?js$", "", target)), _SUFFIXES):
            if os.path.isfile(file := os.path.normpath(stem + suffix)):
                copy = self.copy(self._sources.get(file) or _read(file))
                return json.dumps(copy if is_required else Path(copy).as_uri())
        return text


def _read(file: str) -> Source:
    try:
        source = read_source(file)
    except UnreadableError as error:
        raise UncheckableError(f"{Path(file).name} cannot be read: {error}") from None
    source.remember()
    return source


def _is_es_module(root: Node) -> bool:
    statements = (
        each for each in root.children if each.type in ("import_statement", "export_statement")
    )
    return (
        any(not re.match(r"export\s*=|import\s+\w+\s*=", text_of(each)) for each in statements)
        or any(text_of(each).startswith("import") for each in descendants(root, "meta_property"))
        or any(
            all(each.type not in _FUNCTIONS for each in ancestors(waiting))
            for waiting in descendants(root, "await_expression")
        )
    )
