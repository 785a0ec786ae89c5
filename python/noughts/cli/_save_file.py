"""Saved games on disk."""

import os
import secrets
import shutil
from itertools import count
from pathlib import Path

from noughts import Game
from noughts._core import TEXT_BYTES


def load(path: Path) -> Game:
    """The game in a file; otherwise a ValueError that names the file and the cause."""
    try:
        with path.open("rb") as file:
            return Game.from_json(file.read(TEXT_BYTES + 1))
    except OSError as why:
        raise ValueError(f"cannot open {path}: {why.strerror}") from None
    except ValueError as why:
        raise ValueError(f"{path}: {why}") from None


def _check_writable(path: Path) -> None:
    """Refuse a place where no save can go, leaving whatever is there alone."""
    target = os.path.realpath(path)
    folder = os.path.dirname(target)
    if not os.path.isdir(folder):
        raise ValueError(f"cannot save to {path}: there is no such folder")
    if os.path.exists(target) and not os.path.isfile(target):
        raise ValueError(f"cannot save to {path}: it is not a regular file")
    if not all(os.access(place, os.W_OK) for place in (folder, target) if os.path.exists(place)):
        raise ValueError(f"cannot save to {path}: permission denied")


def save(game: Game, path: Path) -> None:
    """Write beside the file, then swap: a kill or a full disk leaves the earlier save whole."""
    _check_writable(path)
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".noughts-{secrets.token_hex(4)}.tmp")
    try:
        try:
            with draft.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                file.write(game.to_json().encode())
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as why:
        raise ValueError(f"cannot save to {path}: {why.strerror}") from None


def unused_name() -> Path:
    names = (Path(f"noughts-game-{number}.json") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def check_replaceable(path: Path) -> None:
    """Refuse a file that a slip of the finger named, rather than an earlier save."""
    _check_writable(path)
    if os.path.isfile(path) and os.path.getsize(path):
        try:
            load(path)
        except ValueError:
            raise ValueError(
                f"will not save over {path}: it is not a game that can be loaded"
            ) from None
