"""Java: javac finds the classes that are needed, and a driver calls the solution by reflection."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from noughts.testing._languages import drivers
from noughts.testing._languages.braces import BraceLanguage
from noughts.testing._languages.building import (
    Built,
    Complaint,
    Project,
    RejectedError,
    compile_with,
    find_tool,
    first_to_build,
    version_of,
    write,
)
from noughts.testing._languages.java.counting import counted
from noughts.testing._languages.source.outline import Outline, Part
from noughts.testing._languages.source.syntax import blank, without_comments_and_strings, words_in
from noughts.testing._model import limits
from noughts.testing._model.cases import Signature
from noughts.testing._model.errors import UncheckableError
from noughts.testing._submission.reading import Source

_INSTALL = "install a JDK, such as Debian's default-jdk or Temurin from adoptium.net"
_LOWEST_VERSION = 8
# A short run is over before the optimising compiler or a parallel collector could pay.
_JVM_FLAGS = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData")
_JAVAC_FLAGS = (
    *(f"-J{flag}" for flag in (*_JVM_FLAGS, "-Duser.language=en")),
    *("-encoding", "UTF-8", "-nowarn", "-proc:none", "-XDstringConcat=inline"),
    *("-sourcepath", "src", "-cp", ".", "-d", "."),
)
# The driver counts a sorted collection's comparisons. Java 8 needs no leave for that.
_OPEN_COLLECTIONS = (
    "-XX:+IgnoreUnrecognizedVMOptions",
    *(f"--add-opens=java.base/java.{name}=ALL-UNNAMED" for name in ("util", "util.concurrent")),
)
_PACKAGES = "util util.function util.stream util.concurrent util.concurrent.atomic math io"
_PRELUDE = "".join(f"import java.{name}.*; " for name in _PACKAGES.split())
# LeetCode supplies JavaFX's, which a JDK lacks.
_PAIR = """class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> {
    Pair(K key, V value) { super(key, value); } }"""
_PACKAGE = re.compile(r"\A\s*package\s+([\w.]+)\s*;")
_MAIN = re.compile(r"\bvoid\s+main\s*$")
# What each version brought: names that an older javac cannot find, and syntax that it cannot read.
_NEW_NAMES = {
    21: r"(get|remove|add)(First|Last)|reversed|clamp|Sequenced\w+|(first|last)Entry",
    16: "toList|mapMulti|formatted",
    11: "repeat|isBlank|strip|lines",
    10: "var|copyOf",
    9: "of|ofEntries|takeWhile|checkIndex",
}
_NEW_SYNTAX = {
    25: r"^import module|^void main\s*\(|\bIO\.(print|read)",
    22: r"[(, ]_\s*(->|[,):=])",
    21: r"\b(case|instanceof)\s+[A-Z][\w.<>]*(\s*\(|\s+\w+\s*(->|:|when\b))|\bcase null\b",
    17: r"\b(sealed|permits)\b",
    16: r"\brecord\s+\w+\s*[(<]|\binstanceof\s+[\w.<>]+\s+\w",
    15: '"""',
    14: r"\b(case\b.*|default\s*)->|\byield\b|(=|return)\s*switch\b",
}


