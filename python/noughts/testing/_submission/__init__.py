"""What one person handed in: a file, or a folder or zip file of files that belong together."""

import contextlib
import os
import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from noughts.testing._model.errors import UnreadableError
from noughts.testing._model.student import Student
from noughts.testing._submission.archive import is_zip, safe_name, unpack
from noughts.testing._submission.files import copy_files, files_in, files_with, is_clutter
from noughts.testing._submission.reading import STDIN, Source, language_of, read_source, why_lost

_MOST_SOURCES = 500
_MOST_ZIPS = 5
_TEXT_SUFFIXES = (".txt", ".md", ".markdown", ".html", "")


class Attempt(NamedTuple):
    """Files that a student sent together, by their own names. A `str` is text that they typed."""

    label: str
    files: Mapping[str, Path | str]


@dataclass(frozen=True)
class Entry:
    """What gets one row: a path, or a student's attempts with the latest first."""

    name: str
    work: str | Path | Sequence[Attempt]
    student: Student = Student()  # noqa: RUF009


@dataclass(frozen=True)
class Submission:
    """The files to look for a solution in."""

    path: Path
    """Absolute. It may be the user's own file or folder, so nothing is written there."""
    sources: tuple[Source, ...]
    is_folder: bool = False
    notes: tuple[str, ...] = ()
    """On the files that could not be read."""

    @property
    def folder(self) -> Path:
        return self.path if self.is_folder else self.path.parent

    @cached_property
    def files(self) -> list[Path]:
        """All that belongs to it, data included."""
        if self.is_folder:
            return list(files_in(self.path))
        return files_with(self.path) if self.path.is_file() else []

    def others(self, entry: Source, *languages: str) -> list[Source]:
        """Read the files in these languages that `entry` may need."""
        known = {source.file: source for source in self.sources}
        sources = []
        for file in self.files:
            if language_of(file) in languages and str(file) != entry.file:
                with contextlib.suppress(UnreadableError):
                    sources.append(known.get(str(file)) or read_source(file))
                    sources[-1].remember()
        return sources

    def copy_to(self, target: Path, below: Path | None = None) -> None:
        """Copy its files, or those `below` one of its folders, so that it can run in `target`."""
        root = below or self.folder
        copy_files((file for file in self.files if file.is_relative_to(root)), root, target)

    def imports_noughts(self) -> bool:
        """Say whether the code calls on this package, which knows all the answers."""
        statement = r"(?:^|[;:])[ \t]*(?:from\s+|import\s+(?:[\w. ]+,\s*)*)noughts\b"
        pattern = rf"""{statement}|(?:__import__|import_module)\(\s*["']noughts\b"""
        codes = (re.sub(r"#.*", "", source.text) for source in self.own_python())
        return any(re.search(pattern, code, re.MULTILINE) for code in codes)

    def own_python(self) -> list[Source]:
        """Leave out a folder's tests, which are where this package belongs."""
        python = [each for each in self.sources if each.language in (None, "Python")]
        tests = r"noughts\.testing|\b(import|from) +(pytest|unittest)\b|^def test_"
        return [s for s in python if not (self.is_folder and re.search(tests, s.text, re.M))]

    def name_of(self, file: str) -> str:
        """Name a file as its author knows it, without the folders that the submission is in."""
        return Path(os.path.relpath(self.folder / file, self.folder)).as_posix()


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    """Give a temporary folder, and delete it afterwards."""
    with tempfile.TemporaryDirectory(prefix="noughts-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def open_submission(
    path: str | Path, scratch: Path, *, copy: bool = False, alone: bool = False
) -> Submission:
    """Read a submission. A zip file is unpacked, and with `copy` any is copied, into `scratch`.

    With `alone`, the files beside a single one are other people's, and are not copied.
    """
    if path == "-":
        return Submission(Path.cwd() / STDIN, (read_source("-"),))
    path = Path(os.path.abspath(path))
    if is_zip(path):
        path = unpack(path, scratch / "files")
    elif copy and path.is_dir():
        copy_files(files_in(path), path, scratch / "files" / path.name)
        path = scratch / "files" / path.name
    elif copy:
        folder = scratch / "files" / path.parent.name
        copy_files([path] if alone else files_with(path), path.parent, folder)
        path = folder / path.name
    return _open_folder(path, scratch) if path.is_dir() else Submission(path, (read_source(path),))


