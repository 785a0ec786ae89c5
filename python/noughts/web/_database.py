"""The SQLite file: its schema, and opening it only if it is ours and sound.

A release that changes the schema must raise SCHEMA_VERSION and still open every older file.
"""

import json
import sqlite3
import struct
from dataclasses import asdict
from pathlib import Path
from typing import Any

from noughts import Game
from noughts.web._errors import StartError
from noughts.web._record import Link, Record

SCHEMA_VERSION = 1
APPLICATION_ID = int.from_bytes(b"NGHT", "big")

_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {SCHEMA_VERSION};
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    saved_game TEXT NOT NULL, -- as Game.to_json writes it
    links TEXT NOT NULL, -- a JSON list of objects with role, seats and token
    first_seat INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    changed_at REAL NOT NULL -- seconds since 1970
);
"""
SAVE = "INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?)"
DELETE = "DELETE FROM games WHERE id = ?"
_LOAD = "SELECT id, saved_game, links, first_seat, revision, changed_at FROM games"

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


def to_row(record: Record) -> tuple[object, ...]:
    links = json.dumps([asdict(link) for link in record.links])
    saved_game = record.game.to_json()
    return record.id, saved_game, links, record.first_seat, record.revision, record.changed_at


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
        database.executescript(
            "PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = FULL; BEGIN EXCLUSIVE; ROLLBACK"
        )
        if path.stat().st_size == 0:
            database.executescript(f"BEGIN; {_SCHEMA} COMMIT")
        if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it fails SQLite's integrity check")
        return database, [_from_row(row) for row in database.execute(_LOAD)]
    except BaseException:
        database.close()
        raise


def _from_row(row: tuple[Any, ...]) -> Record:
    game_id, saved_game, links, first_seat, revision, changed_at = row
    try:
        game = Game.from_json(saved_game)
        links = tuple(map(_link, json.loads(links)))
        if not {"host", "watcher"} <= {link.role for link in links}:
            raise ValueError("a link is missing")
        return Record(game, links, int(first_seat), int(revision), float(changed_at), game_id)
    except (KeyError, TypeError, ValueError) as why:
        raise sqlite3.DatabaseError(f"game {game_id}: {why}") from None


def _link(stored: Any) -> Link:
    return Link(stored["role"], tuple(map(int, stored["seats"])), str(stored["token"]))


def _explain(error: sqlite3.Error) -> str:
    # Python 3.10 gives only SQLite's words, not its error code.
    words = str(error)
    if words == "database is locked":
        return "another server or program is using it"
    if isinstance(error, sqlite3.OperationalError) and not words.startswith("no such"):
        return words
    return f"it is damaged ({words})"
