"""Writing a file so that nothing is lost."""

import os
import secrets
import shutil
from pathlib import Path


def write_whole(path: str | os.PathLike[str], data: bytes) -> None:
    """Write beside the file, then swap: a kill or a full disk leaves the earlier one whole."""
    if is_stream(path):
        Path(path).write_bytes(data)
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".noughts-{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def is_stream(path: str | os.PathLike[str]) -> bool:
    """Recognise a pipe or a device, such as `/dev/stdout`, which holds nothing to lose."""
    return os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))
