"""Builds C and C++ with gcc or clang, which find the headers, while the linker picks the units."""

from __future__ import annotations

import contextlib
import os
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar

from noughts.testing._languages.building import (
    Built,
    Compiler,
    Complaint,
    Project,
    RejectedError,
    compile_with,
    find_tool,
    first_to_build,
    version_of,
    write,
)
from noughts.testing._languages.source.syntax import without_comments_and_strings
from noughts.testing._submission.reading import Source

PROGRAM = "program.exe" if os.name == "nt" else "program"
_INSTALL = "install Debian's g++, Xcode's command line tools or MinGW-w64"
_LOWEST_VERSION = 9
# gcc 11 and clang 13 are the first to know a name for the standards of 2023.
_LOWEST_FOR_2023 = 11
_TOO_NEW = re.compile(
    r"\W(v?format|print(ln)?|to|zip|enumerate|iota|contains|fold_left|mdspan|flat_map|generator"
    r"|unreachable|to_underlying|expected|chunk|stride|cartesian_product|repeat)\W"
    r"(is not a member|in namespace|has not been declared)? (of )?\W?std\b"
)
HEADERS = (
    "algorithm any array atomic bit bitset cassert cctype chrono climits cmath compare concepts"
    " cstdint cstdio cstdlib cstring ctime deque format fstream functional iomanip iostream"
    " iterator limits list map memory mutex numeric optional queue random ranges regex set span"
    " sstream stack stdexcept string string_view thread tuple type_traits unordered_map"
    " unordered_set utility valarray variant vector"
)


class CCompiler(Compiler):
    """For whole programs only, as C has no classes."""

    name = "C"
    family: tuple[str, ...] = ("C", "C++")
    tools: ClassVar[tuple[str, ...]] = ("gcc", "clang", "cc")

    def tool(self) -> str:
        return find_tool(self.tools, self.name, _INSTALL)

    def version(self) -> int:
        return version_of(self.tool(), ("-dumpversion",), _LOWEST_VERSION, _INSTALL)

    def dialects(self) -> list[list[str]]:
        """List the flags of each standard that a program may be written in, likeliest first."""
        return [["-x", "c", f"-std=gnu{year}", "-fcommon"] for year in ("11", "2x", "89")]

    def build(self, project: Project, folder: Path) -> Built:
        self.version()
        files = self.copy(project, folder)
        first = [*map(project.copy_name, (project.entry, *project.extras))]
        first = [first[0], *filter(is_unit, first[1:])]
        return first_to_build(
            partial(self.link, project, folder, files, flags, first) for flags in self.dialects()
        )

    def too_new(self, complaint: Complaint) -> str | None:
        if not _TOO_NEW.search(complaint.crash.message):
            return None
        return f"a newer compiler than version {self.version()} ({complaint.crash.message})"

    def copy(
        self, project: Project, folder: Path, edit: Callable[[int, str], str] = lambda _, text: text
    ) -> dict[str, str]:
        """Write the files in UTF-8, and return the user's by the names of their copies."""
        for index, source in enumerate((*project.sources, *project.extras)):
            write(folder, project.copy_name(source), edit(index, source.text) + "\n")
        # Only GNU's library has this header, which competitive programmers include.
        every = (f"#if __has_include(<{h}>)\n#include <{h}>\n#endif\n" for h in HEADERS.split())
        write(folder, "supplied/bits/stdc++.h", "".join(every))
        return {project.copy_name(source): source.file for source in project.sources}

    def link(
        self,
        project: Project,
        folder: Path,
        files: Mapping[str, str],
        flags: Sequence[str],
        first: Sequence[str],
        objects: Callable[[], Sequence[str]] = list,
    ) -> Built:
        """Link the `first` units with `objects`, and with whatever else they turn out to need."""
        entry = project.copy_name(project.entry)
        headers = [Path(name).parent for name in files if name == entry or not is_unit(name)]
        places = dict.fromkeys([*headers, *(each.parent for each in headers), Path("src")])
        command = [self.tool(), *flags, "-w", "-idirafter", "supplied"]
        command += [word for place in places for word in ("-idirafter", place.as_posix())]
        command += ["-idirafter", str(Path(project.entry.file).parent)]

        def compiled(unit: str) -> str:
            name = f"{[*first, *files].index(unit)}.o"
            compile_with([*command, "-c", unit, "-o", name], folder, files)
            return name

        linker = [self.tool(), *map(compiled, first), *objects()]
        ending = ["-o", PROGRAM, "-lm", "-pthread"]
        try:
            compile_with([*linker, *ending], folder, files)
        except RejectedError as unlinked:
            # From an archive the linker takes only what is needed, so strays do no harm.
            units, complaints = [], list[Complaint]()
            for source in project.others:
                if is_unit(name := project.copy_name(source)) and _may_serve(source):
                    try:
                        units.append(compiled(name))
                    except RejectedError as rejection:
                        complaints += rejection.complaints
            (folder / "units.a").unlink(missing_ok=True)
            archiver = find_tool(["ar"], self.name, _INSTALL)
            with contextlib.suppress(RejectedError):
                if units:
                    compile_with([archiver, "rcs", "units.a", *units], folder, files)
                    compile_with([*linker, "units.a", *ending], folder, files)
                    return Built([str(folder / PROGRAM)], folder, files)
            raise RejectedError(complaints or unlinked.complaints) from None
        return Built([str(folder / PROGRAM)], folder, files)


class CppCompiler(CCompiler):
    name = "C++"
    tools = ("g++", "clang++", "c++")

    def newest_standard(self) -> str:
        is_recent = self.version() >= _LOWEST_FOR_2023 + 2 * ("clang" in self.tool())
        return "-std=gnu++2b" if is_recent else "-std=gnu++2a"

    def dialects(self) -> list[list[str]]:
        standards = ("-std=gnu++17", self.newest_standard(), "-std=gnu++11")
        return [["-x", "c++", standard, "-fpermissive"] for standard in standards]


def is_unit(name: str) -> bool:
    """Tell a file that is compiled from a header."""
    return not Path(name).suffix.lower().startswith(".h")


def _may_serve(source: Source) -> bool:
    """A unit with a `main` is another program."""
    return not re.search(r"\bmain\s*\([^;]*\{", without_comments_and_strings(source.text))
