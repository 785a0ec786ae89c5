"""The `replay` widget. The browser gets the whole game at once, so the slider needs no kernel."""

from typing import Any

import traitlets

from noughts._core import Game
from noughts._pictures.scene import Scene
from noughts._pictures.subjects import game_scene
from noughts._pictures.wording import describe_rule, describe_standing, short_name
from noughts._view import game_state
from noughts.notebook._widget import Widget, script


class ReplayWidget(Widget):
    _esm = script("_replay.js")
    _record = traitlets.Dict().tag(sync=True)

    def __init__(self, game: Game) -> None:
        game = game.copy()
        record = {
            "end": game_state(game),
            "views": _views(game),
            "moves": [[row, col] for row, col, _ in game.history],
            "names": [short_name(player.name) for player in game.players],
            "result": describe_standing(game),
            "rule": describe_rule(game),
        }
        super().__init__(_record=record)
        self._scene = game_scene(game)

    def _still(self) -> Scene:
        return self._scene


def _views(game: Game) -> list[dict[str, Any]]:
    """What rubbing moves out cannot tell: the small boards that were open and won before each."""
    blocks = game_scene(game).blocks
    if not blocks or blocks.kind != "board":
        return []
    game, views = game.copy(), []
    while game._last_move is not None:
        game.undo()
        state = game_state(game)
        views.append({"legal": state["legal"], "blocks": state["blocks"]})
    return views[::-1]
