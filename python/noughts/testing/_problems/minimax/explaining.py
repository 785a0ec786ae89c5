"""Words a homework's wrong answer."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from noughts._bots import Cell
from noughts._pictures.subjects import game_scene
from noughts._text import shown
from noughts.testing._model.crash import Crash, shorten
from noughts.testing._model.failure import Detail, Failure, crash_details, crash_failure
from noughts.testing._problems.minimax.questions import AN_EXCEPTION, Position, Question

_RESULTS = {1: "a win for X", 0: "a draw", -1: "a win for O"}


def explain(
    question: Question,
    got: object = None,
    left: Sequence[Any] = (),
    *,
    crash: Crash | None = None,
    hint: str | None = None,
) -> Failure:
    """Describe a call that gave `got`, and `left` its arguments like this; or that crashed."""
    if crash and crash.verdict == "unchecked":
        return crash_failure(crash)
    name, position, arguments = question.function, question.position, question.arguments()
    expected = repr(question.expected) if question.expected != AN_EXCEPTION else AN_EXCEPTION
    if name == "minimax" and question.expected:
        expected = " or ".join(map(str, question.expected))
    details = [
        Detail("call", f"{name}({', '.join(map(repr, arguments))})"),
        Detail("expected", expected),
        *(crash_details(crash) if crash else [Detail("got", shorten(_written(got)))]),
    ]
    hint = crash.message if crash else hint or _hint(question, got, left)
    if hint and not crash:
        details.append(Detail("hint", hint))
    if move := _worse_move(question, got):
        details.append(Detail("yours", _line_of_play(position, move)))
        details.append(Detail("best", _line_of_play(position, position.best_play()[0][1])))
    what = "gives no answer" if crash else "is wrong"
    return Failure(
        arguments,
        [[move.row, move.col] for move in position.game.history],
        question.expected,
        got if _is_plain(got) else _written(got),
        f"{name} {what}" + (f": {hint}" if hint else ""),
        headline=f"{name} {what}" + (" on this board." if arguments else "."),
        picture=replace(game_scene(position.game), last=None, notes=()) if arguments else None,
        verdict=crash.verdict if crash else "wrong",
        crash=crash,
        details=tuple(details),
    )


def in_game(boards: Sequence[Position], failure: Failure, *, is_first: bool) -> Failure:
    """Add the game that led to a failure of `minimax`; with `is_first`, from a fresh import."""
    moves = [
        (before.player, move)
        for before, after in pairwise(boards)
        for move, child in before.children.items()
        if child is after
    ]
    played = ", ".join(f"{player} {move}" for player, move in moves) or "its first move"
    details = [Detail("game", f"as {boards[-1].player}: {played}"), *failure.details]
    if is_first:
        advice = "does it keep something between calls, such as a value cached after a cut-off?"
        details.append(Detail("note", f"it plays this game from a fresh import; {advice}"))
    return replace(failure, moves=[list(move) for _, move in moves], details=tuple(details))


def _hint(question: Question, got: object, left: Sequence[Any]) -> str | None:
    position = question.position
    if question.expected == AN_EXCEPTION and question.action:
        row, col = question.action
        is_on_board = 0 <= row < 3 and 0 <= col < 3
        hint = f"it must raise, as that cell is {'taken' if is_on_board else 'off the board'}"
        wrapped = position.children.get((row % 3, col % 3))
        if min(row, col) < 0 and wrapped and _is_plain(got) and got == wrapped.board():
            hint += ", though Python reads index -1 as the last"
        return hint
    if not question.is_left_alone(left):
        return "it changes the board that it was given: copy each row, and not only the outer list"
    if question.function == "winner" and position.winner and got is None:
        if any(not any(line) for line in (*position.rows, *zip(*position.rows, strict=True))):
            return "a line of three empty cells is all alike too: does it end the search?"
        return f"it misses the line {', '.join(map(str, position.game.winning_cells))}"
    if move := _worse_move(question, got):
        due, after = _RESULTS[position.value], _RESULTS[position.children[move].value]
        return f"best play gives {due}, but after {move} it gives {after}"
    return None


def _worse_move(question: Question, got: object) -> Cell | None:
    """Return the move that `minimax` chose, if it is legal but not among the best."""
    if question.function != "minimax" or not isinstance(got, tuple):
        return None
    worse = (move for move in question.position.children if move not in question.expected)
    return next((move for move in worse if move == got), None)


def _line_of_play(position: Position, move: Cell) -> str:
    after = position.children[move]
    moves = [(position.player, move), *after.best_play()]
    return f"{', '.join(f'{player} {cell}' for player, cell in moves)}: {_RESULTS[after.value]}"


def _is_plain(value: object) -> bool:
    if type(value) in (list, tuple):
        return all(map(_is_plain, value))  # type: ignore[call-overload]
    return value is None or type(value) in (bool, int, str)


def _written(value: object) -> str:
    return repr(value) if _is_plain(value) else shown(value)
