"""The `play` widget: carries clicks to a `Sitting`, and its state back to `_play.js`."""

from typing import Any

import traitlets
from IPython.core.getipython import get_ipython

from noughts._core import Game
from noughts._pictures.scene import Scene
from noughts._pictures.subjects import scene_of
from noughts._view.embedding import script
from noughts.notebook._sitting import sitting_at
from noughts.notebook._widget import Widget


class PlayWidget(Widget):
    _esm = script("_play.js")
    _state = traitlets.Dict().tag(sync=True)
    _events: Any = None

    def __init__(self, game: Game) -> None:
        sitting = sitting_at(game)
        sitting.catch_up()
        super().__init__(_state=sitting.state)
        self._sitting = sitting
        sitting.followers.append(self._follow)
        self.on_msg(lambda _widget, request, _buffers: sitting.act(request))
        if shell := get_ipython():
            self._events = shell.events
            self._events.register("post_run_cell", self._on_cell_run)

    def close(self) -> None:
        """Remove the widget and stop following the game."""
        if self._events is not None:
            self._events.unregister("post_run_cell", self._on_cell_run)
            self._events = None
        if hasattr(self, "_sitting") and self._follow in self._sitting.followers:
            self._sitting.followers.remove(self._follow)
        super().close()

    def _follow(self, state: dict[str, Any]) -> None:
        self._state = state
        self._update_still()

    def _on_cell_run(self, _result: object) -> None:
        self._sitting.catch_up()

    def _still(self) -> Scene:
        return scene_of(self._sitting.game)
