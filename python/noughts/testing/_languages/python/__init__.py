"""Python: which of a submission's classes are solutions, and what was left out."""

from __future__ import annotations

import re
from collections.abc import Sequence
from types import FunctionType

from noughts.testing._languages.language import Language, Request, skipped_text
from noughts.testing._languages.python.loader import Definition, LoadedFile, describe, load
from noughts.testing._languages.python.runner import PythonRunner
from noughts.testing._languages.python.shape import as_class, misfit, parameters_of
from noughts.testing._model.cases import Signature
from noughts.testing._model.crash import Crash, place_at
from noughts.testing._model.session import Candidate, Found
from noughts.testing._submission.reading import Source

_MOST_NOTES = 8


class Python(Language):
    name = "Python"
    clue = r"(?<![a-z])def \w+ *\(.*(?::|,|\(|self)"

    def find(self, sources: Sequence[Source], request: Request) -> Found:
        submission, signature, _, session = request
        # In a folder, the other files are run only if these import them.
        defines = rf"\bdef +{signature.method}\b|\bclass +{signature.class_name}\b"
        likely = [source for source in sources if re.search(defines, source.text)] or sources
        files = [load(source, submission, session) for source in likely]
        everything = [each for loaded in files for each in loaded.definitions]
        found = Found()
        for loaded in files:
            chosen, notes = _select(loaded, everything, request)
            found.candidates += [_candidate(each, loaded, signature) for each in chosen]
            found.notes += request.about(loaded.file, notes)
        return found


def _candidate(definition: Definition, loaded: LoadedFile, signature: Signature) -> Candidate:
    solution = definition.outcome
    if not isinstance(solution, Crash):
        its_globals = loaded.globals_for(definition)
        solution = PythonRunner(
            solution if isinstance(solution, type) else as_class(solution, signature),
            signature.method,
            loaded.file,
            restore=lambda: loaded.namespace.update(its_globals),
        )
    return Candidate(definition.name, solution, loaded.file, definition.line)


def _select(
    loaded: LoadedFile, everything: list[Definition], request: Request
) -> tuple[list[Definition], list[str]]:
    """Return the file's solutions, those that failed to load among them, and notes for the user."""
    definitions, call, rivals = loaded.definitions, request.signature, request.rivals
    imported = loaded.namespace.get(call.class_name)
    if not any(_could_be_solution(each, call) for each in everything) and (
        isinstance(imported, type) and all(each.outcome is not imported for each in definitions)
    ):
        definitions = [*definitions, Definition(call.class_name, 1, "", imported)]
        everything = [*everything, definitions[-1]]

    fitting = [each for each in everything if _could_be_solution(each, call)]
    best = [each for each in fitting if not _is_helper(each, fitting, call)] or fitting
    chosen = [each for each in definitions if each in best]
    if not fitting and call.function_clue:
        chosen = _bare_functions(loaded, call)

    notes = loading_notes(loaded, but=[each.line for each in chosen])
    if loaded.is_notebook and chosen:
        definitions = chosen = _answer_in_notebook(chosen, request, notes)
    for each in definitions:
        where = f"class {each.name} at {place_at(loaded.file, each.line).describe()}"
        if isinstance(each.outcome, Crash):
            if each not in chosen:
                notes.append(f"cannot run {where}: {describe(each.outcome)}")
        elif each in chosen:
            if each.name != call.class_name:
                notes.append(f"checking {where}; LeetCode expects the name {call.class_name}")
            if call.is_mirrored_by(parameters_of(each.outcome, call.method)):
                notes.append(f"{where} takes its column first, but is called as {call}")
        elif each in fitting:
            notes.append(f"not checking {where} by itself, as another class is built on it")
        elif not (best or chosen) or each.name == call.class_name:
            notes.append(f"cannot run {where}: {misfit(each.outcome, call, rivals)}")
    if not (best or chosen) and isinstance(loaded.namespace.get(call.method), FunctionType):
        notes.append(f"found a function {call.method}, which must be a method of the class")
    return chosen, notes


def _answer_in_notebook(
    chosen: list[Definition], request: Request, notes: list[str]
) -> list[Definition]:
    """A notebook works its way to an answer, so its earlier classes are drafts and examples."""
    latest = list({each.name: each for each in chosen}.values())
    if request.session.options.only or not latest:
        return latest
    call = request.signature
    answer = max(latest, key=lambda each: (each.name == call.class_name, each.line))
    drafts = [each.name for each in latest if each is not answer]
    if drafts:
        notes.append(f"not checking {', '.join(drafts)} in this notebook; --only NAME picks one")
    return [answer]


def _could_be_solution(definition: Definition, call: Signature) -> bool:
    if isinstance(definition.outcome, type):
        is_protocol = getattr(definition.outcome, "_is_protocol", False)
        return not is_protocol and misfit(definition.outcome, call) is None
    has_method = re.search(rf"\b{call.method}\s*\(", definition.text)
    # Two problems share the name `Solution`, so there the name alone says too little.
    return bool(has_method) or (definition.name == call.class_name and not call.function_clue)


def _is_helper(definition: Definition, others: list[Definition], call: Signature) -> bool:
    """Recognise a base class or a board that a solution is built on."""
    if call.is_expected_name(definition.name):
        return False
    return any(other.name != definition.name and definition.name in other.uses for other in others)


def _bare_functions(loaded: LoadedFile, call: Signature) -> list[Definition]:
    """Find the functions that answer a problem by themselves, with no class around them."""

    def answers(function: Definition) -> bool:
        if function.name.replace("_", "").lower() == call.method.lower():
            return bool(re.search(r"\(\s*(self\s*,\s*)?\w+\s*[:=,)]", function.text))
        takes_it = re.search(
            rf"def\s+\w+\s*\(\s*(self\s*,\s*)?{call.parameters[0]}\b", function.text
        )
        return bool(takes_it and re.search(call.function_clue or "", function.text, re.IGNORECASE))

    return [
        each
        for each in loaded.functions
        if answers(each)
        and (
            isinstance(each.outcome, Crash)
            or (callable(each.outcome) and not misfit(as_class(each.outcome, call), call))
        )
    ]


def loading_notes(loaded: LoadedFile, but: Sequence[int] = ()) -> list[str]:
    """Say what had to be skipped, repaired or supplied to run a file, `but` at those lines."""
    notes = [note for line, note in loaded.notes if line not in but]
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = [f"skipped or repaired {len(notes) - _MOST_NOTES} more statements"]
    notes += skipped_text("Python", loaded.skipped_lines, loaded.code_lines)
    if supplied := sorted(n for n, v in loaded.supplied.items() if loaded.namespace.get(n) is v):
        notes.append(f"supplied {', '.join(supplied)}, as LeetCode does; Python 3 alone would not")
    return notes
