"""Finds the simplest description that tells the wins a solution misses from those it sees."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from noughts.testing._model.cases import Case
from noughts.testing._model.failure import Cell
from noughts.testing._problems.method.games.rules import (
    ANTI_DIAGONAL,
    COLUMN,
    DIAGONAL,
    ROW,
    Line,
    Rules,
    direction_of,
)


@dataclass(frozen=True)
class _Win:
    rules: Rules
    line: Line
    direction: Cell
    last: Cell
    winner: int
    starter: int
    fills_board: bool


_Traits = dict[str, Callable[[_Win], bool]]


def describe_missed_wins(
    rules: Rules, shown: Case, trials: Iterable[tuple[Rules, Case, bool]]
) -> str | None:
    """Describe the missed wins, `shown` among them. Each trial says whether its win was seen."""
    example = _win_in(rules, shown)
    if example is None:
        return None
    missed, seen = [example], list[_Win]()
    for variant, case, was_seen in trials:
        if win := _win_in(variant, case):
            (seen if was_seen else missed).append(win)
    if not seen:
        return "never reports a win"
    losers = {win.winner for win in missed}
    if not any(win.winner in losers for win in seen):
        players = ", ".join(map(str, sorted(losers)))
        return (
            f"player {players} never wins" if len(losers) == 1 else f"players {players} never win"
        )

    short_lines = any(win.rules.k < win.rules.n for win in missed + seen)
    places = _shared_by(missed, _places(short_lines=short_lines))
    times = _shared_by(missed, _times(example))
    descriptions = [
        *((text, [fits]) for text, fits in (places | times).items()),
        *((f"{a} {b}", [places[a], times[b]]) for a in places for b in times),
    ]
    for text, traits in descriptions:
        if not any(all(fits(win) for fits in traits) for win in seen):
            return f"misses wins {text}"
    one_direction = all(win.direction == example.direction for win in missed)
    return f"misses some wins {next(iter(places))}" if one_direction and len(missed) > 1 else None


def _shared_by(wins: list[_Win], traits: _Traits) -> _Traits:
    return {text: fits for text, fits in traits.items() if all(map(fits, wins))}


def _win_in(rules: Rules, case: Case) -> _Win | None:
    """Describe how `case` was won, unless it was by two lines at once."""
    line = rules.winning_cells(case.calls)
    if len(line) != rules.k:
        return None
    direction = direction_of(line)
    row, col, winner = case.calls[-1]
    fills_board = len(case.calls) == rules.n**2
    return _Win(rules, line, direction, (row, col), winner, case.calls[0][2], fills_board)


def _places(*, short_lines: bool) -> _Traits:
    return {
        "in rows": lambda win: win.direction == ROW,
        "in columns": lambda win: win.direction == COLUMN,
        "on down-right diagonals" if short_lines else "on the main diagonal": (
            lambda win: win.direction == DIAGONAL
        ),
        "on anti-diagonals" if short_lines else "on the anti-diagonal": (
            lambda win: win.direction == ANTI_DIAGONAL
        ),
        "on both diagonals": lambda win: all(win.direction),
        "in rows and columns": lambda win: not all(win.direction),
        "in the first row": lambda win: all(row == 0 for row, _ in win.line),
        "in the first column": lambda win: all(col == 0 for _, col in win.line),
        "in the last row": lambda win: all(row == win.rules.n - 1 for row, _ in win.line),
        "in the last column": lambda win: all(col == win.rules.n - 1 for _, col in win.line),
        "along the last row or column": lambda win: _along(win, win.rules.n - 1),
        "along the first row or column": lambda win: _along(win, 0),
        "that touch the last row or column": lambda win: _touches(win, win.rules.n - 1),
        "that touch the first row or column": lambda win: _touches(win, 0),
        "on diagonals that do not run corner to corner": _off_centre,
    }


def _times(example: _Win) -> _Traits:
    n, winner, starter = example.rules.n, example.winner, example.starter
    return {
        f"when n is {n}": lambda win: win.rules.n == n,
        "when n is even": lambda win: win.rules.n % 2 == 0,
        "when n is odd": lambda win: win.rules.n % 2 == 1,
        f"when n is {n} or more": lambda win: win.rules.n >= n,
        f"when n is {'odd' if n % 2 else 'even'} and {n} or more": (
            lambda win: win.rules.n >= n and win.rules.n % 2 == n % 2
        ),
        f"by player {winner}": lambda win: win.winner == winner,
        f"when player {starter} starts": lambda win: win.starter == starter,
        "by the player who started": lambda win: win.winner == win.starter,
        "by a player who did not start": lambda win: win.winner != win.starter,
        "made by the move that fills the board": lambda win: win.fills_board,
        "when the last mark goes between two others": lambda win: win.last in win.line[1:-1],
        "unless the last mark goes at the line's far end": lambda win: win.last != win.line[-1],
        "unless the last mark goes at the line's start": lambda win: win.last != win.line[0],
        "when k is less than n": lambda win: win.rules.k < win.rules.n,
    }


def _along(win: _Win, edge: int) -> bool:
    return any(win.line[0][axis] == win.line[-1][axis] == edge for axis in (0, 1))


def _touches(win: _Win, edge: int) -> bool:
    return edge in win.line[0] + win.line[-1]


def _off_centre(win: _Win) -> bool:
    row, col = win.line[0]
    if win.direction == DIAGONAL:
        return row != col
    return win.direction == ANTI_DIAGONAL and row + col != win.rules.n - 1
