import json
import subprocess
import sys
from types import SimpleNamespace

import pytest

from noughts.cli import main
from noughts.testing import _guard, _memory


@pytest.fixture
def impatient(monkeypatch):
    """Give up on a runaway call sooner, to keep the tests quick."""
    monkeypatch.setattr(_guard, "CALL_CPU_SECONDS", 0.5)
    monkeypatch.setattr(_memory, "MEMORY_MEGABYTES", 64)


@pytest.fixture
def save(tmp_path):
    def write(content, name="attempt.py"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return str(path)

    return write


@pytest.fixture
def command(capfd):
    """Run `noughts check` with these arguments."""

    def run(*arguments):
        status = main(["check", *arguments])
        out, err = capfd.readouterr()
        solutions = json.loads(out)["solutions"] if out and "--json" in arguments else None
        return SimpleNamespace(status=status, out=out, err=err, solutions=solutions)

    return run


@pytest.fixture
def python(tmp_path):
    """Run a new interpreter in the temporary folder."""

    def run(*arguments, **options):
        command = [sys.executable, *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, **options)

    return run
