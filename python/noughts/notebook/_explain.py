"""The `explain` widget: the browser chooses a step, and Python answers with its trace."""

from typing import Any

import traitlets

from noughts._core import TicTacToe
from noughts._pictures.picture import data_url
from noughts._pictures.scene import Scene
from noughts._pictures.subjects import counters_scene
from noughts._pictures.wording import describe
from noughts._view.embedding import script
from noughts.notebook._widget import Widget


class ExplainWidget(Widget):
    _esm = script("_explain.js")
    _steps = traitlets.Int().tag(sync=True)
    _step = traitlets.Int().tag(sync=True)
    _trace = traitlets.Dict().tag(sync=True)

    def __init__(self, toe: TicTacToe) -> None:
        moves = toe._moves()
        super().__init__(_steps=len(moves), _trace=trace(toe.n, []))
        self._toe, self._moves = toe, moves

    @traitlets.observe("_step")
    def _on_step(self, _change: object) -> None:
        self._trace = trace(self._toe.n, self._moves[: self._step])

    def _still(self) -> Scene:
        return counters_scene(self._toe)


def trace(n: int, moves: list[tuple[int, int, int]]) -> dict[str, Any]:
    """What `_explain.js` shows after the last of `moves`, told from the engine's own counters."""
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
