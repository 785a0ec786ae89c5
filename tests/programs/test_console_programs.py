"""The console check on real processes: languages, limits, and the ways to call it."""

import csv
import json
import shutil
import sys
from pathlib import Path

import psutil
import pytest
from quick_runs import examine

from noughts.cli import main
from noughts.testing import SolutionSuite, check
from noughts.testing._problems.console import examination, games, launcher, program
from noughts.testing._problems.console.building import build, entry_points
from noughts.testing._problems.console.program import Program
from noughts.testing._running import terminal
from noughts.testing._running.escapes import plain
from noughts.testing._running.terminal import State
from noughts.testing._submission import open_submission

pytestmark = pytest.mark.slow

SAMPLES = Path(__file__).parent / "samples"
GAME = (SAMPLES / "game.py").read_text(encoding="utf-8")
needs_terminal = pytest.mark.unix("a pseudo-terminal")


def need(tool):
    if not shutil.which(tool):
        pytest.skip(f"install {tool}")


def saved(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


@pytest.fixture
def start(tmp_path):
    """Build a program, and give the `Program` that starts it."""
    programs = []

    def built(path):
        scratch = tmp_path / f"scratch {len(programs)}"
        scratch.mkdir()
        submission = open_submission(path, scratch)
        ready = build(submission, entry_points(submission)[0], scratch)
        programs.append(Program(ready.command, ready.folder, 600))
        return programs[-1]

    yield built
    for each in programs:
        each.close()


def last_screen(started, *lines):
    with started.start(lines) as dialogue:
        return dialogue.screen


@pytest.mark.parametrize(
    ("sample", "tool", "failed"),
    [
        ("java", "javac", []),
        pytest.param("c", "gcc", [], marks=needs_terminal),
        pytest.param("cpp", "g++", ["not_a_move"], marks=needs_terminal),
    ],
)
def test_compiled_projects(sample, tool, failed):
    need(tool)
    before = sorted(SAMPLES.rglob("*"))
    report = check(SAMPLES / sample, problem="console")
    assert [each.kind for each in report._evidence.checks if each.outcome == "failed"] == failed
    assert report.verdict == ("wrong" if failed else "pass"), report
    assert sorted(SAMPLES.rglob("*")) == before
    if sample == "java":
        others = {kind for kind, outcome in report.checks.items() if outcome != "passed"}
        assert others == {"undo", "second_game"}


@needs_terminal
def test_node_is_read_without_the_echo_of_its_line_editor(start):
    need("node")
    game = start(SAMPLES / "game.ts")
    assert last_screen(game, "4").text == " | | \n |X| \n | | \nO> "
    assert last_screen(game, *"03142").text.endswith("X wins\n")


@needs_terminal
def test_strays_beside_a_c_program_and_its_unset_cells_do_no_harm(tmp_path, start):
    need("gcc")
    code = '#include <stdio.h>\nint main() { printf("|%c|", 0); getchar(); }'
    game = start(saved(tmp_path / "game", {"main.c": code, "project.c": "<?xml?>"}))
    assert last_screen(game).text == "| |"


@needs_terminal
def test_a_line_editor_gets_one_key_at_a_time(tmp_path, start):
    code = "import os, tty\ntty.setcbreak(0)\nprint([len(os.read(0, 9)) for _ in range(3)])"
    assert (
        last_screen(start(saved(tmp_path / "game", {"game.py": code})), "ab").text == "[1, 1, 1]\n"
    )


def test_a_class_at_once(tmp_path, capfd):
    folder = saved(
        tmp_path / "class",
        {
            "ada/play.py": GAME.encode("utf-16"),
            "bob.py": GAME.replace('"357"', '"356"').replace(
                "{mark} wins!", "<b>\x1b[31m{mark}\u202e wins"
            ),
            "cy.py": "print('To do')",
            "dee.py": "def play(:\n    pass\nplay()",
        },
    )
    table, page = tmp_path / "marks.csv", tmp_path / "page.html"
    options = ["--each", "--csv", str(table), "--html", str(page)]
    assert main(["check", "--problem", "console", str(folder), *options]) != 0
    rows = list(csv.DictReader(table.read_text(encoding="utf-8-sig").splitlines()))
    assert [row["verdict"] for row in rows] == ["pass", "wrong", "undriven", "error"]
    assert (float(rows[0]["score"]), rows[2]["score"]) == (1, "")
    assert 0 < float(rows[1]["score"]) < 1
    html = page.read_text(encoding="utf-8")
    assert "&lt;b&gt;X\\u202e wins" in html
    assert "\x1b" not in html + capfd.readouterr().out


def test_undriven_exits_with_2_and_shows_the_last_screen(tmp_path, capfd):
    path = saved(tmp_path, {"game.py": "import not_installed\ninput()"}) / "game.py"
    assert main(["check", "--problem", "console", str(path), "--json"]) == 2
    (solution,) = json.loads(capfd.readouterr().out)["solutions"]
    assert (solution["verdict"], "--run" in solution["failure"]["hint"]) == ("undriven", True)
    assert "No module named 'not_installed'" in str(check(path, problem="console"))


@needs_terminal
def test_run_starts_anything_in_a_copy_of_the_current_folder(tmp_path, monkeypatch, capfd):
    script = "echo started >> log\nprintf 'Password: '\nread word\necho \"no $word $(cat log)\""
    monkeypatch.chdir(saved(tmp_path, {"game.sh": script}))
    flags = ["--run", "sh game.sh", "--setup", "sesame"]
    assert main(["check", "--problem", "console", *flags]) == 2
    assert "| no sesame started\n" in capfd.readouterr().out
    assert [path.name for path in tmp_path.iterdir()] == ["game.sh"]


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--keys", "1/2/3"], "nine different moves"),
        (["--answer", "undo"], "PROMPT=LINE"),
        (["--setup", "a\x03"], "one short line"),
        (["--max-time", "O(1)"], "no maximum applies"),
        (["--optimal"], "is for --problem bot"),
    ],
)
def test_bad_flags_are_refused(flags, complaint, capfd):
    assert main(["check", "--problem", "console", str(SAMPLES / "game.py"), *flags]) == 2
    assert complaint in capfd.readouterr().err


