"""What one visitor is told about a game. This is the only place that hands out others' links."""

from noughts import AiPlayer, Player
from noughts._rules import KINDS
from noughts._view import game_state
from noughts.web._messages import Message
from noughts.web._record import Link
from noughts.web._table import Table


def state_for(viewer: Link, table: Table) -> Message:
    record = table.record
    game = record.game
    return {
        "type": "state",
        "revision": record.revision,
        "board": game_state(game),
        "rule": {"kind": KINDS[type(game.strategy)], "k": getattr(game.strategy, "k", None)},
        "seats": [_seat(player, viewer, table) for player in game.players],
        "role": viewer.role,
        "may_rematch": viewer in table.rematch_voters,
        "watchers": sum(visitor.link.role == "watcher" for visitor in table.visitors),
        "watch_token": next(link.token for link in record.links if link.role == "watcher"),
    }


def _seat(player: Player, viewer: Link, table: Table) -> Message:
    link = table.record.link_of(player)
    seat = {
        "name": player.name,
        "piece": player.piece.symbol,
        "level": player.level if isinstance(player, AiPlayer) else None,
        "is_yours": link is viewer,
        "is_present": link is None or any(visitor.link is link for visitor in table.visitors),
        "wants_rematch": link in table.want_rematch,
    }
    # The host sends out the invitations. Nobody else ever learns a seat's token.
    if viewer.role == "host" and link is not None and link.role == "friend":
        seat["token"] = link.token
    return seat
