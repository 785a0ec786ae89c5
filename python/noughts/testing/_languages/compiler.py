"""One way to build a language, for solutions and for whole programs alike."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path

from noughts.testing._languages.building import Built, Complaint, Objection, Project, RejectedError
from noughts.testing._languages.source.outline import Part
from noughts.testing._model.errors import BuildError, UncheckableError


class Compiler(ABC):
    """Builds code as it was written, and knows which complaints are not the author's fault."""

    name: str
    family: tuple[str, ...]
    """The languages of the files that one of its own may use."""

    @abstractmethod
    def tool(self) -> str:
        """Return the path of its compiler or runtime, or raise `UncheckableError`."""

    @abstractmethod
    def build(self, project: Project, folder: Path) -> Built:
        """Build in the empty `folder`, or raise `RejectedError`."""

    def too_new(self, complaint: Complaint) -> str | None:
        """Say what to install, if the complaint is only that this machine's tool is too old."""
        return None

    def lacks(self, code: str, imports: Sequence[Part]) -> str | None:
        """Say what `code` cannot do without, even if it builds with those imports left out."""
        return None

    def forgiven(self, text: str, complaints: Sequence[Complaint]) -> str:
        """Leave out the small things that ask for a library, and change nothing by being there."""
        return text

    def build_program(self, project: Project, folder: Path) -> Built:
        """Build a whole program. Raises `BuildError` or `UncheckableError`."""
        try:
            return self.build(project, folder)
        except RejectedError as rejection:
            raise self.blame(rejection.complaints[0]) from None

    def blame(self, complaint: Complaint) -> BuildError | UncheckableError:
        """Hold a complaint against the author, unless this machine is its cause."""
        places = complaint.crash.places
        where = f"line {places[-1].line} of {Path(places[-1].file).name}" if places else "it"
        if complaint.about is Objection.MISSING:
            missing = f"{complaint.subject}, which is neither installed nor among its files"
            return UncheckableError(f"{where} needs {missing}")
        if needed := self.too_new(complaint):
            return UncheckableError(f"{where} needs {needed}")
        return BuildError(complaint.crash)
