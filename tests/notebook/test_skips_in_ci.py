"""tests/conftest.py: a missing browser is a skip at home and a failure in CI."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

NEEDS_BROWSER = "def test_it(browser): pass"
SKIPS_ON_IMPORT = "import pytest; pytest.skip('not today', allow_module_level=True)"
UNIX_ONLY = """import conftest, pytest, types
conftest.sys = types.SimpleNamespace(platform={!r})
@pytest.mark.unix("fork")
def test_it(): pass"""


@pytest.mark.parametrize(
    ("source", "ci", "fails", "message"),
    [
        (NEEDS_BROWSER, "", False, "no browser: install Chromium"),
        (NEEDS_BROWSER, "true", True, "CI may skip nothing. Skipped: no browser"),
        (SKIPS_ON_IMPORT, "true", True, "CI may skip nothing. Skipped: not today"),
        (UNIX_ONLY.format("win32"), "true", False, "Windows lacks fork"),
        (UNIX_ONLY.format("linux"), "true", False, "1 passed"),
    ],
    ids=["at home", "in CI", "on import", "on Windows", "on Linux"],
)
def test_a_skip(tmp_path, source, ci, fails, message):
    shutil.copy(Path(__file__).parents[1] / "conftest.py", tmp_path)
    (tmp_path / "test_sample.py").write_text(source)
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-ra"],
        cwd=tmp_path,
        env={**os.environ, "CI": ci, "PATH": str(tmp_path), "NOUGHTS_CHROMIUM": ""},
        capture_output=True,
        text=True,
    )
    assert bool(run.returncode) == fails
    assert message in run.stdout
