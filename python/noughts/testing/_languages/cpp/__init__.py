"""C++: the solution's file is included by a caller, which is linked with a driver.

The compiler itself adds a call of the driver to every block of code, the library's templates
included, which is how work is counted.
"""

from __future__ import annotations

import contextlib
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from noughts.testing._languages import drivers
from noughts.testing._languages.braces import BraceLanguage
from noughts.testing._languages.building import (
    Built,
    Objection,
    Project,
    RejectedError,
    compile_with,
    first_to_build,
    write,
)
from noughts.testing._languages.cpp.compiler import HEADERS, CppCompiler
from noughts.testing._languages.cpp.lines import with_lines
from noughts.testing._languages.source.declarations import Written
from noughts.testing._languages.source.syntax import words_in
from noughts.testing._model.cases import Signature
from noughts.testing._model.errors import UncheckableError

_HERE = Path(__file__).parent
# The whole library takes seconds to read, so at first a header is included only for these names.
_HEADERS = {
    "algorithm": r"min|max|sort|count(_if)?|find(_if)?|(all|any|none)_of|m(in|ax)_element|fill(_n)?"
    r"|equal|reverse|transform|for_each|copy|ranges|swap",
    "iostream": "cout|cerr|cin|endl|ostream",
    "string": "string(_view)?|to_string",
    "numeric": "accumulate|reduce|iota|inner_product",
    "cstring": r"mem(set|cpy|cmp)|str(len|cmp)",
    "cstdio": "printf|puts|scanf",
    "cmath": "pow|sqrt|fabs|floor|ceil",
    "memory": r"(unique|shared)_ptr|make_(unique|shared)",
    "functional": r"function|plus|greater|hash",
    "stdexcept": r"\w+_error|invalid_argument|out_of_range",
    "cassert": "assert",
    "climits": r"\w+_(MAX|MIN)",
    "cstdint": r"u?int\d+_t",
    "ranges": "views",
    **dict.fromkeys(("cstdlib", "vector", "utility"), r"\w+"),
}
_NEEDS_20 = re.compile(r"\b(ranges|views|span|concept|requires|consteval)\b|\.contains\(|<=>")
_TYPES = {
    "int": "int",
    "int[][]": "std::vector<std::vector<int>>",
    "string[]": "std::vector<std::string>",
}
_CHECKS = (
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
    "-fsanitize=return,bounds",
    "-fsanitize-undefined-trap-on-error",
    "-fsanitize-coverage=trace-pc",
    "-Dmain=noughts_users_main",
)


class Cpp(CppCompiler, BraceLanguage):
    clue = r"^\s*(?:\d+\W?\s+)?(?:public ?:\s*$|#include\s*<)|\bvector<"
    shared_state = "a static member or a global"
    step_noun = "blocks run"

    def build(self, project: Project, folder: Path) -> Built:
        if project.solution is None:
            return super().build(project, folder)
        self.version()
        with ThreadPoolExecutor(1) as pool:
            driver = pool.submit(_driver_objects, self.tool(), project, folder / "driver").result
            return self._build_solution(project, folder, driver)

    def _build_solution(
        self, project: Project, folder: Path, driver: Callable[[], list[str]]
    ) -> Built:
        assert project.solution
        caller = _caller(*project.solution)
        named = [each for each in project.others if Path(each.file).name in project.entry.text]
        code = "\n".join(each.text for each in (project.entry, *named))

        def way(
            flags: list[str], prelude: str, caller: str = caller, *, lines: bool = False
        ) -> Built:
            files = self.copy(project, folder, with_lines) if lines else self.copy(project, folder)
            write(
                folder, "prelude.hpp", f'#include "{(_HERE / "driver.hpp").as_posix()}"\n{prelude}'
            )
            write(folder, "caller.cpp", f'#include "{project.copy_name(project.entry)}"\n{caller}')
            flags = [*flags, *_CHECKS, "-include", "prelude.hpp"]
            built = self.link(project, folder, files, flags, ["caller.cpp"], driver)
            return replace(built, files={str(at): file for at, file in enumerate(files.values())})

        def as_written(flags: list[str], prelude: str) -> Built:
            try:
                way(flags, prelude)
            except RejectedError as rejection:
                if any(each.about is Objection.CALLER for each in rejection.complaints):
                    way(flags, prelude, _NO_CALLER)  # Its own mistake may have spilled into ours.
                raise
            with contextlib.suppress(RejectedError):
                return way(flags, prelude, lines=True)
            return way(flags, prelude)

        write(folder, "nothing/bits/stdc++.h", "")
        standard = self.newest_standard() if _NEEDS_20.search(code) else "-std=gnu++17"
        with contextlib.suppress(RejectedError):
            return way([standard, "-I", "nothing"], _light_prelude(code + caller), lines=True)
        settings = [([self.newest_standard()], "#include <bits/stdc++.h>\nusing namespace std;\n")]
        if "#include" in code:  # It may be whole by itself, and clash with what we supply.
            settings += [([standard], "#include <string>\n#include <vector>\n")]
        return first_to_build(partial(as_written, *each) for each in settings)