def test_another_language_is_pointed_to_run(tmp_path):
    with pytest.raises(TypeError, match=r"Go cannot be built here.*--run"):
        check(saved(tmp_path, {"main.go": "package main"}), problem="console")


def test_it_works_from_pytest():
    class Suite(SolutionSuite):
        solution = SAMPLES / "game.py"
        problem = "console"
        keys = "7/8/9/4/5/6/1/2/3"

    Suite().test_wins()
    Suite().test_off_the_board()
    with pytest.raises(pytest.skip.Exception, match="does not ask for a size"):
        Suite().test_4x4()


@pytest.mark.parametrize(
    "files",
    [
        {"board.py": "WORD = 'ready'\nprint", "cli.py": "from board import WORD\ninput(WORD)"},
        {
            "app/__main__.py": "from .words import WORD\ninput(WORD)",
            "app/words.py": "WORD = 'ready'",
        },
        {"src/a/go.py": "from a.b import WORD\ninput(WORD)", "src/a/b.py": "WORD = 'ready'"},
        {
            "main.py": "import tkinter\ninput('window')",
            "text.py": "input(open('w.txt').read())",
            "w.txt": "ready",
        },
        {
            "a_test.py": "if __name__ == '__main__': input('a test')",
            "tests.py": "if __name__ == '__main__': input('a test')",
            "zeros.py": "input('ready')",
        },
        {"game.py": "# coding: cp1252\r\n!pip install x\r\ninput('ready')  # é".encode("cp1252")},
        {"game.py": "from IPython.display import clear_output\nclear_output()\ninput('ready')"},
    ],
)
def test_the_entry_point_is_found(files, tmp_path, start):
    screen = last_screen(start(saved(tmp_path / "my.project", files)))
    assert (screen.text.strip(), screen.state) == ("ready", State.WAITING)


def test_a_main_that_reads_nothing_gives_way_to_another(tmp_path, capfd):
    files = {
        "main.py": "def ask(): return input()\nif __name__ == '__main__': print('a try-out')",
        "match.py": "if __name__ == '__main__': input('Password: ')",
    }
    main(["check", "--problem", "console", str(saved(tmp_path, files))])
    out = capfd.readouterr().out
    assert "started match.py; to check main.py instead" in out
    assert "| Password:" in out


