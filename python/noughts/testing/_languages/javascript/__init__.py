"""JavaScript and TypeScript: each file becomes a CommonJS module, which any Node.js can run."""

from __future__ import annotations

import json
import os
import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from noughts.testing._languages.braces import BraceLanguage, Declared, Parameters, Recipe, words_in
from noughts.testing._languages.javascript.typescript import (
    SCRIPT_SUFFIX,
    as_commonjs,
    declared_names,
    free_names,
)
from noughts.testing._languages.language import find_tool
from noughts.testing._languages.remote import Driver
from noughts.testing._languages.source.outline import (
    Outline,
    Part,
    descendants,
    field_text,
    is_field,
    laid_out,
    text_of,
)
from noughts.testing._model.crash import Crash, crash_at
from noughts.testing._model.errors import BuildError, UncheckableError
from noughts.testing._submission.reading import Source

if TYPE_CHECKING:
    from tree_sitter import Node

_CLASSES = ("class_declaration", "abstract_class_declaration", "class")
_FUNCTIONS = ("function_declaration", "function_expression", "arrow_function", "method_definition")
_LOOPS = ("for_statement", "for_in_statement", "while_statement", "do_statement")
_RELATIVE_IMPORT = re.compile(r"""(?:\bfrom|\bimport|\brequire\s*\()\s*["'](\.[^"'\n]*)["']""")
_CHANGED = re.compile(
    r"(?:^|[\s{;)])([\w$]+)(?:\.[\w$]+|\[[^\]]*\])*(?:\s*[-+|]?=(?![=>])|\.(?:push|set|add)\()"
    r"|^Object\.(?:assign|define\w+|setPrototypeOf)\(\s*([\w$]+)"
)
_ADDS_TO_A_BUILT_IN = re.compile(r"(?:(?:Array|Map|Set|String|Number|Object)\.prototype|Math)\.")
_EXPORTED_CLASS = re.compile(r"module\.exports\s*=\s*(?=(?:class|function)\s+([\w$]+))")
_UNDECLARED = re.compile(r"(?i)(\w*tictactoe)\s*=\s*(?:class\b|function\b|[^;\n]*=>)")


