"""Games on disk: stored before they are confirmed, readable for ever, and never trampled."""

import sqlite3
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest
from web_client import create_message, in_event_loop, running_server

from noughts import Game
from noughts.web import _database
from noughts.web._database import SCHEMA_VERSION, open_database
from noughts.web._errors import StartError
from noughts.web._store import Store


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def database_from_fixture(folder, version=SCHEMA_VERSION):
    path = folder / "games.sqlite3"
    run_sql(path, Path(__file__).with_name(f"schema_{version}.sql").read_text("utf-8"))
    return path


@in_event_loop
async def test_games_stored_under_schema_1_can_be_played_on(tmp_path):
    database_from_fixture(tmp_path, 1)
    async with running_server(tmp_path) as server:
        host, friend = await server.join("host-token"), await server.join("friend-token")
        assert [seat["name"] for seat in host.state["seats"]] == ["Zoë", "Computer", "Ada"]
        assert [seat["level"] for seat in host.state["seats"]] == [None, "easy", None]
        assert friend.state["seats"][0]["is_yours"]
        assert host.state["rule"] == {"kind": "rowcol", "k": 3}
        assert (await host.move(10, 3, 4))["board"]["grid"] == ["0", ".1", "", "....2"]
        assert (await server.join("watch-token")).state["role"] == "watcher"


@in_event_loop
async def test_a_schema_1_table_keeps_its_games_from_then_on(tmp_path):
    to_the_end = "[1, 1], [3, 3], [0, 1], [2, 4], [3, 0], [0, 2]]"
    finish = f"UPDATE games SET saved_game = replace(saved_game, '[1, 1]]', '{to_the_end}')"
    run_sql(database_from_fixture(tmp_path, 1), finish)
    async with running_server(tmp_path) as server:
        host, friend = await server.join("host-token"), await server.join("friend-token")
        assert host.state["winners"] == ["Zoë"]
        for page in (host, friend):
            await page.send("rematch", revision=10)
        await host.reach(11)
    async with running_server(tmp_path) as server:
        watcher = await server.join("watch-token")
        await watcher.send("download", number=1)
        assert Game.from_json((await watcher.expect("saved"))["text"]).winner.name == "Zoë"
        assert (watcher.state["number"], watcher.state["winners"]) == (2, ["Zoë"])


@pytest.mark.parametrize("version", [2, 3])
@in_event_loop
async def test_tables_stored_under_later_schemas_can_be_played_on(tmp_path, version):
    database_from_fixture(tmp_path, version)
    async with running_server(tmp_path) as server:
        host, friend = await server.join("host-token"), await server.join("friend-token")
        assert host.state["winners"] == ["Ada", None, "Bo"]
        assert [seat["wants_rematch"] for seat in host.state["seats"]] == [False, True]
        await host.send("rematch", revision=host.state["revision"])
        await friend.reach(host.state["revision"] + 1)
        games = []
        for number in (1, 2, 3, None):
            await friend.send("download", number=number)
            games.append(Game.from_json((await friend.expect("saved"))["text"]))
    assert [game.winner and game.winner.name for game in games] == ["Ada", None, "Bo", "Bo"]


def test_a_commit_is_flushed_to_the_drive(tmp_path):
    with closing(open_database(tmp_path / "new")) as database:
        settings = [database.execute(f"PRAGMA {name}") for name in ("synchronous", "fullfsync")]
        assert [setting.fetchone() for setting in settings] == [(2,), (1,)]


def test_the_schema_cannot_change_without_a_new_version_and_fixture(tmp_path):
    def schema(path):
        with closing(open_database(path)) as database:
            queries = ["SELECT sql FROM sqlite_master", "PRAGMA user_version"]
            return [database.execute(query).fetchall() for query in queries]

    assert schema(tmp_path / "new" / "file") == schema(database_from_fixture(tmp_path))


def overwrite_second_page(path):
    data = path.read_bytes()
    path.write_bytes(data[:4096] + b"\xff" * 4096 + data[8192:])


def replace_with_foreign(path):
    path.unlink()
    run_sql(path, "PRAGMA journal_mode = WAL; CREATE TABLE games (title)")


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "newer schema 99.*upgrade"),
        (replace_with_foreign, "belongs to another program"),
        (lambda path: path.write_text("my homework"), "not an SQLite database"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (overwrite_second_page, "damaged"),
        (lambda path: run_sql(path, "DROP TABLE games"), "damaged"),
    ],
)
@pytest.mark.parametrize("version", [1, SCHEMA_VERSION])
@pytest.mark.parametrize("bytes_checked", [0, 10**6], ids=["large", "small"])
def test_an_unusable_file_is_refused_and_left_as_it_was(
    tmp_path, monkeypatch, spoil, reason, version, bytes_checked
):
    monkeypatch.setattr(_database, "_MOST_BYTES_CHECKED", bytes_checked)
    path = database_from_fixture(tmp_path, version)
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(StartError, match=reason):
        open_database(path)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("damage", "cause"), [("saved_game = '{'", "truncated"), ("links = '[]'", "link is missing")]
)
@in_event_loop
async def test_one_damaged_game_is_refused_and_kept_and_stops_no_other(
    tmp_path, caplog, damage, cause
):
    run_sql(database_from_fixture(tmp_path), f"UPDATE games SET {damage}")
    async with running_server(tmp_path) as server:
        host = await server.host()
        assert "storage: " in await host.refusal("join", token="host-token")
        assert (await host.move(0, 0, 0))["revision"] == 1
        assert server.database.execute(f"SELECT 1 FROM games WHERE {damage}").fetchall() == [(1,)]
    assert cause in caplog.text


def test_a_new_file_is_private(tmp_path):
    open_database(tmp_path / "new").close()
    assert sys.platform == "win32" or (tmp_path / "new").stat().st_mode & 0o077 == 0


@in_event_loop
async def test_nobody_sees_a_move_until_it_is_stored(tmp_path, monkeypatch):
    disk_is_ready, commit = threading.Event(), Store._commit
    async with running_server(tmp_path) as server:
        host, friend, _ = await server.host_friend_and_watcher()
        monkeypatch.setattr(
            Store, "_commit", lambda *args: disk_is_ready.wait(60) and commit(*args)
        )
        await host.send("move", revision=0, row=0, col=0)
        for _ in range(3):
            await friend.send("ping")
            await friend.expect("pong")
        await friend.send("download")
        assert Game.from_json((await friend.expect("saved"))["text"]).history == ()
        assert friend.state["revision"] == 0
        disk_is_ready.set()
        assert (await host.reach(1))["board"]["grid"] == ["0", "", ""]


@in_event_loop
async def test_what_cannot_be_stored_is_refused_and_can_be_tried_again(tmp_path, caplog):
    async with running_server(tmp_path) as server:
        host = await server.host()
        server.database.execute("PRAGMA query_only = ON")
        assert "storage: " in await host.refusal("move", revision=0, row=0, col=0)
        await host.socket.send_json(create_message())
        assert (await host.expect("refused"))["code"] == "storage"
        server.database.execute("PRAGMA query_only = OFF")
        assert (await host.move(0, 1, 1))["board"]["grid"] == ["", ".0", ""]
    assert "cannot write to the database" in caplog.text
    assert host.token not in caplog.text