def test_a_scrap_gives_way_only_to_a_script_that_reads(tmp_path, capfd):
    files = {
        "a_scrap.py": "print('the input() comes later')",
        "tidy.py": f"open({str(tmp_path / 'tidied')!r}, 'w')",
        "xo.py": "input('Password: ')",
    }
    main(["check", "--problem", "console", str(saved(tmp_path / "game", files))])
    assert "started xo.py; to check a_scrap.py instead" in capfd.readouterr().out
    (tmp_path / "game" / "xo.py").unlink()
    main(["check", "--problem", "console", str(tmp_path / "game")])
    assert not (tmp_path / "tidied").exists()


@needs_terminal
def test_no_signal_is_awaited_from_javas_console(tmp_path, start):
    need("javac")
    code = (
        "class Main { public static void main(String[] words) {"
        ' System.out.print(System.console().readLine("Move: ") + "!"); } }'
    )
    game = start(saved(tmp_path / "game", {"Main.java": code}))
    assert not game._command.signals
    assert [last_screen(game, key).text for key in "12"] == ["1!", "2!"]


def test_a_program_that_prints_nothing_at_first_is_shown_answering(tmp_path):
    path = saved(tmp_path, {"game.py": "input()\nprint('Goodbye')"}) / "game.py"
    assert "| Goodbye" in str(check(path, problem="console"))


@pytest.mark.parametrize(
    ("after_a_win", "passes"),
    [
        ("import a_fanfare_for_windows", True),
        ("__import__('subprocess').call('no-such-cls')", True),
        ("while True: pass", True),
        ("1 / 0", False),
    ],
)
def test_what_follows_the_announcement(after_a_win, passes, tmp_path, start, monkeypatch):
    monkeypatch.setattr(program, "_MOVE_CPU_SECONDS", 0.3 if "while" in after_a_win else 60)
    monkeypatch.setattr(examination, "all_games", lambda rules: games.some_games(rules)[-4:])
    code = GAME.replace("        break", f"        {after_a_win}\n        break")
    game = start(saved(tmp_path / "game", {"game.py": code}))
    report = examine(game)
    assert report.checks["wins"] == ("passed" if passes else "failed")


def test_a_busy_pause_is_sat_through_before_it_is_called_endless(tmp_path, start, monkeypatch):
    monkeypatch.setattr(program, "_MOVE_CPU_SECONDS", 0.2)
    code = "import time\ninput()\nwhile time.process_time() < 0.6: pass\ninput()"
    game = start(saved(tmp_path / "game", {"game.py": code}))
    with game.patiently(20), game.start(["go"]) as dialogue:
        assert dialogue.screen.waits


@needs_terminal
def test_a_pause_that_watches_the_clock_is_skipped_in_c(tmp_path, start):
    need("gcc")
    code = (
        "#include <stdio.h>\n#include <time.h>\n"
        "int main() { getchar(); while (clock() < 100 * CLOCKS_PER_SEC); }"
    )
    assert last_screen(start(saved(tmp_path / "game", {"main.c": code})), "").state is State.EXITED


@needs_terminal
def test_moving_windows_cursor_starts_a_new_line(tmp_path, start):
    need("gcc")
    code = (
        "#include <stdio.h>\n#include <Windows.h>\n"
        'int main() { COORD home = {0, 0}; printf("old");'
        ' SetConsoleCursorPosition(GetStdHandle(STD_OUTPUT_HANDLE), home); printf("new"); }'
    )
    assert last_screen(start(saved(tmp_path / "game", {"main.c": code}))).text == "old\nnew"


@needs_terminal
@pytest.mark.parametrize(
    ("file", "tool", "statement"),
    [("main.c", "gcc", "RECT box;"), ("main.c", "gcc", "kbhit();"), ("main.cpp", "g++", "RECT r;")],
)
def test_what_only_windows_declares_is_no_error(file, tool, statement, tmp_path):
    need(tool)
    headers, code = "#include <conio.h>\n#include <windows.h>\n", f"int main() {{ {statement} }}"
    with pytest.raises(TypeError, match="written for Windows"):
        check(saved(tmp_path, {file: headers + code}), problem="console")
    for mistake in (code, headers + "int main() { return 0 }"):
        assert check(saved(tmp_path, {file: mistake}), problem="console").verdict == "error"


