"""What a user's rule or player prints and raises. Jupyter shows neither when a click runs it."""

import inspect
import re
import sys
import sysconfig
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from difflib import get_close_matches
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from noughts._core import Game, IllegalMoveError
from noughts._human import is_person
from noughts._pictures.wording import describe_player
from noughts._players import Player
from noughts._rules import read_answer
from noughts._text import printable, shown

_ROLES = {"check_win": "rule", "allows": "placement", "choose_move": "player"}
_PARAMETERS = {
    "check_win": ("board", "move"),
    "allows": ("board", "move", "last"),
    "choose_move": ("game",),
}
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


def explain_error(error: BaseException, game: Game, chooser: Player | None) -> str:
    """Whose code it was, the exception, and where. `chooser` is a player that was just asked."""
    frames = list(traceback.walk_tb(error.__traceback__))
    theirs = [(frame, line) for frame, line in frames if not _is_library(frame.f_code)]
    called = [frame for frame, _ in theirs if frame.f_code.co_name in _ROLES]
    lines = [type(error).__name__]
    with suppress(Exception):  # The error's own text may be broken too.
        # Before Python 3.11, our note on whose code it was is a part of the text.
        text = str(error).removesuffix("".join(getattr(error, "__notes__", ())[-1:])).rstrip("\n")
        lines = [f"{lines[0]}: {text}".removesuffix(": ")[:_LONGEST_MESSAGE]]
    if slip := _slip(error, frames[-1][0], game, chooser):
        lines = slip
    elif theirs:
        if called:
            # The last one: a player that tries moves out is not to blame for the rule they reach.
            owner, method = called[-1].f_locals.get("self", chooser), called[-1].f_code.co_name
            lines.insert(0, f"{_whose(owner, method)} raised an error:")
        frame, line = theirs[-1]
        source = traceback.FrameSummary(frame.f_code.co_filename, line, "").line
        lines += [_where(frame.f_code, line), *([f"    {source}"] if source else [])]
    elif isinstance(error, TypeError | IllegalMoveError) and _code_of(chooser, "choose_move"):
        what = "chose a move that cannot be played"
        lines = _at_its_start(chooser, "choose_move", what, *lines)
    return "\n".join(map(printable, lines))


def misspelled_choice(game: Game) -> str:
    """Say so if a player is left to the mouse, though it seems to have been given a method."""
    for player in filter(is_person, game.players):
        own = {name.lower(): name for name in dir(player) if _code_of(player, name)}
        if "choose_move" not in own:
            for name in map(own.__getitem__, get_close_matches("choose_move", own, 1)):
                slip = "The method must be called choose_move. Until it is, you play this seat."
                return "\n".join(
                    map(printable, _at_its_start(player, name, "is never called", slip))
                )
    return ""


def _slip(error: BaseException, last: FrameType, game: Game, chooser: Player | None) -> list[str]:
    """Explain an error that is the user's, though none of their code was running."""
    if last.f_code is read_answer.__code__:
        rule, method, answer = (last.f_locals[name] for name in ("rule", "method", "answer"))
        hint = "Replace the ... with your own code." if answer is ... else "Return True or False."
        return _at_its_start(rule, method, f"returned {shown(answer)}", hint)
    if not isinstance(error, TypeError):
        return []
    rules = getattr(game.strategy, "_parts", [game.strategy])
    roles = [(chooser, "choose_move"), *((each, "check_win") for each in rules)]
    for owner, method in (*roles, (game.placement, "allows")):
        if code := _code_of(owner, method):
            try:
                inspect.signature(getattr(owner, method)).bind(*_PARAMETERS[method])
            except (TypeError, ValueError):
                slip = "Is self missing? " if "self" not in code.co_varnames[:1] else ""
                start = f"def {method}(self, {', '.join(_PARAMETERS[method])}):"
                hint = f"{slip}It should begin `{start}`"
                return _at_its_start(owner, method, "has the wrong parameters", hint)
    return []


def _code_of(owner: object, method: str) -> CodeType | None:
    """Return the code of a method, if the user wrote it."""
    code = getattr(inspect.getattr_static(owner, method, None), "__code__", None)
    return code if code and not _is_library(code) else None


def _at_its_start(owner: object, method: str, what: str, more: str) -> list[str]:
    code = _code_of(owner, method)
    where = [_where(code, code.co_firstlineno)] if code else []
    return [f"{_whose(owner, method)} {what}:", more, *where]


def _whose(owner: object, method: str) -> str:
    code = f"{type(owner).__name__}.{method}"
    if isinstance(owner, Player):
        return f"The code of {describe_player(owner)}, {code},"
    return f"The {_ROLES[method]} {code}"


def _where(code: CodeType, line: int) -> str:
    # IPython keeps a cell in a temporary file, and from version 8 says which cell that was.
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    name_of = getattr(getattr(shell, "compile", None), "format_code_name", lambda _: None)
    is_a_cell = shell and re.search(r"<ipython-input-|ipykernel_\d+", code.co_filename)
    cell = name_of(code.co_filename) or (is_a_cell and ["A cell of this notebook"])
    return f"{' '.join(cell) if cell else code.co_filename}, line {line}, in {code.co_name}"


def _is_library(code: CodeType) -> bool:
    return any(map(Path(code.co_filename).is_relative_to, _LIBRARIES))
