"""The `replay` widget. The browser gets the whole game at once, so the slider needs no kernel."""

import traitlets

from noughts._core import Game
from noughts._pictures.scene import Scene
from noughts._pictures.subjects import game_scene
from noughts._view.embedding import replay_record, script
from noughts.notebook._widget import Widget


class ReplayWidget(Widget):
    _esm = script("_replay.js")
    _record = traitlets.Dict().tag(sync=True)

    def __init__(self, game: Game) -> None:
        game = game.copy()
        super().__init__(_record=replay_record(game))
        self._scene = game_scene(game)

    def _still(self) -> Scene:
        return self._scene
