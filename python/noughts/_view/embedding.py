"""The widgets' script, style and data, for a notebook or for a tournament's page."""

import re
from importlib import resources
from typing import Any

from noughts._core import Game
from noughts._pictures.subjects import game_scene
from noughts._pictures.wording import describe_rule, describe_standing, short_name
from noughts._view import game_state

_IMPORT = re.compile(r"^import .*;$", re.MULTILINE)
_VIEW = ("elements.js", "axis.js", "position.js", "grid.js", "board.js")


def script(name: str) -> str:
    """A widget's module joined to those it imports, since anywidget loads only one."""
    view = [_read("_view", each) for each in _VIEW]
    widget = [_read("notebook", each) for each in ("_controls.js", name)]
    return _IMPORT.sub("", "\n".join(view + widget))


def style_sheet() -> str:
    return _read("_view", "board.css") + _read("notebook", "_widgets.css")


def replay_record(game: Game) -> dict[str, Any]:
    """All that `_replay.js` needs to show every move."""
    return {
        "end": game_state(game),
        "views": _views(game),
        "moves": [[row, col] for row, col, _ in game.history],
        "names": [short_name(player.name) for player in game.players],
        "result": describe_standing(game),
        "rule": describe_rule(game),
    }


def _read(folder: str, name: str) -> str:
    return (resources.files("noughts") / folder / name).read_text(encoding="utf-8")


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
