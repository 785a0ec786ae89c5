"""Adapts a program for being played many times: launchers, stand-ins and skipped pauses."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from noughts.testing._model.errors import BuildError
from noughts.testing._problems.console import launcher, stand_ins
from noughts.testing._running.terminal import Command
from noughts.testing._submission.reading import Source

Compile = Callable[[Sequence[Source], Source], list[str]]
"""Builds the sources and their entry point, afresh at each call, and returns what runs them."""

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


def shell(command: str) -> Command:
    """Start the user's own command line."""
    if sys.platform == "win32":
        # With /s, cmd drops the outer quotes and keeps the rest. It knows no backslash escapes.
        return Command(f'cmd /d /s /c "{command}"', is_seeded=False)
    return Command(("/bin/sh", "-c", command), is_seeded=False)


def python(file: Path) -> Command:
    """Start a Python file, named from the program's folder."""
    arguments = (sys.executable, launcher.__file__, str(file))
    if launcher.RESTARTS:
        return Command((*arguments, "--restarts"), signals=True, restarts=True)
    return Command(arguments, signals=True)


def node(arguments: Sequence[str], sources: Path | None) -> Command:
    """Start Node, which is the first of `arguments`, on the copies in `sources`."""
    seeding = ("--require", str(Path(__file__).with_name("launcher.js")))
    return Command((arguments[0], *seeding, *arguments[1:]), sources=sources)


def java(sources: Sequence[Source], entry: Source, compile_: Compile) -> Command:
    """Starting a JVM takes thirty times as long as a game, so one JVM plays many."""
    path = Path(__file__).with_name("Launcher.java")
    ours = Source(str(path), path.read_text(encoding="utf-8"))
    try:
        *jvm, main = compile_(
            [*map(_with_java_stand_ins, sources), ours], _with_java_stand_ins(entry)
        )
    except BuildError:
        # It may have a `Random` of its own. Only the text as written can be blamed.
        *jvm, main = compile_([*sources, ours], entry)
    signals = not any("System.console" in each.text for each in sources)  # It bypasses System.in.
    restarts = not any("readln" in each.text for each in sources)  # It keeps the first System.in.
    return Command((*jvm, "noughts_check.Launcher", main), signals=signals, restarts=restarts)


def native(sources: Sequence[Source], entry: Source, compile_: Compile) -> Command:
    """Build C or C++ with stand-ins for Windows' console, the shell and the clock."""
    library = f"noughts_stand_ins{Path(entry.file).suffix}"
    if sys.platform == "win32":
        files = {library: stand_ins.WINDOWS_LIBRARY}
    else:
        files = {
            library: stand_ins.LIBRARY,
            "conio.h": stand_ins.CONIO,
            "windows.h": stand_ins.WINDOWS,
        }
        sources, entry = [*map(_with_own_headers, sources)], _with_own_headers(entry)
    ours = [Source(str(Path(entry.file).with_name(name)), text) for name, text in files.items()]
    return Command(tuple(compile_([*sources, *ours], entry)))


def may_need_windows(error: BuildError, sources: Sequence[Source]) -> bool:
    """The stand-ins declare only a part of what Windows' headers do."""
    is_unknown = re.search(
        r"not declared|undeclared|undefined|unknown type|not name a type|implicit decl|\bld:",
        error.crash.message,
        re.I,
    )
    has_stand_ins = sys.platform != "win32" and any(_WINDOWS_HEADER.search(s.text) for s in sources)
    return bool(is_unknown) and has_stand_ins


def _with_own_headers(source: Source) -> Source:
    text = _WINDOWS_HEADER.sub(lambda name: f'"{name[1].lower()}"', source.text)
    return Source(source.file, text)


def _with_java_stand_ins(source: Source) -> Source:
    text = source.text
    for call, stand_in in _JAVA_STAND_INS.items():
        text = re.sub(rf"(?<![\w.])(?:java\.[a-z.]+)?(?:{call})", stand_in, text)
    return Source(source.file, text)
