"""`noughts interview`, and the ways into its check."""

import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from designs import COUNTERS, MAVEN

from noughts.testing import check, stages_reached

pytestmark = pytest.mark.slow

STAGES = [
    "classic",
    "refusals",
    "any-size",
    "players",
    "undo",
    "k-in-a-row",
    "rule",
    "bot",
    "gravity",
]
PROGRESS = Path("noughts-interview/.noughts-interview/progress.json")
SAVED = Path(__file__).parent.parent / "fixtures" / "interview-format-1.json"
# Words that would give each follow-up away.
LATER = [
    "size",
    "refus",
    'players"',
    "undo",
    "k in a row",
    "use_rule",
    "useRule",
    "suggest",
    "gravity",
]


def own_files(folder):
    files = (file for file in folder.rglob("*") if ".noughts-interview" not in file.parts)
    return {file: file.read_bytes() for file in files if file.is_file()}


@pytest.fixture
def at_undo(noughts, project, tmp_path):
    """An interview that a release saved at the stage undo, with players skipped."""
    project({str(PROGRESS): SAVED.read_text(encoding="utf-8")}, tmp_path)
    return project(COUNTERS, tmp_path / "noughts-interview")


@pytest.mark.parametrize("language", ["python", "java"])
def test_the_start_shows_only_the_first_stage(language, noughts, tmp_path):
    if language == "java" and not shutil.which("javac"):
        pytest.skip("no JDK")
    runs = [noughts("interview", "--language", language), noughts("interview")]
    runs += [noughts("interview", "--hint") for _ in range(4)]
    assert [run.status for run in runs] == [0, 1, 0, 0, 0, 0]
    assert "Stage classic: an error from result()" in runs[1].out
    assert ["Hint 3 of 3" in run.out for run in runs[2:]] == [False, False, True, True]
    files = own_files(tmp_path)
    names = ["Referee.java"] if language == "java" else ["referee.py", "test_referee.py"]
    assert sorted(file.name for file in files) == names
    seen = "".join([*(run.out for run in runs), *(text.decode() for text in files.values())])
    assert [word for word in LATER if word in seen] == []


def test_it_goes_on_from_what_a_release_saved(at_undo, noughts, monkeypatch):
    assert stages_reached(at_undo) == ("undo", ["players"])
    before = own_files(at_undo)
    passed = noughts("interview")
    assert passed.status == 0
    assert "undo passes" in passed.out
    assert 'options["k"]' in passed.out
    assert "use_rule" not in passed.out
    monkeypatch.chdir(at_undo)
    for stage in STAGES[5:]:
        assert f"Skipped {stage}" in noughts("interview", "--skip").out
    assert "over" in noughts("interview", "--hint").err
    assert "Every stage that you took passes" in noughts("interview").out
    review = noughts("interview", "--review").words
    assert "classic: 2 attempts, 1 hint" in review
    assert "players: 0 attempts, skipped" in review
    assert own_files(at_undo) == before


def test_breaking_an_earlier_stage_is_blamed_on_that(at_undo, noughts, project):
    project(COUNTERS.replace("if self.result():", "if False:"), at_undo)
    failed = noughts("interview")
    assert failed.status == 1
    assert "Stage refusals: a wrong answer" in failed.out
    assert "That is an earlier stage" in failed.out
    assert stages_reached(at_undo)[0] == "undo"


def test_pytest_tests_the_stages_reached(at_undo, noughts, project, tmp_path):
    noughts("interview", "other")
    shutil.copy(tmp_path / "other" / "test_referee.py", at_undo)
    project(COUNTERS.replace("self.count(row, col, -1)", ""), at_undo)
    command = [sys.executable, "-m", "pytest", "-v", "-p", "no:cacheprovider"]
    output = subprocess.run(command, cwd=at_undo, capture_output=True, text=True).stdout
    assert "1 failed, 3 passed" in output
    assert "test_undo FAILED" in output
    assert "undo forgets the counters" in output


