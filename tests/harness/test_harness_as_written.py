"""Code is built as it was written, and only its author's own mistakes are held against it.

A source with the planted fault proves that it was built and run, and is quicker than a pass.
"""

import json
import os
import stat
from pathlib import Path

import pytest
from foreign_sources import COUNTERS, FIRST_LINE, cases, needs, no_anti_diagonal, starting_with
from solution_sources import COUNTERS as PYTHON
from solution_sources import FIND_WINNER, NO_ANTI_DIAGONAL, edited
from solution_sources import starting_with as python_starting_with

from noughts.testing import check, replay
from noughts.testing._languages.java import Java
from noughts.testing._model import limits

pytestmark = pytest.mark.slow

JAVA, CPP, JS, TS = map(no_anti_diagonal, ("java", "cpp", "js", "ts"))
PLANTED = "misses wins on the anti-diagonal"
JAVA_MOVE = JAVA[JAVA.index("    public int move") : JAVA.rindex("}")]
SIGN = "player == 1 ? 1 : -1"


def java_state(text, prefix):
    return edited(text, *(each for name in ("diag", "anti") for each in (f"{name} ", prefix[name])))


# fmt: off
STYLES = [
    ("java", {"a.java": edited(JAVA, "public class TicTacToe", "abstract class Base<T>",
                               "public TicTacToe", "Base")
              + "class TicTacToe extends Base<String> { TicTacToe(int n) { super(n); } }"}),
    ("java", {"a.java": "interface Plays { Counts counts();\n"
              "default int move(int r, int c, int p) { return counts().put(r, c, p); } }\n"
              "class TicTacToe implements Plays { Counts all; TicTacToe(int n) { all = new "
              "Counts(n); }"
              " public Counts counts() { return all; } }\n"
              + edited(JAVA, "TicTacToe", "Counts", "move", "put")}),
    ("java", {"a.java": "record TicTacToe(int n, int[] rows, int[] cols, int[] both) {\n"
              "TicTacToe(int n) { this(n, new int[n], new int[n], new int[2]); }\n"
              + java_state(JAVA_MOVE, {"diag": "both[0] ", "anti": "both[1] "}) + "}"}),
    ("java", {"a.java": "import java.awt.*;\n"
              + edited(JAVA, "int n, diag", "List widget; int noughts, n, diag")}),
    ("cpp", {"a.cpp": "namespace long_name { int one = 1; }\nnamespace ln = long_name;\n"
             + edited(CPP, "? 1 :", "? ln::one :")}),
    ("cpp", {"a.cpp": "template <class T> concept Small = sizeof(T) < 9;\n"
             "int sign(Small auto player) { return 3 - 2 * player; }\n"
             + edited(CPP, SIGN, "sign(player)")}),
    ("cpp", {"a.cpp": "template <class T = int> " + edited(CPP, "vector<int>", "vector<T>")}),
    ("cpp", {"a.cpp": "template <class T> " + edited(CPP, "TicTacToe", "Game")
             + "using TicTacToe = Game<int>;"}),
    ("cpp", {"a.cpp": "#include <vector>\nint count = 1, noughts;\n"
             + edited(CPP, "vector<", "std::vector<", "? 1 :", "? count :")}),
    ("cpp", {"a.cpp": "#define int long long\n#define rep(i, n) for (int i = 0; i < n; i++)\n"
             + edited(CPP, "rows[row] += step;", "rep(i, 2) rows[row] += i * step;")
             + "signed main() {}"}),
    ("ts", {"a.ts": "function negated(_: any, __: string, descriptor: PropertyDescriptor) {\n"
            "const old = descriptor.value;\n"
            "descriptor.value = function (...all: number[]) { return 0 - old.apply(this, "
            "all); }; }\n"
            "function sealed(made: Function) { Object.seal(made); }\n@sealed\n"
            + edited(TS, "public move", "@negated move", "return player", "return -player")}),
    ("ts", {"a.ts": "function negated(old: any, context: ClassMethodDecoratorContext) {\n"
            "return function (this: any, ...all: number[]) { return 0 - old.apply(this, "
            "all); }; }\n"
            + edited(TS, "public move", "@negated\nmove", "return player", "return -player")}),
    ("ts", {"a.ts": edited(TS, SIGN, "TicTacToe.Signs.of(player)")
        + "export namespace TicTacToe.Signs {\n"
            "export const of = (player: number) => 3 - 2 * player; }"}),
    ("ts", {"a.ts": edited(TS, "private rows: number[];", "rows = Array(this.n).fill(0);",
                           "this.rows = new Array<number>(n).fill(0);", "")}),
    ("ts", {"a.ts": "import { type Mark, Sign, sign } from './lib';\n" + edited(TS, SIGN,
        "sign(player)"),
            "lib/index.ts": "export { Sign, Mark, sign } from './signs';",
            "lib/signs.ts": "export interface Sign {}\nexport type Mark = 1 | 2;\n"
            "export const sign = (player: Mark) => 3 - 2 * player;"}),
    ("js", {"a.mjs": "const here = import.meta.url;\nawait null;\nexport default " + JS}),
    ("js", {"a.mjs": "import { sign } from './b.mjs';\nexport const ONE = 1;\n"
            + edited(JS, SIGN, "sign(player)"),
            "b.mjs": "import { ONE } from './a.mjs';\n"
            "export function sign(player) { return player == 1 ? ONE : -ONE; }"}),
    ("js", {"a.js": edited(JS, "this.diag", "this.#diag", "this.anti", "this.#anti", "Toe {",
                           "Toe { #diag; #anti;", "Array(n).fill(0);\n    }",
                           "Array(n).fill(0); Object.freeze(this); }")}),
    ("js", {"a.js": "(function (root, make) { module.exports = make(); })(this, function () {\n"
            + JS + "return TicTacToe; });"}),
    ("java", {"a.md": "Mine:\n~~~java\n" + JAVA.replace("public ", "") + "~~~"}),
    ("java", {"a.txt": JAVA.replace("public ", "")}),
    ("js", {"a.js": edited(JS, "TicTacToe", "Tally", "move", "put") + "function TicTacToe(n) {\n"
            "const all = new Tally(n); return Object.freeze({ move(...a) { return "
            "all.put(...a) } }) }"}),
    ("js", {"a.js": edited(JS, "TicTacToe", "Tally", "move", "put")
            + "var TicTacToe = (function () { function Game(n) { this.all = new Tally(n); }\n"
            "Game.prototype = { constructor: Game, spare: function (a, b) {},\n"
            "move: function (r, c, p) { return this.all.put(r, c, p); } }; return Game; })();"}),
    ("js", {"a.js": "class Blank { move() {} }\nconst counting = (Base) => "
            + edited(JS, "TicTacToe", "extends Base", "r(n) {", "r(n) { super();")
            + "class TicTacToe extends [counting].reduce((Base, mix) => mix(Base), Blank) {}"}),
]
# fmt: on


