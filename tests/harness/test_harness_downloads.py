"""Whose each file is: the downloads of Canvas, Moodle and Blackboard, and zip files of any kind."""

import unicodedata
import zipfile

import pytest
from solution_sources import COUNTERS

from noughts.testing._model.errors import UnreadableError
from noughts.testing._submission import files as gathering
from noughts.testing._submission import open_attempts
from noughts.testing._submission.collection import list_entries
from noughts.testing._submission.starter import is_unfilled
from noughts.testing._submission.typed import text_of_page

pytestmark = pytest.mark.slow

RECEIPT = """\
Name: Ann One (a_one)
Assignment: Week_1
Date Submitted: Monday, October 5, 2026 2:30:00 PM EDT

Submission Field:
There is no student submission text data for this assignment.

Comments:
There are no student comments for this assignment.

Files:
\tOriginal filename: my game.py
\tFilename: Week_1_a_one_attempt_2026-10-05-14-30-00_my20game.py

\tOriginal filename: grüße.py
\tFilename: Week_1c3bcc39fe.py
""".replace("\n", "\r\n")


@pytest.fixture
def read(zipped, tmp_path):
    """Give each row's name, its student, and each attempt's texts by their files' names."""

    def run(entries, archive=None):
        rows = {}
        for at, entry in enumerate(list_entries([str(archive or zipped(entries))], tmp_path / "c")):
            (tmp_path / str(at)).mkdir()
            try:
                attempts = [
                    {found.name_of(source.file): source.text for source in found.sources}
                    for _, found in open_attempts(entry, tmp_path / str(at))
                ]
            except UnreadableError as error:
                attempts = str(error)
            rows[entry.name] = (*entry.student, attempts)
        return rows

    return run


def test_canvas(read):
    files = {
        "oneann_101_9001_game.py": "old",
        "oneann_101_10002_game-1.py": "new",
        "oneann_101_9003_board-2.py": "import part-1",
        "oneann_102_9009_game.py": "a namesake",
        "twoben_LATE_103_9004_tic_tac_2_10_toe.py": "late",
        "three_cy_late_104_9005_main.js": "require('./util-1')",
        "three_cy_late_104_9006_util-1.js": "used",
        "fourdée_105_text.html": "<title>x</title><h1>Dée</h1><div><p>a</p><p>&nbsp; b</p></div>",
        "LATE_anon_Xy3zQ_9007_game.py": "unnamed",
        "by email.py": "stray",
    }
    board = {"board.py": "import part-1"}
    assert read(files) == {
        "oneann_101": (
            "oneann",
            "101",
            False,
            [board | {"game.py": "new"}, board | {"game.py": "old"}],
        ),
        "oneann_102": ("oneann", "102", False, [{"game.py": "a namesake"}]),
        "twoben_103": ("twoben", "103", True, [{"tic_tac_2_10_toe.py": "late"}]),
        "three_cy_104": (
            "three_cy",
            "104",
            True,
            [{"main.js": "require('./util-1')", "util-1.js": "used"}],
        ),
        "fourdée_105": ("fourdée", "105", False, [{"online text.txt": "a\n  b\n"}]),
        "anon_Xy3zQ": ("anon", "Xy3zQ", True, [{"game.py": "unnamed"}]),
        "by email.py": ("", "", False, [{"by email.py": "stray"}]),
    }


def test_a_zip_file_that_was_sent_last_is_tried_first(read, zipped):
    fixed = zipped({"game.py": "new"}, "fixed.zip").read_bytes()
    rows = read({"ann_101_9001_game.py": "old", "ann_101_9002_fixed.zip": fixed})
    assert rows["ann_101"][-1][:2] == [{"game.py": "new"}, {"game.py": "old"}]


def test_a_zip_file_that_was_not_counted_is_named(zipped, tmp_path):
    old = zipped({"game.py": "old"}, "old.zip").read_bytes()
    download = zipped({"ann_101_9001_old.zip": old, "ann_101_9002_game.py": "new"})
    (entry,) = list_entries([str(download)], tmp_path / "c")
    _, first = next(open_attempts(entry, tmp_path))
    assert [each.text for each in first.sources] == ["new"]
    assert "old.zip was not counted" in first.notes[0]


