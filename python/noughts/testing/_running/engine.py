"""Notices when our own engine works an answer out, by watching the calls that code really makes.

Importing the package, drawing with it, and testing against it as a file loads are not such calls.
"""

import ast
import contextlib
import dis
import os
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, NamedTuple

from noughts import _bots, _core
from noughts.testing._model.crash import Place, place_at
from noughts.testing._running.tracebacks import is_users

_SEARCHES = {"solve": "solve", "analyze": "analyze", "ai_move": "AiPlayer"}
_RULES = {
    _core.TicTacToe: "move move_many winner rows cols",
    _core.Game: "move drop step status winner is_over winning_cells legal_moves to_dict",
    _core.Rule: "check_win",
}
_PLAYS_A_GAME = re.compile(
    r"noughts\.(.*\.)?(Game|TicTacToe|AiPlayer|\w+WinStrategy|InARow|main)\b"
)
_PACKAGE = Path(_bots.__file__).parent
_CALLS_A_SOLUTION = tuple(
    str(_PACKAGE / path)
    for path in ("_bots.py", "testing/_languages/python", "testing/_tournament/entrant.py")
)
_OUR_OWN_WORK = tuple(f"{_PACKAGE / name}{os.sep}" for name in ("testing", "_pictures"))


class Use(NamedTuple):
    """A call of the engine, and the user's line that made it, if there is one."""

    name: str
    places: tuple[Place, ...] = ()


class _Seen:
    answering: Use | None = None
    loading: Use | None = None


def take_uses() -> tuple[Use | None, Use | None]:
    """Return and forget the first call made while answering, and the first while a file loaded."""
    uses, _Seen.answering, _Seen.loading = (_Seen.answering, _Seen.loading), None, None
    return uses


@contextlib.contextmanager
def watching_searches(*, follow_moves: bool = True) -> Iterator[None]:
    """With `follow_moves`, a move that is looked up as a file loads counts once it is played."""
    with contextlib.ExitStack() as stack:
        for function, name in _SEARCHES.items():
            _watch(stack, _core, function, name, follow_moves)
        _watch(stack, _core.Batch, "solve", "Batch.solve")
        yield


@contextlib.contextmanager
def watching_rules() -> Iterator[None]:
    """For a problem in which saying who has won is the work."""
    with contextlib.ExitStack() as stack:
        for owner, members in _RULES.items():
            for member in members.split():
                name = "WinStrategy" if owner is _core.Rule else owner.__name__
                _watch(stack, owner, member, f"{name}.{member}")
        if whiteboard := sys.modules.get("noughts.lessons.whiteboard"):
            _watch(stack, whiteboard.InARow, "run_length", "lessons.whiteboard")
        yield


def call_written_in(file: str, text: str) -> Use | None:
    """Read a whole program instead, as that runs in a process which is not watched."""
    try:
        nodes = list(ast.walk(ast.parse(text)))
    except (SyntaxError, ValueError, RecursionError):
        return None
    imported = {"noughts": "noughts"}
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            imported |= {each.asname or each.name: module + each.name for each in node.names}
    own = {node.name for node in nodes if isinstance(node, ast.ClassDef | ast.FunctionDef)}
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        first, dot, rest = ast.unparse(call.func).partition(".")
        origin = imported.get(first) or imported.get("*", "").replace("*", first)
        if first not in own and (found := _PLAYS_A_GAME.match(origin + dot + rest)):
            return Use(found[2], (place_at(file, call.lineno),))
    return None


class _EnginesMove(tuple[int, int]):
    __slots__ = ()

    def __iter__(self) -> Iterator[int]:
        _note("search, whose moves it stores as it loads", sys._getframe(1))
        return super().__iter__()


def _followed(answer: Any) -> Any:
    match answer:
        case (int(), int()):
            return _EnginesMove(answer)
        case tuple() | list():
            return type(answer)(map(_followed, answer))
    return answer


def _watch(
    stack: contextlib.ExitStack, owner: Any, member: str, name: str, follow_moves: bool = False
) -> None:
    original = vars(owner)[member]
    call: Callable[..., Any] = original if callable(original) else original.__get__

    def watched(*arguments: Any, **keywords: Any) -> Any:
        is_loading = _note(name, sys._getframe(1))
        answer = call(*arguments, **keywords)
        return _followed(answer) if is_loading and follow_moves else answer

    setattr(owner, member, watched if callable(original) else property(watched))
    stack.callback(setattr, owner, member, original)


def _note(name: str, caller: FrameType) -> bool:
    """Record a call unless it is the harness's own, and say whether a file is loading."""
    if _Seen.answering:
        return False
    theirs: list[FrameType] = []
    for frame, _ in traceback.walk_stack(caller):
        file = frame.f_code.co_filename
        if is_users(file):
            theirs.append(frame)
        elif file.startswith(_CALLS_A_SOLUTION):
            break
        elif file.startswith(_OUR_OWN_WORK):
            if not theirs:
                return False
            break
    # A move whose result is thrown away only keeps a picture up to date.
    if caller in theirs and _discards(caller.f_code, caller.f_lasti):
        return False
    use = Use(name, tuple(place_at(each.f_code.co_filename, each.f_lineno) for each in theirs[:1]))
    if any(each.f_code.co_name == "<module>" for each in theirs):
        _Seen.loading = _Seen.loading or use
        return True
    _Seen.answering = use
    return False


@lru_cache
def _discards(code: CodeType, offset: int) -> bool:
    following = (each.opname for each in dis.get_instructions(code) if each.offset > offset)
    return next(following, None) == "POP_TOP"
