"""Java, C++, JavaScript and TypeScript: verdicts, lines and classes of growth."""

import shutil

import pytest
from foreign_sources import (
    COUNTERS,
    FIRST_LINE,
    FOLLOW_UPS,
    SUFFIXES,
    cases,
    no_anti_diagonal,
    starting_with,
)
from solution_sources import NO_ANTI_DIAGONAL, build, edited

from noughts.testing import check
from noughts.testing._languages import building, drivers
from noughts.testing._model import limits

pytestmark = pytest.mark.slow


@pytest.fixture
def report(grade):
    def run(language, source, problem="348"):
        (only,) = grade({f"attempt{SUFFIXES[language]}": source}, problem).reports
        return only

    return run


@pytest.mark.parametrize(("language", "problem"), cases(FOLLOW_UPS))
def test_a_right_answer_to_each_other_problem_passes(language, problem, report):
    found = report(language, FOLLOW_UPS[language, problem], problem)
    assert found.passed, str(found)
    expected = {"k-in-a-row": ("O(1)", "O(n^2)"), "many-players": ("O(1)", "O(n)")}
    assert (found.time, found.space) == expected.get(problem, (None, None))


@pytest.mark.parametrize("language", cases([each] for each in SUFFIXES))
def test_a_wrong_answer_is_explained_just_as_in_python(language, report):
    in_python = check(build(NO_ANTI_DIAGONAL))
    assert str(report(language, no_anti_diagonal(language))) == str(in_python)


@pytest.mark.parametrize("language", cases([["java"], ["cpp"]]))
def test_a_driver_is_built_once_and_again_if_it_has_gone(language, report, tmp_path, monkeypatch):
    commands, run_tool = [], building.run_tool
    monkeypatch.setattr(drivers, "shared_folder", lambda: tmp_path / "drivers")
    monkeypatch.setattr(
        building, "run_tool", lambda *call: commands.append(" ".join(call[0])) or run_tool(*call)
    )

    def builds_so_far():
        assert report(language, no_anti_diagonal(language)).verdict == "wrong"
        return sum(f"driver.{language}" in command.lower() for command in commands)

    assert (builds_so_far(), builds_so_far()) == (1, 1)
    shutil.rmtree(tmp_path / "drivers")
    assert builds_so_far() == 2


# fmt: off
CRASHES = [
    ("java", "int x = nothing;", "error", "cannot find symbol: variable nothing"),
    ("java", "int x = 1", "error", "';' expected"),
    ("java", "rows[n] = 0;", "error", "ArrayIndexOutOfBoundsException: "),
    ("java", "move(row, col, player);", "error", "endless recursion"),
    ("java", "System.exit(0);", "error", "System.exit"),
    ("java", "new Scanner(System.in).nextInt();", "error", "waits for input"),
    ("java", "long[] hoard = new long[100000000];", "error", "64 MB of memory"),
    ("java", "while (n > 0) System.out.println(n);", "timeout", "endless loop"),
    ("cpp", "int x = nothing;", "error", "nothing"),
    ("cpp", "list<int> all; sort(all.begin(), all.end());", "error", "does not compile"),
    ("cpp", "rows[n] = 0;", "error", "out of range"),
    ("cpp", "int fixed[2] = {}; fixed[n + 1] = 1;", "error", "out of range"),
    ("cpp", "rows.at(n) = 0;", "error", "uncaught exception: vector"),
    ("cpp", "int* nowhere = nullptr; *nowhere = 1;", "error", "segmentation fault"),
    ("cpp", "move(row, col, player);", "error", "endless recursion"),
    ("cpp", "exit(0);", "error", "exit()"),
    ("cpp", "vector<char> hoard(800000000);", "error", "64 MB of memory"),
    ("cpp", "while (true) cout << n;", "timeout", "endless loop"),
    ("js", "let x = = 1;", "error", "SyntaxError"),
    ("js", "nothing.here = 1;", "error", "ReferenceError: nothing"),
    ("js", "this.move(row, col, player);", "error", "endless recursion"),
    ("js", "process.exit(0);", "error", "process.exit"),
    ("js", "for (const all = []; ; ) all.push([1, 2, 3]);", "error", "64 MB of memory"),
    ("js", "while (true) try { console.log(row); } catch {}", "timeout", "endless loop"),
    ("ts", "let x: number = = 1;", "error", "SyntaxError"),
    ("ts", "throw new RangeError(<string>'far');", "error", "RangeError: far"),
]
# fmt: on


