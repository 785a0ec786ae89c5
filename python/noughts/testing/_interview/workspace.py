"""The candidate's folder: starting an interview in it, and checking the work that is there."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from pathlib import Path

from noughts.testing._grading.submission import grade_submission
from noughts.testing._interview.progress import InterviewError, Progress, Sources, save
from noughts.testing._interview.starter import PYTEST_FILE, STARTERS
from noughts.testing._model.errors import UnreadableError
from noughts.testing._model.result import Result
from noughts.testing._problems import PROBLEMS
from noughts.testing._problems.interview.referees import declares_referee
from noughts.testing._submission import open_submission, scratch_folder
from noughts.testing._submission.reading import Source

_TEST_FILE = re.compile(r"(^|/)(tests?/|test_|conftest\.py)|(_test\.py|Tests?\.java)$")


def start(folder: Path, language: str | None) -> tuple[Progress, list[str]]:
    """Begin at stage 1, and name the files that were written. A `Referee` that is there is kept."""
    folder.mkdir(parents=True, exist_ok=True)
    present = [each.language for each in _read(folder) if declares_referee(each)]
    language = language or next((each for each in STARTERS if each in present), "Python")
    files = dict([] if language in present else [STARTERS[language]])
    files |= [PYTEST_FILE] if language == "Python" else []
    written = write_new(folder, files)
    save(progress := Progress(language), folder)
    return progress, written


def write_new(folder: Path, files: Sources) -> list[str]:
    """Write those of the files that are not there yet, and name them."""
    written = []
    for name, text in files.items():
        try:
            with (folder / name).open("x", encoding="utf-8") as file:
                file.write(text)
        except FileExistsError:
            continue
        written.append(name)
    return written


def check_work(
    folder: Path, progress: Progress, time_limit: float | None, listener: Callable[[object], object]
) -> Result:
    """Check the stages so far, and record the attempt. A pass opens the next stage."""
    problem = PROBLEMS["interview"]
    options = problem.options(
        None, None, time_limit, stage=progress.stage.title, skip=progress.skipped
    )
    sources = _design_in(folder, progress.language)
    result = grade_submission(folder, problem.name, options, listener=listener)
    report, record = result.worst, progress.record
    if result.is_uncheckable or (report is not None and report.verdict == "unchecked"):
        return result
    record.attempts += not record.is_done
    if report is not None and report.passed:
        progress.sources, progress.time = sources, report.time
        if not record.is_done:
            record.sources = sources
            progress.advance()
    save(progress, folder)
    return result


def _read(folder: Path) -> tuple[Source, ...]:
    try:
        with scratch_folder() as scratch:
            return open_submission(folder, scratch).sources
    except UnreadableError as error:
        raise InterviewError(f"cannot read {folder}: {error}") from None


def _design_in(folder: Path, language: str) -> Sources:
    root = Path(os.path.abspath(folder))
    own = (each for each in _read(folder) if each.language == language)
    texts = {Path(os.path.relpath(each.file, root)).as_posix(): each.text for each in own}
    return {name: text for name, text in texts.items() if not _TEST_FILE.search(name)}
