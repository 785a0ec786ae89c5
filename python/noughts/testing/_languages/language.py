"""What the harness needs to know about a programming language."""

from __future__ import annotations

from abc import ABC, abstractmethod
from bisect import bisect
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from noughts.testing._model.cases import Signature
from noughts.testing._model.errors import UncheckableError
from noughts.testing._model.session import Found, Session
from noughts.testing._submission import Submission
from noughts.testing._submission.reading import Source


class Request(NamedTuple):
    """What to look for, and where."""

    submission: Submission
    signature: Signature
    rivals: Sequence[Signature]
    """Every problem's, which help to explain a class that does not fit."""
    session: Session

    def about(self, file: str, notes: Iterable[str]) -> list[str]:
        """Name the file that `notes` are about, if there are several."""
        prefix = f"{Path(file).name}: " if self.submission.is_folder else ""
        return [prefix + note for note in notes]


class Language(ABC):
    """Subclass this, add an instance to `LANGUAGES`, and see that `SOURCE_SUFFIXES` names it."""

    name: str
    clue: str
    """A pattern that tells its code from others', in a file whose name does not."""

    @abstractmethod
    def find(self, sources: Sequence[Source], request: Request) -> Found:
        """Give each class that takes the problem's calls a `Runner`, or else a `Crash`."""


def unsupported(language: str) -> UncheckableError:
    """Refuse a language that the harness cannot run."""
    return UncheckableError(
        f"{language} is not supported: use Python, Java, C++, JavaScript or TypeScript"
    )


def skipped_text(language: str, lines: Sequence[int], code_lines: Sequence[int]) -> list[str]:
    """Note where any skipped text is, as `lines 1-9, 40`: no range takes in a line of code."""
    runs = [list(run) for _, run in groupby(sorted(lines), partial(bisect, sorted(code_lines)))]
    ranges = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    where = f"{'in lines' if len(lines) > 1 else 'line'} {ranges}"
    return [f"skipped text that is not {language}, {where}"] if lines else []