@needs_terminal
def test_a_crash_in_node_names_the_users_file(tmp_path, start):
    need("node")
    screen = last_screen(start(saved(tmp_path / "game", {"game.js": "null.board"})))
    assert (screen.state, screen.lines[0]) == (State.CRASHED, "game.js:1")


@pytest.mark.parametrize(
    ("code", "state"),
    [
        ("raise SystemExit(3)", State.EXITED),
        ("1 / 0", State.CRASHED),
        ("while True: print('again')", State.FLOODING),
        ("while True: pass", State.LOOPING),
        ("hoard = [bytearray(2**26) for _ in range(64)]", State.CRASHED),
    ],
)
def test_limits(code, state, tmp_path, start, monkeypatch):
    monkeypatch.setattr(program, "_MOVE_CPU_SECONDS", 0.3 if state is State.LOOPING else 60)
    game = start(saved(tmp_path / "game", {"game.py": f"input()\n{code}"}))
    assert last_screen(game, "go").state is state


def test_one_game_leaves_nothing_for_the_next(tmp_path, start):
    code = "import os\nprint(os.path.exists('score'))\nif input(): open('score', 'w')\ninput()"
    game = start(saved(tmp_path / "game", {"game.py": code}))
    for line in ("", "save", "save"):
        with game.start([line]) as dialogue:
            assert dialogue.screens[0].text == "False\n"


@needs_terminal
def test_what_a_program_starts_is_ended(tmp_path, start):
    code = "import subprocess\ninput(subprocess.Popen(['sleep', '600']).pid)"
    game = start(saved(tmp_path / "game", {"game.py": code}))
    sleeper = psutil.Process(int(last_screen(game).text))
    game.close()
    _, alive = psutil.wait_procs([sleeper], timeout=2)
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in alive)


@needs_terminal
@pytest.mark.parametrize("has_terminals", [True, False], ids=["macOS", "Windows"])
def test_python_needs_neither_proc_nor_a_terminal(has_terminals, start, monkeypatch):
    monkeypatch.setattr(terminal, "HAS_TERMINALS", has_terminals)
    monkeypatch.setattr(terminal, "CAN_BE_WATCHED", False)
    monkeypatch.setattr(examination, "all_games", games.some_games)
    monkeypatch.setattr(launcher, "RESTARTS", False)
    report = examine(start(SAMPLES / "game.py"))
    assert list(report.checks.values()) == ["passed"] * 9 + ["not checked"] * 5


def test_a_few_jvms_play_every_game(start, monkeypatch):
    need("javac")
    jvms = []
    monkeypatch.setattr(program, "Run", lambda *given: jvms.append(0) or terminal.Run(*given))
    game = start(SAMPLES / "java")
    report = examine(game)
    assert report.checks["5x5"] == "passed"
    assert game.runs > 200
    assert len(jvms) <= 14  # Six play at once on a large machine, and each may start one more game.


JAVA_MAIN = (
    "import java.util.*; import java.util.concurrent.*;"
    " public class Main { public static void main(String[] words) { %s } }"
)
CHANCE = {
    "game.py": """
import random, secrets, time
first = random.random()
random.seed(time.time())
print(first, random.random(), random.Random().random(), secrets.randbelow(10**9))
""",
    "Main.java": JAVA_MAIN
    % """
List<Integer> cells = new ArrayList<>();
for (int cell = 0; cell < 20; cell++) cells.add(cell);
Collections.shuffle(cells);
ThreadLocalRandom own = ThreadLocalRandom.current();
System.out.print(Math.random() + " " + new Random().nextInt() + " " + own.nextInt() + " "
    + new java.security.SecureRandom().nextInt() + " " + cells.hashCode());
System.exit(0);
""",
    "main.c": """
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main() { srand(time(NULL)); printf("%d", rand()); }
""",
    "main.cpp": """
#include <chrono>
#include <iostream>
#include <random>
int main() {
    std::random_device device;
    std::mt19937 timed(std::chrono::steady_clock::now().time_since_epoch().count());
    std::cout << device() << " " << timed();
}
""",
    "game.js": "console.log(Math.random(), require('crypto').randomInt(1, 1e9))",
}


