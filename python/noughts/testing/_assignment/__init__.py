"""What a teacher hands out and uploads: a statement, a starter, a test, and an autograder."""

import io
import re
import shlex
import zipfile
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from noughts.testing._interview.starter import STARTERS
from noughts.testing._interview.statement import heading, statement_lines
from noughts.testing._model.marks import Scheme
from noughts.testing._model.report import spoken
from noughts.testing._model.session import Options
from noughts.testing._problems.interview.stages import Stage, stages_asked
from noughts.testing._problems.method.problem import MethodProblem
from noughts.testing._problems.problem import Problem
from noughts.testing._render import gradescope
from noughts.testing._render.gradebook import figure

AUTOGRADER = "gradescope.zip"
SUFFIXES = {"python": "py", "java": "java", "cpp": "cpp", "javascript": "js", "typescript": "ts"}
# For the problems that are not one method of a class: the starter's name in each language.
_STARTERS = {
    "minimax": {"python": "tictactoe.py"},
    "bot": {"python": "bot.py"},
    "interview": {language.lower(): name for language, (name, _) in STARTERS.items()},
    "console": {name: f"game.{end}" for name, end in SUFFIXES.items()} | {"java": "Game.java"},
}
_RETURNS = {"1275": "string", "794": "bool"}
_TYPES = {
    "python": ("int", "list[list[int]]", "list[str]", "str", "bool"),
    "java": ("int", "int[][]", "String[]", "String", "boolean"),
    "cpp": ("int", "vector<vector<int>>&", "vector<string>&", "string", "bool"),
    "typescript": ("number", "number[][]", "string[]", "string", "boolean"),
}
_OUR_TYPES = ("int", "int[][]", "string[]", "string", "bool")
_GRADESCOPE_WHEEL = re.compile(r"noughts-[^-]+-cp\d+-abi3-(many)?linux[\w.]*_x86_64\.whl")
_TEMPLATES = Environment(
    loader=PackageLoader(__name__),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.filters.update(spoken=spoken, figure=figure, quote=shlex.quote, shell=shlex.join)


def assignment_files(
    problem: Problem, language: str, options: Options, scheme: Scheme, wheel: Path | None
) -> dict[str, bytes]:
    """Return each file by its path. Raises `ValueError` for a language or wheel that won't do."""
    starter, template = _starter(problem, language)
    stages = _stages(problem, options)
    context = {
        "problem": problem,
        "language": language,
        "starter": starter,
        "scheme": scheme,
        "flags": marking_flags(problem, options, scheme),
        "kinds": problem.kinds_asked(options),
        "own_options": options.flags,
        "stages": {heading(each): statement_lines(each, language.title()) for each in stages},
        "referees": STARTERS,
        "types": dict(zip(_OUR_TYPES, _TYPES.get(language, _OUR_TYPES), strict=True)),
        "returns": _RETURNS.get(problem.name, "int"),
        "unfinished": gradescope.without_a_mark(gradescope.UNFINISHED),
    }

    def rendered(name: str) -> bytes:
        return _TEMPLATES.get_template(f"{name}.jinja").render(context).encode()

    scripts = [(name, rendered(name)) for name in ("setup.sh", "run_autograder")]
    return {
        "handout/README.md": rendered("README.md"),
        f"handout/{starter}": rendered(template),
        "handout/test_homework.py": rendered("test_homework.py"),
        AUTOGRADER: _zipped([*scripts, (wheel.name, _read_wheel(wheel))] if wheel else scripts),
    }


def marking_flags(problem: Problem, options: Options, scheme: Scheme) -> list[str]:
    """Return the flags with which `noughts check` marks the homework as its statement says."""
    limits = [part for what, most in scheme.maxima.items() for part in (f"--max-{what}", most)]
    points = [f"--points={kind}={figure(worth)}" for kind, worth in scheme.points.items()]
    stages = _stages(problem, options)
    skipped = [each.title for each in Stage if stages and each < stages[-1] and each not in stages]
    last = [stages[-1].title] if stages and stages[-1] < max(Stage) else []
    staging = [*(f"--stage={name}" for name in last), *(f"--skip={name}" for name in skipped)]
    return ["--problem", problem.name, *staging, *limits, *points]


def _stages(problem: Problem, options: Options) -> Sequence[Stage]:
    return stages_asked(options.flags) if problem.name == "interview" else []


def _starter(problem: Problem, language: str) -> tuple[str, str]:
    """Name the starter's file, and its template."""
    if isinstance(problem, MethodProblem):
        stem = problem.signature.class_name if language == "java" else "solution"
        return f"{stem}.{SUFFIXES[language]}", "method"
    if language not in _STARTERS[problem.name]:
        known = " or ".join(_STARTERS[problem.name])
        raise ValueError(f"problem {problem.name} is for {known}, and not for {language}")
    return _STARTERS[problem.name][language], problem.name


def _read_wheel(wheel: Path) -> bytes:
    if not _GRADESCOPE_WHEEL.fullmatch(wheel.name):
        wanted = "noughts' wheel for Linux on x86-64, under the name that it was built with"
        raise ValueError(f"Gradescope needs {wanted}, and not {wheel.name}")
    if not zipfile.is_zipfile(wheel):
        raise ValueError(f"{wheel} is {'not a wheel' if wheel.exists() else 'not there'}")
    return wheel.read_bytes()


def _zipped(files: Sequence[tuple[str, bytes]]) -> bytes:
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files:
            entry = zipfile.ZipInfo(name)
            # As made on Unix, whatever this system is, so that the scripts may be run.
            entry.create_system, entry.external_attr = 3, 0o100755 << 16
            archive.writestr(entry, content)
    return data.getvalue()
