"""The files that `check` and `match` write. None may destroy another, or be lost to Ctrl-C."""

import contextlib
import os
import signal
import tempfile
import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from noughts._writing import is_stream, write_whole
from noughts.cli._terminal import refuse
from noughts.testing._render.own import why_kept
from noughts.testing._submission.archive import safe_name
from noughts.testing._submission.reading import language_of

_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if name in dir(signal)
]
_KILLED_BY_SIGNAL = 128


def require_safe(
    command: str, outputs: Sequence[str], inputs: Sequence[str], *, each: bool
) -> None:
    """Raise `ValueError` now for what would destroy a file, or fail after the work is done."""
    sources = {Path(os.path.realpath(path)) for path in inputs}
    taken = set(sources)
    for output in outputs:
        if is_stream(output):
            continue
        real = Path(os.path.realpath(output))
        if real in taken:
            raise ValueError(f"cannot write {output}: it is named twice in the command")
        if os.path.isdir(real):
            raise ValueError(f"cannot write {output}: it is a folder")
        if language := language_of(output):
            raise ValueError(f"will not write {output}: its name is that of a {language} file")
        # In a class, even an empty file is somebody's row.
        is_submission = each and not sources.isdisjoint(real.parents)
        _require_replaceable(command, output, even_if_empty=is_submission)
        _require_room(output, real.parent)
        taken.add(real)


def page_paths(folder: str, names: Sequence[str], others: Sequence[str]) -> list[str]:
    """Make `folder`, and give each submission a page in it that may be written."""
    pages: dict[str, str] = {}
    for name in names:
        # It is sent on, so it must be a name that any system takes.
        stem = "".join(
            "_" if each in '<>:"/\\|?*' or not each.isprintable() else each for each in name
        )
        stem = stem.strip("._ ") or "submission"
        copies = (stem if copy == 1 else f"{stem} ({copy})" for copy in range(1, len(names) + 1))
        page = next(f"{each}.html" for each in copies if f"{each}.html".casefold() not in pages)
        pages[page.casefold()] = os.path.join(folder, safe_name(page))
    for page in pages.values():
        _require_replaceable("check", page)
        if os.path.realpath(page) in map(os.path.realpath, others):
            raise ValueError(f"cannot write {page}: it is named twice in the command")
    try:
        os.makedirs(folder, exist_ok=True)
    except OSError as error:
        why = "it is not a folder" if os.path.isfile(folder) else error.strerror
        raise ValueError(f"cannot write {folder}: {why}") from None
    _require_room(folder, Path(folder))
    return list(pages.values())


def save(command: str, files: Iterable[tuple[str, str]]) -> bool:
    """Write each text to its path, and say whether all were written."""
    is_saved = True
    for path, text in files:
        try:
            _require_replaceable(command, path)  # It may have appeared while the work went on.
            write_whole(path, text.encode())
        except OSError as error:
            is_saved = not refuse(command, f"cannot write {path}: {error.strerror or error}")
        except ValueError as why:
            is_saved = not refuse(command, why)
    return is_saved


@dataclass
class Interruption:
    """`status` is the exit status that a signal has asked for, or 0."""

    status: int = 0
    is_saving: bool = False
    """Once the work is over, a signal only waits for its files to be written."""


@contextlib.contextmanager
def interruptions() -> Iterator[Interruption]:
    """Raise `KeyboardInterrupt` for the first signal to stop; a second spoils no output."""
    interruption = Interruption()

    def stop(number: int, _frame: object) -> None:
        if not interruption.status:
            interruption.status = _KILLED_BY_SIGNAL + number
            if not interruption.is_saving:
                raise KeyboardInterrupt

    with contextlib.ExitStack() as stack:
        for number in _SIGNALS if threading.current_thread() is threading.main_thread() else ():
            if signal.getsignal(number) is not signal.SIG_IGN:
                stack.callback(signal.signal, number, signal.signal(number, stop))
        yield interruption


def _require_replaceable(command: str, output: str, *, even_if_empty: bool = False) -> None:
    if not os.path.exists(output) or is_stream(output):
        return
    holds_something = even_if_empty or os.path.isdir(output) or os.path.getsize(output)
    if holds_something and (why := why_kept(Path(output), command)):
        raise ValueError(f"will not write {output}: {why}")
    if not os.access(output, os.W_OK):
        raise ValueError(f"cannot write {output}: it is read-only")


def _require_room(output: str, folder: Path) -> None:
    """Write a little, as only that shows a read-only folder and a full disk on every system."""
    try:
        with tempfile.TemporaryFile(dir=folder, buffering=0) as trial:
            trial.write(b"noughts")
    except OSError as error:
        why = error.strerror if folder.is_dir() else "there is no such folder"
        raise ValueError(f"cannot write {output}: {why}") from None
