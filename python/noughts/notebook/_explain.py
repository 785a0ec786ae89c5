"""The `explain` widget: the browser chooses a step, and Python answers with its trace."""

import traitlets

from noughts._core import TicTacToe
from noughts._pictures.scene import Scene
from noughts._pictures.subjects import counters_scene
from noughts.notebook._trace import trace
from noughts.notebook._widget import Widget, script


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
