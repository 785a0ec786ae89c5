"""Carries out `noughts check`."""

from __future__ import annotations

import argparse
import json
import os

from noughts.cli._check_display import Display
from noughts.testing._complexity.growth import parse_growth
from noughts.testing._files.isolation import WorkerError, grade_file
from noughts.testing._files.messages import Graded, Job, Loaded, Working
from noughts.testing._files.reading import UnreadableError, read_source
from noughts.testing._problem import Problem
from noughts.testing._problems import find_problem


def check_file(args: argparse.Namespace) -> int:
    """Grade the file that `args` names, show the results, and return the exit status."""
    display = Display(reports=not args.json)
    try:
        problem = find_problem(args.problem)
        max_time, max_space = _limit(args.max_time, problem), _limit(args.max_space, problem)
    except ValueError as error:
        display.error(str(error))
        return 2

    results: list[Graded] = []
    filename = "<stdin>" if args.file == "-" else os.path.abspath(args.file)
    try:
        job = Job(read_source(args.file), filename, problem.name, max_time, max_space)
        results = _grade(job, display)
        if not results:
            display.error(f"nothing to run in {args.file}: expected {problem.shape}")
    except UnreadableError as error:
        display.error(f"cannot read {args.file}: {error}")
    except WorkerError as error:
        display.error(f"cannot load {args.file}: {error}")

    if args.json:
        solutions = [_as_json(result) for result in results]
        print(json.dumps({"format": 1, "problem": problem.name, "solutions": solutions}))
    if not results:
        return 2
    return 0 if all(result.report.passed for result in results) else 1


def _limit(text: str | None, problem: Problem) -> str | None:
    if text is None:
        return None
    if problem.workload is None:
        raise ValueError(f"problem {problem.name} has no n to grow, so no maximum applies")
    return parse_growth(text)


def _grade(job: Job, display: Display) -> list[Graded]:
    results: list[Graded] = []
    names: list[str] = []
    with display.progress() as show_progress:
        for message in grade_file(job):
            if isinstance(message, Loaded):
                names = [name for name, _ in message.solutions]
                display.notes(message)
            elif isinstance(message, Working):
                show_progress(f"{names[len(results)]}: {message.activity}", message.share_done)
            elif isinstance(message, Graded):
                results.append(message)
                display.report(message)
    display.total(results)
    return results


def _as_json(result: Graded) -> dict[str, object]:
    report = result.report
    fields = ("arguments", "moves", "expected", "got", "hint")
    return {
        "name": report._name,
        "line": result.line,
        "verdict": report._verdict,
        "time": report.time,
        "space": report.space,
        "failure": report.failure and {name: getattr(report.failure, name) for name in fields},
    }
