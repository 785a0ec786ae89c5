"""How far a candidate has come. It is all kept in one file, in one hidden folder."""

from __future__ import annotations

import json
import os
from dataclasses import asdict, dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from noughts.testing._interview.starter import STARTERS
from noughts.testing._problems.interview.stages import Stage

STATE_FOLDER = ".noughts-interview"
_FILE = "progress.json"
_FORMAT = 1

Sources = dict[str, str]
"""The text of each file, by its path within the interview's folder."""


class InterviewError(ValueError):
    """The command cannot go on, and has changed nothing."""


@dataclass
class Record:
    """How one stage went."""

    attempts: int = 0
    hints: int = 0
    is_skipped: bool = False
    sources: Sources | None = None
    """As they were when it passed."""

    @property
    def is_done(self) -> bool:
        return self.is_skipped or self.sources is not None


@dataclass
class Progress:
    language: str
    records: dict[Stage, Record] = field(default_factory=lambda: {Stage.CLASSIC: Record()})
    """For each stage that has been put to the candidate."""
    sources: Sources = field(default_factory=dict)
    """As they last passed."""
    time: str | None = None
    """What a move then cost."""

    @property
    def stage(self) -> Stage:
        """The one being worked on, or else the last."""
        return max(self.records)

    @property
    def record(self) -> Record:
        return self.records[self.stage]

    @property
    def skipped(self) -> list[str]:
        return [stage.title for stage, record in self.records.items() if record.is_skipped]

    def advance(self) -> None:
        """Open the next stage, if there is one."""
        if self.stage < max(Stage):
            self.records[Stage(self.stage + 1)] = Record()


def holds_interview(folder: Path) -> bool:
    return os.path.lexists(folder / STATE_FOLDER)


def save(progress: Progress, folder: Path) -> None:
    """Write beside the file and then swap, so that a full disk leaves the earlier one whole."""
    data = {"format": _FORMAT, **vars(progress)}
    data["records"] = {stage.title: asdict(record) for stage, record in progress.records.items()}
    (folder / STATE_FOLDER).mkdir(exist_ok=True)
    draft = folder / STATE_FOLDER / f"{_FILE}.{os.getpid()}"
    try:
        draft.write_text(json.dumps(data, indent=1), encoding="utf-8")
        draft.replace(draft.with_name(_FILE))
    finally:
        draft.unlink(missing_ok=True)


def load(folder: Path) -> Progress:
    """Read a folder's progress, or raise `InterviewError`."""
    path = folder / STATE_FOLDER / _FILE
    if not holds_interview(folder):
        raise InterviewError(f"there is no interview in {folder}: `noughts interview` starts one")
    try:
        data = json.loads(path.read_bytes())
        if data["format"] <= _FORMAT:
            return _progress_from(data)
    except (OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        why = error.strerror if isinstance(error, OSError) else "it is not as it was written"
        raise InterviewError(
            f"the record of this interview, {path}, is damaged: {why}. Your code is untouched. "
            f"Restore that file, or delete the folder {path.parent} to start again from stage 1"
        ) from None
    raise InterviewError(f"{path} was written by a later version of noughts: upgrade to go on")


def _progress_from(data: dict[str, Any]) -> Progress:
    titles = [stage.title for stage in Stage][: len(data["records"])]
    records = {Stage(at): Record(**data["records"][name]) for at, name in enumerate(titles, 1)}
    progress = Progress(data["language"], records, data["sources"], data["time"])
    copies = [progress.sources, *(each.sources or {} for each in records.values())]
    counts = [count for each in records.values() for count in (each.attempts, each.hints)]
    is_sound = (
        progress.language in STARTERS
        and isinstance(progress.time, str | None)
        and all(type(count) is int and count >= 0 for count in counts)
        and all(isinstance(text, str) for copy in copies for text in copy.values())
        and all(record.is_done for stage, record in records.items() if stage < progress.stage)
        and all(stage.may_be_skipped for stage, record in records.items() if record.is_skipped)
    )
    if not (records and is_sound):
        raise ValueError
    return progress


def stages_reached(folder: str | PathLike[str]) -> tuple[str, list[str]]:
    """Return the stage that the interview in `folder` has reached, and those that were skipped.

    They are what `check` and `SolutionSuite` take as `stage` and `skip`. Raises `ValueError` if
    `noughts interview` has not been run there.
    """
    progress = load(Path(folder))
    return progress.stage.title, progress.skipped
