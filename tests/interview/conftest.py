import shutil
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from noughts.cli import main


@pytest.fixture
def project(tmp_path):
    """Save one file, or several by their names, in a new folder."""

    def write(files, folder=None):
        folder = folder or Path(tempfile.mkdtemp(dir=tmp_path))
        for name, text in ({"referee.py": files} if isinstance(files, str) else files).items():
            if name.endswith(".java") and not shutil.which("javac"):
                pytest.skip("no JDK")
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
        return folder

    return write


@pytest.fixture
def noughts(capfd, tmp_path, monkeypatch):
    """Run the command in the temporary folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = main([*map(str, arguments)])
        out, err = capfd.readouterr()
        return SimpleNamespace(status=status, out=out, err=err, words=" ".join(out.split()))

    return run
