"""A mark means that the student did the work; and what is given back to them."""

import csv
import json
import re
import shutil
import subprocess
import sys
import zipfile
from io import BytesIO
from types import SimpleNamespace

import pytest
from solution_sources import COUNTERS, FIND_WINNER, NO_ANTI_DIAGONAL, edited, starting_with

from noughts.testing import check
from noughts.testing._model.marks import Scheme
from noughts.testing._model.report import Check, Evidence, Report

pytestmark = pytest.mark.slow

STARTER = "class TicTacToe:\n    def __init__(self, n): ...\n    def move(self, r, c, p): ...\n"
SELF_TESTED = f"""\
import noughts
{edited(COUNTERS, "self.n = n", "self.n, self.picture = n, noughts.TicTacToe(n)")}
assert TicTacToe(2).move(0, 0, 1) == noughts.TicTacToe(2).move(0, 0, 1)
""".replace("        step = ", "        self.picture.move(row, col, player)\n        step = ")
WRAPPER = """\
from noughts import TicTacToe as Helper
class TicTacToe:
    def __init__(self, n):
        self.helper = Helper(n)
    def move(self, row, col, player):
        self.helper.move(row, col, player)
        return self.helper.winner
"""


def zip_of(files):
    with zipfile.ZipFile(data := BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


DOWNLOAD = {
    "ann_101_9001_main.py": "from board import Game\nclass TicTacToe(Game): pass\n",
    "ann_101_9002_board-1.py": edited(COUNTERS, "TicTacToe", "Game"),
    "ben_LATE_102_9003_mine.py": NO_ANTI_DIAGONAL,
    "ben_LATE_102_9004_solution.py": STARTER,
    "cy_103_9005_work.pdf": b"%PDF-1.4\nclass TicTacToe:\n",
    "dee_104_9006_a.py": WRAPPER,
    "eve_105_9007_a.py": FIND_WINNER,
    "fay_106_9008_a.py": starting_with("raise ValueError('<b>fay</b>')"),
    "fay_106_9009_a-1.py": STARTER,
    "gus_107_9010_old.py": NO_ANTI_DIAGONAL,
    "gus_107_9011_new.py": starting_with("return 7"),
    "hal_108_9012_a.py": SELF_TESTED,
    "ida_109_9013_work.zip": zip_of({"work/a.py": NO_ANTI_DIAGONAL}),
    "ida_109_9014_solution.py": STARTER,
    "jo_110_text.html": "<div><p>My class TicTacToe is in the email that I sent.</p></div>",
}


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    folder = tmp_path_factory.mktemp("week")
    (folder / "submissions.zip").write_bytes(zip_of(DOWNLOAD))
    options = "--csv marks.csv --feedback pages --points draws=2.5 --points time=3 --max-time O(1)"
    command = [sys.executable, "-m", "noughts", "check", "submissions.zip", *options.split()]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    with (folder / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    pages = {page.name: page.read_text(encoding="utf-8") for page in (folder / "pages").iterdir()}
    return SimpleNamespace(out=run.stdout, rows=rows, pages=pages)


def test_each_student_has_one_fair_row(week):
    assert {name: (row["verdict"], row["points"]) for name, row in week.rows.items()} == {
        "ann": ("pass", "15.5"),
        "ben": ("wrong", "6.5"),
        "cy": ("unchecked", ""),
        "dee": ("unchecked", ""),
        "eve": ("unchecked", ""),
        "fay": ("error", "0"),
        "gus": ("wrong", "0"),
        "hal": ("pass", "15.5"),
        "ida": ("wrong", "6.5"),
        "jo": ("unchecked", ""),
    }
    assert list(week.rows["ben"].items())[-5:] == [
        ("student", "ben"),
        ("student_id", "102"),
        ("late", "yes"),
        ("points", "6.5"),
        ("max_points", "15.5"),
    ]
    assert week.out.endswith("2 of 6 submissions passed. 4 more could not be graded.\n")


@pytest.mark.parametrize(
    ("student", "words"),
    [
        ("ben", "left out the starter, TicTacToe (solution.py"),
        ("cy", "no code in work.pdf"),
        ("dee", "line 7: has noughts work its answers out, with TicTacToe.winner"),
        ("eve", "would fit problem 1275"),
        ("fay", "counted a.py"),
        ("gus", "counted TicTacToe (new.py"),
        ("ida", "counted work.zip"),
    ],
)
def test_the_row_says_why(student, words, week):
    assert words in week.rows[student]["hint"]


def test_a_page_has_the_students_own_work_and_nobody_elses(week):
    assert set(week.pages) == {f"{row['submission']}.html" for row in week.rows.values()}
    for name, page in week.pages.items():
        words = set(re.findall(r"\w+", re.sub(r'src="[^"]*"', "", page)))
        assert words & set(week.rows) == {name.partition("_")[0]}
        assert not re.search(r"<script|https?:|noughts-\w{8}", page)
    assert "6.5 of 15.5 points" in week.pages["ben_102.html"]
    assert re.search(r"anti diagonal wins, near misses.*?<img", week.pages["ben_102.html"], re.S)
    assert re.findall("<mark> *(.*?)</mark>", week.pages["ben_102.html"]) == [
        "def move(self, row, col, player):"
    ]
    assert re.findall("<mark> *(.*?)</mark>", week.pages["fay_106.html"]) == [
        "raise ValueError(&#39;&lt;b&gt;fay&lt;/b&gt;&#39;)"
    ]
    assert "No mark" in week.pages["cy_103.html"]


def test_a_class_is_held_to_the_problem_that_most_of_it_answers(command, zipped):
    files = {"a.py": FIND_WINNER, "b.py": FIND_WINNER, "c.py": COUNTERS, "d.py": ""}
    files |= {
        "e/this week.py": FIND_WINNER,
        "e/last week.py": NO_ANTI_DIAGONAL,
        "f.py": FIND_WINNER,
    }
    rows = json.loads(command("--each", str(zipped(files)), "--json").out)["submissions"]
    assert {row["problem"] for row in rows} == {"1275"}
    assert [row["points"] == row["max_points"] for row in rows] == [1, 1, 0, 0, 1, 1]
    assert [row["points"] for row in rows[2:4]] == [None, None]


@pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")
def test_a_java_starter_of_the_same_name_is_left_out(command, zipped):
    head = "public class TicTacToe { public TicTacToe(int n) {}\n"
    files = {
        "handout/TicTacToe.java": head + "public int move(int r, int c, int p) {\n} }",
        "mine/TicTacToe.java": head + "public int move(int r, int c, int p) {\nreturn p / 0; } }",
    }
    result = command(str(zipped(files)), "--json")
    assert [each["file"] for each in result.solutions] == ["mine/TicTacToe.java"]
    assert "by zero" in result.solutions[0]["failure"]["hint"]


def test_cs50s_starter_earns_nothing(tmp_path):
    names = ["player", "actions", "winner", "terminal", "utility", "minimax"]
    text = "def initial_state():\n    return [[None] * 3 for _ in range(3)]\n"
    text += "".join(f"def {name}(board):\n    raise NotImplementedError\n" for name in names)
    (tmp_path / "tictactoe.py").write_text(text)
    assert check(tmp_path / "tictactoe.py", problem="minimax").score == 0


BATCH = """\
from noughts.env import Batch
choose_move = lambda game: game.cell_of(Batch.from_games([game]).solve().argmax())
"""
TABLE = """\
table, todo = {}, [Game()]
for game in todo:
    if not game.is_over and game.key not in table:
        table[game.key] = solve(game).move
        for cell in game.legal_moves():
            todo.append(game.copy())
            todo[-1].move(*cell)
choose_move = lambda game: table[game.key]
"""


@pytest.mark.parametrize(
    ("problem", "source", "verdict"),
    [
        ("348", "", "unchecked"),
        ("bot", "def choose_move(game):\n    return solve(game).move", "unchecked"),
        ("bot", "choose_move = AiPlayer('me', 'X')", "unchecked"),
        ("bot", TABLE, "unchecked"),
        ("bot", BATCH, "unchecked"),
        ("bot", "def choose_move(game):\n    return game.legal_moves()[0]\nsolve(Game())", "wrong"),
        ("console", "game = Game(3, [HumanPlayer(n, n) for n in 'XO'])\ngame.play()", "unchecked"),
        ("console", "print(Board(3))", "undriven"),
    ],
)
def test_only_work_that_the_engine_does_loses_the_mark(problem, source, verdict, tmp_path):
    (tmp_path / "a.py").write_text(f"from noughts import *\n{source}\n")
    report = check(tmp_path / "a.py", problem=problem)
    assert report.verdict == verdict
    assert ("has noughts work" in str(report)) == (verdict == "unchecked")


def test_what_was_not_checked_costs_nothing():
    checks = [Check("a", "passed"), Check("b", "failed"), Check("c", "not checked")]
    mark = Scheme({"a": 3, "c": 2}).mark(Report("", Evidence(checks)), "abc")
    assert mark[:2] == (4.5, 6)


@pytest.mark.parametrize(
    ("flag", "words"),
    [
        ("draws", "KIND=N"),
        ("draws=-1", "KIND=N"),
        ("draws=nan", "KIND=N"),
        ("drawz=1", "has row_wins"),
        ("time=1", "needs --max-time"),
    ],
)
def test_bad_points_are_refused(flag, words, command, save):
    result = command(save(COUNTERS), "--points", flag)
    assert (result.status, result.out, words in result.err) == (2, "", True)
