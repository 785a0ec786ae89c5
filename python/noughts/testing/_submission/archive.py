"""Unpacks a zip file, trusting no name or size. An entry that cannot be had spoils no other."""

import contextlib
import errno
import os
import re
import shutil
import unicodedata
import zipfile
import zlib
from collections.abc import Sequence
from itertools import count
from pathlib import Path, PurePosixPath

from noughts.testing._model.errors import UnreadableError
from noughts.testing._submission.files import is_clutter, require_within_limits
from noughts.testing._submission.reading import LOST, why_lost

SHORTENED = "~name-too-long~"
_LONGEST_NAME_BYTES = 240
_IS_ENCRYPTED, _IS_UTF8 = 0x1, 0x800
# What Windows writes names in, by the language of the system.
_CODE_PAGES = ("cp437", "cp850", "cp852", "cp866", "cp932", "cp949", "gb18030", "big5hkscs")


def is_zip(path: Path) -> bool:
    """Go by the name: a Word document is a zip file too."""
    return path.suffix.lower() == ".zip" and os.path.isfile(path)


def unpack(path: Path, folder: Path) -> Path:
    """Unpack a zip file, less its clutter, into `folder` and nowhere else. Return `folder`."""
    if reason := why_lost(path):
        raise UnreadableError(reason)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(path) as archive:
            files, folders = [], []
            for entry, name in zip(archive.infolist(), _names(archive.infolist()), strict=True):
                parts = [each for each in PurePosixPath(name).parts if each.strip("/. ")]
                if parts and not any(map(is_clutter, parts)):
                    if name.endswith("/"):
                        folders.append(parts)
                    else:
                        files.append((entry, parts))
            # `zipfile` reads no more of an entry than its stated size.
            require_within_limits(len(files), sum(entry.file_size for entry, _ in files))
            require_within_limits(len(folders), 0)
            for parts in folders:  # An empty one may be all that a student handed in.
                with contextlib.suppress(OSError):
                    folder.joinpath(*map(safe_name, parts)).mkdir(parents=True, exist_ok=True)
            for entry, parts in files:
                _unpack_entry(archive, entry, _place_for([*map(safe_name, parts)], folder))
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        raise UnreadableError(f"it cannot be unpacked: {error}") from None
    return folder


def safe_name(name: str) -> str:
    """Make a name that this system can give a file."""
    name = re.sub(r'[<>:"|?*\\/\x00-\x1f]' if os.name == "nt" else r"[/\x00]", "_", name)
    if len(data := os.fsencode(name)) <= _LONGEST_NAME_BYTES:
        return name
    start, end = (part.decode(errors="ignore") for part in (data[:120], data[-40:]))
    return f"{start}{SHORTENED}{zlib.crc32(data):08x}{end}"


def spelled(name: str) -> str:
    """Compose the accents that macOS stores apart from their letters."""
    return unicodedata.normalize("NFC", name)


def _place_for(parts: list[str], folder: Path) -> Path:
    """Make the folders for a new file. If they cannot be made, it goes in its owner's."""
    target = folder.joinpath(*parts)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
    except OSError:
        owner = folder / parts[0]
        target = (owner if owner.is_dir() else folder) / safe_name("_".join(parts))
    others = (target.with_stem(f"{target.stem} ({copy})") for copy in count(2))
    return next(each for each in others if not each.exists()) if target.exists() else target


def _unpack_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, target: Path) -> None:
    if entry.flag_bits & _IS_ENCRYPTED:
        target.write_bytes(LOST + b"it is protected by a password")
        return
    try:
        with archive.open(entry) as packed, target.open("wb") as file:
            shutil.copyfileobj(packed, file)
    except NotImplementedError:
        reason = b"it is compressed by a method that Python cannot unpack, such as Deflate64"
        target.write_bytes(LOST + reason)
    except Exception as error:  # Each method of compression has errors of its own.
        if getattr(error, "errno", None) == errno.ENOSPC:
            raise
        target.write_bytes(LOST + b"it is damaged in the zip file")


def _names(entries: Sequence[zipfile.ZipInfo]) -> list[str]:
    """Read the names as their authors spelled them. A zip file seldom says in which encoding."""
    names, legacy = [each.filename for each in entries], {}
    for at, entry in enumerate(entries):
        # A name that Python took from the entry's Unicode field differs from the original.
        is_original = entry.filename == entry.orig_filename.replace(os.sep, "/")
        if is_original and not entry.flag_bits & _IS_UTF8:
            data = entry.orig_filename.encode("cp437")
            try:
                names[at] = data.decode()
            except UnicodeDecodeError:
                legacy[at] = data
    if legacy:
        encoding = _code_page(b"\n".join(legacy.values()))
        for at, data in legacy.items():
            names[at] = data.decode(encoding, errors="replace")
    return [spelled(name).replace("\\", "/") for name in names]


def _code_page(names: bytes) -> str:
    import chardet  # Here, as it takes a tenth of a second to load.

    # The parts that every name shares would drown the few letters that tell.
    words = b" ".join(dict.fromkeys(re.findall(rb"[A-Za-z]*[\x80-\xff][^/\n.]*", names)))
    guess = chardet.detect(words, include_encodings=_CODE_PAGES, no_match_encoding="cp437")
    encoding = guess["encoding"] or "cp437"
    # On a few names it cannot tell the two Latin pages apart, and the format's own is the first.
    is_western = all(each.isascii() or each.isalpha() for each in words.decode("cp437"))
    return "cp437" if encoding == "cp852" and is_western else encoding
