"""The start screen's side of the server: what it offers, and the game that its choices make."""

import random
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from noughts import VARIANTS, AiPlayer, Game, GravityPlacement, HumanPlayer, Player
from noughts._pictures.wording import describe_rule, describe_size
from noughts._players import LEVELS
from noughts._rules import KINDS, LINE_RULES, LineWinStrategy
from noughts._text import printable, shown
from noughts._variants import build_game, same_rules
from noughts._view import game_state
from noughts.web import _limits
from noughts.web._errors import RefusalError
from noughts.web._messages import Message, choice, field, optional
from noughts.web._record import Link, Record

_SAMPLE_MOVES = 81
# Direction marks and the like, which come unseen with a name copied from a contact list.
_INVISIBLE = re.compile("[\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")


def offer() -> Message:
    """What the start screen needs to know before anything is chosen."""
    seats = Game(_limits.LONGEST_SIDE, _limits.MOST_SEATS).players
    presets = [_preset(name) for name in VARIANTS]
    return {"pieces": [player.piece.symbol for player in seats], "presets": presets}


def _preset(name: str) -> Message:
    """A variant as the form's own choices, to be changed at will; or by name, if it has none."""
    game = Game.variant(name)
    rule, rows, cols = game.strategy, game.board.rows, game.board.cols
    has_gravity = game.placement == GravityPlacement()
    rules: Message = {"variant": name, "gravity": has_gravity, "misere": game.misere}
    if isinstance(rule, LineWinStrategy) and (has_gravity or game.placement is None):
        rules |= {"variant": "", "rows": rows, "cols": cols, "k": rule.k or min(rows, cols)}
        rules |= {"rule": KINDS[type(rule)], "exact": rule.exact, "wrap": rule.wrap}
    return {
        "title": name.replace("-", " ").replace("misere", "misère").title(),
        "note": describe_size(game),
        "rules": rules,
    }


def new_record(setup: object) -> Record:
    game = _game(setup)
    kinds = [seat["kind"] for seat in field(setup, "seats", list)]
    host = Link("host", tuple(seat for seat, kind in enumerate(kinds) if kind == "here"))
    friends = [Link("friend", (seat,)) for seat, kind in enumerate(kinds) if kind == "friend"]
    return Record(game, (host, *friends, Link("watcher")))


def preview(setup: object) -> Message:
    """The rule in words, and a sample game under it that keeps near the middle of the board."""
    game, dice = _game(setup), random.Random(0)
    middle = complex(game.board.rows - 1, game.board.cols - 1) / 2
    for _ in range(_SAMPLE_MOVES):
        if game.is_over:
            break
        cells = dice.choices(game.legal_moves(), k=12 if game.board.rows > 9 else 1)
        game.move(*min(cells, key=lambda cell: abs(complex(*cell) - middle)))
    return {"board": game_state(game), "rule_words": describe_rule(game)}


def _game(setup: object) -> Game:
    """Built a step at a time, to learn which choice is the one that cannot be had."""
    rules: Message = {"variant": optional(setup, "variant", str) or None}
    if not rules["variant"]:
        with _blaming("k"):
            rules["board"] = _side(setup, "rows"), _side(setup, "cols")
            rules |= {"rule": choice(setup, "rule", LINE_RULES), "k": field(setup, "k", int)}
            rules |= _switches(setup, "exact", "wrap")
            _check_k(rules)
    with _blaming("twists"):
        game = build_game(**rules, **_switches(setup, "gravity", "misere"))
    with _blaming("seats"):
        seats = field(setup, "seats", list)
        if not 2 <= len(seats) <= _limits.MOST_SEATS:
            most = _limits.MOST_SEATS
            raise RefusalError("limit", f"a game has 2 to {most} seats, not {len(seats)}")
        defaults = same_rules(game, len(seats)).players
        return same_rules(game, map(_player, range(len(seats)), seats, defaults))


def _check_k(rules: Message) -> None:
    """The core's own limit on k is for the largest board there is, so find this board's."""
    rows, cols = rules["board"]
    if 1 <= rules["k"] <= rows * cols:
        build_game(**rules)
        return
    most, others = 1, {name: value for name, value in rules.items() if name != "k"}
    with suppress(ValueError):
        while True:
            build_game(k=most + 1, **others)
            most += 1
    raise RefusalError("invalid", f"k must be from 1 to {most} on this board")


def _switches(setup: object, *names: str) -> Message:
    return {name: bool(optional(setup, name, bool)) for name in names}


@contextmanager
def _blaming(choice: str) -> Iterator[None]:
    """Turns any complaint into a refusal that the page can show beside this choice."""
    try:
        yield
    except RefusalError as refusal:
        refusal.field = refusal.field or choice
        raise
    except ValueError as why:
        raise RefusalError("invalid", str(why), choice) from None


def _side(setup: object, name: str) -> int:
    with _blaming(name):
        side, most = field(setup, name, int), _limits.LONGEST_SIDE
        if not 1 <= side <= most:
            reason = f"a board's side must be from 1 to {most}, not {shown(side)}"
            raise RefusalError("limit", reason)
        return side


def _player(index: int, seat: object, default: Player) -> Player:
    kind = choice(seat, "kind", ("here", "computer", "friend"))
    with _blaming(f"name-{index}"):
        name = _name(field(seat, "name", str))
    if kind != "computer":
        return HumanPlayer(name or default.name, default.piece)
    level = choice(seat, "level", LEVELS)
    return AiPlayer(
        name or "Computer", default.piece, level=level, time_limit=_limits.THINKING_SECONDS
    )


def _name(typed: str) -> str:
    name = " ".join(_INVISIBLE.sub("", typed).split())
    if len(name) > _limits.LONGEST_NAME:
        most = _limits.LONGEST_NAME
        raise RefusalError("limit", f"a name can have at most {most} characters: please shorten it")
    if printable(name) != name:
        raise RefusalError("invalid", "this name has a hidden control character: please retype it")
    return name
