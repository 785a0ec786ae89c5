"""Reading a game from JSON, trusting none of it. `docs/saved-games.md` describes the format."""

import json
import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from noughts._arguments import wrong_type
from noughts._core import MOST_JOINED_RULES, MOST_PLAYERS, TEXT_BYTES, Board, Game, IllegalMoveError
from noughts._factory import PlayerFactory
from noughts._players import Player, catch_up
from noughts._rules import (
    PLACEMENTS,
    STRATEGIES,
    AnyWinStrategy,
    Handle,
    PlacementStrategy,
    WinStrategy,
)
from noughts._saving import NEWEST_FORMAT
from noughts._text import shown

_PLAYER_SETTINGS = {
    "player": [],
    "human": [],
    "random": ["seed"],
    "ai": ["level", "time_limit", "seed"],
}


def from_json(
    text: str | bytes, strategy: WinStrategy | None, placement: PlacementStrategy | None
) -> Game:
    if not isinstance(text, str | bytes | bytearray):
        raise wrong_type("text", "the JSON of a saved game, as str or bytes", text)
    with _reading("the saved game"):
        saved = _parse(text)
        if _format(saved) == 1:
            _check_fields(saved, "format", "size", "start", "rule", "players", "moves")
            saved |= {"placement": None, "misere": False}
        misere = _take_flag(saved, "misere")
        _check_fields(saved, "format", "size", "start", "rule", "placement", "players", "moves")
    with _reading("the saved game's board"):
        board = _board(saved["size"], saved["start"])
    with _reading("the saved game's rule"):
        strategy = _rule(saved["rule"], STRATEGIES, "strategy") if strategy is None else strategy
    with _reading("the saved game's placement"):
        if placement is None and saved["placement"] is not None:
            placement = _rule(saved["placement"], PLACEMENTS, "placement")
    with _reading("the saved game's players"):
        players = [_player(player) for player in _list(saved["players"], most=MOST_PLAYERS)]
    with _reading("the saved game's moves"):
        moves = [_pair(move) for move in _list(saved["moves"])]
    # From here on a user's rule may run, and its own errors must come through as they are.
    game = Game._from_saved_start(board, players, strategy, placement, misere)
    for number, (row, col) in enumerate(moves, 1):
        try:
            game.move(row, col)
        except IllegalMoveError as why:
            raise type(why)(f"move {number} of the saved game is illegal: {why}") from None
    catch_up(game)
    return game


@contextmanager
def _reading(part: str) -> Iterator[None]:
    """Turns any complaint about the data into a ValueError that says where it is."""
    try:
        yield
    except (TypeError, ValueError) as why:
        raise ValueError(f"cannot read {part}: {why}") from None


def _parse(text: str | bytes | bytearray) -> Any:
    if len(text) > TEXT_BYTES or (isinstance(text, str) and len(text.encode()) > TEXT_BYTES):
        raise ValueError("it is too large: the limit is 64 MB")
    try:
        if not isinstance(text, str):
            text = text.decode(json.detect_encoding(text))
        text = text.lstrip("\ufeff")
        if not text.strip():
            raise ValueError("it is empty")
        return json.loads(text, object_pairs_hook=_without_repeats)
    except UnicodeDecodeError as why:
        raise ValueError(f"it is not UTF-8 or UTF-16 text (at byte {why.start})") from None
    except json.JSONDecodeError as why:
        is_cut_short = why.doc.lstrip().startswith("{") and why.doc.count("{") > why.doc.count("}")
        problem = "it is truncated" if is_cut_short else "it is not valid JSON"
        raise ValueError(f"{problem} ({why})") from None
    except RecursionError:
        raise ValueError("its JSON is nested too deeply") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if _plain(key) in fields:
            raise ValueError(f"the field {shown(key)} appears twice")
        fields[_plain(key)] = _plain(value) if _plain(key) in ("kind", "level") else value
    return fields


def _plain(word: Any) -> Any:
    """One of the format's own words, whatever its case. Names and pieces keep theirs."""
    return word.strip().lower() if isinstance(word, str) else word


