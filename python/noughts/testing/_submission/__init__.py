"""What one person handed in: a file, or a folder or zip file of files that belong together."""

import contextlib
import os
import re
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from noughts.testing._model.errors import UnreadableError
from noughts.testing._submission.files import (
    copy_files,
    files_in,
    files_with,
    is_zip,
    unpack,
)
from noughts.testing._submission.reading import STDIN, Source, language_of, read_source

_MOST_SOURCES = 500
_TEXT_SUFFIXES = (".txt", ".md", ".markdown", ".html", "")


@dataclass(frozen=True)
class Submission:
    """The files to look for a solution in."""

    path: Path
    """Absolute. It may be the user's own file or folder, so nothing is written there."""
    sources: tuple[Source, ...]
    is_folder: bool = False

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
        return any(
            re.search(pattern, re.sub(r"#.*", "", source.text), re.MULTILINE)
            for source in self.sources
            # A test file is where this package belongs.
            if not (self.is_folder and "noughts.testing" in source.text)
        )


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


def _open_folder(path: Path, scratch: Path) -> Submission:
    files = list(files_in(path))
    code = list(filter(language_of, files))
    # Moodle gives each student a folder, and many hand in a zip file.
    if not code and len(zips := list(filter(is_zip, files))) == 1:
        inner = unpack(zips[0], scratch / "inner")
        if code := list(filter(language_of, files_in(inner))):
            path = inner
    chosen = code or [file for file in files if file.suffix.lower() in _TEXT_SUFFIXES]
    if len(chosen) > _MOST_SOURCES:
        raise UnreadableError(f"it holds over {_MOST_SOURCES} source files")
    sources, errors = [], []
    for file in chosen:
        try:
            sources.append(read_source(file))
        except UnreadableError as error:
            errors.append(f"{file.name}: {error}")
    if errors and not sources:
        raise UnreadableError(errors[0])
    return Submission(path, tuple(sources), is_folder=True)