@pytest.mark.parametrize(("language", "files"), cases(STYLES))
def test_a_less_common_style_is_built_and_run(language, files, grade):
    result = grade(files)
    assert [report.failure.hint for report in result.reports] == [PLANTED], result.notes
    assert "left out" not in result.notes


@needs("js")
def test_a_parameter_may_be_taken_apart(command, save):
    source = "export function validTicTacToe([top, middle, bottom]) { return top[0] != 'Z'; }"
    (solution,) = command(save(source, "a.mjs"), "--json").solutions
    assert (solution["verdict"], solution["failure"]["got"]) == ("wrong", True)


# fmt: off
BROKEN_DEMOS = [
    ("java", JAVA[: JAVA.rindex("}")] + "public static void main(String[] a) { run(1; }\n}", 17),
    ("java", JAVA + 'class Demo { int x = "one"; }', 18),
    ("cpp", CPP + "int main() { TicTacToe game(3) }", 18),
    ("js", JS + "function main() { run(1; }", 18),
]
# fmt: on


@pytest.mark.parametrize(("language", "source", "line"), cases(BROKEN_DEMOS))
def test_a_demo_that_does_not_compile_is_a_note(language, source, line, grade):
    result = grade({f"a.{language}": source})
    assert [report.failure.hint for report in result.reports] == [PLANTED]
    assert f"left out what the solution does not use, at line {line}: " in result.notes


# fmt: off
TYPOS = [
    ("js", "function TicTacToe(n) {}\nTicTacToe.prototype.move = function (row, col, player) {\n"
           "  if (row {\n    return 1;\n  }\n};\n", 3),
    ("js", "export " + starting_with("js", "if (row {}"), FIRST_LINE),
    ("java", "class Outer {\nstatic " + starting_with("java", "if (row {}") + "}", FIRST_LINE + 1),
    ("java", "import org.junit.*;\n" + starting_with("java", "rows.lenght = 1;"), FIRST_LINE + 1),
    ("java", edited(JAVA, SIGN, "Signs.of(player)")
        + "class Signs { int of(int p) { return q; } }", 8),
    ("cpp", "int sign(int p) { return q; }\n" + edited(CPP, SIGN, "sign(player)"), 1),
    ("cpp", "int one = ;\n" + edited(CPP, "? 1 :", "? one :"), 1),
    ("cpp", "Here is my answer\n" + starting_with("cpp", "row = nothing;"), FIRST_LINE + 1),
]
# fmt: on


