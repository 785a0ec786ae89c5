"""Grades many submissions at once, each in a copy of its own."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from pathlib import Path
from typing import NamedTuple

from noughts.testing._grading.submission import grade_submission
from noughts.testing._model.errors import UnreadableError
from noughts.testing._model.result import Result
from noughts.testing._model.session import Options
from noughts.testing._submission import entries_of

# Each may take half a gigabyte.
_MOST_WORKERS = 8
_WAKE_SECONDS = 0.2


class Entry(NamedTuple):
    """A submission, and what to call it."""

    name: str
    path: str | Path
    alone: bool = False
    """Whether the files beside it are other people's."""


def list_entries(collections: Sequence[str], scratch: Path, but: Sequence[str]) -> list[Entry]:
    """List what is in these folders and zip files, `but` for the files that we write."""
    ours = {os.path.realpath(path) for path in but}
    entries = []
    for index, collection in enumerate(collections):
        try:
            paths = entries_of(Path(collection), scratch / str(index))
        except UnreadableError as error:
            raise UnreadableError(f"cannot read {collection}: {error}") from None
        entries += [
            Entry(
                os.path.join(collection, path.name) if len(collections) > 1 else path.name,
                path,
                alone=True,
            )
            for path in paths
            if os.path.realpath(path) not in ours
        ]
    if not entries:
        raise UnreadableError(f"there are no submissions in {', '.join(collections)}")
    return entries


def grade_all(
    entries: Sequence[Entry],
    problem: str | None,
    options: Options,
    one_done: Callable[[Result], object],
) -> list[Result]:
    """Grade the entries in parallel, and return their results in the same order."""
    cancelled = threading.Event()

    def grade(entry: Entry) -> Result:
        return grade_submission(
            entry.path,
            problem,
            options,
            name=entry.name,
            copy=True,
            alone=entry.alone,
            cancelled=cancelled,
        )

    pool = ThreadPoolExecutor(min(_processors(), _MOST_WORKERS))
    try:
        futures = [pool.submit(grade, entry) for entry in entries]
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


def _processors() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1
