"""Turning the choices on the start screen into a game and its links."""

from noughts import AiPlayer, Game, HumanPlayer, Player
from noughts._players import LEVELS
from noughts._rules import LINE_RULES
from noughts._text import printable, shown
from noughts.web import _limits
from noughts.web._errors import RefusalError
from noughts.web._messages import choice, field
from noughts.web._record import Link, Record


def new_record(setup: object) -> Record:
    size = _side(setup, "rows"), _side(setup, "cols")
    seats = field(setup, "seats", list)
    if not 2 <= len(seats) <= _limits.MOST_SEATS:
        raise RefusalError("limit", f"a game has 2 to {_limits.MOST_SEATS} seats, not {len(seats)}")
    kinds = [choice(seat, "kind", ("here", "computer", "friend")) for seat in seats]
    try:
        rule = LINE_RULES[choice(setup, "rule", LINE_RULES)](field(setup, "k", int))
        defaults = Game(size, len(seats), rule).players
        game = Game(size, map(_player, seats, defaults), rule)
    except ValueError as why:
        raise RefusalError("invalid", str(why)) from None
    host = Link("host", tuple(seat for seat, kind in enumerate(kinds) if kind == "here"))
    friends = [Link("friend", (seat,)) for seat, kind in enumerate(kinds) if kind == "friend"]
    return Record(game, (host, *friends, Link("watcher")))


def _side(setup: object, name: str) -> int:
    side = field(setup, name, int)
    if not 1 <= side <= _limits.LONGEST_SIDE:
        raise RefusalError(
            "limit", f"a board's side must be from 1 to {_limits.LONGEST_SIDE}, not {shown(side)}"
        )
    return side


def _player(seat: object, default: Player) -> Player:
    name = field(seat, "name", str).strip()
    if len(name) > _limits.LONGEST_NAME:
        raise RefusalError(
            "limit", f"a name has at most {_limits.LONGEST_NAME} characters, not {len(name)}"
        )
    if printable(name) != name:
        raise RefusalError("invalid", f"the name {shown(name)} has a control character in it")
    if field(seat, "kind", str) != "computer":
        return HumanPlayer(name or default.name, default.piece)
    level = choice(seat, "level", LEVELS)
    return AiPlayer(
        name or "Computer", default.piece, level=level, time_limit=_limits.THINKING_SECONDS
    )
