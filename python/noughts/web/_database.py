"""The SQLite file: its schema, and opening it only if it is ours and sound.

A release that changes the schema adds a step to `_MIGRATIONS`. A new file takes every step.
"""

import sqlite3
import struct
from pathlib import Path

from noughts.web._errors import StartError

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
    """
CREATE TABLE tokens (
    token TEXT PRIMARY KEY,
    id TEXT NOT NULL -- of the row in games that has it among its links
) WITHOUT ROWID;
INSERT INTO tokens
    SELECT json_extract(value, '$.token'), games.id FROM games, json_each(games.links) ORDER BY 1;
CREATE INDEX tokens_by_game ON tokens (id);
CREATE INDEX games_by_age ON games (changed_at);
CREATE INDEX unplayed_games_by_age ON games (changed_at) WHERE revision = 0;
""",
]
SCHEMA_VERSION = len(_MIGRATIONS)

# The magic text, user_version and application_id: https://sqlite.org/fileformat.html
_HEADER = struct.Struct(">16s44xi4xi")
_ADVICE = "choose another file with --db"
# Reading the whole of a larger file would delay every start. SQLite checks each page that it uses.
_MOST_BYTES_CHECKED = 10_000_000


def open_database(path: Path) -> sqlite3.Connection:
    """A connection that has the file to itself."""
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


def _connect(path: Path) -> sqlite3.Connection:
    database = sqlite3.connect(path.absolute(), timeout=1, check_same_thread=False)
    try:
        # Games are judged in memory, so a second server on the file would overwrite moves.
        database.execute("PRAGMA locking_mode = EXCLUSIVE")
        # On macOS a plain fsync leaves the data in the drive's cache.
        database.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
        is_small = path.stat().st_size <= _MOST_BYTES_CHECKED
        if is_small and database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it fails SQLite's integrity check")
        (version,) = database.execute("PRAGMA user_version").fetchone()
        # The version is written even if unchanged, to learn now whether a move could be.
        steps = "".join(_MIGRATIONS[version:])
        database.executescript(f"BEGIN EXCLUSIVE; {steps} PRAGMA user_version = {SCHEMA_VERSION}")
        for table in ("games", "past_games", "tokens"):
            database.execute(f"SELECT * FROM {table} LIMIT 1").fetchall()
        database.commit()  # Only now, so that a damaged file is left as it was.
        return database
    except BaseException:
        database.close()
        raise


def _explain(error: sqlite3.Error) -> str:
    # Python 3.10 gives only SQLite's words, not its error code.
    words = str(error)
    if words == "database is locked":
        return "another server or program is using it"
    if "readonly" in words or "unable to open" in words:
        return "its folder is read-only, and SQLite must keep a journal there"
    is_damage = words.startswith(("no such", "malformed"))
    if isinstance(error, sqlite3.OperationalError) and not is_damage:
        return words
    return f"it is damaged ({words})"
