"""Tells a report that we wrote, in this version or an earlier one, from any other file."""

import contextlib
import re
from pathlib import Path

# A CSV to which somebody has added a column is theirs.
_BEGINNINGS = re.compile(
    r"submission,verdict,score,time,space,hint,([a-z\d_]+,)*problem,imports_noughts,notes"
    r"(,student,student_id,late,points,max_points)?\r?\n"
    r"|name,points,wins,draws,losses,forfeits(,elo,elo_error(,uses_engine)?)?\r?\n"
    r'|<!doctype html><html lang="en"><meta charset="utf-8">'
    r'(<meta name="generator" content="noughts">|\s*<meta [^>]*>\s*<title>Problem \S+: \d+ of )'
    r'|\{"extra_data": \{"generator": "noughts"\}'
)


def is_our_report(path: Path) -> bool:
    """Say whether `path` is a report, or a folder of nothing else."""
    with contextlib.suppress(OSError):
        if path.is_dir():
            inside = [each for each in path.iterdir() if not each.name.startswith(".")]
            return bool(inside) and all(each.is_file() and is_our_report(each) for each in inside)
        if path.is_file():
            with path.open(encoding="utf-8-sig", errors="replace") as file:
                return bool(_BEGINNINGS.match(file.read(2000)))
    return False
