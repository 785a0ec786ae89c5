"""JavaScript and TypeScript: Node.js loads a copy of each module, and the object is asked."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from noughts.testing._languages.braces import BraceLanguage
from noughts.testing._languages.building import (
    Built,
    Complaint,
    Objection,
    Project,
    RejectedError,
    find_tool,
    version_of,
    write,
)
from noughts.testing._languages.javascript.modules import write_modules
from noughts.testing._languages.source.declarations import Written
from noughts.testing._languages.source.outline import Part
from noughts.testing._languages.source.syntax import parse, words_in
from noughts.testing._model.cases import Signature
from noughts.testing._model.crash import Cause, Crash, crash_at, place_at
from noughts.testing._running.process import run_tool
from noughts.testing._submission.reading import Source

_INSTALL = "install Node.js, from nodejs.org"
_LOWEST_VERSION = 16
_HERE = Path(__file__).parent


class JavaScript(BraceLanguage):
    name = "JavaScript"
    family = ("JavaScript", "TypeScript")
    clue = r"\.prototype\.|\bconstructor\s*\(|=\s*function\b|\bfunction \w+\(|^const \w+ = .*=>"
    shared_state = "a variable outside the class"

    def tool(self) -> str:
        return find_tool(["node", "nodejs"], self.name, _INSTALL)

    def may_fit_unseen(self, declared: Written, call: Signature) -> bool:
        return super().may_fit_unseen(declared, call) or _may_be_misread(declared, call)

    def build(self, project: Project, folder: Path) -> Built:
        version_of(self.tool(), ("--version",), _LOWEST_VERSION, _INSTALL)
        folder = folder.resolve()
        entry = project.entry
        if project.solution:
            entry = replace(entry, text=entry.text + _offer(project.solution[0]))
        files = write_modules(replace(project, entry=entry), folder)
        command = [self.tool(), "--require", str(_HERE / "runtime.cjs")]
        if project.solution is None:
            self._check_syntax(project, folder, files)
            return Built([*command, next(iter(files))], folder, files)
        declared, signature = project.solution
        task = {
            "module": next(iter(files)),
            "method": None if declared.answers_alone(signature) else signature.method,
            "types": signature.types,
            "example": [3] * len(signature.constructor_parameters),
            "asksArity": _may_be_misread(declared, signature),
        }
        write(folder, "task.json", json.dumps(task))
        command += ["--max-old-space-size=2048", str(_HERE / "driver.cjs")]
        return Built(command, folder, files)

    def located(self, complaint: Complaint, project: Project, built: Built) -> Complaint:
        """Node gives no line for what it finds as it reads and links ES modules."""
        self._check_syntax(project, built.folder, built.files)
        if complaint.about is Objection.MISSING and not complaint.crash.places:
            name = re.escape(Path(complaint.subject).stem)
            for source in project.sources:
                if found := re.search(
                    rf"""\b(from|import)\W+["'][^"'\n]*\b{name}\b""", source.text
                ):
                    place = place_at(source.file, source.text.count("\n", 0, found.end()) + 1)
                    return replace(complaint, crash=replace(complaint.crash, places=(place,)))
        return complaint

    def too_new(self, complaint: Complaint) -> str | None:
        return complaint.crash.message if complaint.crash.cause is Cause.MACHINE else None

    def lacks(self, code: str, imports: Sequence[Part]) -> str | None:
        used = words_in(re.sub(r"(?<!\.)\.[\w$]+", "", code))
        for part in imports:
            if used & words_in(part.code) - {"const", "let", "var", "import", "from", "as", "type"}:
                module = re.findall(
                    r"""["']([^"']*)["']""", part.outline.text[part.start : part.end]
                )
                return f"line {part.lines[0]} needs {''.join(module[:1])}, which is not supplied"
        if re.search(r"(?<![\w$])_\.\w+\(", code) and not re.search(r"(?<![\w$])_\s*[=,)]", code):
            return "it needs lodash, which is not supplied"
        return None

    def _check_syntax(self, project: Project, folder: Path, files: Mapping[str, str]) -> None:
        sources = {source.file: source for source in project.sources}
        for copy, file in files.items():
            if file in sources:
                status, output = run_tool([self.tool(), "--check", copy], folder)
                found = re.search(r":(\d+)\n(?:.*\n){1,4}?(SyntaxError: .*)", output)
                if status != 0 and found:
                    raise RejectedError(
                        [Complaint(_syntax_error(sources[file], int(found[1]), found[2]))]
                    )


class TypeScript(JavaScript):
    """The types are removed and never checked, so it needs nothing but Node.js."""

    name = "TypeScript"
    clue = r"\w\??: (?:number|string)\b.*[,);{]"


def _may_be_misread(declared: Written, call: Signature) -> bool:
    """Say whether parameters that do not fit may be another function's, so that Node must count."""
    methods = [each for name, each in declared.methods if name == call.method]
    constructors = [each.accepts(call.constructor_parameters) for each in declared.constructors]
    seem_right = all(constructors) and all(each.accepts(call.parameters) for each in methods)
    is_plain = declared.is_abstract or (declared.part.scope and not declared.bases)
    return call.is_expected_name(declared.name) and not (seem_right or is_plain)


def _offer(declared: Written) -> str:
    """Write the last line of the solution's file, which hands it to the driver."""
    name, exported = ".".join(declared.path), f"module.exports.{declared.name} ?? module.exports"
    if name == "default":
        return f"\n;__offer({exported});"
    return f"\n;__offer(typeof {name} === 'undefined' ? {exported} : {name});"


def _syntax_error(source: Source, line: int, message: str) -> Crash:
    """Node's complaint about TypeScript may be about types that we failed to remove."""
    root = parse(source.text, "TypeScript")
    is_ours = source.language == "TypeScript" and not root.has_error
    if is_ours and not re.search("already been declared|not defined in module", message):
        return Crash(
            f"to be compiled with tsc first, as its types could not be removed ({message})",
            (place_at(source.file, line),),
            Cause.MACHINE,
        )
    return crash_at(message, source.file, min(line, source.text.rstrip().count("\n") + 1))
