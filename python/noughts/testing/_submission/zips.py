"""Unpacks zip files, trusting neither their names nor their sizes."""

from __future__ import annotations

import os
import re
import shutil
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from noughts.testing._model.errors import UnreadableError
from noughts.testing._submission.files import require_within_limits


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
            require_within_limits(len(entries), sum(entry.file_size for entry in entries))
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
