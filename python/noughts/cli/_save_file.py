"""Saved games on disk."""

import hashlib
import os
import re
import shlex
import sys
from itertools import count
from pathlib import Path

from noughts import Game
from noughts._core import TEXT_BYTES
from noughts._writing import write_whole


def load(path: Path) -> Game:
    """The game in a file; otherwise a ValueError that names the file and the cause."""
    data = _read(path)
    try:
        return Game.from_json(data)
    except ValueError as why:
        raise ValueError(f"{path}: {why}") from None


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(TEXT_BYTES + 1)
    except OSError as why:
        raise ValueError(f"cannot open {path}: {why.strerror}") from None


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


def _write(data: bytes, path: Path) -> None:
    try:
        write_whole(path, data)
    except OSError as why:
        raise ValueError(f"cannot save to {path}: {why.strerror}") from None


def unused_name() -> Path:
    names = (Path(f"noughts-game-{number}.json") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


class Saver:
    """Saves one session's games. It replaces only a finished game, or one of that session's."""

    def __init__(self, loaded: Path | None) -> None:
        self._own = {_digest(_contents(loaded))} if loaded else set()

    def check(self, path: Path) -> None:
        """Refuse a file whose contents would be lost."""
        _check_writable(path)
        if not (contents := _contents(path)) or _digest(contents) in self._own:
            return
        try:
            earlier = Game.from_json(contents)
        except ValueError:
            raise ValueError(
                f"will not save over {path}: it is not a game that can be loaded"
            ) from None
        if not earlier.is_over:
            raise ValueError(
                f"will not save over {path}: it holds an unfinished game. "
                f"Resume that with --load {as_argument(path)}, or choose another file"
            )

    def save(self, game: Game, path: Path) -> None:
        self.check(path)
        data = game.to_json().encode()
        _write(data, path)
        self._own.add(_digest(data))


def _contents(path: Path) -> bytes:
    """Empty if there is no regular file."""
    return _read(path) if os.path.isfile(path) else b""


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()


def as_argument(path: Path) -> str:
    """A path as this system's shell needs it typed, and never mistaken for a flag."""
    text = os.path.join(os.curdir, path) if str(path).startswith("-") else str(path)
    if sys.platform != "win32":
        return shlex.quote(text)
    # cmd.exe knows only double quotes, which PowerShell takes too and no file's name can hold.
    return text if re.fullmatch(r"[\w.:\\/-]+", text) else f'"{text}"'
