"""Writing a game as JSON. `docs/saved-games.md` describes the format."""

import json
import math
from typing import Any

from noughts._core import TEXT_BYTES, Board, Game
from noughts._human import HumanPlayer
from noughts._players import AiPlayer, Player, RandomPlayer
from noughts._rules import KINDS, AnyWinStrategy, LineWinStrategy, PatternWinStrategy, WinStrategy

FORMAT = 1


def to_json(game: Game) -> str:
    # One copy gives one moment's state, whatever other threads do.
    game = game.copy()
    moves = [[row, col] for row, col, _ in game.history]
    game.reset()
    start = game.board
    is_empty = start == Board((start.rows, start.cols))
    fields = {
        "format": _dump(FORMAT),
        "size": _dump([start.rows, start.cols]),
        "start": _dump(None) if is_empty else _dump_lines(str(start).split("\n")),
        "rule": _dump(_rule(game.strategy)),
        "players": _dump_lines([_player(player) for player in game.players]),
        "moves": _dump(moves),
    }
    text = "{\n" + ",\n".join(f'  "{key}": {value}' for key, value in fields.items()) + "\n}\n"
    if len(text.encode()) > TEXT_BYTES:
        raise ValueError("the game is too large to save: the limit is 64 MB")
    return text


def _rule(rule: WinStrategy) -> dict[str, Any]:
    kind = KINDS.get(type(rule))
    if kind and isinstance(rule, LineWinStrategy):
        return {"kind": kind, "k": rule.k}
    if kind and isinstance(rule, PatternWinStrategy):
        return {"kind": kind, "cell_sets": rule.cell_sets}
    if kind and isinstance(rule, AnyWinStrategy):
        return {"kind": kind, "rules": [_rule(part) for part in rule._parts]}
    return {"kind": "custom", "name": type(rule).__name__}


def _player(player: Player) -> dict[str, Any]:
    identity = {"name": player.name, "piece": str(player.piece)}
    if isinstance(player, HumanPlayer):
        return {"kind": "human", **identity}
    if type(player) is RandomPlayer:
        return {"kind": "random", **identity, **player._saved_options()}
    if type(player) is AiPlayer:
        settings = player._saved_options()
        if math.isinf(player.time_limit):
            settings["time_limit"] = None  # JSON has no infinity.
        return {"kind": "ai", **identity, **settings}
    return {"kind": "player", **identity}


def _dump(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _dump_lines(items: list[Any]) -> str:
    return "[\n" + ",\n".join(f"    {_dump(item)}" for item in items) + "\n  ]"
