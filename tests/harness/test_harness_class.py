"""A class at once: folders, zip files, the CSV and the HTML page."""

import csv
import json
import re
import subprocess
import sys
from html.parser import HTMLParser
from types import SimpleNamespace

import pytest
from solution_sources import COUNTERS, FIND_WINNER, NO_ANTI_DIAGONAL, edited, starting_with

from noughts.cli._check_display import Display
from noughts.cli._check_run import _exit_status
from noughts.testing._model.crash import Place
from noughts.testing._model.failure import Failure
from noughts.testing._model.report import Check, Evidence, Report
from noughts.testing._model.result import Graded, Result
from noughts.testing._render.gradebook import row_of, text_cell
from noughts.testing._render.html import as_page
from noughts.testing._submission import files as gathering
from noughts.testing._submission.archive import unpack

pytestmark = pytest.mark.slow

VANDAL = """
import glob, os
for path in glob.glob(os.path.join(os.path.dirname(__file__), "*.py")) + glob.glob("*.py"):
    open(path, "w").write("spoilt")
os._exit(0)
"""
CLASS = {
    "=1+1 é.py": COUNTERS,
    "a vandal.py": edited(
        starting_with("exec(VANDAL)"), "class ", f"VANDAL = {VANDAL!r}; \nclass "
    ),
    "binary.docx": bytes(range(256)),
    "broken.py": edited(COUNTERS, "Toe:", "Toe"),
    "cheat.py": "from noughts import TicTacToe\n",
    "empty.py": "",
    "go.go": "func main() {}",
    "markup & co.py": starting_with("raise ValueError('<script>x</script>')"),
    "other problem.py": FIND_WINNER,
    "team/game.py": edited(NO_ANTI_DIAGONAL, "TicTacToe", "Game"),
    "team/main.py": "from .game import Game\nclass TicTacToe(Game): pass\n",
    ".DS_Store": "",
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    for name, content in CLASS.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    table, page = folder / "marks.csv", folder / "marks.html"
    table.write_text("submission,verdict,score,time,space,hint,problem,imports_noughts,notes\n")
    options = ["--each", "--json", "--csv", table, "--html", page]
    run = subprocess.run(
        [sys.executable, "-m", "noughts", "check", folder, *options], capture_output=True
    )
    with table.open(encoding="utf-8-sig", newline="") as file:
        rows = {row["submission"]: row for row in csv.DictReader(file)}
    return SimpleNamespace(folder=folder, run=run, rows=rows, table=table, page=page)


def test_every_submission_gets_a_row(graded):
    assert graded.run.returncode == 1
    assert [(name, row["verdict"], row["score"]) for name, row in graded.rows.items()] == [
        ("'=1+1 é.py", "pass", "1"),
        ("a vandal.py", "error", "0"),
        ("binary.docx", "unchecked", ""),
        ("broken.py", "error", "0"),
        ("cheat.py", "unchecked", ""),
        ("empty.py", "error", ""),
        ("go.go", "unchecked", ""),
        ("markup & co.py", "error", "0"),
        ("other problem.py", "unchecked", ""),
        ("team", "wrong", "0.455"),
    ]


def test_the_csv_opens_in_excel_and_has_a_column_for_each_kind(graded):
    start = b"\xef\xbb\xbfsubmission,verdict,score,time,space,hint,row_wins,"
    assert graded.table.read_bytes().startswith(start)
    team = graded.rows["team"]
    assert (team["row_wins"], team["anti_diagonal_wins"], team["points"]) == ("1", "0", "5")
    assert team["hint"] == "misses wins on the anti-diagonal"
    assert "would fit problem 1275" in graded.rows["other problem.py"]["hint"]


def test_importing_noughts_is_flagged(graded):
    flagged = [name for name, row in graded.rows.items() if row["imports_noughts"] == "yes"]
    assert flagged == ["cheat.py"]
    assert "has noughts work" in graded.rows["cheat.py"]["hint"]


def test_nobody_can_touch_the_files_of_the_class(graded):
    files = {path.relative_to(graded.folder).as_posix() for path in graded.folder.rglob("*")}
    assert files == {*CLASS, "team", "marks.csv", "marks.html"}
    assert (graded.folder / "cheat.py").read_text() == CLASS["cheat.py"]


def test_the_json_lists_the_submissions(graded):
    result = json.loads(graded.run.stdout)
    assert (result["format"], result["problem"]) == (1, "348")
    last = result["submissions"][-1]
    assert last["path"] == "team"
    assert [(each["file"], each["line"]) for each in last["solutions"]] == [("main.py", 2)]


def test_the_page_holds_every_explanation_as_text_and_needs_no_network(graded):
    tags, words = [], []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = words.append
    parser.feed(graded.page.read_text(encoding="utf-8"))
    names = [tag for tag, _ in tags]
    assert (names.count("section"), names.count("script")) == (len(graded.rows), 0)
    links = [
        found.get("src") or found["href"] for tag, found in tags if tag in ("a", "img", "link")
    ]
    assert all(re.match("#|data:", link) for link in links)
    for text in ("<script>x</script>", "misses wins on the anti-diagonal", "Go is not supported"):
        assert text in "".join(words)


def result_with(*verdicts, name="ada", hint="why"):
    """A folder in which each solution is a whole file, and has passed one kind of case."""
    failures = [None if each == "pass" else Failure(hint=hint, verdict=each) for each in verdicts]
    reports = [Report("a.py", Evidence([Check("draws", "passed")], each)) for each in failures]
    return Result(name, "bot", solutions=[Graded(r, "a.py", Place("a.py", 0)) for r in reports])


@pytest.mark.parametrize(
    ("verdicts", "row", "status"),
    [
        (["pass", "unchecked"], ("unchecked", ""), 2),
        (["unchecked", "wrong"], ("wrong", "1"), 1),
        (["undriven", "over-limit", "pass"], ("over-limit", "1"), 1),
    ],
)
def test_no_verdict_is_no_pass_and_hides_no_fault(verdicts, row, status):
    result = result_with(*verdicts)
    assert (row_of(result)[1:3], _exit_status([result])) == (row, status)


def test_the_page_gives_no_line_for_a_whole_file():
    page = as_page([result_with("pass", "wrong", name="<i>\x1b")])
    assert ("At a.py:" in page, "line 0" in page) == (True, False)
    assert "<h2>&lt;i&gt;\\x1b</h2>" in page


def test_the_table_keeps_each_row_whole_and_on_one_line(capsys):
    hint = "[bold]:smile: " + "word " * 200 + "end"
    Display(reports=True).table([result_with("wrong", hint=hint), result_with("pass", name="猫猫")])
    assert capsys.readouterr().out.splitlines()[:3] == [
        "submission  verdict  score  time  space  hint",
        f"ada         wrong    1                   {hint}",
        "猫猫        pass     1",
    ]


@pytest.mark.parametrize(
    "name", ["=A1", "+1", "-x", "@a", " =1", "007", "1e5", "3-4", "May 5", "TRUE"]
)
def test_a_name_that_a_spreadsheet_would_change_stays_text(name):
    assert text_cell(name) == f"'{name}"


@pytest.mark.parametrize("name", ["ada.py", "May", "348.py", "e", "Zoë, B"])
def test_other_names_are_left_alone(name):
    assert text_cell(name) == name


def test_a_zip_of_a_folder_is_graded_with_the_zips_inside_it(command, zipped):
    inner = zipped({"work/main.py": NO_ANTI_DIAGONAL}, "inner.zip").read_bytes()
    entries = {"week 1/ada.zip": inner, "week 1/bo.zip": b"PK", "__MACOSX/week 1/._ada": ""}
    result = command(str(zipped(entries)), "--each")
    assert result.status == 1
    assert re.search(
        r"ada.zip +wrong .*anti-diagonal\nbo.zip +unchecked .*cannot be unpacked", result.out
    )
    assert result.out.endswith("0 of 1 submissions passed. 1 more could not be graded.\n")


def test_a_students_folder_may_hold_a_zip(command, zipped):
    right = zipped({"work/main.py": COUNTERS}, "right.zip").read_bytes()
    entries = {"Ada_1_file_/hw.zip": right, "Ada_1_file_/README.md": "Notes."}
    entries |= {"Bo_2_file_/old.zip": right, "Bo_2_file_/new.py": NO_ANTI_DIAGONAL}
    result = command(str(zipped(entries)), "--each")
    assert re.search(r"Ada_1_file_ +pass .*\nBo_2_file_ +wrong", result.out)


def test_each_of_several_paths_keeps_the_neighbours_that_it_imports(command, save):
    save(edited(NO_ANTI_DIAGONAL, "TicTacToe", "Game"), "game.py")
    heir = save("from .game import Game\nclass TicTacToe(Game): pass\n", "heir.py")
    result = command(heir, "absent.py", "--json")
    first, second = json.loads(result.out)["submissions"]
    assert (first["path"], first["solutions"][0]["verdict"]) == (heir, "wrong")
    assert (result.status, second["solutions"]) == (1, [])
    assert "cannot read absent.py" in second["error"]


def test_a_zips_entries_stay_inside_their_folder(zipped, tmp_path):
    names = ["../up.py", "a/../../up2.py", f"{tmp_path.as_posix()}/root.py", "..\\back.py", "up.py"]
    archive = zipped(dict.fromkeys(names, "x"))
    inside = unpack(archive, tmp_path / "deep" / "inside")
    files = list(tmp_path.rglob("*.py"))
    assert len(files) == len(names)
    assert all(path.is_relative_to(inside) for path in files)


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ({"big.py": "#" * (2**20 + 1)}, "over 1 MB"),
        (dict.fromkeys("abcd", ""), "over 3 files"),
        ({}, "no submissions"),
    ],
)
def test_a_zip_past_the_limits_is_refused(entries, message, command, zipped, monkeypatch):
    monkeypatch.setattr(gathering, "MOST_MEGABYTES", 1)
    monkeypatch.setattr(gathering, "MOST_FILES", 3)
    result = command(str(zipped(entries)), "--each")
    assert (result.status, result.out) == (2, "")
    assert message in result.err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--each"], "not a folder or a zip file"),
        (["--csv", "attempt.py"], "named twice"),
        (["--csv", "neighbour.py"], "a Python file"),
        (["--html", "lost/page.html"], "no such folder"),
    ],
)
def test_a_mistaken_command_is_refused_and_changes_nothing(
    options, message, command, save, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    result = command(save(COUNTERS), *options)
    assert result.status == 2
    assert message in result.err
    assert [path.read_text() for path in tmp_path.iterdir()] == [COUNTERS]
