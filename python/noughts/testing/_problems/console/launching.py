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
"""Builds the sources, of which the second argument is the entry point, and returns what runs it."""

_WINDOWS_HEADER = re.compile(r'[<"]((?:conio|windows)\.h)[>"]', re.I)


def shell(command: str) -> Command:
    """Start the user's own command line."""
    start = ("cmd", "/c") if sys.platform == "win32" else ("/bin/sh", "-c")
    return Command((*start, command))


def python(file: Path) -> Command:
    """Start a Python file, named from the program's folder."""
    arguments = (sys.executable, launcher.__file__, str(file))
    if launcher.RESTARTS:
        return Command((*arguments, "--restarts"), signals=True, restarts=True)
    return Command(arguments, signals=True)


def node(arguments: Sequence[str], sources: Path | None) -> Command:
    """Start Node, which is the first of `arguments`, on the copies in `sources`."""
    return Command(tuple(arguments), sources=sources)


def java(sources: Sequence[Source], entry: Source, compile_: Compile) -> Command:
    """Starting a JVM takes thirty times as long as a game, so one JVM plays many."""

    def without_pauses(source: Source) -> Source:
        pause = r"(?<![\w.])(?:Thread|TimeUnit\.[A-Z]+)\.sleep\("
        return Source(source.file, re.sub(pause, "noughts_check.Launcher.sleep(", source.text))

    ours = Path(__file__).with_name("Launcher.java")
    sources = [*map(without_pauses, sources), Source(str(ours), ours.read_text(encoding="utf-8"))]
    *jvm, main = compile_(sources, without_pauses(entry))
    signals = not any("System.console" in each.text for each in sources)  # It bypasses System.in.
    return Command((*jvm, "noughts_check.Launcher", main), signals=signals, restarts=True)


def native(sources: Sequence[Source], entry: Source, compile_: Compile) -> Command:
    """Build C or C++ with stand-ins for Windows' console, the shell and the clock."""
    if sys.platform != "win32":
        sources = [*map(_with_own_headers, sources), *_stand_ins(entry)]
        entry = _with_own_headers(entry)
    return Command(tuple(compile_(sources, entry)))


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


def _stand_ins(entry: Source) -> list[Source]:
    files = {
        "conio.h": stand_ins.CONIO,
        "windows.h": stand_ins.WINDOWS,
        f"noughts_stand_ins{Path(entry.file).suffix}": stand_ins.LIBRARY,
    }
    return [Source(str(Path(entry.file).with_name(name)), text) for name, text in files.items()]
