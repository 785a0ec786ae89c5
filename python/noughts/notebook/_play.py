"""The `play` widget: carries clicks to a `Table`, and its state back to `_play.js`."""

import threading
from typing import Any

import traitlets
from IPython.core.getipython import get_ipython

from noughts._core import Game
from noughts._pictures.scene import Scene
from noughts._pictures.subjects import scene_of
from noughts.notebook._table import Table
from noughts.notebook._widget import Widget, script


class PlayWidget(Widget):
    _esm = script("_play.js")
    _table_state = traitlets.Dict().tag(sync=True)
    _events: Any = None

    def __init__(self, game: Game) -> None:
        table = Table(game)
        super().__init__(_table_state=table.state())
        self._table = table
        # JupyterLab can deliver clicks on one thread while a cell runs on another.
        self._busy = threading.Lock()
        self.on_msg(self._on_request)
        if shell := get_ipython():
            self._events = shell.events
            self._events.register("post_run_cell", self._on_cell_run)

    def close(self) -> None:
        """Remove the widget and stop following the game."""
        if self._events is not None:
            self._events.unregister("post_run_cell", self._on_cell_run)
            self._events = None
        super().close()

    def _on_request(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        with self._busy:
            self._table.act(request)
            self._table_state = self._table.state()

    def _on_cell_run(self, _result: object) -> None:
        # No cell should wait for a thinking computer, which will publish the game itself.
        if self._busy.acquire(blocking=False):
            try:
                if self._table.catch_up():
                    self._table_state = self._table.state()
            finally:
                self._busy.release()

    def _still(self) -> Scene:
        return scene_of(self._table.game)
