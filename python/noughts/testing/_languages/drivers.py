"""Compiled drivers: each is built once, for all the checks that one process starts."""

import atexit
import contextlib
import hashlib
import os
import secrets
import shutil
import tempfile
import zipfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path


@cache
def shared_folder() -> Path:
    """Name the folder that this process's workers share. It is made when a driver is kept."""
    folder = Path(tempfile.gettempdir(), f"noughts-drivers-{secrets.token_hex(8)}")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def keep(shared: Path, compiler: str, built: Iterable[Path]) -> None:
    """Share a driver's files. They make one archive, so a reader gets all of them or none."""
    with contextlib.suppress(OSError):  # The next check then builds its own.
        shared.mkdir(mode=0o700, exist_ok=True)
        draft = shared / secrets.token_hex(8)
        with zipfile.ZipFile(draft, "w", strict_timestamps=False) as archive:
            for file in built:
                archive.write(file, file.name)
        os.replace(draft, _archive(shared, compiler))


def restore(shared: Path, compiler: str, into: Path) -> bool:
    """Copy out the driver that this compiler built before, if there is one."""
    try:
        shutil.unpack_archive(_archive(shared, compiler), into)
    except OSError:
        return False
    return True


def _archive(shared: Path, compiler: str) -> Path:
    name = hashlib.sha256(os.fsencode(os.path.realpath(compiler))).hexdigest()[:16]
    return shared / f"driver-{name}.zip"
