"""What one person handed in: a file, or a folder or zip file of files that belong together."""

from __future__ import annotations

import contextlib
import os
import re
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from noughts.testing._model.errors import UnreadableError
from noughts.testing._submission.reading import read_source

MOST_FILES = 10_000
MOST_MEGABYTES = 200
_MOST_SOURCES = 500
SOURCE_SUFFIXES = {
    "Python": (".py", ".py3", ".pyw", ".ipynb"),
    "Java": (".java",),
    "C++": (".cpp", ".cc", ".cxx", ".c++", ".hpp", ".hh", ".h"),
    "C": (".c",),
    "JavaScript": (".js", ".mjs", ".cjs"),
    "TypeScript": (".ts", ".mts", ".cts"),
    **{"C#": (".cs",), "Go": (".go",), "Rust": (".rs",), "Kotlin": (".kt", ".kts")},
    **{"Swift": (".swift",), "Ruby": (".rb",), "Scala": (".scala",), "PHP": (".php",)},
    **{"Dart": (".dart",), "Elixir": (".ex", ".exs"), "Erlang": (".erl",), "Racket": (".rkt",)},
    **{"Haskell": (".hs",), "Lua": (".lua",), "Perl": (".pl",), "Julia": (".jl",), "R": (".r",)},
}
_TEXT_SUFFIXES = (".txt", ".md", ".markdown", ".html", "")
_IMPORT = re.compile(r"\b(?:from|import|include|require)\b.*")
_QUOTED_NAME = re.compile(r"""["'](?:\.[/\\]+)?(\w[^"'/\\\n]*)(?=["'/\\])""")
_CLUTTER = re.compile(
    r"\..*|__MACOSX|__pycache__|node_modules|venv|site-packages|Thumbs\.db|desktop\.ini",
    re.IGNORECASE,
)

Copier = Callable[[Path, Path], Path]


@dataclass(frozen=True)
class Source:
    """One file's text."""

    file: str
    """Its absolute path, or `<stdin>`."""
    text: str

    @property
    def language(self) -> str | None:
        """The language that the file's name announces."""
        suffix = Path(self.file).suffix.lower()
        return next((name for name, known in SOURCE_SUFFIXES.items() if suffix in known), None)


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


def open_submission(path: str | Path, scratch: Path, copy: Copier | None = None) -> Submission:
    """Read a submission; a zip file is unpacked, and with `copy` any is copied, into `scratch`."""
    if path == "-":
        return Submission(Path.cwd() / "<stdin>", (Source("<stdin>", read_source("-")),))
    path = Path(os.path.abspath(path))
    if is_zip(path):
        path = unpack(path, scratch / "files")
    elif copy:
        path = copy(path, scratch / "files")
    if not path.is_dir():
        return Submission(path, (Source(str(path), read_source(str(path))),))
    files = list(_files_in(path))
    code = _code_among(files)
    # Moodle gives each student a folder, and many hand in a zip file.
    if not code and len(zips := list(filter(is_zip, files))) == 1:
        inner = unpack(zips[0], scratch / "inner")
        if code := _code_among(_files_in(inner)):
            path = inner
    chosen = code or [file for file in files if file.suffix.lower() in _TEXT_SUFFIXES]
    if len(chosen) > _MOST_SOURCES:
        raise UnreadableError(f"it holds over {_MOST_SOURCES} source files")
    sources, errors = [], []
    for file in chosen:
        try:
            sources.append(Source(str(file), read_source(str(file))))
        except UnreadableError as error:
            errors.append(f"{file.name}: {error}")
    if errors and not sources:
        raise UnreadableError(errors[0])
    return Submission(path, tuple(sources), is_folder=True)


def _code_among(files: Iterable[Path]) -> list[Path]:
    return [file for file in files if Source(str(file), "").language]


def entries_of(path: Path, scratch: Path) -> list[Path]:
    """List the submissions in a folder or zip file, in the order of their names."""
    if is_zip(path):
        path = unpack(path, scratch)
        # Zipping a folder puts everything inside one entry.
        if len(inside := _entries(path)) == 1 and inside[0].is_dir():
            path = inside[0]
    elif not path.is_dir():
        raise UnreadableError("it is not a folder or a zip file" if path.exists() else "not found")
    return _entries(path)


def is_zip(path: Path) -> bool:
    """Go by the name: a Word document is a zip file too."""
    return path.suffix.lower() == ".zip" and path.is_file()