def open_attempts(
    entry: Entry, scratch: Path, *, copy: bool = False, alone: bool = False
) -> Iterator[tuple[str, Submission]]:
    """Open all that may hold the answer, likeliest first. Each comes with words that name it."""
    if isinstance(entry.work, str | Path):
        yield from _with_its_zips(
            "", open_submission(entry.work, scratch, copy=copy, alone=alone), scratch
        )
        return
    for attempt in entry.work:
        place = Path(tempfile.mkdtemp(dir=scratch))
        _gather(attempt, place / "files")
        label = attempt.label if len(entry.work) > 1 else ""
        yield from _with_its_zips(label, _open_folder(place / "files", place), place)


def _with_its_zips(
    label: str, whole: Submission, scratch: Path
) -> Iterator[tuple[str, Submission]]:
    zips = list(filter(is_zip, whole.files)) if whole.is_folder else []
    unopened = (f"{file.name} was not counted, as the files beside it were" for file in zips)
    yield label, replace(whole, notes=(*whole.notes, *unopened)) if whole.sources else whole
    for file in reversed(zips[-_MOST_ZIPS:]):  # Of `v1.zip` and `v2.zip`, the second is the later.
        place = Path(tempfile.mkdtemp(dir=scratch))
        try:
            yield ", ".join(filter(None, [label, file.name])), open_submission(file, place)
        except UnreadableError as error:
            raise UnreadableError(f"{file.name}: {error}") from None


def _gather(attempt: Attempt, folder: Path) -> None:
    """Give a student's files their own names again, so that they can import each other."""
    folder.mkdir()
    for name, content in attempt.files.items():
        target = folder / safe_name(re.split(r"[/\\]", name)[-1].strip(". ") or "_")
        if is_clutter(name):
            continue
        if isinstance(content, str):
            target.write_text(content, encoding="utf-8")
        elif content.is_dir():
            copy_files(files_in(content), content, target)
        else:
            copy_files([content], content, target)


def _open_folder(path: Path, scratch: Path) -> Submission:
    files = list(files_in(path))
    code = list(filter(language_of, files))
    # Many students hand in a zip file.
    if not code and len(zips := list(filter(is_zip, files))) == 1:
        try:
            inner = unpack(zips[0], scratch / "inner")
        except UnreadableError as error:
            raise UnreadableError(f"{zips[0].name}: {error}") from None
        if code := list(filter(language_of, files_in(inner))):
            path, files = inner, list(files_in(inner))
    chosen = code or [file for file in files if file.suffix.lower() in _TEXT_SUFFIXES]
    if len(chosen) > _MOST_SOURCES:
        raise UnreadableError(f"it holds over {_MOST_SOURCES} source files")
    troubles = {file: reason for file in files if (reason := why_lost(file))}
    # The rest would fail for want of it, and that is not the student's fault.
    if lost := [file for file in troubles if file in code]:
        raise UnreadableError(f"{lost[0].name}: {troubles[lost[0]]}")
    sources = []
    for file in chosen:
        try:
            sources.append(read_source(file))
        except UnreadableError as error:
            troubles[file] = str(error)
    if code and not sources:
        raise UnreadableError(f"{code[0].name}: {troubles[code[0]]}")
    notes = [f"could not read {file.name}: {reason}" for file, reason in troubles.items()]
    return Submission(path, tuple(sources), is_folder=True, notes=tuple(notes))
