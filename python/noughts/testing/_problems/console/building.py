"""Copies a program's folder, finds its entry point, and builds it to be played many times."""

import contextlib
import re
import shutil
import sys
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from noughts.testing._languages import COMPILERS
from noughts.testing._languages.building import Project
from noughts.testing._languages.python.statements import too_new
from noughts.testing._model.crash import crash_at
from noughts.testing._model.errors import BuildError, UncheckableError
from noughts.testing._problems.console import launcher, stand_ins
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
_WINDOWS_HEADER = re.compile(r'[<"]((?:conio|windows)\.h)[>"]', re.I)
_JAVA_STAND_INS = {
    r"(?:Thread|TimeUnit\.[A-Z]+)\.sleep\(": "noughts_check.Launcher.sleep(",
    r"System\.exit\(": "noughts_check.Launcher.exit(",
    r"Collections\.shuffle\(": "noughts_check.Launcher.shuffle(",
    r"Math\.random\(": "noughts_check.Launcher.chance().nextDouble(",
    r"ThreadLocalRandom\.current\(|RandomGenerator\.getDefault\(": "noughts_check.Launcher.chance(",
    r"ThreadLocalRandom(?= +\w)": "java.util.Random",
    r"new +(?:java\.security\.)?SecureRandom\(\)": "noughts_check.Launcher.secureChance()",
    r"new +(?:java\.util\.)?Random *\((?:System\.\w+\(\))?\)": (
        "new java.util.Random(noughts_check.Launcher.chance().nextLong())"
    ),
}
_UNKNOWN_NAME = re.compile(
    r"not declared|undeclared|undefined|unknown type|not name a type|implicit decl|\bld:", re.I
)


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
    # With /s, cmd drops the outer quotes and keeps the rest. It knows no backslash escapes.
    shell = f'cmd /d /s /c "{command}"' if sys.platform == "win32" else ("/bin/sh", "-c", command)
    return Built(Command(shell, is_seeded=False), _copy(submission, scratch), command)


def build(submission: Submission, entry: Source, scratch: Path) -> Built:
    """Build the program that starts at `entry`; may raise `BuildError` or `UncheckableError`."""
    folder, language = _copy(submission, scratch), _language(entry)
    name = Path(entry.file).relative_to(submission.folder)
    if language == "Python":
        for module in _used_by(entry, submission.others(entry, "Python")):
            target = folder / Path(module.file).relative_to(submission.folder)
            target.write_text(_as_python(module), encoding="utf-8")
        arguments = (sys.executable, launcher.__file__, str(name))
        flags = ("--restarts",) if launcher.RESTARTS else ()
        command = Command((*arguments, *flags), signals=True, restarts=launcher.RESTARTS)
    else:
        sources = [entry, *submission.others(entry, *COMPILERS[language].family)]
        start = {"Java": _java, "C": _native, "C++": _native}.get(language, _node)
        command = start(sources, scratch / "build")
    return Built(command, folder, str(name))


def _compile(sources: Sequence[Source], ours: Sequence[Source], output: Path) -> Sequence[str]:
    """Build afresh the program that starts at the first of `sources`, and return what runs it."""
    shutil.rmtree(output, ignore_errors=True)
    output.mkdir()
    entry, *others = sources
    return COMPILERS[_language(entry)].build_program(Project(entry, others, ours), output).command


def _node(sources: Sequence[Source], output: Path) -> Command:
    node, *arguments = _compile(sources, [], output)
    seeding = ("--require", str(Path(__file__).with_name("launcher.js")))
    # The timer of V8's memory reducer would hide that the program is waiting for a line.
    arguments = ["--no-memory-reducer", *arguments]
    return Command((node, *seeding, *arguments), sources=output.resolve() / "src")


def _java(sources: Sequence[Source], output: Path) -> Command:
    """Starting a JVM takes thirty times as long as a game, so one JVM plays many."""
    path = Path(__file__).with_name("Launcher.java")
    ours = [Source(str(path), path.read_text(encoding="utf-8"))]
    try:
        *jvm, main = _compile([*map(_with_java_stand_ins, sources)], ours, output)
    except BuildError:
        # It may have a `Random` of its own. Only the text as written can be blamed.
        *jvm, main = _compile(sources, ours, output)
    signals = not any("System.console" in each.text for each in sources)  # It bypasses System.in.
    restarts = not any("readln" in each.text for each in sources)  # It keeps the first System.in.
    return Command((*jvm, "noughts_check.Launcher", main), signals=signals, restarts=restarts)


def _native(sources: Sequence[Source], output: Path) -> Command:
    """Build C or C++ with stand-ins for Windows' console, the shell and the clock."""
    entry = Path(sources[0].file)
    library = f"noughts_stand_ins{entry.suffix}"
    if sys.platform == "win32":
        files, adapted = {library: stand_ins.WINDOWS_LIBRARY}, sources
    else:
        files = {library: stand_ins.LIBRARY, **stand_ins.HEADERS}
        adapted = [*map(_with_own_headers, sources)]
    ours = [Source(str(entry.with_name(name)), text) for name, text in files.items()]
    try:
        return Command(tuple(_compile(adapted, ours, output)))
    except BuildError as error:
        # The stand-ins declare only a part of what Windows' headers do.
        is_for_windows = _WINDOWS_HEADER.search(_code_of(sources[0], sources))
        if is_for_windows and sys.platform != "win32" and _UNKNOWN_NAME.search(error.crash.message):
            reason = f"it is written for Windows, and here it {error.crash.message}"
            raise UncheckableError(reason) from None
        raise


def _with_own_headers(source: Source) -> Source:
    text = _WINDOWS_HEADER.sub(lambda name: f'"{name[1].lower()}"', source.text)
    return Source(source.file, text)


def _with_java_stand_ins(source: Source) -> Source:
    text = source.text
    for call, stand_in in _JAVA_STAND_INS.items():
        text = re.sub(rf"(?<![\w.])(?:java\.[a-z.]+)?(?:{call})", stand_in, text)
    return Source(source.file, text)


def _language(source: Source) -> str:
    return source.language or "Python"


def _used_by(entry: Source, sources: Sequence[Source]) -> list[Source]:
    """Return `entry` and the files that it imports, or in Java names, and so on from those."""
    used, rest = [entry], [each for each in sources if each is not entry]
    for user in used:
        imports = re.findall(r"\b(?:from|import|include|require)\b.*", user.text)
        words = set(
            re.findall(r"[\w-]+", user.text if user.language == "Java" else " ".join(imports))
        )
        for source in list(rest):
            path = Path(source.file)
            if (path.parent.name if path.stem in ("__init__", "index") else path.stem) in words:
                rest.remove(source)
                used.append(source)
    return used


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
    crash = crash_at(f"SyntaxError: {mistake.msg}", source.file, mistake.lineno or 1)
    if version := too_new(crash):
        raise UncheckableError(f"line {crash.line} needs Python {version} or later")
    raise BuildError(crash)
