"""Whose each file is, in the downloads of Canvas, Moodle and Blackboard.

The names follow Canvas's `content_zipper.rb` and `quiz_submission_zipper.rb`, Moodle's
`mod/assign/classes/downloader.php`, and the scripts that people have written for Blackboard.
"""

import contextlib
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from noughts.testing._model.errors import UnreadableError
from noughts.testing._model.student import Student
from noughts.testing._submission import Attempt, Entry
from noughts.testing._submission.archive import is_zip, spelled
from noughts.testing._submission.files import entries_in
from noughts.testing._submission.reading import language_of, read_source
from noughts.testing._submission.typed import text_of_page

_CANVAS_FILE = r"_(?:(?P<number>[1-9]\d+)_(?P<file>.+)|(?P<page>text|link)\.html)"
_CANVAS = (
    re.compile(rf"(?P<name>[^A-Z]+?)(?P<late>)(?P<id>[1-9]\d+)_question_\d+{_CANVAS_FILE}"),
    re.compile(rf"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[a-zA-Z\d]{{5}}){_CANVAS_FILE}"),
    re.compile(rf"(?P<name>[^A-Z]+?)(?P<late>[_-](?:LATE|late))?_(?P<id>[1-9]\d+){_CANVAS_FILE}"),
)
# Canvas adds `-1` to a name that the student has sent before, and a browser adds ` (1)`.
_SENT_AGAIN = re.compile(r"(?:-\d{1,2}| ?\(\d{1,2}\))+$")
_MOODLE = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_(?P<kind>[a-z]*)(?:_(?P<file>.*))?"
)
# The word before the time is "attempt", in the language of the teacher's account.
_BLACKBOARD = re.compile(
    r"(?P<who>.+?_.+?)_(?P<word>[^\W\d_]+)_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))"
)
_RECEIPT_NAME = re.compile(r"[^:：\n]*[:：]\s*(?P<name>.*) \((?P<id>[^()\n]+)\) *\n")
_RECEIPT_FILE = re.compile(r"^[ \t]+[^:：\n]+[:：] *(.+)\n[ \t]+[^:：\n]+[:：] *(.+)", re.MULTILINE)
_RECEIPT_TEXT = re.compile(r"^Submission Field:\n(.*?)^Comments:", re.MULTILINE | re.DOTALL)
_TYPED = "online text.txt"


class Download(NamedTuple):
    """An entry for each student, and the paths that are nobody's."""

    students: list[Entry]
    rest: list[Path]


def read_download(paths: Sequence[Path]) -> Download:
    """Gather each student's files, if at least half of `paths` fit one system's layout."""
    for layout in (_moodle, _blackboard, _canvas):
        found = list(layout(paths))
        taken = {path for _, own in found for path in own}
        if found and 2 * len(taken) >= len(paths):
            return Download([entry for entry, _ in found], [p for p in paths if p not in taken])
    return Download([], list(paths))


_Found = Iterator[tuple[Entry, list[Path]]]


def _canvas(paths: Sequence[Path]) -> _Found:
    students: dict[str, dict[Path, re.Match[str]]] = defaultdict(dict)
    for path in paths:
        matches = (pattern.fullmatch(spelled(path.name)) for pattern in _CANVAS)
        if found := next(filter(None, matches), None):
            students[found["id"]][path] = found
    # In names such as `ada_2026_10_game.py` and `lab_12_34_ada.py`, the numbers are not Canvas's.
    for own in students.values():
        names, numbers = ({each[part] for each in own.values()} for part in ("name", "number"))
        if len(names) > 1 or len(numbers) < len(own):
            return
    for number, own in students.items():
        first, *_ = own.values()
        student = Student(first["name"], number, any(each["late"] for each in own.values()))
        yield Entry(f"{student.name}_{number}", _canvas_attempts(own), student), list(own)