@pytest.mark.parametrize(("language", "source", "line"), cases(TYPOS))
def test_a_typo_in_what_is_graded_is_one_error_with_its_line(language, source, line, grade):
    (report,) = grade({f"a.{language}": source}).reports
    assert (report.verdict, report.failure.hint.partition(":")[0]) == ("error", f"line {line}")


# fmt: off
LACKS = [
    ("java", "import lombok.Data;\n@Data " + COUNTERS["java"], "Lombok"),
    ("java", "import com.google.common.collect.Table;\n" + starting_with("java", "Table t;"),
     "com.google.common.collect"),
    ("cpp", "#include <no_such/grid.hpp>\n" + starting_with("cpp", "no_such::grid g;"),
        "no_such/grid"),
    ("js", "const { zeros } = require('no-such');\n" + starting_with("js", "zeros(1);"), "no-such"),
    ("ts", edited(COUNTERS["ts"], "diag = 0;", "@observed diag = 0;"), "needs tsc"),
]
# fmt: on


@pytest.mark.parametrize(("language", "source", "words"), cases(LACKS))
def test_a_missing_library_is_unchecked(language, source, words, command, save):
    result = command(save(source, f"a.{language}"))
    assert (result.status, result.out) == (2, "")
    assert words in result.err


@pytest.mark.parametrize(
    "source",
    [
        "import no_such\n" + python_starting_with("no_such.log(row)"),
        "from no_such import *\n" + python_starting_with("helper(row)"),
        "import no_such\nZERO = no_such.zero\n" + python_starting_with("row += ZERO"),
        python_starting_with("if self.n == 4: import no_such"),
    ],
)
def test_a_missing_python_module_is_unchecked(source, save):
    report = check(Path(save(source)))
    assert (report.verdict, report.score) == ("unchecked", None)
    assert "needs the module no_such" in report.failure.hint


@needs("java")
@pytest.mark.parametrize(
    ("statement", "version", "verdict"),
    [("getFirst(1, 2)", 17, None), ("getFirst(1, 2)", 21, "error"), ("getFrist()", 17, "error")],
)
def test_a_newer_jdks_method_is_not_a_typo(statement, version, verdict, grade, monkeypatch):
    monkeypatch.setattr(Java, "version", lambda _: version)
    # No JDK has this overload, so that any of them complains of it.
    source = starting_with("java", f"new Object().{statement};")
    if verdict:
        assert grade({"a.java": source}).reports[0].verdict == verdict
    else:
        with pytest.raises(
            Exception, match=r"line 8 of a\.java needs JDK 21, and javac is version 17"
        ):
            grade({"a.java": source})


@pytest.mark.unix("shell scripts")
@pytest.mark.parametrize(
    ("language", "tool", "script", "words"),
    [
        ("js", "node", "echo v12.22.9", "node is version 12, and 16 is needed: install"),
        ("cpp", "g++", "echo 7", "g++ is version 7, and 9 is needed: install"),
        ("java", "javac", 'echo javac 1.7.0; [ "$2" = -version ]', "javac is version 7, and 8 is"),
        (
            "java",
            "javac",
            "echo No Java runtime; exit 1",
            "does not work (No Java runtime): install",
        ),
    ],
)
def test_a_tool_that_is_too_old_says_what_to_install(
    language, tool, script, words, command, save, tmp_path, monkeypatch
):
    fake = Path(save(f"#!/bin/sh\n{script}\n", tool))
    fake.chmod(fake.stat().st_mode | stat.S_IEXEC)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    result = command(save(COUNTERS[language], f"a.{language}"))
    assert (result.status, result.out) == (2, "")
    assert words in result.err


def test_the_graders_variables_stay_with_the_grader(command, save, monkeypatch):
    monkeypatch.setenv("SOME_TOKEN", "hunter2")
    path = save("import os\n" + python_starting_with("raise KeyError(os.getenv('SOME_TOKEN'))"))
    assert command(path, "--json").solutions[0]["failure"]["hint"] == "line 11: KeyError: None"


@needs("java")
def test_java_options_in_the_environment_change_nothing(grade, monkeypatch):
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC")
    assert grade({"a.java": JAVA}).reports[0].failure.hint == PLANTED


