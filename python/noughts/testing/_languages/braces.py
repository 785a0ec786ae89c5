"""What Java, C++, JavaScript and TypeScript share: a driver calls a solution, once it is built."""

from __future__ import annotations

import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from noughts.testing._languages.building import Built, Compiler, Complaint, Project, RejectedError
from noughts.testing._languages.language import Language, NotCallableError, Request
from noughts.testing._languages.remote import RemoteRunner
from noughts.testing._languages.repair import Repair
from noughts.testing._languages.source.declarations import Written, declarations, inherit
from noughts.testing._languages.source.outline import Outline
from noughts.testing._languages.source.syntax import words_in
from noughts.testing._model.cases import Signature
from noughts.testing._model.crash import Cause, Crash
from noughts.testing._model.errors import BuildError, UncheckableError
from noughts.testing._model.runner import Runner
from noughts.testing._submission.reading import Source


class BraceLanguage(Language[Written], Compiler):
    """What its files seem to declare is only a proposal: the language itself is then asked."""

    shared_state: str
    step_noun = "loops and calls"

    def declared(self, sources: Sequence[Source], request: Request) -> list[Written]:
        """Read the files; or, if one only uses the solution, the neighbour that declares it."""
        loaded, call = request.session.loaded, request.call

        def declared_in(files: Iterable[Source]) -> Iterator[Written]:
            for file in files:
                if (key := f"{self.name} {file.file}") not in loaded:
                    loaded[key] = list(declarations(Outline.of(file, self.name)))
                yield from loaded[key]

        declared, text = list(declared_in(sources)), sources[0].text
        inherit(declared)
        if not any(each.fits(call) for each in declared):
            self.tool()
        uses_it = call.class_name in words_in(text) - {each.name for each in declared}
        if not uses_it or request.submission.is_folder or any(each.fits(call) for each in declared):
            return declared
        beside = request.submission.others(sources[0], *self.family)
        named = declared_in(each for each in beside if Path(each.file).stem in text)
        return declared + [each for each in named if each.name == call.class_name]

    def may_fit_unseen(self, declared: Written, call: Signature) -> bool:
        methods = [each for name, each in declared.methods if name == call.method]
        if declared.is_abstract or any(
            declared.constructors or not each.accepts(call.parameters) for each in methods
        ):
            return False
        if call.is_expected_name(declared.name):
            constructors = [
                each.accepts(call.constructor_parameters) for each in declared.constructors
            ]
            is_hidden = call.method in declared.uses or declared.bases
            return bool(is_hidden) and (any(constructors) or not constructors)
        has_typo = declared.code.count("(") != declared.code.count(")")
        is_innermost = not any(each.scope for each in declared.part.children)
        defines_it = re.search(rf"(?<!\.)\b{call.method}\s*\(|\.{call.method}\s*=", declared.code)
        return has_typo and is_innermost and bool(defines_it)

    def solution(self, declared: Written, request: Request, notes: list[str]) -> Runner | Crash:
        entry = declared.part.outline.source

        def start(project: Project) -> Runner:
            built = self.build(project, Path(tempfile.mkdtemp(dir=request.session.scratch)))
            runner = RemoteRunner(
                declared.name, entry.file, built, self.shared_state, self.step_noun
            )
            try:
                runner.load()
            except RejectedError as rejection:
                raise RejectedError(
                    [self.located(rejection.complaints[0], project, built)]
                ) from None
            if request.session.loaded.setdefault("running", runner) is not runner:
                runner.close()  # It starts again when its turn comes.
            return runner

        others = request.submission.others(entry, *self.family)
        project = Project(entry, others, (), (declared, request.call), request.session.drivers)
        try:
            return Repair(self, project).build(start, notes)
        except NotCallableError:
            raise
        except BuildError as error:
            return error.crash
        except UncheckableError as error:
            return Crash(str(error), cause=Cause.MACHINE)

    def located(self, complaint: Complaint, project: Project, built: Built) -> Complaint:
        """Find the line of a complaint, where the driver could not tell it."""
        return complaint
