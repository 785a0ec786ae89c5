"""What building means in every language: the files, the tools, and the compiler's complaints."""

from __future__ import annotations

import os
import re
import shutil
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from pathlib import Path

from noughts.testing._languages.source.declarations import Written
from noughts.testing._languages.source.outline import Part
from noughts.testing._model.cases import Signature
from noughts.testing._model.crash import Crash, crash_at, shorten
from noughts.testing._model.errors import BuildError, UncheckableError
from noughts.testing._running.process import LimitError, run_tool
from noughts.testing._submission.reading import Source

# How javac, gcc and clang all point to a line.
_DIAGNOSTIC = re.compile(r"^(.+?):(\d+):(?:\d+:)? (?:(?:fatal )?error: (.*)|.*)$", re.MULTILINE)
_MISSING = re.compile(r"^package (\S+) does not exist|^(\S+): No such file|^'(\S+)' file not found")


@dataclass(frozen=True)
class Project:
    """The files to build: a whole program, or a solution with the code that calls it."""

    entry: Source
    others: Sequence[Source] = ()
    """Those that it may need. The language's own tools find out which it does."""
    extras: Sequence[Source] = ()
    """Files of ours, which are built in any case."""
    solution: tuple[Written, Signature] | None = None
    drivers: Path = Path()
    """Where the driver that calls a solution is kept, once it has been built."""

    @property
    def sources(self) -> list[Source]:
        return [self.entry, *self.others]

    def copy_name(self, source: Source) -> str:
        """Give a file a place below `src`, such that relative paths still lead to the others."""
        root = os.path.commonpath([Path(each.file).absolute().parent for each in self.sources])
        path = Path(source.file).absolute()
        name = path.relative_to(root).as_posix() if path.is_relative_to(root) else path.name
        return "src/" + re.sub(r'[<>"\\]', "_", name)


@dataclass(frozen=True)
class Built:
    """Something that can be started."""

    command: Sequence[str]
    folder: Path
    files: Mapping[str, str]
    """The user's files, by the names that its errors report."""
    counts_work: bool = True


class Objection(Enum):
    """What a complaint is about."""

    CODE = auto()
    MISSING = auto()
    """An import of something that is not here, which is named as the complaint's `subject`."""
    RUNNING = auto()
    """A statement that failed as its file was loaded."""
    CALLER = auto()
    """Our own call of the solution."""


@dataclass(frozen=True)
class Complaint:
    """One thing that the language has against the code."""

    crash: Crash
    about: Objection = Objection.CODE
    subject: str = ""

    @property
    def place(self) -> tuple[str, int]:
        return (self.crash.places[-1].file, self.crash.line or 0) if self.crash.places else ("", 0)


class RejectedError(Exception):
    """The code was not built. Whose fault that is has yet to be decided."""

    def __init__(self, complaints: Sequence[Complaint]) -> None:
        super().__init__(complaints[0].crash.message)
        self.complaints = complaints


def first_to_build(ways: Iterable[Callable[[], Built]]) -> Built:
    """Try each way to build. If none works, the one that fits best gives the complaints."""
    rejections = []
    for build in ways:
        try:
            return build()
        except RejectedError as rejection:
            rejections.append(rejection)
    raise min(rejections, key=lambda each: len(each.complaints))


def find_tool(names: Sequence[str], language: str, install: str) -> str:
    """Return the path of the first of these programs, or say what to install."""
    for name in names:
        if path := shutil.which(name):
            return os.path.abspath(path)
    raise UncheckableError(f"{language} needs {names[0]}, which is not on the PATH: {install}")


@cache
def version_of(tool: str, flags: tuple[str, ...], lowest: int, install: str) -> int:
    """Ask a tool for its major version, and refuse one that is too old or does not work."""
    status, output = _run([tool, *flags], Path(tool).parent)
    found = re.search(r"^(?:javac |v)?(?:1\.)?(\d+)\b", output, re.MULTILINE)
    name = Path(tool).stem
    if status != 0 or not found:
        said = shorten(" ".join(output.split()))
        raise UncheckableError(f"{name} is on the PATH, but does not work ({said}): {install}")
    if int(found[1]) < lowest:
        raise UncheckableError(f"{name} is version {found[1]}, and {lowest} is needed: {install}")
    return int(found[1])


def write(folder: Path, name: str, text: str) -> None:
    """Save text for a compiler, in UTF-8."""
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(text.encode(errors="replace"))


def compile_with(command: Sequence[str], folder: Path, files: Mapping[str, str]) -> None:
    """Run a compiler, or raise `RejectedError`; `files` maps its names to the user's files."""
    status, output = _run(command, folder)
    if status != 0:
        raise RejectedError(list(_complaints(output, files)) or [_linkers_complaint(output)])


def _run(command: Sequence[str], folder: Path) -> tuple[int, str]:
    try:
        return run_tool(command, folder)
    except (LimitError, OSError) as error:
        raise UncheckableError(f"{Path(command[0]).stem} did not finish: {error}") from None


def _complaints(output: str, files: Mapping[str, str]) -> Iterator[Complaint]:
    """Give each error the user's line, which for one inside a library stands near it."""
    lines = list(_DIAGNOSTIC.finditer(output))
    errors = [index for index, found in enumerate(lines) if found[3]]
    for before, index in zip([-1, *errors], errors, strict=False):
        error = lines[index]
        symbol = re.match(r"(?:\n.*){2}\n +symbol: +(.*)", output[error.end() : error.end() + 2000])
        message = shorten(f"does not compile: {error[3]}" + (f": {symbol[1]}" if symbol else ""))
        nearby = [*reversed(lines[before + 1 : index + 1]), *lines[index + 1 :]]
        named = ((Path(os.path.normpath(each[1])).as_posix(), int(each[2])) for each in nearby)
        name, line = next(((name, line) for name, line in named if name in files), ("", 0))
        if missing := _MISSING.match(error[3]):
            about, subject = Objection.MISSING, next(filter(None, missing.groups()))
        else:
            about, subject = Objection.CODE if files.get(name) else Objection.CALLER, ""
        crash = crash_at(message, files[name], line) if files.get(name) else Crash(message)
        yield Complaint(crash, about, subject)


def _linkers_complaint(output: str) -> Complaint:
    clues = r"(undefined reference|multiple definition|duplicate symbol).*|Undefined symbols.*\n.*"
    if found := re.search(clues, output):
        return Complaint(Crash(shorten(f"does not compile: {' '.join(found[0].split())}")))
    said = shorten(" ".join(output.split()))
    raise UncheckableError(f"the compiler failed, and found no fault in the code: {said}")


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