def _format(saved: Any) -> int:
    version = _field(saved, "format")
    if type(version) is int and version > NEWEST_FORMAT:
        raise ValueError(
            f"it has the newer format {shown(version)}, and this version of noughts reads up to "
            f"format {NEWEST_FORMAT}: upgrade noughts to open it"
        )
    if type(version) is not int or version < 1:
        raise ValueError(f"its format must be 1 or 2, not {shown(version)}")
    return version


def _board(size: Any, start: Any) -> Board:
    empty = Board(_pair(size))
    if start is None:
        return empty
    if not all(isinstance(row, str) for row in _list(start)):
        raise ValueError(f"the start must be null or a list of rows of text, not {shown(start)}")
    board = Board.parse("\n".join(start))
    if [board.rows, board.cols] != size:
        raise ValueError(f"the start is {board.rows}x{board.cols}, but the size is {size}")
    return board


def _rule(rule: Any, known: dict[str, type[Handle[Any]]], argument: str) -> Any:
    kind = _kind(rule, [*known, "custom"])
    if kind == "custom":
        raise ValueError(
            f"it is the user-written rule {shown(_field(rule, 'name'))}, which a file cannot hold: "
            f"pass it back in with Game.from_json(text, {argument}=...)"
        )
    if kind == "any":
        _check_fields(rule, "kind", "rules")
        parts = _list(rule["rules"], most=MOST_JOINED_RULES)
        simple = {name: cls for name, cls in known.items() if name != "any"}
        return AnyWinStrategy(*(_rule(part, simple, argument) for part in parts))
    cls: Any = known[kind]
    flags = {name: _take_flag(rule, name) for name in cls._flags if name in rule}
    _check_fields(rule, "kind", *cls._fields)
    if kind == "pattern":
        return cls(map(_pair, _list(cells)) for cells in _list(rule["cell_sets"]))
    return cls(*(rule[name] for name in cls._fields), **flags)


def _take_flag(value: Any, key: str) -> bool:
    if not isinstance(_field(value, key), bool):
        raise ValueError(f"the field {key!r} must be true or false, not {shown(value[key])}")
    return bool(value.pop(key))


def _player(player: Any) -> Player:
    kind = _kind(player, list(_PLAYER_SETTINGS))
    _check_fields(player, "kind", "name", "piece", *_PLAYER_SETTINGS[kind])
    if kind == "ai" and player["time_limit"] is None:
        player["time_limit"] = math.inf
    factory = PlayerFactory()
    factory.register("player", Player)
    return factory.create(**player)


def _kind(value: Any, kinds: list[str]) -> str:
    kind = _field(value, "kind")
    if kind not in kinds:
        raise ValueError(f"the kind must be one of {', '.join(kinds)}, not {shown(kind)}")
    return str(kind)


def _field(value: Any, key: str) -> Any:
    if not isinstance(value, dict):
        raise ValueError(f"expected a JSON object, not {shown(value)}")
    if key not in value:
        raise ValueError(f"the field {key!r} is missing")
    return value[key]


def _check_fields(value: Any, *keys: str) -> None:
    """Exactly these fields, none of them true or false, which Python would take for 1 and 0."""
    for key in keys:
        if isinstance(_field(value, key), bool):
            raise ValueError(f"the field {key!r} cannot be {json.dumps(value[key])}")
    for key in value.keys() - set(keys):
        raise ValueError(f"the field {shown(key)} is unknown: the fields are {', '.join(keys)}")


def _list(value: Any, *, most: float = math.inf) -> list[Any]:
    if not isinstance(value, list):
        raise ValueError(f"expected a list, not {shown(value)}")
    if len(value) > most:
        raise ValueError(f"there can be at most {most}, not {len(value)}")
    return value


def _pair(value: Any) -> tuple[int, int]:
    match value:
        case [first, second] if type(first) is int and type(second) is int:
            return first, second
    raise ValueError(f"expected a pair of whole numbers, not {shown(value)}")
