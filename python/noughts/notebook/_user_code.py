"""What a user's rule or player prints and raises. Jupyter shows neither when a click runs it."""

import sys
import sysconfig
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from types import CodeType
from typing import Any

from noughts._core import IllegalMoveError
from noughts._pictures.wording import describe_player
from noughts._players import Player
from noughts._text import printable

_ROLES = {"check_win": "rule", "allows": "placement", "choose_move": "player"}
_LIBRARIES = [Path(__file__).parents[1], *map(Path, map(sysconfig.get_path, ["stdlib", "purelib"]))]
_MOST_PRINTED, _LONGEST_MESSAGE = 2000, 500


class Printed:
    """The end of what was printed. A search may call a rule that prints a million times."""

    def __init__(self) -> None:
        self.text = ""

    @contextmanager
    def listening(self) -> Iterator[None]:
        out: Any = _Tap(sys.stdout, self)
        err: Any = _Tap(sys.stderr, self)
        with redirect_stdout(out), redirect_stderr(err):
            yield

    def __str__(self) -> str:
        cut = "…" if len(self.text) == _MOST_PRINTED else ""
        return cut + "\n".join(map(printable, self.text.expandtabs().splitlines()))


class _Tap:
    """Takes this thread's writing. A cell that runs meanwhile on another keeps its own."""

    def __init__(self, stream: Any, printed: Printed) -> None:
        self._stream, self._printed, self._thread = stream, printed, threading.get_ident()

    def write(self, text: str) -> object:
        if threading.get_ident() != self._thread:
            return self._stream.write(text)
        self._printed.text = (self._printed.text + text)[-_MOST_PRINTED:]
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def explain_error(error: BaseException, chooser: Player | None) -> str:
    """Whose code it was, the exception, and where. `chooser` is a player that was just asked."""
    frames = list(traceback.walk_tb(error.__traceback__))
    theirs = [(frame, line) for frame, line in frames if not _is_library(frame.f_code)]
    called = [frame for frame, _ in theirs if frame.f_code.co_name in _ROLES]
    lines = [f"{type(error).__name__}: {error}".removesuffix(": ")[:_LONGEST_MESSAGE]]
    code = chooser and getattr(chooser.choose_move, "__code__", None)
    if called:
        # The last one: a player that tries moves out is not to blame for the rule that they reach.
        owner, method = called[-1].f_locals.get("self", chooser), called[-1].f_code.co_name
        lines.insert(0, f"{_whose(owner, method)} raised an error:")
    if theirs:
        frame, line = theirs[-1]
        source = traceback.FrameSummary(frame.f_code.co_filename, line, "").line
        lines += [_where(frame.f_code, line), *([f"    {source}"] if source else [])]
    elif code and not _is_library(code) and isinstance(error, TypeError | IllegalMoveError):
        lines.insert(0, f"{_whose(chooser, 'choose_move')} chose a move that cannot be played:")
        lines.append(_where(code, code.co_firstlineno))
    return "\n".join(map(printable, lines))


def _whose(owner: object, method: str) -> str:
    code = f"{type(owner).__name__}.{method}"
    if isinstance(owner, Player):
        return f"The code of {describe_player(owner)}, {code},"
    return f"The {_ROLES[method]} {code}"


def _where(code: CodeType, line: int) -> str:
    # IPython keeps a cell in a temporary file, and knows which cell that was.
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    cell = shell and shell.compile.format_code_name(code.co_filename)
    return f"{' '.join(cell) if cell else code.co_filename}, line {line}, in {code.co_name}"


def _is_library(code: CodeType) -> bool:
    return any(map(Path(code.co_filename).is_relative_to, _LIBRARIES))