def test_a_design_that_is_there_is_kept(noughts, project):
    folder = project(MAVEN)
    before = own_files(folder)
    assert "boolean move(int row, int col)" in noughts("interview", folder).out
    assert "classic passes" in noughts("interview", folder).out
    assert own_files(folder) == before
    assert "is in Java" in noughts("interview", folder, "--language", "python").err
    assert "cannot be skipped" in noughts("interview", folder, "--skip").err


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: "",
        lambda text: text[: len(text) // 2],
        lambda text: "[]",
        lambda text: text.replace('"refusals"', '"refusal"'),
        lambda text: text.replace('"attempts": 2', '"attempts": "2"'),
        lambda text: text.replace('"Python"', '"Perl"'),
    ],
)
def test_damaged_progress_is_reported_and_left_alone(damage, at_undo, noughts):
    PROGRESS.write_text(damaged := damage(PROGRESS.read_text()))
    for flags in ([], ["--hint"], ["--skip"], ["--review"]):
        run = noughts("interview", *flags)
        assert (run.status, run.out) == (2, "")
        assert f"{PROGRESS}, is damaged" in run.err
    assert PROGRESS.read_text() == damaged


def test_progress_that_an_editor_saved_again_still_reads(at_undo):
    PROGRESS.write_bytes(PROGRESS.read_text().replace("\n", "\r\n").encode("utf-16"))
    assert stages_reached(at_undo) == ("undo", ["players"])


def test_what_cannot_be_done_says_why(noughts, tmp_path):
    assert "there is no interview" in noughts("interview", "--review").err
    (tmp_path / "taken").write_text("mine")
    assert "a file is in the way" in noughts("interview", "taken").err
    noughts("interview")
    assert "nothing to review" in noughts("interview", "--review").err
    assert noughts("interview", "--time-limit", "-1").status == 2


def test_the_answer_overwrites_nothing_and_is_not_checked_as_yours(noughts, tmp_path):
    noughts("interview")
    folder = Path(noughts("interview", "--answer").out.split()[-1])
    assert folder.parent == tmp_path.resolve()
    assert not any(
        b"since undo" in text or b"noughts" in text for text in own_files(folder).values()
    )
    (folder / "referee.py").write_text("mine")
    assert "Left as found" in noughts("interview", "--answer").out
    assert (folder / "referee.py").read_text() == "mine"
    assert noughts("interview").status == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"stage": "redo"}, "unknown stage 'redo'"),
        ({"skip": ["any-size"]}, "any-size cannot be skipped"),
        ({"skip": 3}, "skip must be"),
        ({"max_space": "O(n)"}, "only time"),
        ({"stage": "classic", "max_time": "O(1)"}, "from the stage any-size on"),
    ],
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        check(object, problem="interview", **options)


def test_another_language_is_refused_by_name(noughts, project):
    run = noughts("check", "--problem", "interview", project({"referee.cpp": "struct Referee {};"}))
    assert run.status == 2
    assert "C++ is not supported: use Python or Java" in run.err


def test_a_design_with_no_referee_gets_one_line(noughts, project):
    design = "".join(f"class {name}:\n    pass\n" for name in ("Game", "Board", "Player", "Rule"))
    run = noughts("check", project({"design.py": design}))
    notes = [line for line in run.err.splitlines() if line.startswith("note")]
    assert len(notes) == 1
    assert "noughts interview" in notes[0]
    demo = project({"demo.py": design + "print('X wins')\n"})
    assert "noughts interview" in noughts("check", "--problem", "console", demo).out


def test_a_referee_is_found_with_no_problem_named(noughts, project):
    board = (
        "class Board:\n    def __init__(self, n): ...\n    def move(self, row, col, player): ...\n"
    )
    folder = project(board + COUNTERS.replace("def undo", "def back"))
    found = json.loads(noughts("check", folder, "--json").out)
    assert (found["problem"], [each["name"] for each in found["solutions"]]) == (
        "interview",
        ["Referee"],
    )
    assert found["solutions"][0]["checks"]["undo"] == "failed"


def test_a_class_has_a_column_for_each_stage_asked(noughts, project):
    wrong = COUNTERS.replace("if self.result():", "if False:")
    folder = project({"ada/referee.py": COUNTERS, "bo/referee.py": wrong})
    flags = ["--problem", "interview", "--stage", "refusals", "--csv", "marks.csv"]
    noughts("check", "--each", folder, *flags)
    rows = list(csv.DictReader(Path("marks.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["classic"], row["refusals"]) for row in rows] == [("1", "1"), ("1", "0")]
    assert "any_size" not in rows[0]