def unpack(path: Path, folder: Path) -> Path:
    """Unpack a zip file into `folder`, and nowhere else, and return `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with zipfile.ZipFile(path) as archive:
            entries = archive.infolist()
            # `zipfile` reads no more of an entry than its stated size.
            _require_within_limits(len(entries), sum(entry.file_size for entry in entries))
            for entry in entries:
                target = folder.joinpath(*_safe_parts(entry))
                is_folder = entry.filename.endswith(("/", "\\")) or target == folder
                (target if is_folder else target.parent).mkdir(parents=True, exist_ok=True)
                if not is_folder:
                    _unpack_entry(archive, entry, target)
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        raise UnreadableError(f"it cannot be unpacked: {error}") from None
    return folder


def _unpack_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, target: Path) -> None:
    if entry.flag_bits & 1:
        raise UnreadableError("it is protected by a password")
    stem, copies = target.stem, 1
    while target.exists():
        copies += 1
        target = target.with_stem(f"{stem} ({copies})")
    try:
        with archive.open(entry) as packed, target.open("wb") as file:
            shutil.copyfileobj(packed, file)
    except (zipfile.BadZipFile, zlib.error, EOFError):
        target.write_bytes(b"\0damaged\0\xff" * 8)  # Only its own row need say it is unreadable.


def _safe_parts(entry: zipfile.ZipInfo) -> list[str]:
    name = entry.filename
    if not entry.flag_bits & 0x800:  # macOS writes UTF-8 names without saying so.
        try:
            name = name.encode("cp437").decode()
        except UnicodeError:
            name = entry.filename
    parts = PurePosixPath(name.replace("\\", "/")).parts
    forbidden = r'[<>:"|?*\x00-\x1f]' if os.name == "nt" else r"\x00"
    return [re.sub(forbidden, "_", part) for part in parts if part.strip("/. ")]


def copy_files(path: Path, folder: Path) -> Path:
    """Copy a file, or a folder without its clutter, into `folder`, and return the copy."""
    try:
        files = list(_files_in(path)) if path.is_dir() else [path]
        _require_within_limits(len(files), sum(file.stat().st_size for file in files))
        (folder / path.name if path.is_dir() else folder).mkdir(parents=True, exist_ok=True)
        for file in files:
            target = folder / file.relative_to(path.parent)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)
            target.chmod(file.stat().st_mode | 0o600)
    except OSError as error:
        raise UnreadableError(error.strerror or str(error)) from None
    return folder / path.name


def copy_with_neighbours(path: Path, folder: Path) -> Path:
    """As `copy_files`, but bring along the source files, packages and data that a file mentions."""
    if path.is_dir():
        return copy_files(path, folder)
    folder /= path.parent.name
    copy = copy_files(path, folder)
    with contextlib.suppress(UnreadableError):
        beside = {each for each in _entries(path.parent) if each != path}
        pending = [path]
        while pending:
            text = read_source(str(pending.pop()))
            words = set(re.findall(r"[\w-]+", text)) | {"__init__"}
            imported = set(re.findall(r"[\w-]+", " ".join(_IMPORT.findall(text))))
            quoted = set(_QUOTED_NAME.findall(text))
            for each in sorted(beside):
                is_source = each.is_file() and Source(str(each), "").language
                stems = words if is_source else imported if each.is_dir() else ()
                if each.stem in stems or each.name in quoted:
                    beside.remove(each)
                    copy_files(each, folder)
                    pending += [each] * bool(is_source)
    return copy


def copy_data(source: Source, submission: Submission, folder: Path) -> None:
    """Copy what lies beside `source` and is named in quotes, so that it opens from `folder`."""
    quoted = {name for each in submission.sources for name in _QUOTED_NAME.findall(each.text)}
    with contextlib.suppress(UnreadableError):
        for each in _entries(Path(source.file).parent):
            if each.name in quoted:
                copy_files(each, folder)


def _require_within_limits(files: int, size: int) -> None:
    if files > MOST_FILES:
        raise UnreadableError(f"it holds over {MOST_FILES:,} files")
    if size > MOST_MEGABYTES * 2**20:
        raise UnreadableError(f"it holds over {MOST_MEGABYTES} MB")


def _entries(folder: Path) -> list[Path]:
    try:
        entries = [entry for entry in folder.iterdir() if not _CLUTTER.fullmatch(entry.name)]
    except OSError as error:
        raise UnreadableError(error.strerror or str(error)) from None
    return sorted(entries, key=lambda entry: (entry.name.casefold(), entry.name))


def _files_in(folder: Path) -> Iterator[Path]:
    pending, seen = [folder], 0
    while pending:
        for entry in _entries(pending.pop(0)):
            seen += 1
            _require_within_limits(seen, 0)
            if entry.is_file():
                yield entry
            elif entry.is_dir() and not entry.is_symlink():
                pending.append(entry)