@pytest.mark.parametrize(("language", "statement", "verdict", "message"), cases(CRASHES))
def test_a_crash_is_a_verdict_with_the_users_line(
    language, statement, verdict, message, report, request
):
    if "memory" in message or verdict == "timeout":
        request.getfixturevalue("small_memory" if "memory" in message else "impatient")
    found = report(language, starting_with(language, statement))
    assert str(found).startswith(f"TicTacToe: {verdict}\n")
    assert found.failure.hint.startswith(f"line {FIRST_LINE}: ")
    assert message in found.failure.hint
    assert statement in str(found)


@pytest.mark.parametrize("language", cases([["cpp"]]))
def test_what_the_linker_misses_is_named(language, report):
    found = report(language, starting_with(language, "extern int lost; anti = lost;"))
    assert "lost" in found.failure.hint


# fmt: off
FAULTS = [
    ("cpp", ("diag = 0, anti = 0", "diag, anti"), "never initialised"),
    ("cpp", ("        return 0;\n", ""), "without `return`"),
    ("cpp", ("public:", ""), "private"),
    ("cpp", ("n(n) {", "n(n) { if (n == 3) free(memset(malloc(7e8), 1, 7e8));"), "512 MB"),
    ("java", ("int n, diag", "static int n, diag"), "a static field"),
    ("java", ("cols = new int[n]", "cols = rows"), "rows and cols are the same object"),
    ("java", ("== goal) return player;", "== goal) return player; }"), "does not compile"),
    ("js", ("        return 0;\n", ""), "is a `return` missing?"),
    ("js", ("rows = Array(n).fill(0)", "rows = Array(n).fill([])"), "every item of this.rows"),
    ("js", ("return player", "return NaN"), "returns NaN"),
]
# fmt: on


@pytest.mark.parametrize(("language", "change", "hint"), cases(FAULTS))
def test_a_fault_of_the_languages_own_is_named(language, change, hint, report):
    assert hint in report(language, edited(COUNTERS[language], *change)).failure.hint


# fmt: off
GROWTH = [
    ("java", "for (int i = 0; i < n; i++) anti += 0;", "O(n)"),
    ("java", "Arrays.stream(rows).sum();", "O(n)"),
    ("java", "Arrays.equals(rows, cols);", "O(n)"),
    ("java", "IntStream.range(0, n).forEach(i -> { int[] copy = rows.clone(); });", "O(n^2)"),
    ("java", 'new HashSet<>(List.of(row)).contains(col); String key = "r" + row;', "O(1)"),
    ("cpp", "count(rows.begin(), rows.end(), n);", "O(n)"),
    ("cpp", "if (rows == cols || this->n == row) anti += 0;", "O(n)"),
    ("cpp", "for (int each : rows) { vector<int> copy = cols; }", "O(n^2)"),
    ("cpp", "map<string, int> seen; seen.find(to_string(row)); vector<int> few(30);", "O(1)"),
    ("cpp", "ranges::max({row, 1}); ranges::count(array{row}, *views::iota(0).begin());", "O(1)"),
    ("js", "this.rows.includes(this.n);", "O(n)"),
    ("js", "Math.max(...this.rows);", "O(n)"),
    ("js", "this.rows.forEach(() => new Set(this.cols));", "O(n^2)"),
    ("js", "for (const [a, b] of [[row, col], [col, row]]) [a, b].includes(0);", "O(1)"),
    ("js", "new Uint8Array(this.n);", "O(n)"),
    ("js", "new Uint8Array(Uint8Array.of(1, 2).buffer).set([row]); new Int8Array(16);", "O(1)"),
    ("ts", "", "O(1)"),
]
# fmt: on


@pytest.mark.parametrize(("language", "statement", "time"), cases(GROWTH))
def test_work_inside_the_library_is_counted(language, statement, time, report):
    found = report(language, starting_with(language, statement))
    assert (found.passed, found.time, found.space) == (True, time, "O(n)"), str(found)


@pytest.mark.parametrize(
    ("language", "statement", "time"),
    cases(
        [
            ("js", "new Uint8Array(this.bytes);", "O(n)"),
            ("js", "this.bytes.set(this.bytes);", "O(n)"),
            ("js", "this.bytes.buffer.slice(0);", "O(n)"),
            ("js", "new Uint8Array(this.bytes.buffer); this.bytes.subarray(1);", "O(1)"),
        ]
    ),
)
def test_a_copy_of_a_typed_array_is_told_from_a_view(language, statement, time, report):
    source = starting_with(language, statement)
    source = edited(source, "this.n = n;", "this.n = n; this.bytes = new Uint8Array(n);")
    assert report(language, source).time == time


