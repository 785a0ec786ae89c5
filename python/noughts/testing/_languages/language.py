"""What the harness needs to know about a programming language."""

from __future__ import annotations

import os
import re
import shutil
from abc import ABC, abstractmethod
from bisect import bisect
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path

from noughts.testing._model.cases import Signature
from noughts.testing._model.crash import Crash, crash_at, shorten
from noughts.testing._model.errors import BuildError, UncheckableError
from noughts.testing._model.session import Found, Session
from noughts.testing._running.process import LimitError, run_tool
from noughts.testing._submission import Submission
from noughts.testing._submission.reading import Source

# How javac, gcc and clang all report an error.
_DIAGNOSTIC = re.compile(r"^(.+?):(\d+):(?:\d+:)? (?:(?:fatal )?error: (.*)|.*)$", re.MULTILINE)


class Language(ABC):
    """Subclass this, add an instance to `LANGUAGES`, and see that `SOURCE_SUFFIXES` names it."""

    name: str
    clue: str
    """A pattern that tells its code from others', in a file whose name does not."""

    @abstractmethod
    def find(
        self,
        sources: Sequence[Source],
        submission: Submission,
        signature: Signature,
        rivals: Sequence[Signature],
        session: Session,
    ) -> Found:
        """Give each class that fits `signature` a `Runner`; `rivals` help to explain a misfit."""

    @abstractmethod
    def build_program(self, sources: Sequence[Source], entry: Source, folder: Path) -> list[str]:
        """Build a whole program in the empty `folder`, and return the command that starts it.

        Raises `BuildError` with the user's line, or `UncheckableError` with what to install.
        """


def unsupported(language: str) -> UncheckableError:
    """Refuse a language that the harness cannot run."""
    return UncheckableError(
        f"{language} is not supported: use Python, Java, C++, JavaScript or TypeScript"
    )


def find_tool(names: Sequence[str], language: str, install: str) -> str:
    """Return the path of the first of these programs, or say what to install."""
    for name in names:
        if path := shutil.which(name):
            return os.path.abspath(path)
    raise UncheckableError(f"{language} needs {names[0]}, which is not on the PATH: {install}")


def skipped_text(language: str, lines: Sequence[int], code_lines: Sequence[int]) -> list[str]:
    """Note where any skipped text is, as `lines 1-9, 40`: no range takes in a line of code."""
    runs = [list(run) for _, run in groupby(sorted(lines), partial(bisect, sorted(code_lines)))]
    ranges = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    where = f"{'in lines' if len(lines) > 1 else 'line'} {ranges}"
    return [f"skipped text that is not {language}, {where}"] if lines else []


def compile_with(command: Sequence[str], folder: Path, files: Mapping[str, str]) -> None:
    """Run a compiler, or raise `BuildError`; `files` maps its names to the user's files."""
    try:
        status, output = run_tool(command, folder)
    except LimitError as error:
        raise BuildError(Crash(f"does not compile: the compiler {error}")) from None
    if status != 0:
        raise BuildError(_first_error(output, files))


def _first_error(output: str, files: Mapping[str, str]) -> Crash:
    """Blame the user's line for the first error, which may itself be inside a library."""
    lines = [(found[1].replace("\\", "/"), found) for found in _DIAGNOSTIC.finditer(output)]
    first = next((index for index, (_, found) in enumerate(lines) if found[3]), None)
    if first is None:
        clues = (r"undefined reference.*|Undefined symbols.*\n.*", ".*error.*", ".+")
        missing = next(filter(None, (re.search(clue, output) for clue in clues)), None)
        words = " ".join(missing[0].split()) if missing else "the compiler gave no reason"
        return Crash(shorten(f"does not compile: {words}"))
    error = lines[first][1]
    symbol = re.match(r"(?:\n.*){2}\n +symbol: +(.*)", output[error.end() :])
    message = shorten(f"does not compile: {error[3]}" + (f": {symbol[1]}" if symbol else ""))
    for name, found in [*reversed(lines[: first + 1]), *lines[first + 1 :]]:
        if name in files:
            return crash_at(message, files[name], int(found[2]))
    return Crash(message)