@needs("cpp")
def test_a_legacy_encoding_builds_and_is_named_when_it_does_not(command, save):
    comment = "// 勝敗の判定に使う表\n"
    (solution,) = command(save((comment + CPP).encode("shift_jis"), "a.cpp"), "--json").solutions
    assert solution["failure"]["hint"] == PLANTED
    broken = comment + starting_with("cpp", "oops;")
    assert (
        "a.cpp is not UTF-8, and was read as" in command(save(broken.encode("cp932"), "a.cpp")).out
    )


@needs("java")
def test_markdown_is_graded_in_each_of_its_languages(command, save):
    page = f"# Mine\n```python\n{NO_ANTI_DIAGONAL}```\nAnd again:\n```java\n{JAVA}```\n"
    solutions = command(save(page, "notes.md"), "--json").solutions
    assert [(each["line"], each["failure"]["hint"]) for each in solutions] == [
        (3, PLANTED),
        (26, PLANTED),
    ]


@pytest.mark.parametrize(
    "rest",
    ["\nprint results\n", "-" * 20 + "\n      scrap = 1\n   more = 2\n", "====\n  def f(:\n"],
)
def test_what_follows_a_python_class_does_not_change_it(rest, grade):
    source = edited(NO_ANTI_DIAGONAL, "abs(total) == self.n", "abs(total / self.n) == 1")
    source = edited(source, "        step =", "        assert 1 / 2\n        step =")
    result = grade({"a.py": source + rest})
    assert [report.failure.hint for report in result.reports] == [PLANTED]
    assert "skipped" in result.notes


def test_a_bare_function_may_have_a_space_before_its_bracket(grade):
    body = FIND_WINNER.split("\n", 2)[2].replace("\n    ", "\n")[4:]
    (report,) = grade({"a.py": "def judge (moves):\n" + body}, "1275").reports
    assert (report.name, report.verdict) == ("judge", "pass")


def notebook(*cells):
    kinds = ("markdown" if cell.startswith("#") else "code" for cell in cells)
    cells = [{"cell_type": kind, "source": cell} for kind, cell in zip(kinds, cells, strict=True)]
    return json.dumps({"cells": cells})


def test_in_a_notebook_the_later_class_counts_and_places_name_the_cell(command, save):
    crashes = python_starting_with("raise KeyError")
    result = command(save(notebook(NO_ANTI_DIAGONAL, "# Again", crashes), "a.ipynb"))
    assert result.out.count("TicTacToe (cell") == 1
    assert "TicTacToe (cell 3, line 1): error" in result.out
    assert "cell 3, line 10, in move" in result.out


def test_the_first_lesson_is_graded_by_its_exercise(command, save):
    import noughts.lessons

    lesson = json.loads(Path(noughts.lessons.__file__).with_name("1-counters.ipynb").read_bytes())
    for cell in lesson["cells"]:
        if "".join(cell["source"]).startswith("class MyTicTacToe"):
            cell["source"] = edited(PYTHON, "TicTacToe", "MyTicTacToe")
    path = save(json.dumps(lesson), "1-counters.ipynb")
    assert [(each["name"], each["verdict"]) for each in command(path, "--json").solutions] == [
        ("MyTicTacToe", "pass")
    ]


def test_a_slow_import_is_no_endless_loop(grade, monkeypatch):
    monkeypatch.setattr(limits, "CALL_CPU_SECONDS", 0.5)
    slow = (
        "import time\nend = time.thread_time() + 1\nwhile time.thread_time() < end: pass\nONE = 1"
    )
    source = "import slow_to_load\n" + edited(
        NO_ANTI_DIAGONAL, "step = 1 if", "step = slow_to_load.ONE if"
    )
    result = grade({"a.py": source, "slow_to_load.py": slow})
    assert (result.reports[0].failure.hint, result.notes) == (PLANTED, "")


@pytest.mark.parametrize("language", ["py", pytest.param("js", marks=needs("js"))])
def test_a_file_can_be_replayed(language, save):
    path = Path(save({"py": NO_ANTI_DIAGONAL, "js": JS}[language], f"a.{language}"))
    calls = ["TicTacToe", "move", "move", "move"] * 2
    arguments = [[2], [0, 1, 1], [1, 1, 2], [1, 0, 1], [2], [0, 0, 2], [1, 1, 1], [0, 1, 2]]
    assert replay(path, calls, arguments) == [None, 0, 0, 0, None, 0, 0, 2]
    with pytest.raises(TypeError, match="nothing to run"):
        replay(Path(save("x = 1")), calls, arguments)
