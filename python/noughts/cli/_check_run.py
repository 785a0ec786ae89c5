"""Carries out `noughts check`."""

from __future__ import annotations

import argparse
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from noughts.cli._check_display import Display
from noughts.cli._check_flags import problem_flags
from noughts.cli._terminal import BAD_USAGE
from noughts.testing._grading.classroom import grade_all, list_entries
from noughts.testing._grading.submission import grade_submission
from noughts.testing._model.errors import UnreadableError
from noughts.testing._model.failure import NO_MARK
from noughts.testing._model.result import Result
from noughts.testing._model.session import Options
from noughts.testing._problems import DEFAULT_PROBLEM, PROBLEMS, find_problem
from noughts.testing._render.gradebook import as_csv, as_json
from noughts.testing._submission import scratch_folder
from noughts.testing._submission.reading import language_of


def check_paths(args: argparse.Namespace) -> int:
    """Grade what `args` names, show the results, and return the exit status."""
    display = Display(reports=not args.json)
    writers = {path: write for path, write in ((args.csv, as_csv), (args.html, _as_page)) if path}
    try:
        problem = find_problem(DEFAULT_PROBLEM if args.problem is None else args.problem)
        flags = problem_flags(args, problem, PROBLEMS.values())
        options = problem.options(args.max_time, args.max_space, args.time_limit, **flags)
        options = replace(options, only=tuple(args.only), explain_each=args.json)
        paths = args.paths or (["."] if "run" in options.flags else [])
        _require_sensible(paths, [args.csv, args.html])
    except ValueError as error:
        display.error(str(error))
        return BAD_USAGE

    named = None if args.problem is None else problem.name
    several = args.each or len(paths) > 1
    if not several:
        with display.following() as listener:
            results = [grade_submission(paths[0], named, options, listener=listener)]
        display.finish(results[0])
    else:
        try:
            results = _grade_several(paths, named, options, display, args.each, [*writers])
        except UnreadableError as error:
            display.error(str(error))
            return BAD_USAGE

    # The files first, so that a closed pipe does not lose them.
    saved = [_save(path, write, results, display) for path, write in writers.items()]
    if args.json:
        print(as_json(results, several=several))
    elif several:
        display.table(results)
    return _exit_status(results) if all(saved) else BAD_USAGE


def _require_sensible(paths: list[str], outputs: list[str | None]) -> None:
    """Refuse now what would otherwise be found out after the grading, or would destroy a file."""
    if not paths:
        raise ValueError("give the PATH of a file or a folder to check")
    taken = {os.path.realpath(path) for path in paths}
    for output in filter(None, outputs):
        if os.path.realpath(output) in taken:
            raise ValueError(f"cannot write {output}: it is named twice in the command")
        if os.path.isdir(output):
            raise ValueError(f"cannot write {output}: it is a folder")
        if not os.path.isdir(os.path.dirname(output) or "."):
            raise ValueError(f"cannot write {output}: there is no such folder")
        if language := language_of(output):
            raise ValueError(f"will not write {output}: its name is that of a {language} file")
        taken.add(os.path.realpath(output))


def _grade_several(
    paths: list[str],
    problem: str | None,
    options: Options,
    display: Display,
    each: bool,
    outputs: list[str],
) -> list[Result]:
    grade = partial(grade_submission, problem=problem, options=options, alone=each)
    with scratch_folder() as scratch:
        entries = list_entries(paths, scratch, outputs) if each else [(p, p) for p in paths]
        with display.counting(len(entries)) as one_done:
            return grade_all(entries, grade, one_done)


def _as_page(results: Sequence[Result]) -> str:
    from noughts.testing._render.html import as_page  # Here, as Jinja2 is slow to load.

    return as_page(results)


def _save(
    path: str, write: Callable[[Sequence[Result]], str], results: list[Result], display: Display
) -> bool:
    try:
        Path(path).write_bytes(write(results).encode())
    except OSError as error:
        display.error(f"cannot write {path}: {error.strerror or error}")
        return False
    return True


def _exit_status(results: list[Result]) -> int:
    verdicts = [[each.report.verdict for each in result.solutions] for result in results]
    if all(set(each) == {"pass"} for each in verdicts):
        return 0
    if any(set(each) - {"pass", *NO_MARK} for each in verdicts):
        return 1
    # Nothing was found wrong, but something could not be run.
    some_ran = any(result.solutions for result in results)
    lacks_answer = any(not result.solutions and not result.is_uncheckable for result in results)
    return 1 if some_ran and lacks_answer else BAD_USAGE