class JavaScript(BraceLanguage):
    name = "JavaScript"
    clue = r"\.prototype\.|\bconstructor\s*\(|=\s*function\b|\bfunction \w+\(|^const \w+ = .*=>"
    shared_state = "a variable outside the class"

    def grammar(self) -> object:
        import tree_sitter_typescript

        return tree_sitter_typescript.language_typescript()

    def tool(self) -> str:
        return find_tool(["node", "nodejs"], self.name, "install Node.js, from nodejs.org")

    def describe(self, part: Part) -> None:
        assert part.node
        undeclared = _UNDECLARED.match(part.text)
        part.names = frozenset(
            declared_names(part.node)
            or _EXPORTED_CLASS.findall(part.text)
            or (undeclared.groups() if undeclared else ())
        )
        if not part.names and part.node.type in ("expression_statement", *_LOOPS):
            head = re.split(r"(?<==)\s*[^=>]", part.text)[0]
            is_loop = part.node.type in _LOOPS or ".forEach(" in head
            part.extends = frozenset(map("".join, _CHANGED.findall(part.text if is_loop else head)))
            # Code that calls `row.sum()` need never name `Array`.
            part.is_preamble = bool(part.extends and _ADDS_TO_A_BUILT_IN.match(part.text))

    def names_used(self, part: Part) -> set[str]:
        # A demo's `const n = readline()` is not the `n` that a constructor takes.
        return free_names(part.node) if part.node and not part.is_broken else words_in(part.text)

    def require_libraries(self, recipe: Recipe) -> None:
        defined = {name for part in recipe.parts for name in part.names}
        for part in recipe.parts:
            is_free = "_" in self.names_used(part) - defined
            calls_it = is_free and re.search(r"\b_\.\w+\(", part.text)
            if calls_it or re.search(r"""(from\s*|require\s*\(\s*)["']lodash""", part.text):
                raise UncheckableError(f"line {part.line} needs lodash, which is not supplied")

    def declared_in(self, part: Part, extensions: Sequence[Part]) -> Iterator[Declared]:
        assert part.node
        text = "\n".join(each.text for each in (part, *extensions))
        outermost = next(descendants(part.node, *_CLASSES, *_FUNCTIONS), None)
        if not part.names or not (outermost or part.is_broken):
            return
        name = _name_of(outermost) if outermost else ""
        name = name if name in part.names else min(part.names)
        declared = Declared(name, name, part, part.line, text)
        functions = [
            (_name_of(function), _parameters(function))
            for each in (part, *extensions)
            if each.node
            for function in descendants(each.node, *_FUNCTIONS)
        ]
        if outermost and outermost.type in _CLASSES:
            declared.is_abstract = outermost.type == "abstract_class_declaration"
            declared.bases = re.findall(r"^[^{]*\bextends\s+([\w$]+)", text_of(outermost))
            declared.constructors = [each for name, each in functions if name == "constructor"][:1]
            declared.methods = [each for each in functions if each[0] not in ("", "constructor")]
        elif functions:
            own, *inner = functions
            if re.search(r"\.prototype\b|\bthis\.[\w$]+\s*=|return\s*\{|=>\s*\(\{|\bclass\b", text):
                constructors = [each for key, each in inner if key in (name, "constructor")]
                declared.constructors = (constructors or [own[1]])[:1]
                declared.methods = [each for each in inner if each[0]]
            else:
                declared.methods, declared.is_function = [(name, own[1])], True
        yield declared

    def neighbours(self, file: Outline) -> Iterable[Path]:
        for target in _RELATIVE_IMPORT.findall(file.source.text):
            stem = Path(file.source.file).parent / SCRIPT_SUFFIX.sub("", target)
            for ending in (".js", ".ts", ".mjs", ".cjs", ".mts", "/index.js", "/index.ts"):
                yield Path(f"{stem}{ending}")

    def build(self, recipe: Recipe, folder: Path) -> Driver:
        solution = recipe.solution
        paths = _module_paths([each.source for each in recipe.outlines], folder)
        for file in recipe.outlines:
            if file.source == solution.part.source:
                parts = [part for part in recipe.parts if part.source == file.source]
                ending = f"\n;module.exports.__solution = {solution.reference};"
            else:
                parts, ending = [part for part in file.parts if _is_library_code(part)], ""
            pieces = [(part.line, _counted(part)) for part in parts]
            paths[file.source].write_bytes((laid_out(pieces) + ending).encode(errors="replace"))
        shutil.copyfile(Path(__file__).parent / "driver.js", folder / "driver.js")
        task = {
            "module": str(paths[solution.part.source]),
            "method": None if solution.is_function else recipe.signature.method,
            "types": recipe.signature.types,
        }
        (folder / "task.json").write_text(json.dumps(task), encoding="utf-8")
        files = {str(path): source.file for source, path in paths.items()}
        errors = (_syntax_error(part) for part in recipe.parts if part.is_broken)
        is_typed = solution.part.source.language != "JavaScript"
        command = [self.tool(), "--max-old-space-size=2048", "driver.js"]
        return Driver(command, folder, files, syntax_error=next(errors, None) if is_typed else None)

    def build_program(self, sources: Sequence[Source], entry: Source, folder: Path) -> list[str]:
        node, paths = self.tool(), _module_paths(sources, folder)
        for source, path in paths.items():
            root = self.parser.parse(
                re.sub(r"^#!.*", "", source.text).encode(errors="replace")
            ).root_node
            whole = Part(source, 1 + root.start_point[0], source.text, root)
            if root.has_error and source == entry and source.language == "TypeScript":
                raise BuildError(_syntax_error(whole))
            text = laid_out([(whole.line, whole.edited(as_commonjs))])
            # A module may await at its top level, but CommonJS may not.
            text = f"(async () => {{{text}\n}})();" if source == entry else text
            path.write_bytes(text.encode(errors="replace"))
        return [node, str(paths[entry])]


