"""Which files belong together, and copying them."""

import contextlib
import re
import shutil
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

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


def is_clutter(name: str) -> bool:
    """Recognise what a system or a tool leaves beside people's work."""
    return bool(_CLUTTER.fullmatch(name))


def files_in(folder: Path) -> Iterator[Path]:
    """Yield the files in and below a folder, nearest first, without its clutter."""
    folders, files = [folder], 0
    for each in folders:
        for entry in entries_in(each):
            if entry.is_file():
                files += 1
                require_within_limits(files, 0)
                yield entry
            elif entry.is_dir() and not entry.is_symlink():
                require_within_limits(len(folders), 0)
                folders.append(entry)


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
    """Copy files from below `root` to the same places below `target`, or `root` itself to it."""
    files = list(files)
    try:
        require_within_limits(len(files), _size_of(files))
        if root not in files:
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


def require_within_limits(files: int, size: int) -> None:
    """Refuse a folder or a zip file that is too large to copy."""
    if files > MOST_FILES:
        raise UnreadableError(f"it holds over {MOST_FILES:,} files")
    if size > MOST_MEGABYTES * 2**20:
        raise UnreadableError(f"it holds over {MOST_MEGABYTES} MB")


def entries_in(folder: Path) -> list[Path]:
    """List a folder in the order of its names, without its clutter."""
    try:
        entries = [entry for entry in folder.iterdir() if not is_clutter(entry.name)]
    except OSError as error:
        raise UnreadableError(error.strerror or str(error)) from None
    return sorted(entries, key=lambda entry: (entry.name.casefold(), entry.name))