@pytest.mark.parametrize(
    ("language", "old", "new"),
    cases(
        [
            ("java", "int n,", "char[][] grid = new char[100][100]; int n,"),
            ("cpp", "int n,", "char grid[100][100]; int n,"),
            (
                "js",
                "this.n = n;",
                "this.n = n; this.grid = Array(100).fill().map(() => Array(100));",
            ),
        ]
    ),
)
def test_a_fixed_grid_is_pointed_out(language, old, new, report):
    found = report(language, edited(COUNTERS[language], old, new))
    assert (found.time, found.space) == ("O(1)", "O(n^2)")
    assert "keeps a fixed 100x100 grid" in str(found)


@pytest.mark.parametrize("language", cases([["cpp"]]))
def test_a_grid_in_a_comment_a_constant_and_a_bit_field_spoil_no_measurement(language, report):
    members = "/* int grid[100][100]; */ static const int X = 1; int last : 3; int n,"
    source = starting_with(language, "last = X == player; if (last == row) anti += 0;")
    found = report(language, edited(source, "int n,", members))
    assert (found.time, found.space) == ("O(1)", "O(n)"), str(found)


@pytest.mark.parametrize(
    ("language", "first_line"), cases([("js", ""), ("ts", "import _ from 'lodash';\n")])
)
def test_a_solution_that_needs_lodash_is_not_blamed(language, first_line, command, save):
    source = first_line + starting_with(language, "_.sum([row]);")
    result = command(save(source, f"a{SUFFIXES[language]}"))
    assert (result.status, result.out) == (2, "")
    assert "needs lodash" in result.err


@pytest.mark.parametrize("language", cases([["cpp"]]))
def test_leaking_each_game_is_not_taking_too_much_memory(language, report):
    found = report(
        language, edited(COUNTERS["cpp"], "int n,", "char* room = new char[200000]; int n,")
    )
    assert found.passed, str(found)


@pytest.mark.parametrize(
    ("language", "macro", "time"),
    cases(
        [
            ("cpp", "for (int i = 0; i < n; i++) // Once for each column.", "O(n)"),
            ("cpp", "{ for (int i = 0; i < n; i++) anti += 0; }", "O(n)"),
        ]
    ),
)
def test_a_loop_in_a_macro_is_never_taken_for_constant_time(language, macro, time, report):
    found = report(language, f"#define EACH {macro}\n" + starting_with(language, "EACH anti += 0;"))
    assert (found.passed, found.time) == (True, time)


@pytest.mark.parametrize("language", cases([["java"]]))
def test_a_call_that_waits_for_ever_is_a_timeout(language, report, monkeypatch):
    monkeypatch.setattr(limits, "CALL_WALL_SECONDS", 4)
    park = "while (n == 10) java.util.concurrent.locks.LockSupport.park();"
    found = report(language, starting_with(language, park))
    assert "still waiting" in found.failure.hint
    assert found.failure.arguments == [10]


@pytest.mark.parametrize("language", cases([["js"]]))
def test_what_cannot_be_measured_is_said(language, report):
    closure = "function Wrapper(n) { const game = new TicTacToe(n);\n"
    closure += "this.move = (row, col, player) => game.move(row, col, player); }"
    source = edited(COUNTERS["js"] + closure, "TicTacToe", "Tally", "Wrapper", "TicTacToe")
    found = report(language, source)
    assert (found.passed, found.time, found.space) == (True, "O(1)", None)
    assert "space was not measured: what a closure holds" in str(found)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("a.java", "Java needs javac, which is not on the PATH: install a JDK"),
        ("a.cpp", "C++ needs g++, which is not on the PATH: install"),
        ("a.ts", "TypeScript needs node, which is not on the PATH: install Node.js"),
        ("a.go", "Go is not supported"),
        ("a.c", "C is not supported"),
        ("a.txt", "C# is not supported"),
    ],
)
def test_a_missing_compiler_or_another_language_is_one_line(
    name, message, command, save, monkeypatch, tmp_path
):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    result = command(save(edited(COUNTERS["java"], "move", "Move"), name))
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err
