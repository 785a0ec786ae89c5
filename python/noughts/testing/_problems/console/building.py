"""Copies a program's folder, finds its entry point, and builds it."""

from __future__ import annotations

import contextlib
import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import mkdtemp

from noughts.testing._languages import LANGUAGES
from noughts.testing._model.crash import crash_at, remember_source
from noughts.testing._model.errors import BuildError, UncheckableError
from noughts.testing._problems.console import launching
from noughts.testing._running.terminal import Command
from noughts.testing._submission import Submission
from noughts.testing._submission.reading import Source

_C_MAIN = r"^[ \t]*(?:(?:int|void|signed|int32_t|auto)\s+)?main\s*\("
_ENTRY_POINTS = {
    "Python": r"^(?!def |class |import |from |@)[A-Za-z_].*[(:]",
    "Java": r"\bvoid\s+main\s*\(",
    "C": _C_MAIN,
    "C++": _C_MAIN,
    "JavaScript": r"\S",
    "TypeScript": r"\S",
}
_READS_KEYS = re.compile(
    r"input\s*\(|stdin|System\.(?:in|console)|scanf|\bcin\b|get(?:ch|s|line)|readline|prompt"
)
_HAS_WINDOW = re.compile(
    r"tkinter|pygame|javax\.swing|javafx|\bdocument\.|SDL|SFML|unittest|pytest|junit"
)
_TEST_NAME = re.compile(r"^tests?(?:$|[_A-Z])|(?:[_.]test|[_.]spec|Test)s?$")
_LIKELY_NAME = re.compile(r"main|app|run|play|index|driver|client|start|cli|console", re.I)


@dataclass(frozen=True)
class Built:
    """A program that is ready to start."""

    command: Command
    folder: Path
    """A copy of the user's, which is never run in."""
    name: str


def entry_points(submission: Submission) -> list[Source]:
    """List the files that a program may start from, likeliest first."""
    sources = [each for each in submission.sources if _language(each) in _ENTRY_POINTS]
    if submission.sources and not sources:
        language = submission.sources[0].language
        raise UncheckableError(f"{language} cannot be built here: say how to start it with --run")
    entries = [s for s in sources if re.search(_ENTRY_POINTS[_language(s)], s.text, re.M)]

    def unlikeliness(entry: Source) -> tuple[bool, ...]:
        name = Path(entry.file).stem
        code = _code_of(entry, sources)
        imports_it = rf"(?:import|from|require).*\b{re.escape(name)}\b"
        is_script = _language(entry) in ("Python", "JavaScript", "TypeScript")
        return (
            not _READS_KEYS.search(code),
            bool(_HAS_WINDOW.search(code)),
            bool(_TEST_NAME.search(name)),
            is_script and any(re.search(imports_it, s.text) for s in sources if s is not entry),
            not _LIKELY_NAME.search(name),
        )

    return sorted(entries, key=unlikeliness)


def has_own_main(entry: Source) -> bool:
    """Say whether a file is plainly a program, and not only one that could be run."""
    is_program = "__main__" in entry.text or _language(entry) in ("Java", "C", "C++")
    return is_program and not _TEST_NAME.search(Path(entry.file).stem)


def may_read_keys(entry: Source, submission: Submission) -> bool:
    """Say whether a file, or one that it names, seems to read the keyboard."""
    return bool(_READS_KEYS.search(_code_of(entry, submission.sources)))


def _code_of(entry: Source, sources: Sequence[Source]) -> str:
    return "\n".join(each.text for each in _used_by(entry, sources))


def given_command(submission: Submission, command: str, scratch: Path) -> Built:
    """Prepare for the user's own way to start the program."""
    return Built(launching.shell(command), _copy(submission, scratch), command)


