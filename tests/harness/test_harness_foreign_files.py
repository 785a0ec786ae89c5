"""Java, C++, JavaScript and TypeScript as people save them, in one file or several.

Each holds the same planted fault, which is quicker to find than a pass, and proves that it ran.
"""

import textwrap

import pytest
from foreign_sources import COUNTERS, cases, no_anti_diagonal
from solution_sources import edited

pytestmark = pytest.mark.slow

JAVA, CPP, JS, TS = map(no_anti_diagonal, ("java", "cpp", "js", "ts"))
PROSE = """\
https://leetcode.com/problems/design-tic-tac-toe/
348. Design it (you needn't check that
Example:
TicTacToe toe = new TicTacToe(3);
toe.move(0, 0, 1); -> gives 0 (no one's won)
|X| | |
"""
JS_BODY = JS[JS.index("move(") + 4 : JS.rindex("}")]
PROTOTYPE = f"""\
const TicTacToe = function (n) {{
    Object.assign(this, {{ n, diag: 0, anti: 0, rows: zeros(n), cols: zeros(n) }})
}}
TicTacToe.prototype.move = function {JS_BODY}
function zeros(n) {{ return Array(n).fill(0) }}
"""
CPP_HEADER = CPP[: CPP.index("    int move")] + "    int move(int, int, int);\n};\n"
CPP_MEMBER = "int TicTacToe::" + CPP[CPP.index("move(") : CPP.rindex("};")]

SAVED = [
    (
        "java",
        {
            "Outer.java": "class Outer extends Lost { Logger log; static int one = 1;\n"
            "static int sign(int player) { return player == one ? 1 : -1; }\n"
            "void demo() { Lost.print(); } class Draft { int n = oops; }\n"
            + edited(JAVA, "player == 1 ? 1 : -1", "sign(player)")
            + "}"
        },
        "cannot find symbol: class Logger",
    ),
    (
        "cpp",
        {
            "a.cpp": f"#if 0\n#ifdef OLD\n#endif\n{CPP}#else\n"
            "using namespace testing;\nusing ::testing::Eq;\nvoid show(TreeNode* root);\n"
            "namespace own { const int ONE = 1; }\nusing namespace own;\nint sign(int);\n"
            + edited(CPP, "player == 1 ? 1 : -1", "sign(player)", "public:", "mutex lock; public:")
            + "int sign(int player) { return player == ONE ? 1 : -1; }\n#endif\n"
        },
        "at line 22: does not compile",
    ),
    (
        "js",
        {
            "a.js": "const UP = 1;\n"
            + edited(
                PROTOTYPE,
                *("const TicTacToe", "TicTacToe"),
                *("const step = player == 1 ? 1 : -1", "const { step = UP * 3 - 2 * player } = {}"),
                *("return 0", "return row < 0 | col > (this.n - 1)"),
            )
            + "const n = readline(), [row, goal] = readline();\nconst rows = readline();\n"
        },
        "readline is not defined",
    ),
    (
        "java",
        {
            "348. Design (copy).java": PROSE
            + "package a.b;\nimport org.junit.Test;\n"
            + edited(
                JAVA,
                "TicTacToe",
                "_348",
                "class _348",
                "class _348 implements Lost",
                "    public int move",
                "    @Test public void tries() { assertTrue(false); }\n"
                "    int move2(int r, int c, int p) { return new Pair<>(r, c).getKey(); }\n"
                "    @Override public int move",
            )
        },
        "not checking move2",
    ),
    (
        "java",
        {
            "Main.java": "public class Main {\n"
            + edited(JAVA, "public class", "static class")
            + "public static void main(String[] a) { Missing.run(); } }"
        },
        "at line 19: does not compile: cannot find symbol: variable Missing",
    ),
    (
        "java",
        {
            "notes.md": "# Mine\n```cpp\nclass Other {};\n```\n"
            f"```java\nclass Outer {{\n{JAVA}}}\n```"
        },
        "not Java, in lines 1-4",
    ),
    (
        "java",
        {
            "src/game/TicTacToe.java": "package game;\nimport static util.Signs.*;\n"
            + edited(JAVA, "player == 1 ? 1 : -1", "of(player)"),
            "src/util/Signs.java": "package util;\npublic class Signs {\n"
            "public static int of(int player) { return 3 - 2 * player; } }",
            "test/GameTest.java": "import org.junit.*;\nclass GameTest { TicTacToe t = oops; }",
        },
        "",
    ),
    (
        "cpp",
        {
            "a.cpp": PROSE
            + '#include <bits/stdc++.h>\n#include "lost.h"\n#define SIGN(p) (3 - 2 * p)\n'
            + "static const auto fast = []() { return missing(); }();\nenum Mark { NOBODY };\n"
            + edited(CPP, "player == 1 ? 1 : -1", "SIGN(player)", "return 0", "return NOBODY")
            + "int main() { TicTacToe game(3); while (true) game.move(0, 0, 1); }\n"
        },
        "not C++, in lines",
    ),
    (
        "cpp",
        {
            "a.txt": "namespace first {\n"
            + edited(CPP, "return 0;", "return numeric_limits<int>::min() * cbrt(isalpha(0));")
            + "}\n"
        },
        "",
    ),
    (
        "cpp",
        {
            "game.h": f"#ifndef GAME_H\n#define GAME_H\n#include <vector>\n{CPP_HEADER}#endif\n",
            "game.cpp": f'#include "game.h"\n{CPP_MEMBER}',
            "main.cpp": '#include "game.h"\nint main() { TicTacToe game(3); }',
        },
        "",
    ),
    (
        "js",
        {
            "a.js": PROSE
            + "const lost = require('lost');\n"
            + PROTOTYPE
            + "while (true) console.log(new TicTacToe(3).move(0, 0, 1))\nexport { twoSum }\n"
        },
        "at line 23: still running",
    ),
    (
        "js",
        {
            "a.js": edited(
                PROTOTYPE,
                "const TicTacToe = function (",
                "function TicTacToe(",
                "prototype.move = function ",
                "prototype = { move",
                "\nfunction zeros",
                "}\nfunction zeros",
            )
        },
        "",
    ),
    ("js", {"a.js": "".join(f"{at} {line}" for at, line in enumerate(JS.splitlines(True), 1))}, ""),
    (
        "js",
        {
            "a.js": "Array.prototype.last = function () { return this[this.length - 1]; };\n"
            + "const SIGNS = {};\n[1, 2].forEach(p => { SIGNS[p] = 3 - 2 * p; });\n"
            + edited(JS, "player == 1 ? 1 : -1", "[0, SIGNS[player]].last()")
        },
        "",
    ),
    (
        "js",
        {
            "a.js": "const SIGNS = [0];\nfor (const sign of [1, -1]) SIGNS.push(sign);\n"
            + "module.exports = "
            + edited(JS, "player == 1 ? 1 : -1", "/^[{]/.test(row) || SIGNS[player]")
        },
        "",
    ),
    (
        "js",
        {
            "index.mjs": "import Base from './lib/base.js';\n"
            "export class TicTacToe extends Base {}\n",
            "lib/base.js": "const { sign } = require('./sign.cjs');\n"
            "export default "
            + edited(JS, "TicTacToe", "Base", "player == 1 ? 1 : -1", "sign(player)"),
            "lib/sign.cjs": "exports.sign = (player) => 3 - 2 * player;\nprocess.exit(1);",
        },
        "built on",
    ),
    (
        "ts",
        {
            "a.ts": "namespace Mine {\n"
            + textwrap.indent(
                "type Player = 1 | 2;\n"
                "interface Plays { move(r: number, c: number, p: Player): number }\n"
                "const enum Sign { Minus = -1, Zero, Plus }\n"
                "const same = <T,>(value?: T): T => value! satisfies T;\n"
                + edited(
                    TS,
                    "TicTacToe",
                    "TicTacToe<T = number> implements Plays",
                    "1 : -1",
                    "same<Sign>(Sign.Plus) : Sign.Minus",
                ),
                "  ",
            )
            + "}\n"
        },
        "",
    ),
    (
        "ts",
        {
            "game.ts": "import { Base, type Mark } from './base';\n"
            "import * as all from './base.js';\n"
            + edited(
                TS,
                "Toe {",
                "Toe extends Base {",
                "constructor(private n: number) {",
                "constructor(private n: number) { super();",
                "? 1 :",
                "? all.ONE * this.one() :",
            ),
            "base.ts": "export type Mark = number;\nexport const ONE: Mark = 1;\n"
            "export abstract class Base { abstract diag: number; abstract other?(): void;\n"
            "protected one(this: Base): Mark { return ONE; } }",
        },
        "",
    ),
]


