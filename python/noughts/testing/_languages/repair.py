"""Builds a solution as it was written, and only if that fails leaves out what it does not need.

Nothing goes but prose, other attempts, and parts that the language itself complains of. A
complaint about the code being graded is the author's mistake, unless it comes of a repair.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from noughts.testing._languages.building import (
    Compiler,
    Complaint,
    Objection,
    Project,
    RejectedError,
)
from noughts.testing._languages.language import NotCallableError, skipped_text
from noughts.testing._languages.source.declarations import Written, additions_in
from noughts.testing._languages.source.outline import Outline, Part
from noughts.testing._languages.source.syntax import parse, words_in
from noughts.testing._model.errors import UncheckableError
from noughts.testing._model.runner import Runner
from noughts.testing._submission.reading import Source

_MOST_ROUNDS = 40
_DEMO = re.compile(r"\A[^{(]*(\bmain\s*\(|@[\w.]*(Test|Before|After))")
_IMPORT = re.compile(r"import\b|#\s*include|[^{(]*(\{[^{}]*\})?\s*=\s*require\s*\(|require\s*\(")
_TEST_LIBRARY = re.compile(
    r"junit|testng|assertj|hamcrest|mockito|g(test|mock)|catch|doctest", re.I
)


class Repair:
    """The state of one solution's files, as parts are left out of them."""

    def __init__(self, compiler: Compiler, project: Project) -> None:
        assert project.solution
        self._compiler, self._project = compiler, project
        self._target, self._signature = project.solution
        self._outlines = {self._target.file: self._target.part.outline}
        self._dropped: dict[Part, Complaint | None] = dict.fromkeys(_other_attempts(self._target))
        self._heard: list[Complaint] = []

    def build(self, start: Callable[[Project], Runner], notes: list[str]) -> Runner:
        """Start the solution, or raise `BuildError`, `UncheckableError` or `NotCallableError`."""
        # In a script, a second attempt would replace the first with no complaint.
        is_script = self._target.part.outline.is_script
        project = self._repaired() if self._dropped and is_script else self._project
        tried: list[Project] = []
        while project not in tried and len(tried) < _MOST_ROUNDS:
            tried.append(project)
            self._require_libraries()
            try:
                built = start(project)
            except RejectedError as rejection:
                complaints = rejection.complaints
                self._heard += complaints
                # What prose makes a compiler say about the code beside it means nothing.
                if (tidied := self._tidied(complaints)) == project or tidied in tried:
                    self._drop(complaints)
                project = self._repaired()
            else:
                notes += () if project is self._project else self._notes()
                return built
        raise self._blame(complaints)

    def _tidied(self, complaints: Sequence[Complaint]) -> Project:
        files = {each.place[0] for each in complaints} - self._outlines.keys()
        for source in self._project.others:
            if source.file in files:
                self._outlines[source.file] = Outline.of(source, self._compiler.name)
        return self._repaired()

    def _repaired(self) -> Project:
        def repaired(source: Source) -> Source:
            if (outline := self._outlines.get(source.file)) is None:
                return source
            text = outline.without(part for part in self._dropped if part.outline is outline)
            return replace(source, text=self._compiler.forgiven(text, self._heard))

        others = list(map(repaired, self._project.others))
        return replace(self._project, entry=repaired(self._project.entry), others=others)

    def _drop(self, complaints: Sequence[Complaint]) -> None:
        needed = self._needed()
        for complaint in complaints:
            file, line = complaint.place
            parts = self._outlines[file].every_part() if file in self._outlines else ()
            here = [part for part in parts if line in part.lines and part not in self._dropped]
            # A statement that failed defined nothing, and an import that failed brought nothing.
            is_lost = complaint.about in (Objection.RUNNING, Objection.MISSING)
            for part in here:
                is_own = part is self._target.part or part in self._target.part.around()
                has_failed = is_lost and not is_own and not part.scope and not part.parent
                if part not in needed or has_failed:
                    self._dropped[part] = complaint

    def _needed(self) -> set[Part]:
        """Follow names from the solution. Of a class around it, only what it names is needed."""
        around = self._target.part.around()
        named: dict[str, list[Part]] = defaultdict(list)
        for outline in self._outlines.values():
            for part in outline.every_part():
                is_loose = not part.is_member or part.parent in around
                if is_loose and part not in self._dropped and not _DEMO.match(part.code):
                    for name in part.names:
                        named[name].append(part)
        # A file's neighbour is only ever built because something in it is needed.
        pending = [self._target.part, *named[self._signature.method]]
        pending += [
            part
            for outline in self._outlines.values()
            for part in outline.parts
            if part.scope and outline is not self._target.part.outline
        ]
        needed = set(around)
        while pending:
            if (part := pending.pop()) not in needed:
                needed |= {part, *part.around()}
                if not part.is_namespace:
                    pending += [each for each in part.children if not _DEMO.match(each.code)]
                for word in words_in(part.head if part.scope else part.code):
                    pending += named.pop(word, ())
        return needed

    def _needed_code(self) -> str:
        return "\n".join(
            part.code[: len(part.head)] if part.scope else part.code for part in self._needed()
        )

    def _missing(self) -> dict[Part, Complaint]:
        return {
            part: complaint
            for part, complaint in self._dropped.items()
            if complaint and complaint.about is Objection.MISSING and _IMPORT.match(part.code)
        }

    def _require_libraries(self) -> None:
        if reason := self._compiler.lacks(self._needed_code(), [*self._missing()]):
            raise UncheckableError(reason)

    def _blame(self, complaints: Sequence[Complaint]) -> Exception:
        about_code = [each for each in complaints if each.about is not Objection.CALLER]
        if not about_code:
            return NotCallableError(complaints[0].crash)
        # A complaint that the file drew as it was written is surely not of our making.
        first_heard = {each.place for each in self._heard[: -len(complaints)]}
        complaint = min(about_code, key=lambda each: each.place not in first_heard)
        outline = self._outlines.get(complaint.place[0])
        if outline is None or parse(outline.without(self._dropped), outline.language).has_error:
            return self._compiler.blame(complaint)
        used = words_in(self._needed_code())
        for part, missing in self._missing().items():
            may_bring_anything = "*" in part.code or part.code.startswith("#")
            is_used = may_bring_anything or used & set(re.findall(r"[\w$]+", part.code)[-1:])
            if is_used and not _TEST_LIBRARY.search(missing.subject):
                return self._compiler.blame(missing)
        return self._compiler.blame(self._cause_of(complaint, outline))

    def _cause_of(self, complaint: Complaint, outline: Outline) -> Complaint:
        """If the complaint is about a name that we left out, return the reason why we did."""
        line = complaint.crash.places[-1].source
        names = words_in(complaint.crash.message) & words_in(line)
        for earlier in self._heard:
            file, number = earlier.place
            text = earlier.crash.places[-1].source if file == outline.source.file else ""
            is_code = number in outline.prose_lines and re.search("[;={]", text)
            if (is_code or earlier in self._dropped.values()) and names & words_in(text):
                return earlier
        return complaint

    def _notes(self) -> Iterator[str]:
        outline = self._target.part.outline
        code_lines = [part.lines[0] for part in outline.parts if part.scope or part.names]
        yield from skipped_text(self._compiler.name, outline.prose_lines, code_lines)
        reasons = {each.place: each for each in reversed([*self._dropped.values()]) if each}
        for complaint in [*reasons.values()][::-1][:3]:
            summary = complaint.crash.summary(outline.source.file)
            yield f"left out what the solution does not use, at {summary}"


def _other_attempts(target: Written) -> Iterator[Part]:
    """Where a file defines the solution twice, keep the nearest of all that is repeated."""
    own, is_script = target.part, target.part.outline.is_script
    siblings = own.parent.children if own.parent else own.outline.parts
    alike: dict[str, list[Part]] = defaultdict(list)
    for part in siblings:
        # TypeScript merges a namespace or an interface with the class of its name.
        is_merged = part.is_namespace or (is_script and "interface" in words_in(part.head))
        if len(part.names) == 1 and not is_merged:
            may_overload = not (part.scope or is_script)
            alike["".join(part.head.split()) if may_overload else part.names[0]].append(part)
    if any(own in parts and len(parts) > 1 for parts in alike.values()):
        for parts in alike.values():
            kept = min(
                parts, key=lambda part: (part.start > own.start, abs(part.start - own.start))
            )
            for part in parts:
                if part is not kept:
                    yield from (part, *additions_in(own.outline)[part])
