"""The languages that a submission may be in, a module each."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from noughts.testing._languages.building import Compiler
from noughts.testing._languages.cpp import Cpp
from noughts.testing._languages.cpp.compiler import CCompiler
from noughts.testing._languages.java import Java
from noughts.testing._languages.javascript import JavaScript, TypeScript
from noughts.testing._languages.language import Language, Request
from noughts.testing._languages.python import Python
from noughts.testing._languages.source.pasted import fence_languages
from noughts.testing._model.crash import Cause, Crash
from noughts.testing._model.errors import UncheckableError
from noughts.testing._model.session import Candidate, Found
from noughts.testing._submission import Submission
from noughts.testing._submission.reading import Source

_BRACE_LANGUAGES = (Java(), Cpp(), TypeScript(), JavaScript())
LANGUAGES: dict[str, Language[Any]] = {each.name: each for each in (Python(), *_BRACE_LANGUAGES)}
COMPILERS: dict[str, Compiler] = {each.name: each for each in (*_BRACE_LANGUAGES, CCompiler())}
"""For whole programs, which may be in C too."""

# Enough to name a language that is not supported, in a file whose name does not.
_OTHER_CLUES = {
    "C#": r"^\s*using System\b|\bpublic \w+ (?:Move|Tictactoe|ValidTicTacToe)\(",
    "Go": r"^func \w*[ (]",
    "Rust": r"^impl \w+ \{",
    "Kotlin": r"^\s*fun \w+\(",
    "Swift": r"^\s+func \w+\(",
}


def find_solutions(request: Request, languages: Mapping[str, Language[Any]] = LANGUAGES) -> Found:
    """Ask each of these languages that the submission may be in."""
    attempts, refusals = [], []
    for name, sources in _languages_in(request.submission):
        try:
            if name not in languages:
                *others, last = languages
                raise UncheckableError(
                    f"{name} is not supported: use {', '.join(others)} or {last}"
                )
            attempts.append(languages[name].find(sources, request))
        except UncheckableError as error:
            refusals.append(error)
    if refusals and not attempts:
        raise refusals[0]
    found = _merged(attempts) if any(each.candidates for each in attempts) else None
    if found is None:
        return attempts[0] if attempts else Found()
    crashes = [each.solution for each in found.candidates if isinstance(each.solution, Crash)]
    if sum(each.cause is Cause.MACHINE for each in crashes) == len(found.candidates):
        raise UncheckableError(crashes[0].summary())
    failed = {place.file for crash in crashes for place in crash.places}
    found.notes += [
        f"{Path(source.file).name} is not UTF-8, and was read as {source.guessed_encoding}"
        for source in request.submission.sources
        if source.guessed_encoding and source.file in failed
    ]
    return found


def _merged(attempts: Sequence[Found]) -> Found:
    """Where two languages read one class, believe the one that could build it."""
    readings = [(each, attempt) for attempt in attempts for each in attempt.candidates]
    owners: dict[tuple[str, int], Found] = {}
    for each, attempt in sorted(readings, key=lambda reading: _doubt(reading[0])):
        owners.setdefault((each.file, each.line), attempt)
    kept = [each for each, attempt in readings if owners[each.file, each.line] is attempt]
    notes = [note for each in attempts if each in owners.values() for note in each.notes]
    return Found(kept, notes)


def _doubt(candidate: Candidate) -> int:
    crash = candidate.solution
    return (1 if crash.cause is Cause.MACHINE else 2) if isinstance(crash, Crash) else 0


def _languages_in(submission: Submission) -> Iterator[tuple[str, list[Source]]]:
    """Group the files by language, the likeliest first."""
    groups: dict[str, list[Source]] = {}
    for source in submission.sources:
        for name in _readings(source):
            groups.setdefault(name, []).append(source)
    if "C" in groups and all(each.file.endswith(".h") for each in groups.get("C++", ())):
        groups.pop("C++", None)
    order = [*LANGUAGES, *groups]
    yield from sorted(groups.items(), key=lambda group: order.index(group[0]))


def _readings(source: Source) -> list[str]:
    """Trust a file's name, unless it says nothing, or says Python of something else."""
    if source.language not in (None, "Python"):
        return [source.language]
    clues = {name: language.clue for name, language in LANGUAGES.items()} | _OTHER_CLUES
    seen = [name for name, clue in clues.items() if re.search(clue, source.text, re.MULTILINE)]
    seen += [
        name for name in fence_languages(source.text) if name in LANGUAGES and name not in seen
    ]
    if source.language and "Python" in seen:
        return ["Python"]
    if "C#" in seen and len(re.findall(r"^\s*```", source.text, re.MULTILINE)) <= 2:
        seen = [name for name in seen if name != "Java"]
    if not seen and re.search(r"\b(int|String|boolean) \w+ ?\(.*\) *\{", source.text):
        seen = ["Java", "C++"]  # Whichever builds it.
    if "TypeScript" in seen and "JavaScript" in seen:
        seen.remove("JavaScript")
    return seen or ["Python"]
