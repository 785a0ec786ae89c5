"""Grades many submissions at once, each in a copy of its own."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path

from noughts.testing._model.errors import UnreadableError
from noughts.testing._model.result import Result
from noughts.testing._submission.files import entries_in, is_zip, unpack

# Each may take half a gigabyte.
_MOST_WORKERS = 8
_WAKE_SECONDS = 0.2

Entry = tuple[str, str | Path]
"""What to call a submission, and where it is."""


def list_entries(collections: Sequence[str], scratch: Path, but: Sequence[str]) -> list[Entry]:
    """List what is in these folders and zip files, `but` for the files that we write."""
    ours = {os.path.realpath(path) for path in but}
    entries: list[Entry] = []
    for index, collection in enumerate(collections):
        folder = Path(collection)
        try:
            if is_zip(folder):
                folder = unpack(folder, scratch / str(index))
                # Zipping a folder puts everything inside one entry.
                if len(inside := entries_in(folder)) == 1 and inside[0].is_dir():
                    folder = inside[0]
            elif not folder.is_dir():
                why = "it is not a folder or a zip file" if folder.exists() else "not found"
                raise UnreadableError(why)
            paths = entries_in(folder)
        except UnreadableError as error:
            raise UnreadableError(f"cannot read {collection}: {error}") from None
        for path in paths:
            name = os.path.join(collection, path.name) if len(collections) > 1 else path.name
            if os.path.realpath(path) not in ours:
                entries.append((name, path))
    if not entries:
        raise UnreadableError(f"there are no submissions in {', '.join(collections)}")
    return entries


def grade_all(
    entries: Sequence[Entry], grade: Callable[..., Result], one_done: Callable[[Result], object]
) -> list[Result]:
    """Run `grade`, a `grade_submission` with its options, on each entry in parallel."""
    cancelled = threading.Event()
    grade = partial(grade, copy=True, cancelled=cancelled)
    allowed = getattr(os, "sched_getaffinity", None)
    processors = len(allowed(0)) if allowed else os.cpu_count() or 1
    pool = ThreadPoolExecutor(min(processors, _MOST_WORKERS))
    try:
        futures = [pool.submit(grade, path, name=name) for name, path in entries]
        pending = set(futures)
        while pending:
            # On Windows, a wait with no time limit cannot be interrupted by Ctrl-C.
            done, pending = wait(pending, _WAKE_SECONDS, FIRST_COMPLETED)
            for future in done:
                one_done(future.result())
        return [future.result() for future in futures]
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)
