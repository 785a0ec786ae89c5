"""The part of a release that can run away from GitHub."""

import subprocess
import sys
from pathlib import Path

from noughts import __version__

SCRIPT = Path(__file__).parent.parent / ".ci" / "release_notes.py"


def notes_for(tag):
    return subprocess.run([sys.executable, SCRIPT, tag], capture_output=True, encoding="utf-8")


def test_this_version_has_notes_of_its_own():
    notes = notes_for(f"v{__version__}")
    assert (notes.returncode, notes.stderr) == (0, "")
    assert notes.stdout.startswith("### ")
    assert "\n## " not in notes.stdout


def test_a_tag_for_another_version_stops_the_release():
    notes = notes_for("v0.1.0")
    assert (notes.returncode, notes.stdout) == (1, "")
    assert "not the version in Cargo.toml" in notes.stderr
