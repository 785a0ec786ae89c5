"""The languages that a submission may be in, a module each."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from noughts.testing._languages.cpp import C, Cpp
from noughts.testing._languages.java import Java
from noughts.testing._languages.javascript import JavaScript, TypeScript
from noughts.testing._languages.language import Language, unsupported
from noughts.testing._languages.python import Python
from noughts.testing._model.cases import Signature
from noughts.testing._model.errors import UncheckableError
from noughts.testing._model.session import Found, Session
from noughts.testing._submission import Submission
from noughts.testing._submission.reading import Source

LANGUAGES: dict[str, Language] = {
    language.name: language
    for language in (Python(), Java(), Cpp(), TypeScript(), JavaScript(), C())
}

# Enough to name a language that is not supported, in a file whose name does not.
_OTHER_CLUES = {
    "C#": r"^\s*using System\b|\bpublic \w+ (?:Move|Tictactoe|ValidTicTacToe)\(",
    "Go": r"^func \w*[ (]",
    "Rust": r"^impl \w+ \{",
    "Kotlin": r"^\s*fun \w+\(",
    "Swift": r"^\s+func \w+\(",
}


def find_solutions(
    submission: Submission, signature: Signature, rivals: Sequence[Signature], session: Session
) -> Found:
    """Ask each language that the submission may be in, until one finds a solution."""
    attempts = []
    refusal = None
    for name, sources in _languages_in(submission):
        try:
            if name not in LANGUAGES:
                raise unsupported(name)
            attempts.append(LANGUAGES[name].find(sources, submission, signature, rivals, session))
        except UncheckableError as error:
            refusal = refusal or error
        else:
            if attempts[-1].candidates:
                return attempts[-1]
    if refusal and not attempts:
        raise refusal
    return attempts[0] if attempts else Found()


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
    if source.language and "Python" in seen:
        return ["Python"]
    if "C#" in seen and len(re.findall(r"^\s*```", source.text, re.MULTILINE)) <= 2:
        seen = [name for name in seen if name != "Java"]
    return seen or ["Python"]