class Java(BraceLanguage):
    name = "Java"
    family = ("Java",)
    clue = r"^\s*(?:\d+\W?\s+)?(?:public|private) (?:static )?(?:int|String|boolean) \w+ ?\(.*\w \w"
    shared_state = "a static field"

    def tool(self) -> str:
        home = os.environ.get("JAVA_HOME")
        return find_tool(["javac", *([f"{home}/bin/javac"] if home else [])], self.name, _INSTALL)

    def version(self) -> int:
        return version_of(self.tool(), ("-J-Xint", "-version"), _LOWEST_VERSION, _INSTALL)

    def build(self, project: Project, folder: Path) -> Built:
        def way(project: Project, prelude: str, *, counting: bool = False) -> Built:
            shutil.rmtree(folder / "src", ignore_errors=True)
            return self._compile(project, folder, prelude, counting)

        if project.solution is None:
            return way(project, "")
        try:
            return way(project, _PRELUDE, counting=True)
        except RejectedError:
            # Our imports, or a stranger's class beside it, may clash with what it means.
            settings = [(project, _PRELUDE)]
            if re.search(r"import (?!java\.util\.\*)[\w.]+\*", project.entry.text):
                settings.append((project, ""))
            if project.others:
                settings.append((replace(project, others=()), _PRELUDE))
            return first_to_build(partial(way, *each) for each in settings)

    def too_new(self, complaint: Complaint) -> str | None:
        line = complaint.crash.places[-1].source if complaint.crash.places else ""
        symbol = complaint.crash.message.partition("cannot find symbol: ")[2]
        needed = [v for v, names in _NEW_NAMES.items() if re.match(rf"\w+ ({names})\b", symbol)]
        needed += [version for version, syntax in _NEW_SYNTAX.items() if re.search(syntax, line)]
        if max(needed, default=0) <= self.version():
            return None
        return f"JDK {max(needed)}, and javac is version {self.version()}: install a newer JDK"

    def lacks(self, code: str, imports: Sequence[Part]) -> str | None:
        # Without it, a class that it gives `equals` would compile, and then give wrong answers.
        if any("lombok" in part.code for part in imports) and "@" in code:
            return "it needs Lombok, which is not supplied: run delombok, and check its output"
        return None

    def forgiven(self, text: str, complaints: Sequence[Complaint]) -> str:
        """A file is often handed in without its annotations' library, or its own interface."""
        messages = "\n".join(each.crash.message for each in complaints)
        unknown = "|".join(re.findall(r"cannot find symbol: class (\w+)", messages))
        if not unknown:
            return text
        annotation = rf"@(?:{unknown}|Override)\b(?:\([^()]*\))?"
        clause = rf"\b(?:implements|extends)\s+(?:{unknown})\s*(?=\{{)"
        return re.sub(f"{annotation}|{clause}", lambda found: blank(found[0]), text)

    def driver_arguments(self, class_name: str, call: Signature) -> list[str]:
        """Start the driver, and tell it what to call."""
        counts = map(str, (len(call.constructor_parameters), len(call.parameters)))
        return [*_OPEN_COLLECTIONS, "noughts_check.Driver", class_name, call.method, *counts]

    def _compile(self, project: Project, folder: Path, prelude: str, counting: bool) -> Built:
        files: dict[str, str] = {}
        entry = Outline(project.entry, self.name, project.entry.text)
        package = _package_of(entry)
        units = [*_units(entry, whole=True)]
        for source in project.extras:
            units += _units(Outline(source, self.name, source.text), whole=True)
        roots = [name for name, _, _ in units]
        declared = {_path(package, part.names[0]) for part in _types_in(entry)}
        for source in sorted(project.others, key=lambda each: _distance(each, project.entry)):
            others = _units(Outline(source, self.name, source.text), whole=False)
            units += [unit for unit in others if unit[0] not in declared]
        for name, source, text in units:
            if name not in files:
                files[name] = source.file
                text = _after_package(counted(text) if counting else text, prelude)
                write(folder, name, text)
        if project.solution and (pair := _path(package, "Pair")) not in {*files, *declared}:
            write(folder, pair, f"package {package}; {_PAIR}" if package else _PAIR)
        driver = folder / "noughts_check"
        is_first = project.solution and not drivers.restore(project.drivers, self.tool(), driver)
        if is_first:  # Built beside a solution, the driver costs no start of javac.
            roots.append("src/noughts_check/Driver.java")
            write(folder, roots[-1], _DRIVER.read_text(encoding="utf-8"))
        try:
            compile_with([self.tool(), *_JAVAC_FLAGS, *roots], folder, files)
        except (RejectedError, UncheckableError):
            self.version()  # Asking starts a JVM, and one that is too old cannot build the driver.
            raise
        if is_first:
            drivers.keep(project.drivers, self.tool(), driver.glob("Driver*.class"))
        by_name = {Path(name).name: file for name, file in reversed(files.items())}
        return Built([*self._java(folder), *self._start(project, entry)], folder, by_name, counting)

    def _start(self, project: Project, entry: Outline) -> list[str]:
        """Name the class to start, with its arguments."""
        package = _package_of(entry)
        if project.solution is None:
            mains = (
                each for each in entry.every_part() if _MAIN.search(each.head.partition("(")[0])
            )
            around = [each.names[0] for main in islice(mains, 1) for each in main.around()]
            return [f"{package}.{'$'.join(around or [_stem(entry)])}".lstrip(".")]
        declared, call = project.solution
        return self.driver_arguments(f"{package}.{'$'.join(declared.path)}".lstrip("."), call)

    def _java(self, classes: Path) -> list[str]:
        # The `java` on the PATH may be older than the compiler.
        beside = os.path.join(os.path.dirname(os.path.realpath(self.tool())), "java")
        java = shutil.which(beside + ".exe" * (os.name == "nt")) or find_tool(
            ["java"], self.name, _INSTALL
        )
        heap = ["-Xms16m", f"-Xmx{limits.MEMORY_MEGABYTES}m"]
        return [java, *_JVM_FLAGS, *heap, "-Dfile.encoding=UTF-8", "-cp", str(classes)]


_DRIVER = Path(__file__).with_name("Driver.java")


def _units(outline: Outline, *, whole: bool) -> Iterator[tuple[str, Source, str]]:
    """Yield files as javac wants them: named after their class, in their package's folder.

    It looks for a neighbour's classes one at a time, so each gets a file of its own.
    """
    package, types = _package_of(outline), _types_in(outline)
    if whole or len(types) < 2:
        stem, text = _stem(outline), outline.text
        for part in types:
            if part.names[0] != stem and (public := re.search(r"\bpublic\b", part.head)):
                start, end = (part.start + at for at in public.span())
                text = text[:start] + blank(public[0]) + text[end:]
        yield _path(package, stem), outline.source, text
        return
    for part in types:
        text = outline.without(each for each in types if each is not part)
        yield _path(package, part.names[0]), outline.source, text


def _types_in(outline: Outline) -> list[Part]:
    return [part for part in outline.parts if part.scope and part.names]


def _stem(outline: Outline) -> str:
    types = sorted(_types_in(outline), key=lambda part: "public" not in words_in(part.head))
    is_compact = any(_MAIN.search(part.head.partition("(")[0]) for part in outline.parts)
    return types[0].names[0] if types and not is_compact else "CompactProgram"


def _package_of(outline: Outline) -> str:
    found = _PACKAGE.match(outline.bare)
    return found[1] if found else ""


def _path(package: str, name: str) -> str:
    return "/".join(filter(None, ["src", *package.split("."), f"{name}.java"]))


def _after_package(text: str, prelude: str) -> str:
    found = _PACKAGE.match(without_comments_and_strings(text))
    at = found.end() if found else 0
    return text[:at] + prelude + text[at:]


def _distance(source: Source, entry: Source) -> int:
    """Of two classes with one name, the nearer is the likelier to be meant."""
    return len(set(Path(source.file).parents) ^ set(Path(entry.file).parents))
