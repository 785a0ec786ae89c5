"""Finds the solutions in Java, C++, JavaScript and TypeScript, and has each built and started."""

from __future__ import annotations

import tempfile
from collections.abc import Sequence
from pathlib import Path

from noughts.testing._languages.building import Built, Complaint, Project, RejectedError
from noughts.testing._languages.choosing import (
    fits,
    inherit,
    misfit,
    proposals,
    remarks,
    without_helpers,
)
from noughts.testing._languages.compiler import Compiler
from noughts.testing._languages.language import Language, Request
from noughts.testing._languages.remote import RemoteRunner
from noughts.testing._languages.repair import NotCallableError, Repair
from noughts.testing._languages.source.declarations import Declared, declarations
from noughts.testing._languages.source.outline import Outline
from noughts.testing._languages.source.syntax import words_in
from noughts.testing._model.crash import Cause, Crash, crash_at
from noughts.testing._model.errors import BuildError, UncheckableError
from noughts.testing._model.runner import Runner
from noughts.testing._model.session import Candidate, Found
from noughts.testing._submission.reading import Source


class BraceLanguage(Language, Compiler):
    """A language whose solutions are called by a driver, in a process of their own."""

    shared_state: str
    step_noun = "loops and calls"

    def find(self, sources: Sequence[Source], request: Request) -> Found:
        call, session = request.signature, request.session
        declared = self._declared(sources, request)
        fitting = proposals(declared, call, "\n".join(each.code for each in declared))
        chosen = without_helpers(fitting, call)
        if not chosen:
            self.tool()
        found, refused = Found(), []
        for each in chosen:
            notes: list[str] = []
            try:
                is_wanted = session.options.selects(each.name, each.file)
                solution = self._solution(each, request, notes) if is_wanted else None
            except NotCallableError as error:
                refused.append((each, error.crash))
                continue
            if found.candidates and isinstance(solution, Runner):
                solution.close()  # It starts again when its turn comes.
            found.candidates.append(Candidate(each.name, solution, each.file, each.line))
            found.notes += request.about(each.file, [*notes, *remarks(each, call)])
        for each in fitting:
            if each not in chosen:
                where = f"class {each.name} at line {each.line}"
                note = f"not checking {where} by itself, as another class is built on it"
                found.notes += request.about(each.file, [note])
        found.notes = list(dict.fromkeys(found.notes))
        return found if found.candidates else _without_solutions(declared, refused, request)

    def _declared(self, sources: Sequence[Source], request: Request) -> list[Declared]:
        """Read the files; or, if they only use the solution, the neighbours that declare it."""
        loaded, call = request.session.loaded, request.signature

        def declared_in(files: Sequence[Source]) -> list[Declared]:
            for file in files:
                if (key := f"{self.name} {file.file}") not in loaded:
                    loaded[key] = list(declarations(Outline.of(file, self.name)))
            return [each for file in files for each in loaded[f"{self.name} {file.file}"]]

        declared = declared_in(sources)
        inherit(declared)
        own = {each.name for each in declared}
        text = sources[0].text
        uses_it = call.class_name in words_in(text) - own and not request.submission.is_folder
        if uses_it and not any(fits(each, call) for each in declared):
            beside = request.submission.others(sources[0], *self.family)
            named = declared_in([each for each in beside if Path(each.file).stem in text])
            declared += [each for each in named if each.name == call.class_name]
        return declared

    def _solution(self, declared: Declared, request: Request, notes: list[str]) -> Runner | Crash:
        entry = declared.part.outline.source
        others = request.submission.others(entry, *self.family)

        def start(project: Project) -> Runner:
            built = self.build(project, Path(tempfile.mkdtemp(dir=request.session.scratch)))
            runner = RemoteRunner(
                declared.name, entry.file, built, self.shared_state, self.step_noun
            )
            try:
                runner.load()
            except RejectedError as rejection:
                raise RejectedError(
                    self.explain_loading(rejection.complaints, project, built)
                ) from None
            return runner

        repair = Repair(self, Project(entry, others, solution=(declared, request.signature)), start)
        try:
            runner = repair.build()
        except BuildError as error:
            return error.crash
        except UncheckableError as error:
            return Crash(str(error), cause=Cause.MACHINE)
        notes += repair.notes
        return runner

    def explain_loading(
        self, complaints: Sequence[Complaint], project: Project, built: Built
    ) -> Sequence[Complaint]:
        """Improve on what the driver could tell of why the code did not load."""
        return complaints


def _without_solutions(
    declared: Sequence[Declared], refused: Sequence[tuple[Declared, Crash]], request: Request
) -> Found:
    """A class of the right shape that cannot be called, as for want of `public:`, is an error."""
    call, found = request.signature, Found()
    for each, crash in refused:
        if fits(each, call):
            crash = crash_at(crash.message, each.file, each.line)
            found.candidates.append(Candidate(each.name, crash, each.file, each.line))
    for each in () if found.candidates else declared:
        if not each.is_function and (each.methods or each.name == call.class_name):
            found.notes += request.about(each.file, [misfit(each, call, request.rivals)])
    return found