def build(submission: Submission, entry: Source, scratch: Path) -> Built:
    """Build the program that starts at `entry`; may raise `BuildError` or `UncheckableError`."""
    folder, language = _copy(submission, scratch), _language(entry)
    name = Path(entry.file).relative_to(submission.folder)
    neighbours = [entry, *submission.others(entry, *_ENTRY_POINTS)]
    if language == "Python":
        modules = [each for each in neighbours if each is entry or each.language == "Python"]
        for module in _used_by(entry, modules):
            target = folder / Path(module.file).relative_to(submission.folder)
            if module is entry or target.exists():
                target.write_text(_as_python(module), encoding="utf-8")
        return Built(launching.python(name), folder, str(name))
    family = ("C", "C++") if language in ("C", "C++") else (language,)
    sources = [each for each in neighbours if each.language in family]
    output = scratch / "build"
    output.mkdir()
    if language in ("C", "C++"):
        try:
            command = _native(sources, entry, output)
        except BuildError as error:
            # What this machine lacks is no fault of the program's.
            if _lacks_a_header(error):
                raise UncheckableError(f"it {error.crash.message}") from None
            if launching.may_need_windows(error, _used_by(entry, sources)):
                reason = f"it is written for Windows, and here it {error.crash.message}"
                raise UncheckableError(reason) from None
            raise
    elif language == "Java":
        command = _java(_used_by(entry, sources), entry, output)
    else:
        arguments = LANGUAGES[language].build_program(_used_by(entry, sources), entry, output)
        command = launching.node(arguments, output.resolve() / "src")
    return Built(command, folder, str(name))


def _native(sources: Sequence[Source], entry: Source, output: Path) -> Command:
    """Try the files that the entry point includes, as a folder often holds strays; then all."""
    sources = [s for s in sources if s is entry or not re.search(_C_MAIN, s.text, re.M)]

    def compiled(chosen: Sequence[Source], folder: Path) -> Command:
        folder.mkdir()
        compile_ = partial(LANGUAGES[_language(entry)].build_program, folder=folder)
        return launching.native(chosen, entry, compile_)

    used = _used_by(entry, sources)
    try:
        return compiled(used, output / "used")
    except BuildError as error:
        if len(used) == len(sources) or (error.crash.places and not _lacks_a_header(error)):
            raise
    return compiled(sources, output / "all")


def _lacks_a_header(error: BuildError) -> bool:
    return bool(re.search("No such file|file not found", error.crash.message))


def _java(sources: Sequence[Source], entry: Source, output: Path) -> Command:
    if re.search(r"\bstatic\b[\w\s]*\bvoid\s+main\s*\([^)]*String", entry.text):
        return launching.java(
            sources,
            entry,
            lambda files, start: LANGUAGES["Java"].build_program(
                files, start, Path(mkdtemp(dir=output))
            ),
        )
    try:
        return Command(tuple(LANGUAGES["Java"].build_program(sources, entry, output)))
    except BuildError as error:
        reason = (
            f"a main that is not static needs Java 25 or later, and here it {error.crash.message}"
        )
        raise UncheckableError(reason) from None


def _language(source: Source) -> str:
    return source.language or "Python"


def _used_by(entry: Source, sources: Sequence[Source]) -> list[Source]:
    """Return `entry` and the files that it leads to, going by their names and what they define."""
    used, rest = [entry], [each for each in sources if each is not entry]
    is_java = entry.language == "Java"
    for user in used:
        words = set(re.findall(r"[\w-]+", user.text))
        if is_java:
            words -= {name for each in used for name in _java_types(each)}
        for source in list(rest):
            path = Path(source.file)
            names = (
                _java_types(source)
                if is_java
                else {path.parent.name if path.stem == "__init__" else path.stem}
            )
            if names & words:
                rest.remove(source)
                used.append(source)
    return used


def _java_types(source: Source) -> set[str]:
    pattern = r"^[ \t]*(?:\w+ +)*?(?:class|interface|enum|record) +([A-Za-z_]\w*)"
    return set(re.findall(pattern, source.text, re.M))


def _copy(submission: Submission, scratch: Path) -> Path:
    folder = scratch / "program" / (re.sub(r"\W", "_", submission.folder.name) or "program")
    submission.copy_to(folder)
    if (packages := submission.folder / "node_modules").is_dir():
        with contextlib.suppress(OSError):
            (scratch / "node_modules").symlink_to(packages, target_is_directory=True)
    return folder


def _as_python(source: Source) -> str:
    """Return the text to save as UTF-8, without the lines that only a notebook understands."""
    text = re.sub(r"\A((?:#.*\n)?#.*)coding[:=]", r"\1", source.text)
    for attempt in (text, re.sub(r"^(?:[%!]|pip3? install ).*", "", text, flags=re.M)):
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                compile(attempt, source.file, "exec", dont_inherit=True)
        except SyntaxError as error:
            mistake = error
        else:
            return attempt
    if "call to 'print'" in mistake.msg:
        raise UncheckableError("it is written in Python 2: say how to start it with --run")
    remember_source(source.file, source.text)
    raise BuildError(crash_at(f"SyntaxError: {mistake.msg}", source.file, mistake.lineno or 1))
