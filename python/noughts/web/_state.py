"""What one visitor is told about a game. This is the only place that hands out others' links."""

import re

from noughts import AiPlayer
from noughts._pictures.wording import describe_rule, describe_size
from noughts._rules import KINDS
from noughts.web._messages import Message
from noughts.web._record import Link, Record, Seat
from noughts.web._table import Table

# Six names, and a winner's, must fit the 255 bytes of a file's name.
_NAME_BYTES = 24


def state_for(viewer: Link, table: Table) -> Message:
    record = table.record
    game = record.game
    return {
        "type": "state",
        "revision": record.revision,
        "board": record.board,
        "rule": {"kind": KINDS[type(game.strategy)], "k": getattr(game.strategy, "k", None)},
        "rule_words": describe_rule(game),
        "size_words": describe_size(game),
        "seats": [_seat(seat, viewer, table) for seat in record.seats],
        "role": viewer.role,
        "link_number": record.links.index(viewer),
        "may_undo": record.plays_alone(viewer),
        "number": record.number,
        "winners": [None if seat is None else record.labels[seat] for seat in record.winners],
        "may_rematch": viewer in table.rematch_voters,
        "watchers": sum(visitor.link.role == "watcher" for visitor in table.visitors),
        "watch_token": next(link.token for link in record.links if link.role == "watcher"),
    }


def file_name(record: Record, number: int) -> str:
    """Such as noughts-Ada-v-Bo-game-2-Ada-won-5f3a.json. The last part tells tables apart."""
    names = [_in_a_file_name(label, seat) for seat, label in enumerate(record.labels)]
    result = "unfinished"
    if number <= len(record.winners):
        winner = record.winners[number - 1]
        result = "draw" if winner is None else f"{names[winner]}-won"
    return f"noughts-{'-v-'.join(names)}-game-{number}-{result}-{record.id[:4]}.json"


def _in_a_file_name(label: str, seat: int) -> str:
    name = "_".join(re.findall(r"\w+", label))
    if name and len(name.encode()) <= _NAME_BYTES:
        return name
    start = name.encode()[: _NAME_BYTES - 2].decode(errors="ignore") or "Player"
    return f"{start}_{seat + 1}"


def _seat(seat: Seat, viewer: Link, table: Table) -> Message:
    player, link = seat.player, seat.link
    told = {
        "name": player.name,
        "label": seat.label,
        "piece": player.piece.symbol,
        "level": player.level if isinstance(player, AiPlayer) else None,
        "is_yours": link is viewer,
        "is_present": link is None or table.is_present(link),
        "has_moved": seat.has_moved,
        "wants_rematch": link in table.record.want_rematch,
    }
    # The host sends out the invitations. Nobody else ever learns a seat's token.
    if viewer.role == "host" and link is not None and link.role == "friend":
        told["token"] = link.token
    return told
