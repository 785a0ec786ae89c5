"""Python: a file is run, and the classes and functions that it made are asked what they take."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial

from noughts.testing._languages.language import Language, Request, skipped_text
from noughts.testing._languages.python.loader import LoadedFile, load
from noughts.testing._languages.python.runner import PythonRunner
from noughts.testing._languages.python.shape import Definition, as_class
from noughts.testing._model.cases import Signature
from noughts.testing._model.crash import Crash
from noughts.testing._model.runner import Runner
from noughts.testing._submission.reading import Source

_MOST_NOTES = 8


class Python(Language[Definition]):
    name = "Python"
    clue = r"(?<![a-z])def \w+ *\(.*(?::|,|\(|self)"

    def declared(self, sources: Sequence[Source], request: Request) -> list[Definition]:
        submission, call, _, session = request
        # In a folder, the other files are run only if these import them.
        defines = rf"\bdef +{call.method}\b|\bclass +{call.class_name}\b"
        likely = [source for source in sources if re.search(defines, source.text)] or sources
        files = [load(source, submission, session) for source in likely]
        declared = [each for loaded in files for each in loaded.definitions]
        for loaded in files:
            imported = loaded.namespace.get(call.class_name)
            is_known = any(each.outcome is imported or each.fits(call) for each in declared)
            if isinstance(imported, type) and not is_known:
                declared.append(Definition(call.class_name, loaded.file, outcome=imported))
        return declared + [each for loaded in files for each in loaded.functions]

    def may_fit_unseen(self, declared: Definition, call: Signature) -> bool:
        if not isinstance(declared.outcome, Crash) or declared.is_function:
            return False
        # Two problems share the name `Solution`, so there the name alone says too little.
        is_named = declared.name == call.class_name and not call.function_clue
        return is_named or bool(re.search(rf"\b{call.method}\s*\(", declared.text))

    def solution(self, declared: Definition, request: Request, notes: list[str]) -> Runner | Crash:
        if isinstance(declared.outcome, Crash):
            return declared.outcome
        loaded: LoadedFile = request.session.loaded[declared.file]
        restore = partial(loaded.namespace.update, loaded.globals_for(declared))
        solution = as_class(declared.outcome, request.call)
        return PythonRunner(solution, request.call.method, declared.file, restore)

    def file_notes(self, file: str, chosen: Sequence[Definition], request: Request) -> list[str]:
        loaded = request.session.loaded.get(file)
        return (
            loading_notes(loaded, [each.line for each in chosen if each.file == file])
            if loaded
            else []
        )


def loading_notes(loaded: LoadedFile, but: Sequence[int] = ()) -> list[str]:
    """Say what had to be skipped, repaired or supplied to run a file, `but` at those lines."""
    notes = [note for line, note in loaded.notes if line not in but]
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = [f"skipped or repaired {len(notes) - _MOST_NOTES} more statements"]
    notes += skipped_text("Python", loaded.skipped_lines, loaded.code_lines)
    if supplied := sorted(n for n, v in loaded.supplied.items() if loaded.namespace.get(n) is v):
        notes.append(f"supplied {', '.join(supplied)}, as LeetCode does; Python 3 alone would not")
    return notes