def _canvas_attempts(own: dict[Path, re.Match[str]]) -> list[Attempt]:
    """Of the files that share a name, the one sent last is tried first."""
    code = "\n".join(_text(path) for path in own if language_of(path))
    copies: dict[str, list[Path]] = defaultdict(list)
    typed: dict[str, Path | str] = {}
    for path in sorted(own, key=lambda path: -int(own[path]["number"] or 0)):
        if own[path]["page"]:
            typed[_TYPED] = text_of_page(_text(path))
            continue
        stem, suffix = os.path.splitext(own[path]["file"])
        # The student may have chosen a name such as `table-1.json`, and then uses it.
        is_used = re.search(rf"""["'/]{re.escape(stem)}({re.escape(suffix)})?["']""", code)
        copies[(stem if is_used else _SENT_AGAIN.sub("", stem) or stem) + suffix].append(path)
    attempts = []
    # A zip file that came after the other files may be the student's last word.
    if len(copies) > 1 and is_zip(latest := next(iter(copies.values()))[0]):
        attempts.append(Attempt(own[latest]["file"], {own[latest]["file"]: latest}))
    for age in range(max(map(len, copies.values()), default=1)):
        files = {name: paths[min(age, len(paths) - 1)] for name, paths in copies.items()}
        rivals = [own[files[name]]["file"] for name in files if len(copies[name]) > 1]
        attempts.append(Attempt(", ".join(rivals), files | typed))
    return attempts


def _moodle(paths: Sequence[Path]) -> _Found:
    students: dict[Student, dict[Path, re.Match[str]]] = defaultdict(dict)
    for path in paths:
        if found := _MOODLE.fullmatch(spelled(path.name)):
            students[Student(found["name"], found["id"] or "")][path] = found
    for student, own in students.items():
        files: dict[str, Path | str] = {}
        for path, found in own.items():
            inside = {each.name: each for each in entries_in(path)} if path.is_dir() else {}
            for name, file in ({found["file"]: path} if found["file"] else inside).items():
                if name == "onlinetext.html":
                    files[_TYPED] = text_of_page(_text(file))
                elif found["kind"] == "file" or name not in files:
                    files[name] = file
        name = f"{student.name}_{student.id}".removesuffix("_")
        yield Entry(name, [Attempt("", files)], student), list(own)


def _blackboard(paths: Sequence[Path]) -> _Found:
    matches = {path: _BLACKBOARD.fullmatch(spelled(path.name)) for path in paths}
    students: dict[str, dict[str, dict[str, Path]]] = defaultdict(lambda: defaultdict(dict))
    for path, found in matches.items():
        if found:
            students[found["who"]][found["time"]][found["file"] or ""] = path
    if len({found["word"] for found in matches.values() if found}) > 1:
        return
    by_name = {spelled(path.name): path for path in paths}
    # Both the assignment's name and a user's may hold underscores.
    assignment = next(iter(students), "").rpartition("_")[0]
    while assignment and not all(who.startswith(f"{assignment}_") for who in students):
        assignment = assignment.rpartition("_")[0]
    for who, times in students.items():
        user = who[len(assignment) + 1 :] if assignment else who.rpartition("_")[2]
        student, attempts = Student(user, user), list[Attempt]()
        own: list[Path] = []
        for time, sent in sorted(times.items(), reverse=True):
            own += sent.values()
            receipt = re.sub(r" +\n", "\n", _text(sent.pop(""))) if "" in sent else ""
            if named := _RECEIPT_NAME.match(receipt):
                student = Student(named["name"], named["id"])
            # Blackboard mangles some names, and only the receipt has them as they were.
            originals = {
                by_name[stored]: original
                for original, stored in _RECEIPT_FILE.findall(spelled(receipt))
                if stored in by_name and (by_name[stored] in own or not matches[by_name[stored]])
            }
            own += originals
            names = {path: name for name, path in sent.items()} | originals
            files: dict[str, Path | str] = {name: path for path, name in names.items()}
            if (typed := _RECEIPT_TEXT.search(receipt)) and "(" in typed[1]:
                files[_TYPED] = text_of_page(typed[1])
            day, clock = time[:10], time[11:].replace("-", ":")
            # A later attempt that holds no answer may hold a file that this one lacked.
            later = attempts[-1].files if attempts else {}
            attempts.append(Attempt(f"the attempt of {day} {clock}", {**later, **files}))
        yield Entry(student.id, attempts, student), own


def _text(path: Path) -> str:
    with contextlib.suppress(UnreadableError):
        return read_source(path).text
    return ""
