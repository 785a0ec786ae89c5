"""Which files belong together; copying them; and unpacking them, trusting no name or size."""

import contextlib
import os
import re
import shutil
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path, PurePosixPath

from noughts.testing._model.errors import UnreadableError
from noughts.testing._submission.reading import language_of, read_source

MOST_FILES = 10_000
MOST_MEGABYTES = 200
# A folder that holds more than this is not one program's own.
_MOST_NEIGHBOURS = 200
_MOST_NEIGHBOUR_BYTES = 8 * 2**20
_CLUTTER = re.compile(
    r"\..*|__MACOSX|__pycache__|node_modules|venv|site-packages|Thumbs\.db|desktop\.ini",
    re.IGNORECASE,
)


def files_in(folder: Path) -> Iterator[Path]:
    """Yield the files in and below a folder, nearest first, without its clutter."""
    pending, seen = [folder], 0
    while pending:
        for entry in entries_in(pending.pop(0)):
            seen += 1
            _require_within_limits(seen, 0)
            if entry.is_file():
                yield entry
            elif entry.is_dir() and not entry.is_symlink():
                pending.append(entry)


def files_with(file: Path) -> list[Path]:
    """List a single file and what goes with it: its folder, or of a large one what it names."""
    with contextlib.suppress(UnreadableError, OSError):
        files = list(islice(files_in(file.parent), _MOST_NEIGHBOURS + 1))
        if len(files) <= _MOST_NEIGHBOURS and _size_of(files) <= _MOST_NEIGHBOUR_BYTES:
            return list(dict.fromkeys([file, *files]))
    files = [file]
    with contextlib.suppress(UnreadableError):
        unnamed = set(entries_in(file.parent)) - {file}
        for each in files:
            text = read_source(each).text if each == file or language_of(each) else ""
            for entry in sorted(entry for entry in unnamed if _is_named(entry, text)):
                unnamed.remove(entry)
                files += files_in(entry) if entry.is_dir() else [entry]
    return files


def _is_named(entry: Path, code: str) -> bool:
    """A source file may be named anywhere, but a folder or data only in an import or in quotes."""
    if entry.stem not in code:
        return False
    imported = rf"\b(from|import)\b.*\b{re.escape(entry.name)}\b"
    quoted = rf"""["'](\.[/\\]+)?{re.escape(entry.name)}["'/\\]"""
    pattern = rf"\b{re.escape(entry.stem)}\b" if language_of(entry) else f"{imported}|{quoted}"
    return bool(re.search(pattern, code))


def copy_files(files: Iterable[Path], root: Path, target: Path) -> None:
    """Copy files from below `root` to the same places below `target`."""
    files = list(files)
    try:
        _require_within_limits(len(files), _size_of(files))
        target.mkdir(parents=True, exist_ok=True)
        for file in files:
            copy = target / file.relative_to(root)
            copy.parent.mkdir(parents=True, exist_ok=True)
            # A neighbour may be somebody else's. If the code needs it, it will say so.
            with contextlib.suppress(PermissionError):
                shutil.copyfile(file, copy)
                copy.chmod(file.stat().st_mode | 0o600)
    except OSError as error:
        raise UnreadableError(error.strerror or str(error)) from None


def _size_of(files: Iterable[Path]) -> int:
    return sum(file.stat().st_size for file in files)


def _require_within_limits(files: int, size: int) -> None:
    """Refuse a folder or a zip file that is too large to copy."""
    if files > MOST_FILES:
        raise UnreadableError(f"it holds over {MOST_FILES:,} files")
    if size > MOST_MEGABYTES * 2**20:
        raise UnreadableError(f"it holds over {MOST_MEGABYTES} MB")


def entries_in(folder: Path) -> list[Path]:
    """List a folder in the order of its names, without its clutter."""
    try:
        entries = [entry for entry in folder.iterdir() if not _CLUTTER.fullmatch(entry.name)]
    except OSError as error:
        raise UnreadableError(error.strerror or str(error)) from None
    return sorted(entries, key=lambda entry: (entry.name.casefold(), entry.name))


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
        with contextlib.suppress(UnicodeError):
            name = name.encode("cp437").decode()
    parts = PurePosixPath(name.replace("\\", "/")).parts
    forbidden = r'[<>:"|?*\x00-\x1f]' if os.name == "nt" else r"\x00"
    return [re.sub(forbidden, "_", part) for part in parts if part.strip("/. ")]