@pytest.mark.parametrize(("language", "files", "note"), cases(SAVED))
def test_the_class_is_found_and_run(language, files, note, grade):
    result = grade(files)
    (report,) = result.reports
    assert report.failure.hint == "misses wins on the anti-diagonal", str(report)
    assert note in result.notes if note else not result.notes


@pytest.mark.parametrize("language", cases([["java"], ["cpp"], ["js"]]))
def test_each_attempt_in_a_file_is_graded_by_itself(language, grade):
    broken = edited(COUNTERS[language], "return 0;", "return 0 0;")
    result = grade({f"a.{language}": broken + no_anti_diagonal(language)})
    second = broken.count("\n") + 1
    assert result.lines == [1, second]
    assert [str(report).partition("\n")[0] for report in result.reports] == [
        "TicTacToe: error",
        "TicTacToe: wrong",
    ]
    assert result.reports[0].failure.hint.startswith("line 15: ")


@pytest.mark.parametrize(
    ("language", "change", "note"),
    cases(
        [
            ("java", ("move", "play"), "found TicTacToe(n).play(row, col, player), but"),
            ("cpp", ("(int n)", "(int n, int k)"), "it would fit problem k-in-a-row"),
            ("js", ("(row, col, player)", "(player, row, col)"), "move(player, row, col), but"),
        ]
    ),
)
def test_a_class_of_another_shape_is_explained(language, change, note, grade):
    result = grade({f"a.{language}": edited(COUNTERS[language], *change)})
    assert result.reports == []
    assert note in result.notes


@pytest.mark.parametrize("language", cases([["java"]]))
def test_a_file_finds_its_neighbour_and_nothing_is_written_beside_them(
    language, command, save, tmp_path
):
    save(
        "class Signs {\n static int of(int p) { return 1 / (p - p); } }".encode("utf-16"),
        "Signs.java",
    )
    path = save(edited(JAVA, "player == 1 ? 1 : -1", "Signs.of(player)"), "My Game.java")
    (solution,) = command(path, "--json").solutions
    assert solution["failure"]["hint"].startswith("line 2 of Signs.java: ArithmeticException")
    assert {each.name for each in tmp_path.iterdir()} == {"Signs.java", "My Game.java"}
