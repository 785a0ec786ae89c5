"""`noughts assignment`, and its autograder in Gradescope's layout."""

import json
import shutil
import subprocess
import sys
import zipfile

import pytest
from solution_sources import COUNTERS, NO_ANTI_DIAGONAL

from noughts.cli import main
from noughts.testing import check
from noughts.testing._problems import PROBLEMS

pytestmark = pytest.mark.slow

WHEEL = "noughts-0.1.0-cp310-abi3-manylinux2014_x86_64.manylinux_2_17_x86_64.whl"
TOOLS = {"java": "javac", "cpp": "g++", "javascript": "node", "typescript": "node"}


def starter_for(folder, problem, language="python"):
    assert main(["assignment", str(folder), "--problem", problem, "--language", language]) == 0
    others = ("README.md", "test_homework.py")
    [starter] = (path for path in (folder / "handout").iterdir() if path.name not in others)
    return starter


@pytest.mark.parametrize("problem", PROBLEMS)
def test_every_problem_has_a_statement_and_a_starter_that_earns_nothing(problem, tmp_path):
    starter = starter_for(tmp_path, problem)
    statement = starter.with_name("README.md").read_text(encoding="utf-8")
    assert f"noughts check {starter.name} --problem {problem}\n" in statement
    report = check(starter.parent, problem=problem)
    assert (report.passed, report.score or 0) == (False, 0)


@pytest.mark.parametrize(
    ("language", "problem"),
    [("java", "1275"), ("cpp", "794"), ("javascript", "many-players"), ("typescript", "348")],
)
def test_a_starter_builds_and_is_called(language, problem, tmp_path):
    if not shutil.which(TOOLS[language]):
        pytest.skip(f"needs {TOOLS[language]}")
    report = check(starter_for(tmp_path, problem, language).parent, problem=problem)
    assert f"write {PROBLEMS[problem].signature.method}" in report.failure.hint


def test_students_can_test_themselves_and_nothing_is_overwritten(tmp_path, python):
    starter = starter_for(tmp_path, "348")
    starter.write_text(NO_ANTI_DIAGONAL)
    assert starter_for(tmp_path, "348").read_text() == NO_ANTI_DIAGONAL
    assert "6 failed, 5 passed" in python("-m", "pytest", "handout").stdout


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--problem minimax --language java", "is for python"),
        ("--problem chess", "unknown problem"),
        ("--stage undo", "is for --problem interview"),
        ("--wheel noughts-0.1.0-cp310-abi3-win_amd64.whl", "for Linux"),
        (f"--wheel {WHEEL}", "not there"),
    ],
)
def test_a_mistake_writes_nothing(flags, words, tmp_path, capsys):
    assert main(["assignment", str(tmp_path / "week"), *flags.split()]) == 2
    assert (words in capsys.readouterr().err, list(tmp_path.iterdir())) == (True, [])


def test_the_zip_holds_the_teachers_wheel(tmp_path):
    zipfile.ZipFile(tmp_path / WHEEL, "w").close()
    assert main(["assignment", str(tmp_path), "--wheel", str(tmp_path / WHEEL)]) == 0
    with zipfile.ZipFile(tmp_path / "gradescope.zip") as archive:
        modes = {entry.filename: entry.external_attr >> 16 & 0o111 for entry in archive.infolist()}
    assert modes == dict.fromkeys(["setup.sh", "run_autograder", WHEEL], 0o111)


@pytest.fixture
def autograder(tmp_path, capsys):
    main(["assignment", str(tmp_path), "--max-time", "O(1)", "--points", "time=4"])
    assert "has no wheel" in capsys.readouterr().out
    root = tmp_path / "autograder"
    shutil.unpack_archive(tmp_path / "gradescope.zip", root / "source")
    shutil.copy(root / "source" / "run_autograder", root)
    (root / "submission").mkdir()
    return root


@pytest.mark.unix("bash")
def test_with_no_wheel_the_set_up_stops_at_once(autograder):
    run = subprocess.run(["bash", autograder / "source" / "setup.sh"], capture_output=True)
    assert (run.returncode, b"no wheel" in run.stderr) == (1, True)
    assert not (autograder / "source" / "venv").exists()


@pytest.mark.unix("bash")
@pytest.mark.parametrize(
    ("source", "score", "words"),
    [
        (COUNTERS, 15, "pass"),
        (NO_ANTI_DIAGONAL, 5, "misses wins on the anti-diagonal"),
        (None, 0, "it is empty"),
        ("not installed", 0, "did not finish"),
    ],
)
def test_the_autograder_always_leaves_its_results(source, score, words, autograder):
    if source != "not installed":
        python = autograder / "source" / "venv" / "bin" / "python"
        python.parent.mkdir(parents=True)
        python.write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
        python.chmod(0o755)
    if source:
        (autograder / "submission" / "solution.py").write_text(source)
    assert subprocess.run(["bash", autograder / "run_autograder"]).returncode == 0
    results = json.loads((autograder / "results" / "results.json").read_text())
    assert (results["score"], results["output_format"]) == (score, "text")
    assert words in results["output"]
    assert sum(test["score"] for test in results["tests"]) == score
    for test in results["tests"]:
        assert (test["status"] == "passed") == (test["score"] == test["max_score"])
