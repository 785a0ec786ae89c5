"""Writing a game as JSON. `docs/saved-games.md` describes the format."""

import json
import math
from typing import Any

from noughts._core import TEXT_BYTES, Board, Game
from noughts._human import HumanPlayer
from noughts._players import AiPlayer, Player, RandomPlayer
from noughts._rules import KINDS, LINE_RULES, AnyWinStrategy, Handle

NEWEST_FORMAT = 2
FORMAT_1_KINDS = (*LINE_RULES, "pattern", "any", "custom")


def to_json(game: Game) -> str:
    # One copy gives one moment's state, whatever other threads do.
    game = game.copy()
    moves = [[row, col] for row, col, _ in game.history]
    game.reset()
    start = game.board
    is_empty = start == Board((start.rows, start.cols))
    rule = _rule(game.strategy)
    is_format_1 = game.placement is None and not game.misere and _fits_format_1(rule)
    additions = {
        "placement": _dump(None if game.placement is None else _rule(game.placement)),
        "misere": _dump(game.misere),
    }
    fields = {
        "format": _dump(1 if is_format_1 else 2),
        "size": _dump([start.rows, start.cols]),
        "start": _dump(None) if is_empty else _dump_lines(str(start).split("\n")),
        "rule": _dump(rule),
        **({} if is_format_1 else additions),
        "players": _dump_lines([_player(player) for player in game.players]),
        "moves": _dump(moves),
    }
    text = "{\n" + ",\n".join(f'  "{key}": {value}' for key, value in fields.items()) + "\n}\n"
    if len(text.encode()) > TEXT_BYTES:
        raise ValueError("the game is too large to save: the limit is 64 MB")
    return text


def _rule(rule: object) -> dict[str, Any]:
    if not isinstance(rule, Handle) or type(rule) not in KINDS:
        return {"kind": "custom", "name": type(rule).__name__}
    if isinstance(rule, AnyWinStrategy):
        return {"kind": rule._kind, "rules": [_rule(part) for part in rule._parts]}
    arguments = dict(zip(rule._fields, rule._arguments(), strict=True))
    return {"kind": rule._kind, **arguments, **rule._keywords()}


def _fits_format_1(rule: dict[str, Any]) -> bool:
    return (
        rule["kind"] in FORMAT_1_KINDS
        and not rule.keys() & {"exact", "wrap"}
        and all(map(_fits_format_1, rule.get("rules", [])))
    )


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
