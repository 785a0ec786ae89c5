"""One step of the O(1) algorithm, told from the engine's counters before and after it."""

from typing import Any

from noughts._core import TicTacToe
from noughts._pictures.picture import data_url
from noughts._pictures.subjects import counters_scene
from noughts._pictures.wording import describe

Triple = tuple[int, int, int]


def trace(n: int, moves: list[Triple]) -> dict[str, Any]:
    """What `_explain.js` shows after the last of `moves`."""
    toe = TicTacToe(n)
    if moves:
        toe.move_many(moves[:-1])
        row, col, player = moves[-1]
        before = _counters(toe, row, col)
        result = toe.move(row, col, player)
        after = _counters(toe, row, col)
        call = f"move({row}, {col}, {player}) returns {result}"
        changes = [[name, before[name], after[name]] for name in after]
        reason = _reason(n, after, result)
    else:
        call, changes = f"TicTacToe({n})", []
        reason = f"All {2 * n + 2:,} counters start at 0. A line is won at +{n} or −{n}."
    scene = counters_scene(toe)
    picture = {"src": data_url(scene), "alt": describe(scene)}
    return {
        "step": len(moves),
        "picture": picture,
        "call": call,
        "changes": changes,
        "reason": reason,
    }


def _counters(toe: TicTacToe, row: int, col: int) -> dict[str, int]:
    """The only four that a move on this cell could change."""
    return {
        f"rows[{row}]": toe.rows[row],
        f"cols[{col}]": toe.cols[col],
        "diagonal": toe.diagonal,
        "anti_diagonal": toe.anti_diagonal,
    }


def _reason(n: int, counters: dict[str, int], winner: int) -> str:
    if not winner:
        return f"No counter has reached +{n} or −{n}, so nobody has won."
    full = " and ".join(name for name, value in counters.items() if abs(value) == n)
    return f"{full} reached {'+' if winner == 1 else '−'}{n}, so player {winner} wins."