class TypeScript(JavaScript):
    """The types are removed and never checked, so it needs nothing but Node.js."""

    name = "TypeScript"
    clue = r"\w\??: (?:number|string)\b.*[,);{]"


def _module_paths(sources: Sequence[Source], folder: Path) -> dict[Source, Path]:
    """Give each file a place below `folder`, so that relative imports still lead to it."""
    (folder / "package.json").write_text('{"type": "commonjs"}', encoding="utf-8")
    root = os.path.commonpath([os.path.dirname(os.path.abspath(each.file)) for each in sources])
    paths: dict[Source, Path] = {}
    for source in sources:
        name = re.sub("[<>]", "", SCRIPT_SUFFIX.sub("", os.path.relpath(source.file, root)))
        path = folder.resolve() / "src" / f"{name}.js"
        # `game.js` may be what tsc made of the `game.ts` beside it.
        paths[source] = path.with_suffix(f".{len(paths)}.js") if path in paths.values() else path
        path.parent.mkdir(parents=True, exist_ok=True)
    return paths


def _name_of(node: Node) -> str:
    """Return a function's or class's own name, or the one that it is assigned to."""
    parent = node.parent
    given = parent and (
        field_text(parent, "name") or field_text(parent, "left") or field_text(parent, "key")
    )
    is_value = parent and node in (
        parent.child_by_field_name("value"),
        parent.child_by_field_name("right"),
    )
    name = given if is_value and given and given != "module.exports" else field_text(node, "name")
    return name.rpartition(".")[2].strip("\"'")


def _parameters(function: Node) -> Parameters:
    if single := field_text(function, "parameter"):
        return Parameters((single,))
    listed = function.child_by_field_name("parameters")
    nodes = [
        each
        for each in (listed.named_children if listed else ())
        if each.type.endswith("parameter")
    ]
    nodes = [each for each in nodes if field_text(each, "pattern") != "this"]
    optional = sum(
        each.type == "optional_parameter" or bool(field_text(each, "value")) for each in nodes
    )
    return Parameters(tuple(field_text(each, "pattern") for each in nodes), optional)


def _is_library_code(part: Part) -> bool:
    return bool(part.names or part.extends or re.search(r"\bexports?\b", part.text))


def _syntax_error(part: Part) -> Crash:
    node = part.node
    assert node
    while inner := next((each for each in node.children if each.has_error), None):
        node = inner
    message = f"SyntaxError: missing {node.type}" if node.is_missing else "SyntaxError"
    return crash_at(message, part.source.file, part.line_of(node))


def _counted(part: Part) -> str:
    is_plain = part.source.language == "JavaScript" and not (
        part.node and any(descendants(part.node, "type_annotation"))
    )
    text = part.edited(partial(_counting, is_plain))
    if found := _EXPORTED_CLASS.match(text):
        text = f"var {found[1]} = {text}"
    return text if part.is_broken else f"{text};"


def _counting(is_plain: bool, node: Node, text: str) -> str:
    """Count each turn of a loop and each call, and bring private fields into sight."""
    if is_plain and node.type == "type_arguments":  # TypeScript's reading of `a < b | c > (d)`.
        return text
    text = as_commonjs(node, text)
    if node.type == "private_property_identifier":
        return f"${text[1:]}$"
    if is_field(node, "body", *_LOOPS):
        return f"{{ __tick(); {text} }}"
    if is_field(node, "body", *_FUNCTIONS):
        return (
            f"{{ __tick(); {text[1:]}" if node.type == "statement_block" else f"(__tick(), {text})"
        )
    return text
