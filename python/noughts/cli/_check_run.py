"""Carries out `noughts check`."""

from __future__ import annotations

import argparse
import contextlib
import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from noughts.cli._check_display import Display
from noughts.cli._check_flags import problem_flags
from noughts.cli._check_marks import read_scheme
from noughts.cli._outputs import interruptions, page_paths, require_safe, save
from noughts.cli._terminal import BAD_USAGE
from noughts.testing._grading.classroom import Classroom
from noughts.testing._grading.submission import grade_submission
from noughts.testing._model.errors import UnreadableError
from noughts.testing._model.failure import NO_MARK
from noughts.testing._model.marks import Scheme
from noughts.testing._model.result import Result
from noughts.testing._model.session import Options
from noughts.testing._problems import DEFAULT_PROBLEM, PROBLEMS, find_problem
from noughts.testing._render import gradescope
from noughts.testing._render.gradebook import as_csv, as_json
from noughts.testing._render.own import is_our_report
from noughts.testing._submission import Entry, scratch_folder
from noughts.testing._submission.collection import entries_at, list_entries, peek


def check_paths(args: argparse.Namespace) -> int:
    """Grade what `args` names, show the results, and return the exit status."""
    display = Display(reports=not args.json)
    with interruptions() as interruption, scratch_folder() as scratch:
        try:
            run = _Run(args, display, scratch)
        except (ValueError, UnreadableError) as error:
            display.error(str(error))
            return BAD_USAGE
        results = run.grade()
        interruption.is_saving = True
        if not results:
            return interruption.status
        # The files first, so that a closed pipe does not lose them.
        is_saved = save("check", run.files(results))
    if args.json:
        print(as_json(list(results.values()), several=run.is_class))
    elif run.is_class:
        display.table(list(results.values()))
    else:
        display.points(results[0])
    if interruption.status:
        display.error(f"stopped after {len(results)} of {len(run.entries)} submissions")
    return interruption.status or (_exit_status(list(results.values())) if is_saved else BAD_USAGE)


class _Run:
    """One command. Making it raises for whatever can be refused before the grading starts."""

    def __init__(self, args: argparse.Namespace, display: Display, scratch: Path) -> None:
        self._args, self._display = args, display
        self._problem = None if args.problem is None else find_problem(args.problem).name
        self._options, self._scheme = _asked_for(args, self._problem)
        paths = args.paths or (["."] if "run" in self._options.flags else [])
        files = [path for path in (args.csv, args.html, args.gradescope) if path]
        self._is_marking = bool(args.each or args.points or args.feedback or files)
        # A download needs no --each, as its names say that it is a class.
        self._each = args.each or (
            len(paths) == 1
            and not args.gradescope
            and any(entry.student.name for entry in peek(paths[0], scratch, is_our_report))
        )
        require_safe("check", files, paths, each=self._each)
        if not paths:
            raise ValueError("give the PATH of a file or a folder to check")
        self.is_class = self._each or len(paths) > 1
        if self.is_class and args.gradescope:
            raise ValueError("--gradescope is for one submission")
        self.entries = self._entries(paths, scratch)
        names = [entry.name if self.is_class else Path(entry.name).name for entry in self.entries]
        self._pages = page_paths(args.feedback, names, [*paths, *files]) if args.feedback else []
        # Gradescope ends a check that outruns its machine, and then reads whatever is there.
        if args.gradescope:
            save("check", [(args.gradescope, gradescope.without_a_mark(gradescope.UNFINISHED))])

    def grade(self) -> Mapping[int, Result]:
        """Return the results by their entries' places. After Ctrl-C, some are missing."""
        problem, options, display = self._problem, self._options, self._display
        classroom = Classroom(self.entries, options, alone=self._each)
        results: Mapping[int, Result] = {}
        with contextlib.suppress(KeyboardInterrupt):
            if self.is_class:
                with display.counting(len(self.entries)) as one_done:
                    classroom.grade(problem, one_done, one_problem=self._each or self._is_marking)
            else:
                with display.following() as listener:
                    result = grade_submission(self.entries[0], problem, options, listener=listener)
                results = {0: result}
                display.finish(result)
        results = results or classroom.results()
        for result in results.values():
            result.scheme = self._scheme
            if idle := self._scheme.points.keys() - {*result.kinds, "time", "space"}:
                result.remarks.append(f"--points names {min(idle)}, which this problem lacks")
        return results

    def files(self, results: Mapping[int, Result]) -> Iterator[tuple[str, str]]:
        """Yield each output's path and text."""
        args, rows = self._args, list(results.values())
        if args.csv:
            yield args.csv, as_csv(rows)
        if args.gradescope:
            yield args.gradescope, gradescope.as_results(results[0])
        if args.html or args.feedback:
            from noughts.testing._render import html  # Here, as Jinja2 is slow to load.

            if args.html:
                yield args.html, html.as_page(rows, ungraded=len(self.entries) - len(rows))
            if args.feedback:
                yield from ((self._pages[at], html.feedback_page(results[at])) for at in results)

    def _entries(self, paths: list[str], scratch: Path) -> list[Entry]:
        if not self._each:
            return entries_at(paths) if self.is_class else [Entry(paths[0], paths[0])]
        feedback = self._args.feedback and os.path.realpath(self._args.feedback)

        def is_ours(path: Path) -> bool:
            is_for_pages = os.path.realpath(path) == feedback and path.is_dir()
            return (is_for_pages and not os.listdir(path)) or is_our_report(path)

        return list_entries(paths, scratch, is_ours)


def _asked_for(args: argparse.Namespace, named: str | None) -> tuple[Options, Scheme]:
    problem = PROBLEMS[named or DEFAULT_PROBLEM]
    flags = problem_flags(args, problem, PROBLEMS.values())
    options = problem.options(args.max_time, args.max_space, args.time_limit, **flags)
    explain_each = bool(args.json or args.feedback or args.gradescope)
    scheme = read_scheme(args.points, options, [problem] if named else [*PROBLEMS.values()])
    return replace(options, only=tuple(args.only), explain_each=explain_each), scheme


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
