"""Tells a report that we wrote, in this version or an earlier one, from any other file."""

import contextlib
import csv
import hashlib
import re
from pathlib import Path

_PAGE = r'<!doctype html><html lang="en"><meta charset="utf-8">'
_GENERATOR = '<meta name="generator" content="noughts">'
# By the command that writes them. A CSV to which somebody has added a column is theirs.
_BEGINNINGS = {
    "match": r"name,points,wins,draws,losses,forfeits(,elo,elo_error(,uses_engine)?)?\r?\n"
    rf"|{_PAGE}{_GENERATOR}\s*<meta [^>]*>\s*<title>Tournament: \d+ bots",
    "check": r"submission,verdict,score,time,space,hint,([a-z\d_]+,)*problem,imports_noughts,notes"
    r"(,student,student_id,late,points,max_points)?\r?\n"
    rf"|{_PAGE}({_GENERATOR}|\s*<meta [^>]*>\s*<title>Problem \S+: \d+ of )"
    r'|\{"extra_data": \{"generator": "noughts"\}',
}


def is_our_report(path: Path) -> bool:
    """Say whether `path` is a report, or a folder of nothing else."""
    with contextlib.suppress(OSError):
        if path.is_dir():
            inside = [each for each in path.iterdir() if not each.name.startswith(".")]
            return bool(inside) and all(each.is_file() and is_our_report(each) for each in inside)
        return path.is_file() and _writer_of(path) is not None
    return False


def why_kept(path: Path, command: str) -> str | None:
    """Say why `command` may not replace the file at `path`, unless it may."""
    if not (path.is_file() and is_our_report(path)):
        return "it exists, and is not a report of ours"
    if (writer := _writer_of(path)) != command:
        return f"it is a report of `noughts {writer}`"
    text = path.read_bytes().decode("utf-8-sig", errors="replace")
    if text.startswith(_PAGE + _GENERATOR) and sealed(text.rpartition("\n<!--")[0]) != text:
        return "it has been edited since it was written"
    rows = csv.DictReader(text.splitlines()) if text.startswith("submission,") else ()
    with contextlib.suppress(csv.Error):
        if any(row.get("points") and not row["score"] for row in rows):
            return "it has a mark that was entered by hand"
    return None


def sealed(page: str) -> str:
    """End a page with its checksum, which shows later whether somebody has edited it."""
    return f"{page}\n<!-- {hashlib.sha256(page.encode()).hexdigest()[:16]} -->\n"


def _writer_of(path: Path) -> str | None:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        start = file.read(2000)
    return next((name for name, pattern in _BEGINNINGS.items() if re.match(pattern, start)), None)
