"""A class: the submissions in a folder or a zip file."""

import contextlib
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from noughts.testing._model.errors import UnreadableError
from noughts.testing._submission import Entry, open_attempts, scratch_folder
from noughts.testing._submission.archive import is_zip, spelled, unpack
from noughts.testing._submission.downloads import read_download
from noughts.testing._submission.files import entries_in
from noughts.testing._submission.reading import language_of, read_source
from noughts.testing._submission.starter import is_named_as_starter, is_unfilled

_PART_OF_A_PROJECT = re.compile(
    r"src|lib|include|out|bin|target|tests?|test_.*|main|__init__|helpers?|utils?|runner"
    r"|readme|report|requirements|makefile|pom|package|tsconfig",
    re.IGNORECASE,
)


def list_entries(
    collections: Sequence[str], scratch: Path, is_ours: Callable[[Path], bool] = lambda _: False
) -> list[Entry]:
    """List the submissions in these folders and zip files, leaving out what `is_ours`."""
    entries: list[Entry] = []
    for index, collection in enumerate(collections):
        try:
            paths = _paths_in(Path(collection), scratch / str(index), is_ours)
            students, rest = read_download(paths)
        except UnreadableError as error:
            raise UnreadableError(f"cannot read {collection}: {error}") from None
        found = [*students, *(Entry(spelled(path.name), path) for path in rest)]
        prefix = collection if len(collections) > 1 else ""
        entries += [replace(each, name=os.path.join(prefix, each.name)) for each in found]
    if not entries:
        raise UnreadableError(f"there are no submissions in {', '.join(collections)}")
    return entries


def entries_at(paths: Sequence[str]) -> list[Entry]:
    """Make a submission of each path, unless a wildcard has spread a download over them."""
    students, rest = read_download([Path(path) for path in paths])
    unclaimed = set(rest)
    return [*students, *(Entry(path, path) for path in paths if Path(path) in unclaimed)]


def peek(
    path: str, scratch: Path, is_ours: Callable[[Path], bool] = lambda _: False
) -> list[Entry]:
    """List what `path` would hold if it were a class, or nothing if it cannot be one."""
    with contextlib.suppress(UnreadableError):
        return list_entries([path], scratch / "peek", is_ours)
    return []


def holds_several_bots(path: str, scratch: Path) -> bool:
    """Tell a class from one person's bot with its other files."""
    entries, bots = peek(path, scratch), 0
    for entry in entries:
        with scratch_folder() as folder, contextlib.suppress(UnreadableError):
            _, submission = next(open_attempts(entry, folder))
            bots += any(
                re.search(r"^(def )?choose_move\b", each.text, re.MULTILINE)
                for each in submission.sources
            )
    paths = [entry.work for entry in entries if isinstance(entry.work, Path)]
    return bots > 1 and (len(paths) < len(entries) or not _is_one_persons(paths))


def _paths_in(collection: Path, scratch: Path, is_ours: Callable[[Path], bool]) -> list[Path]:
    if not (is_zip(collection) or collection.is_dir()):
        raise UnreadableError(
            "it is not a folder or a zip file" if collection.exists() else "not found"
        )
    folder = unpack(collection, scratch) if is_zip(collection) else collection

    def theirs(paths: list[Path]) -> list[Path]:
        return [each for each in paths if not is_ours(each) or read_download([each]).students]

    paths = outermost = theirs(entries_in(folder))
    # Zipping a folder puts everything inside one entry, and unzipping may add another.
    while len(paths) == 1 and paths[0].is_dir() and not read_download(paths).students:
        inside = entries_in(paths[0])
        if not read_download(inside).students and _is_one_persons(inside):
            break
        paths = theirs(inside)
    return paths if is_zip(collection) or read_download(paths).students else outermost


def _is_one_persons(paths: Sequence[Path]) -> bool:
    """Say whether all but one of these, at most, are only there to serve another."""
    texts = {}
    for path in filter(language_of, paths):
        with contextlib.suppress(UnreadableError):
            texts[path] = read_source(path).text

    def serves(path: Path) -> bool:
        name = rf"\b{re.escape(path.stem)}\b"
        imported = rf"^\s*(from|import|# *include)\b.*{name}|require\(.*{name}"
        used = re.compile(name if path.suffix == ".java" else imported, re.MULTILINE)
        return bool(
            _PART_OF_A_PROJECT.fullmatch(path.stem)
            or is_named_as_starter(path.name)
            or is_unfilled(texts.get(path, ""))
            or any(used.search(text) for other, text in texts.items() if other != path)
        )

    own = (path for path in paths if not serves(path))
    first, second = next(own, None), next(own, None)
    return second is None and (first is None or len(paths) > 1)
