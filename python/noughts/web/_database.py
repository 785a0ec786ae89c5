"""The SQLite file: its schema, and opening it only if it is ours and sound.

A release that changes the schema adds a step to `_MIGRATIONS`. A new file takes every step.
"""

import json
import sqlite3
import struct
from collections import defaultdict
from pathlib import Path
from typing import Any

from noughts import Game
from noughts.web._errors import StartError
from noughts.web._record import Link, Record

Statement = tuple[str, tuple[object, ...]]

APPLICATION_ID = int.from_bytes(b"NGHT", "big")
_MIGRATIONS = [
    f"""
PRAGMA application_id = {APPLICATION_ID};
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    saved_game TEXT NOT NULL, -- as Game.to_json writes it
    links TEXT NOT NULL, -- a JSON list of objects with role, seats and token
    first_seat INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    changed_at REAL NOT NULL -- seconds since 1970
);
""",
    """
ALTER TABLE games ADD COLUMN want_rematch TEXT NOT NULL DEFAULT '[]'; -- indexes into links
CREATE TABLE past_games (
    id TEXT NOT NULL, -- of the row in games that has their links
    number INTEGER NOT NULL, -- from 1
    winner_seat INTEGER, -- null for a draw
    saved_game TEXT NOT NULL,
    PRIMARY KEY (id, number)
);
""",
]
SCHEMA_VERSION = len(_MIGRATIONS)

# The magic text, user_version and application_id: https://sqlite.org/fileformat.html
_HEADER = struct.Struct(">16s44xi4xi")
_ADVICE = "choose another file with --db"


def open_database(path: Path) -> tuple[sqlite3.Connection, list[Record]]:
    """A connection that has the file to itself, and the games in it."""
    try:
        _check_header(path)
        return _connect(path)
    except FileExistsError as error:
        problem = f"{error.filename} is not a folder; {_ADVICE}"
    except OSError as error:
        problem = f"{error.strerror}; {_ADVICE}"
    except sqlite3.Error as error:
        problem = f"{_explain(error)}; {_ADVICE}"
    except StartError as error:
        problem = str(error)
    raise StartError(f"cannot use the database {path}: {problem}")


def saving(record: Record) -> list[Statement]:
    links = json.dumps([vars(link) for link in record.links])
    want_rematch = json.dumps(sorted(map(record.links.index, record.want_rematch)))
    row = record.id, record.game.to_json(), links, record.first_seat, record.revision
    sql = "INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?)"
    return [(sql, (*row, record.changed_at, want_rematch))]


def archiving(finished: Record) -> list[Statement]:
    row = finished.id, finished.number, finished.winners[-1], finished.game.to_json()
    return [("INSERT OR REPLACE INTO past_games VALUES (?, ?, ?, ?)", row)]


def deleting(record: Record) -> list[Statement]:
    return [(f"DELETE FROM {name} WHERE id = ?", (record.id,)) for name in ("games", "past_games")]


def past_game(database: sqlite3.Connection, record: Record, number: int) -> str | None:
    sql = "SELECT saved_game FROM past_games WHERE id = ? AND number = ?"
    return next((text for (text,) in database.execute(sql, (record.id, number))), None)


def _check_header(path: Path) -> None:
    """Looks at the bytes, since SQLite may tidy up a stranger's file merely by opening it."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)  # It will hold everybody's links.
    if not path.is_file():
        raise StartError(f"it is not a file; {_ADVICE}")
    with path.open("r+b") as file:
        header = file.read(_HEADER.size)
    if not header:
        return
    magic, version, application = _HEADER.unpack(header.ljust(_HEADER.size))
    if magic != b"SQLite format 3\0":
        raise StartError(f"it is not an SQLite database; {_ADVICE}")
    if application != APPLICATION_ID:
        raise StartError(f"it belongs to another program; {_ADVICE}")
    if version > SCHEMA_VERSION:
        raise StartError(
            f"it has the newer schema {version}, and this version of noughts reads up to "
            f"schema {SCHEMA_VERSION}; upgrade noughts, or {_ADVICE}"
        )


def _connect(path: Path) -> tuple[sqlite3.Connection, list[Record]]:
    database = sqlite3.connect(path.absolute(), timeout=1, check_same_thread=False)
    try:
        # Games are judged in memory, so a second server on the file would overwrite moves.
        database.execute("PRAGMA locking_mode = EXCLUSIVE")
        # On macOS a plain fsync leaves the data in the drive's cache.
        database.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
        if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it fails SQLite's integrity check")
        (version,) = database.execute("PRAGMA user_version").fetchone()
        # The version is written even if unchanged, to learn now whether a move could be.
        steps = "".join(_MIGRATIONS[version:])
        database.executescript(f"BEGIN EXCLUSIVE; {steps} PRAGMA user_version = {SCHEMA_VERSION}")
        records = _load(database)
        database.commit()  # Only now, so that a damaged file is left as it was.
        return database, records
    except BaseException:
        database.close()
        raise


def _load(database: sqlite3.Connection) -> list[Record]:
    winners = defaultdict(list)
    for game_id, seat in database.execute("SELECT id, winner_seat FROM past_games ORDER BY number"):
        winners[game_id].append(seat)
    rows = database.execute("SELECT * FROM games ORDER BY changed_at")
    return [_from_row(row, winners[row[0]]) for row in rows]


def _from_row(row: tuple[Any, ...], winners: list[Any]) -> Record:
    try:
        game_id, saved_game, links, first_seat, revision, changed_at, want_rematch = row
        game = Game.from_json(saved_game)
        links = tuple(map(_link, json.loads(links)))
        if not {"host", "watcher"} <= {link.role for link in links}:
            raise ValueError("a link is missing")
        if not set(winners) <= {None, *range(len(game.players))}:
            raise ValueError("a past game's winner has no seat")
        return Record(
            game,
            links,
            int(first_seat),
            int(revision),
            float(changed_at),
            game_id,
            frozenset(links[index] for index in json.loads(want_rematch)),
            tuple(winners),
        )
    except (LookupError, TypeError, ValueError) as why:
        raise sqlite3.DatabaseError(f"game {row[0]}: {why}") from None


def _link(stored: Any) -> Link:
    return Link(stored["role"], tuple(map(int, stored["seats"])), str(stored["token"]))


def _explain(error: sqlite3.Error) -> str:
    # Python 3.10 gives only SQLite's words, not its error code.
    words = str(error)
    if words == "database is locked":
        return "another server or program is using it"
    if "readonly" in words or "unable to open" in words:
        return "its folder is read-only, and SQLite must keep a journal there"
    if isinstance(error, sqlite3.OperationalError) and not words.startswith("no such"):
        return words
    return f"it is damaged ({words})"
