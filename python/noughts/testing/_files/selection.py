"""Decides which of a file's classes are solutions, and tells the user what was left out."""

from __future__ import annotations

import re
from bisect import bisect
from itertools import groupby
from types import FunctionType

from noughts.testing._crash import Crash
from noughts.testing._files.loader import Definition, LoadedFile, describe
from noughts.testing._problem import Problem
from noughts.testing._shape import misfit, takes_column_first

_MOST_NOTES = 8


def select(loaded: LoadedFile, problem: Problem) -> tuple[list[Definition], list[str]]:
    """Return the solutions, those that failed to load among them, and notes for the user."""
    definitions = loaded.definitions
    imported = loaded.namespace.get(problem.class_name)
    if not definitions and isinstance(imported, type):
        definitions = [Definition(problem.class_name, 1, "", imported)]

    fitting = [each for each in definitions if _could_be_solution(each, problem)]
    chosen = [each for each in fitting if not _is_helper(each, fitting, problem)] or fitting
    runnable = [each for each in chosen if isinstance(each.outcome, type)]

    notes = _loading_notes(loaded)
    for each in definitions:
        where = f"class {each.name} at line {each.line}"
        if isinstance(each.outcome, Crash):
            if not (runnable and each in chosen):
                notes.append(f"cannot run {where}: {describe(each.outcome)}")
        elif each in chosen:
            if each.name != problem.class_name:
                notes.append(f"checking {where}; LeetCode expects the name {problem.class_name}")
            if takes_column_first(each.outcome, problem):
                notes.append(f"{where} takes its column first, but is called as {problem.shape}")
        elif each in fitting:
            notes.append(f"not checking {where} by itself, as another class is built on it")
        elif (reason := misfit(each.outcome, problem)) and (
            not runnable or each.name == problem.class_name
        ):
            notes.append(f"cannot run {where}: {reason}")
    if not runnable and isinstance(loaded.namespace.get(problem.method), FunctionType):
        notes.append(f"found a function {problem.method}, which must be a method of the class")
    return (chosen if runnable else []), notes


def _could_be_solution(definition: Definition, problem: Problem) -> bool:
    if isinstance(definition.outcome, type):
        is_protocol = getattr(definition.outcome, "_is_protocol", False)
        return not is_protocol and misfit(definition.outcome, problem) is None
    has_method = re.search(rf"\bdef\s+{problem.method}\b", definition.text)
    return bool(has_method) or definition.name == problem.class_name


def _is_helper(definition: Definition, others: list[Definition], problem: Problem) -> bool:
    """Recognise a base class or a board that a solution is built on."""
    if re.fullmatch(rf"{problem.class_name}_?v?\d*", definition.name, re.IGNORECASE):
        return False
    return any(other.name != definition.name and definition.name in other.uses for other in others)


def _loading_notes(loaded: LoadedFile) -> list[str]:
    notes = loaded.notes[:_MOST_NOTES]
    if len(loaded.notes) > _MOST_NOTES:
        notes.append(f"skipped or repaired {len(loaded.notes) - _MOST_NOTES} more statements")
    if loaded.skipped_lines:
        notes.append(f"skipped text that is not Python, {_ranges(loaded)}")
    if supplied := sorted(n for n, v in loaded.supplied.items() if loaded.namespace.get(n) is v):
        notes.append(f"supplied {', '.join(supplied)}, as LeetCode does; Python 3 alone would not")
    return notes


def _ranges(loaded: LoadedFile) -> str:
    """Say where the skipped text is, as `lines 1-9, 40`: one range between any two classes."""
    classes = [definition.line for definition in loaded.definitions]
    numbers = sorted(loaded.skipped_lines)
    runs = [list(run) for _, run in groupby(numbers, key=lambda line: bisect(classes, line))]
    parts = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    return f"{'in lines' if len(numbers) > 1 else 'line'} {', '.join(parts)}"