def test_a_helper_that_was_sent_later_joins_the_answer(read):
    sent = "Week_ann_attempt_2026-10-05-14-"
    rows = read({f"{sent}30-00_game.py": "game", f"{sent}35-00_helper.py": "help"})
    assert rows["ann"][-1] == [{"helper.py": "help"}, {"game.py": "game", "helper.py": "help"}]


def test_a_canvas_quiz(read):
    files = {"one_ann101_question_77_9001_a.py": "", "two_ben102_question_77_9002_a.py": ""}
    assert [row[:2] for row in read(files).values()] == [("one_ann", "101"), ("two_ben", "102")]


def test_moodle(read):
    files = {
        "Ann One_101_assignsubmission_file/src/game.py": "code",
        "Ann One_101_assignsubmission_onlinetext/onlinetext.html": "<p>See my file.</p>",
        "Ann One_102_assignsubmission_file_/game.py": "a namesake",
        "Ben Two_103_assignsubmission_onlinetext_/onlinetext.html": "<pre>if a &lt; b:<br> c</pre>",
        "Cy Three_104_assignsubmission_file_my_game.py": "flat",
    }
    assert read(files) == {
        "Ann One_101": ("Ann One", "101", False, [{"src/game.py": "code"}]),
        "Ann One_102": ("Ann One", "102", False, [{"game.py": "a namesake"}]),
        "Ben Two_103": ("Ben Two", "103", False, [{"online text.txt": "if a < b:\n c\n"}]),
        "Cy Three_104": ("Cy Three", "104", False, [{"my_game.py": "flat"}]),
    }


def test_blackboard(read):
    files = {
        "Week_1_a_one_attempt_2026-10-05-14-30-00.txt": RECEIPT,
        "Week_1_a_one_attempt_2026-10-05-14-30-00_my20game.py": "second",
        "Week_1c3bcc39fe.py": "mangled",
        "Week_1_a_one_attempt_2026-09-30-09-00-00_try.py": "first",
        "Week_1_b_two_attempt_2026-10-05-14-30-00_game.py": "no receipt",
    }
    latest = {"my game.py": "second", "grüße.py": "mangled"}
    attempts = [latest, latest | {"try.py": "first"}]
    assert read(files) == {
        "a_one": ("Ann One", "a_one", False, attempts),
        "b_two": ("b_two", "b_two", False, [{"game.py": "no receipt"}]),
    }


@pytest.mark.parametrize(
    "names",
    [
        ["ada_2026_10_game.py", "bo_2026_11_game.py"],
        ["hw_1_2_ada.py", "hw_1_3_bo.py"],
        ["cs_101_2026_ada.py", "cs_101_2026_bo.py"],
        ["ada.py", "bo.py", "cy_101_9001_game.py"],
    ],
)
def test_names_that_only_look_like_a_download_get_a_row_each(names, read):
    assert list(read(dict.fromkeys(names, ""))) == names


