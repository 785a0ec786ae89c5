"""Games as rows of the database: the statements that write them, and the queries that read them."""

import json
import sqlite3
from collections.abc import Iterable
from typing import Any

from noughts import Game
from noughts.web._record import Link, Record
from noughts.web._unplayed import Unplayed

Statement = tuple[str, tuple[object, ...]]


def creating(record: Record) -> list[Statement]:
    sql = "INSERT INTO tokens VALUES (?, ?)"
    return [*saving(record), *((sql, (link.token, record.id)) for link in record.links)]


def saving(record: Record) -> list[Statement]:
    links = json.dumps([vars(link) for link in record.links])
    want_rematch = json.dumps(sorted(map(record.links.index, record.want_rematch)))
    row = record.id, record.game.to_json(), links, record.first_seat, record.revision
    sql = "INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?)"
    return [(sql, (*row, record.changed_at, want_rematch))]


def archiving(finished: Record) -> list[Statement]:
    row = finished.id, finished.number, finished.winners[-1], finished.game.to_json()
    return [("INSERT OR REPLACE INTO past_games VALUES (?, ?, ?, ?)", row)]


def deleting(ids: Iterable[str]) -> list[Statement]:
    deletions = [f"DELETE FROM {name} WHERE id = ?" for name in ("games", "past_games", "tokens")]
    return [(sql, (game_id,)) for game_id in ids for sql in deletions]


def count_changed_since(database: sqlite3.Connection, moment: float) -> int:
    sql = "SELECT count(*) FROM games WHERE changed_at >= ?"
    return int(database.execute(sql, (moment,)).fetchone()[0])


def unchanged_since(database: sqlite3.Connection, moment: float) -> list[str]:
    sql = "SELECT id FROM games WHERE changed_at < ?"
    return [game_id for (game_id,) in database.execute(sql, (moment,))]


def unplayed_before(database: sqlite3.Connection, moment: float) -> list[str]:
    sql = "SELECT id FROM games WHERE revision = 0 AND changed_at < ?"
    return [game_id for (game_id,) in database.execute(sql, (moment,))]


def unplayed_since(database: sqlite3.Connection, moment: float) -> list[Unplayed]:
    sql = "SELECT id, changed_at FROM games WHERE revision = 0 AND changed_at >= ? ORDER BY 2"
    return [Unplayed(*row) for row in database.execute(sql, (moment,))]


def past_game(database: sqlite3.Connection, record: Record, number: int) -> str:
    sql = "SELECT saved_game FROM past_games WHERE id = ? AND number = ?"
    if row := database.execute(sql, (record.id, number)).fetchone():
        return str(row[0])
    raise sqlite3.DatabaseError(f"game {record.id}: its past game {number} is missing")


def record_with(database: sqlite3.Connection, token: str) -> Record | None:
    if not token.isascii():  # No token is anything else, and SQLite refuses a lone surrogate.
        return None
    sql = "SELECT games.* FROM tokens JOIN games USING (id) WHERE token = ?"
    if (row := database.execute(sql, (token,)).fetchone()) is None:
        return None
    sql = "SELECT winner_seat FROM past_games WHERE id = ? ORDER BY number"
    winners = tuple(seat for (seat,) in database.execute(sql, row[:1]))
    try:
        return _record(row, winners, token)
    except (LookupError, TypeError, ValueError) as why:
        raise sqlite3.DatabaseError(f"game {row[0]}: {why}") from None


def _record(row: tuple[Any, ...], winners: tuple[Any, ...], token: str) -> Record:
    game_id, saved_game, links, first_seat, revision, changed_at, want_rematch = row
    game = Game.from_json(saved_game)
    links = tuple(map(_link, json.loads(links)))
    roles, tokens = {link.role for link in links}, {link.token for link in links}
    if not {"host", "watcher"} <= roles or token not in tokens:
        raise ValueError("a link is missing")
    if not set(winners) <= {None, *range(len(game.players))}:
        raise ValueError("a past game's winner has no seat")
    wishes = frozenset(links[index] for index in json.loads(want_rematch))
    return Record(
        game, links, int(first_seat), int(revision), float(changed_at), game_id, wishes, winners
    )


def _link(stored: Any) -> Link:
    return Link(stored["role"], tuple(map(int, stored["seats"])), str(stored["token"]))