@needs_terminal
@pytest.mark.parametrize(
    ("file", "tool"), [*zip(CHANCE, [sys.executable, "javac", "gcc", "g++", "node"], strict=True)]
)
def test_chance_follows_from_the_seed(file, tool, tmp_path, start):
    need(tool)
    game = start(saved(tmp_path / "game", {file: CHANCE[file]}))
    numbers = []
    for seed, patience in ((1, 1), (2, 1), (1, 1), (2, 4)):
        with game.patiently(patience), game.start(seed=seed) as dialogue:
            assert dialogue.screen.state is State.EXITED
            numbers.append(dialogue.screen.text.split())
    assert numbers[:2] == numbers[2:]
    assert all(one != other for one, other in zip(*numbers[:2], strict=True))


def test_a_java_program_may_have_a_random_of_its_own(tmp_path, start):
    need("javac")
    code = JAVA_MAIN % "Random bot = new Random(); System.out.print(bot.name);"
    files = {"Main.java": code + ' class Random { String name = "bot"; }'}
    assert last_screen(start(saved(tmp_path / "game", files))).text == "bot"


def test_a_game_of_chance_gets_the_same_report_every_time(tmp_path):
    reply = 'random.choice([cell for cell in board if board[cell] == " "])'
    code = "import random\n" + GAME.replace(
        "    while board.get(key :=",
        f'    key = {reply}\n    while mark == "X" and board.get(key :=',
    ).replace('print("A draw.")', "1 / 0")
    path = saved(tmp_path, {"game.py": code}) / "game.py"
    first, second = (check(path, problem="console") for _ in range(2))
    assert (first.verdict, first.checks["draws"], str(first)) == ("wrong", "failed", str(second))
    assert "it uses chance" in str(first)


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        (GAME.replace("    show()", "    pass"), "draws no board"),
        (GAME.replace("    show()", "    print('-----')").replace(" to move: ", "> "), "no board"),
        (GAME.replace('input(f"{mark} to move: ")', '"513469782"[turn]'), "reads no keys"),
        (GAME.replace('print(f"{mark} wins!")', "import a_fanfare"), "not installed here"),
    ],
)
def test_what_cannot_be_played_is_given_its_true_reason(code, reason, tmp_path):
    report = check(saved(tmp_path, {"game.py": code}) / "game.py", problem="console")
    assert (report.verdict, reason in str(report)) == ("undriven", True), report
    assert "--keys" not in str(report)


def test_running_out_of_time_is_no_verdict(tmp_path):
    code = "import threading\n" + GAME.replace("time.sleep(1)", "threading.Event().wait(0.2)")
    report = check(saved(tmp_path, {"game.py": code}) / "game.py", problem="console", time_limit=2)
    assert (report.verdict, report.score) == ("unchecked", None)
    assert "not finished in 2 s: 0 of 14 checks were made" in report.failure.hint


@needs_terminal
def test_the_terminal_has_a_size(tmp_path, start):
    code = "import os\nprint(*os.get_terminal_size())"
    assert last_screen(start(saved(tmp_path / "game", {"game.py": code}))).text == "120 40\n"


@pytest.mark.parametrize(
    ("sent", "text"),
    [
        ("X\tO\r\n", "X\tO\n"),
        ("\x1b[1;31mX\x1b[0m\t\x1b]0;title\x07\x1b[?25lO\x1b(B", "X\tO"),
        ("old\x1b[H\x1b[2J\x1b[3Jnew\x1bcnewer", "old\nnew\nnewer"),
        ("thinking\rready!\b\r\r\n", "ready\n"),
    ],
)
def test_escape_codes_leave_plain_text(sent, text):
    assert plain(sent) == text


def test_run_keeps_the_quotes_of_its_command(tmp_path, capfd):
    folder = saved(tmp_path / "game", {"my game.py": "import sys\nprint(sys.argv[1:])"})
    run = f'"{sys.executable}" "my game.py" "two words"'
    main(["check", "--problem", "console", str(folder), "--run", run])
    assert "['two words']" in capfd.readouterr().out


def test_c_prints_its_prompt_before_it_reads(tmp_path, start):
    need("gcc")
    code = '#include <stdio.h>\nint main() { printf("Move: "); getchar(); }'
    assert last_screen(start(saved(tmp_path / "game", {"main.c": code}))).text == "Move: "
