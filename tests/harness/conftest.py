import json
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from noughts.cli import main
from noughts.testing._languages import drivers
from noughts.testing._model import limits
from noughts.testing._model.crash import Crash
from noughts.testing._model.report import crash_report
from noughts.testing._model.session import Session
from noughts.testing._problems import PROBLEMS
from noughts.testing._problems.method import game
from noughts.testing._problems.method.problem import MethodProblem
from noughts.testing._submission import open_submission


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """Let a loaded machine take as long as it likes, unless a test sets a limit of its own."""
    monkeypatch.setattr(MethodProblem, "time_limit", 1000.0)


@pytest.fixture
def few_large_boards(monkeypatch):
    """Skip the largest boards, for a test that is about measuring and not about answers."""
    monkeypatch.setattr(game, "LARGEST_N", 14)
    for problem in PROBLEMS.values():
        monkeypatch.delitem(vars(problem), "stages", raising=False)
    yield
    for problem in PROBLEMS.values():
        vars(problem).pop("stages", None)


@pytest.fixture
def impatient(monkeypatch):
    """Give up on a runaway call sooner, to keep the tests quick."""
    monkeypatch.setattr(limits, "CALL_CPU_SECONDS", 0.5)


@pytest.fixture
def small_memory(monkeypatch):
    monkeypatch.setattr(limits, "MEMORY_MEGABYTES", 64)


@pytest.fixture
def save(tmp_path):
    def write(content, name="attempt.py"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return str(path)

    return write


@pytest.fixture
def zipped(tmp_path):
    def write(entries, name="class.zip"):
        with zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as archive:
            for entry, content in entries.items():
                archive.writestr(entry, content)
        return tmp_path / name

    return write


@pytest.fixture
def command(capfd):
    """Run `noughts check` with these arguments."""

    def run(*arguments):
        status = main(["check", *arguments])
        out, err = capfd.readouterr()
        solutions = json.loads(out).get("solutions") if out and "--json" in arguments else None
        return SimpleNamespace(status=status, out=out, err=err, solutions=solutions)

    return run


@pytest.fixture
def python(tmp_path):
    """Run a new interpreter in the temporary folder."""

    def run(*arguments, **options):
        command = [sys.executable, *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, **options)

    return run


@pytest.fixture
def grade(tmp_path, monkeypatch):
    """Grade files as the worker does, but in this process, where limits can be lowered."""
    monkeypatch.setattr(sys, "path", sys.path.copy())

    def run(files, problem="348"):
        folder = Path(tempfile.mkdtemp(dir=tmp_path))
        for name, text in files.items():
            (folder / "files" / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / "files" / name).write_bytes(text.encode())
        path = folder / "files" / ("" if len(files) > 1 else next(iter(files)))
        session = Session(scratch=folder, drivers=drivers.shared_folder())
        submission, chosen = open_submission(path, folder), PROBLEMS[problem]
        for source in submission.sources:
            source.remember()
        found = chosen.find(submission, session)
        reports = [
            crash_report(each.name, each.solution, chosen.kinds(), each.file)
            if isinstance(each.solution, Crash)
            else chosen.grade(each.solution, session)
            for each in found.candidates
        ]
        lines = [each.line for each in found.candidates]
        return SimpleNamespace(reports=reports, lines=lines, notes="\n".join(found.notes))

    return run
