"""The model designs, as they stand at any stage.

Each is kept once, in `lessons`. A statement whose first line ends in the comment `since STAGE` is
absent before that stage, and a comment `before STAGE: CODE` is the code that it replaced.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from importlib import resources

from noughts.testing._interview.progress import Sources
from noughts.testing._problems.interview.stages import Stage, stage_named

_SINCE = re.compile(r" +(?:#|//) since ([a-z-]+)$")
_BEFORE = re.compile(r"(?:#|//) before ([a-z-]+): ")
_PYTHON_FILES = ("whiteboard.py", "follow_ups.py", "referee.py")


def model_sources(language: str, stage: Stage = Stage.GRAVITY) -> Sources:
    """Return the model's files, which need nothing but each other."""
    lessons = resources.files("noughts") / "lessons"
    if language == "Java":
        files = sorted((lessons / "java").iterdir(), key=lambda file: file.name)
    else:
        files = [lessons / name for name in _PYTHON_FILES]
    return {file.name: "".join(_at(stage, file.read_text(encoding="utf-8"))) for file in files}


def _at(stage: Stage, text: str) -> Iterator[str]:
    text = re.sub(r"^from noughts\.lessons import (\w+), ", r"import \1\nimport ", text, flags=re.M)
    absent_margin = None
    for line in text.replace("noughts.lessons.", "").splitlines():
        margin = len(line) - len(line.lstrip())
        if absent_margin is not None:
            if not line or margin > absent_margin or line[absent_margin:].startswith("}"):
                continue
            absent_margin = None
        since, before = _SINCE.search(line), _BEFORE.search(line)
        if since and stage < stage_named(since[1]):
            absent_margin = margin
        elif not before or stage < stage_named(before[1]):
            yield _SINCE.sub("", _BEFORE.sub("", line)) + "\n"