@pytest.mark.parametrize(
    ("files", "rows"),
    [
        ({"ada/a.py": "from board import B", "ada/board.py": ""}, ["ada"]),
        ({"ada/a.py": COUNTERS, "ada/helper.py": "", "ada/README.md": ""}, ["ada"]),
        ({"x/ada/src/Main.java": "", "x/ada/src/Grid.java": ""}, ["ada"]),
        ({"w/a.py": "# from a book, like b", "w/b.py": "a = 1"}, ["a.py", "b.py"]),
        ({"w/a.py": "import c", "w/b.py": "import c", "w/c.py": ""}, ["a.py", "b.py", "c.py"]),
        ({"export/week 1/ada/a.py": "", "export/week 1/bo.py": ""}, ["ada", "bo.py"]),
        (
            {"w/Ann_1_assignsubmission_file/a.py": "", "w/Ann_1_assignsubmission_file/b.py": ""},
            ["Ann_1"],
        ),
        ({"ada/a.py": "", "bo/": ""}, ["ada", "bo"]),
    ],
)
def test_a_class_is_found_at_any_depth_and_one_person_is_not_a_class(files, rows, read):
    assert list(read(files)) == rows


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Zoë Peña.py", "Müller.py"], "cp437"),
        (["João.py"], "cp850"),
        (["Łukasz Żółć.py"], "cp852"),
        (["Анна Петрова.py"], "cp866"),
        (["山田太郎.py", "表.py"], "cp932"),
        (["王小明.py"], "gbk"),
        (["Zoë.py"], "utf-8"),
    ],
)
def test_names_in_a_legacy_encoding(names, encoding, read, zipped):
    stand_ins = {chr(65 + at) * len(n.encode(encoding)): n for at, n in enumerate(names)}
    archive = zipped(dict.fromkeys(stand_ins, ""))
    for stand_in, name in stand_ins.items():
        archive.write_bytes(archive.read_bytes().replace(stand_in.encode(), name.encode(encoding)))
    assert set(read(None, archive)) == set(names)


def test_names_from_macos_are_composed(read):
    assert list(read({unicodedata.normalize("NFD", "Zoë.py"): "", "a.py": ""})) == [
        "a.py",
        "Zoë.py",
    ]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"flag_bits": 1}, "password"),
        ({"compress_type": 9}, "Deflate64"),
        ({"CRC": 1}, "damaged"),
        ({"compress_type": zipfile.ZIP_BZIP2}, "damaged"),
    ],
)
def test_a_bad_entry_spoils_only_its_own_row(change, words, read, tmp_path):
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        for name in ("ada/game.py", "ada/helper.py", "bo.py", "cy.py", "dee.zip"):
            archive.writestr(name, "code")
            for field, value in change.items():
                if name in ("ada/helper.py", "bo.py", "dee.zip"):
                    setattr(archive.getinfo(name), field, value)
    rows = {name: row[-1] for name, row in read(None, tmp_path / "class.zip").items()}
    assert rows.pop("cy.py") == [{"cy.py": "code"}]
    assert [words in reason for reason in rows.values()] == [True] * 3
    assert rows["ada"].startswith("helper.py: ")


def test_a_very_long_name_is_shortened(read):
    rows = read({f"oneann_101_9001_{'é' * 300}.py": "long", "twoben_102_9002_a.py": ""})
    [(name, text)] = rows["oneann_101"][-1][0].items()
    assert ("too-long" in name, name[-4:], text) == (True, "é.py", "long")


def test_clutter_and_folders_do_not_count_towards_the_limit(read, monkeypatch):
    monkeypatch.setattr(gathering, "MOST_FILES", 3)
    files = dict.fromkeys(["w/ada/", "w/ada/a.js", "w/ada/lib/b.js", "w/bo.js"], "")
    clutter = {f"w/ada/node_modules/{at}.js": "" for at in range(5)}
    assert list(read(files | clutter)["ada"][-1][0]) == ["a.js", "lib/b.js"]


def test_an_editors_indentation_is_kept():
    page = '<p>class A:</p>\n<p style="padding-left: 40px;">def f():<br />\n&nbsp; pass</p>'
    assert text_of_page(page) == "class A:\n    def f():\n  pass\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('class T:\n  def move(self, r, c, p):\n    """Say."""\n\n    pass  # TODO\nx = 1', True),
        ("class T:\n    def move(self, row: int) -> int:\n        \n# Your object...", True),
        ("class T { int move(int r, int c, int p) {\n // TODO\n return 0; } }", True),
        ("T.prototype.move = function(row, col, player) {\n\n};", True),
        (COUNTERS, False),
        ("class T:\n  def move(self, r):\n    pass\n\n    return self.judge(r)", False),
        ("class T:\n  def move(self, r): return self.judge(r)", False),
        ("class T { int move(int r) { if (won(r)) { return 1; } return 0; } }", False),
        ("class T(Base): pass", False),
    ],
)
def test_a_starter_is_told_from_an_answer(text, expected):
    assert is_unfilled(text, 1) is expected
