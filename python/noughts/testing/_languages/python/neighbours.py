"""Lets a file import those around it, as it could in its own project."""

from __future__ import annotations

import importlib.util
import re
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from noughts.testing._submission import Submission
from noughts.testing._submission.reading import Source


def open_neighbours(source: Source, submission: Submission) -> str:
    """Let the file import those around it, in any style, and return its package's name."""
    folders = [
        Path(source.file).absolute().parent if source.file != "<stdin>" else submission.folder
    ]
    while folders[0] != folders[0].parent and (
        folders[0].is_relative_to(submission.path) or (folders[0] / "__init__.py").exists()
    ):
        folders.insert(0, folders[0].parent)
    if len(folders) == 1 and re.search(
        rf"\b(from|import) +({re.escape(folders[0].name)}\b|\.\.)", source.text
    ):
        folders.insert(0, folders[0].parent)
    # Last, so that a neighbour called `random.py` or `heapq.py` shadows nothing.
    sys.path += [str(folder) for folder in reversed(folders) if str(folder) not in sys.path]
    name = ""
    for folder in folders:
        name = f"{name}.{folder.name.replace('.', '_')}" if name else f"_files_{abs(hash(folder))}"
        if name not in sys.modules:
            sys.modules[name] = _Package(name, folder)
    return name


class _Package(ModuleType):
    """A folder as a package. Its `__init__.py` runs only if something is asked of it."""

    def __init__(self, name: str, folder: Path) -> None:
        super().__init__(name)
        self.__path__, self.__package__ = [str(folder)], name
        self._unrun = [folder / "__init__.py"]

    def __getattr__(self, name: str) -> Any:
        if self._unrun and not name.startswith("__"):
            script = self._unrun[0]
            if script.exists() and not importlib.util.find_spec(f"{self.__name__}.{name}"):
                exec(compile(self._unrun.pop().read_bytes(), script, "exec"), vars(self))
                return getattr(self, name)
        raise AttributeError(name)