def _driver_objects(compiler: str, project: Project, folder: Path) -> list[str]:
    sources = [_HERE / "driver.cpp", _HERE / "library.cpp"]
    objects = [str(folder / each.with_suffix(".o").name) for each in sources]
    if drivers.restore(project.drivers, compiler, folder):
        return objects
    folder.mkdir(exist_ok=True)
    flags = ["-std=gnu++17", "-O1", "-fno-builtin", "-U_FORTIFY_SOURCE", "-w", "-c"]
    try:
        compile_with([compiler, *flags, *map(str, sources)], folder, {})
    except RejectedError as error:
        raise UncheckableError(
            f"this compiler cannot build the harness's driver, which {error}"
        ) from None
    drivers.keep(project.drivers, compiler, map(Path, objects))
    return objects


def _light_prelude(code: str) -> str:
    words = words_in(code)
    named = {name: name for name in HEADERS.split() if name not in ("format", "bit", "any")}
    headers = [
        f"#include <{header}>\n"
        for header, names in (named | _HEADERS).items()
        if any(map(re.compile(names).fullmatch, words))
    ]
    return "".join(headers) + "using namespace std;\n"


_NO_CALLER = """
void* noughts_check::create(const Number*) { return 0; }
void noughts_check::destroy(void*) {}
void noughts_check::call(void*, const Number*) {}
const noughts_check::Number noughts_check::fixed_grid[2] = {};
"""


def _caller(solution: Written, signature: Signature) -> str:
    """Write the calls that the driver makes. An `int` here follows any `#define int` of theirs."""
    numbers = ", ".join(f"numbers[{at}]" for at in range(len(signature.constructor_parameters)))
    reads = "".join(
        f"{_TYPES[kind]} value{at}; read(numbers, value{at}); "
        for at, kind in enumerate(signature.types)
    )
    values = ", ".join(f"value{at}" for at in range(len(signature.types)))
    name = "::" + "::".join(solution.path)
    made = "new char" if solution.is_function else f"new {name}({numbers})"
    callee = name if solution.is_function else f"((Object)object)->{signature.method}"
    sides = re.findall(r"\w\s*\[(\d+)\]\s*\[(\d+)\]\s*[;=,{]", solution.code)
    rows, cols = max(((int(a), int(b)) for a, b in sides), key=min, default=(0, 0))
    return f"""
namespace noughts_check {{
auto make(const Number* numbers) {{ return {made}; }}
using Object = decltype(make(nullptr));
void* create(const Number* numbers) {{ return make(numbers); }}
void destroy(void* object) {{ delete (Object)object; }}
void call(void* object, const Number* numbers) {{
    {reads}start_counting(); (Answer(), {callee}({values})); }}
const Number fixed_grid[2] = {{{rows}, {cols}}};
}}
"""
