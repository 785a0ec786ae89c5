"""What every language shares: choosing the solutions among what a submission declares."""

from __future__ import annotations

from abc import ABC, abstractmethod
from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from noughts.testing._languages.declared import Declared
from noughts.testing._model.cases import Signature
from noughts.testing._model.crash import Crash, crash_at
from noughts.testing._model.errors import BuildError
from noughts.testing._model.runner import Runner
from noughts.testing._model.session import Candidate, Found, Session
from noughts.testing._submission import Submission
from noughts.testing._submission.reading import Source

D = TypeVar("D", bound=Declared)


class Request(NamedTuple):
    """What to look for, and where."""

    submission: Submission
    call: Signature
    rivals: Sequence[Signature]
    """Every problem's, which help to explain a class that does not fit."""
    session: Session


class NotCallableError(BuildError):
    """The code builds, but the language will not make the problem's calls on this class."""


class Language(ABC, Generic[D]):
    """Finds and starts the solutions in one language. docs/architecture.md says how to add one."""

    name: str
    clue: str
    """A pattern that tells its code from others', in a file whose name does not."""

    @abstractmethod
    def declared(self, sources: Sequence[Source], request: Request) -> list[D]:
        """List the classes and functions in these files."""

    @abstractmethod
    def may_fit_unseen(self, declared: D, call: Signature) -> bool:
        """Say whether a typo, a macro or a base class may be hiding what would make it fit."""

    @abstractmethod
    def solution(self, declared: D, request: Request, notes: list[str]) -> Runner | Crash:
        """Get it ready for calls, or say why it does not load. May raise `NotCallableError`."""

    def file_notes(self, file: str, chosen: Sequence[D], request: Request) -> list[str]:
        """Say what had to be done to read a file."""
        return []

    def find(self, sources: Sequence[Source], request: Request) -> Found:
        """Give each class that takes the problem's calls a `Runner`, or else a `Crash`."""
        call, options = request.call, request.session.options
        declared = self.declared(sources, request)
        fitting = [each for each in declared if each.fits(call) or self.may_fit_unseen(each, call)]
        fitting = [each for each in fitting if not each.answers_alone(call)] or fitting
        chosen = [each for each in fitting if not _is_helper(each, fitting, call)] or fitting
        notes = {source.file: self.file_notes(source.file, chosen, request) for source in sources}
        notes = defaultdict(list, notes)
        for each in fitting:
            if each not in chosen:
                notes[each.file].append(
                    f"not checking {each} by itself, as another class is built on it"
                )
        for source in sources:
            if source.cell_starts:
                chosen = _without_drafts(chosen, source.file, request, notes[source.file])
        candidates, refused = [], []
        for each in chosen:
            try:
                is_wanted = options.selects(each.name, each.file)
                solution = self.solution(each, request, notes[each.file]) if is_wanted else None
                candidates.append(Candidate(each.name, solution, each.file, each.line))
                notes[each.file] += each.remarks(call)
            except NotCallableError as error:
                # One of the right shape that cannot be called, as for want of `public:`, is wrong.
                if each.fits(call) and (call.is_expected_name(each.name) or not each.is_function):
                    crash = crash_at(error.crash.message, each.file, each.line)
                    refused.append(Candidate(each.name, crash, each.file, each.line))
        candidates = candidates or refused
        classes = [] if candidates else [each for each in declared if not each.is_function]
        # One that is named as expected, or is all that there is, was meant to answer the problem.
        is_design = len(classes) > 1 and not any(call.is_expected_name(c.name) for c in classes)
        for each in declared:
            is_expected = each.name in (call.class_name, call.method) and each not in fitting
            if is_expected or (each in classes and not is_design):
                notes[each.file].append(each.misfit(call, request.rivals))
        is_folder = request.submission.is_folder
        about = [
            f"{Path(file).name}: {note}" if is_folder else note
            for file in notes
            for note in notes[file]
        ]
        if classes and not {call.class_name, "Solution"} & {each.name for each in classes}:
            about.append(
                "to check a design of your own classes, give it a thin class Referee: "
                "`noughts interview` shows how"
            )
        return Found(candidates, list(dict.fromkeys(about)))


def _is_helper(one: Declared, fitting: Sequence[Declared], call: Signature) -> bool:
    """Recognise a base class or a board that another solution is built on."""
    return not call.is_expected_name(one.name) and any(
        other.name != one.name and one.text not in other.text and one.name in other.uses
        for other in fitting
    )


def _without_drafts(chosen: list[D], notebook: str, request: Request, notes: list[str]) -> list[D]:
    """A notebook works its way to an answer, so its earlier classes are drafts and examples."""
    latest = list({each.name: each for each in chosen if each.file == notebook}.values())
    if len(latest) > 1 and not request.session.options.only:
        *drafts, answer = sorted(latest, key=lambda c: (c.name == request.call.class_name, c.line))
        names = ", ".join(each.name for each in drafts)
        notes.append(f"not checking {names} in this notebook; --only NAME picks one")
        latest = [answer]
    return [each for each in chosen if each.file != notebook or each in latest]


def skipped_text(language: str, lines: Sequence[int], code_lines: Sequence[int]) -> list[str]:
    """Note where any skipped text is, as `lines 1-9, 40`: no range takes in a line of code."""
    runs = [list(run) for _, run in groupby(sorted(lines), partial(bisect, sorted(code_lines)))]
    ranges = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    where = f"{'in lines' if len(lines) > 1 else 'line'} {ranges}"
    return [f"skipped text that is not {language}, {where}"] if lines else []
