"""Games on disk: stored before they are confirmed, readable for ever, and never trampled."""

import sqlite3
import sys
import threading
import time
from contextlib import closing
from pathlib import Path

import pytest
from web_client import FIRST_PLAYER_WINS, HERE, create_message, in_event_loop, play, running_server

from noughts import Game
from noughts.web import _limits
from noughts.web._database import SCHEMA_VERSION, open_database
from noughts.web._errors import StartError
from noughts.web._store import Store

DAY = 24 * 60 * 60


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def database_from_fixture(folder, version=SCHEMA_VERSION):
    path = folder / "games.sqlite3"
    run_sql(path, Path(__file__).with_name(f"schema_{version}.sql").read_text("utf-8"))
    return path


@in_event_loop
async def test_games_stored_under_schema_1_can_be_played_on(tmp_path, monkeypatch):
    monkeypatch.setattr(_limits, "IDLE_DAYS", 10**6)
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
async def test_a_schema_1_table_keeps_its_games_from_then_on(tmp_path, monkeypatch):
    monkeypatch.setattr(_limits, "IDLE_DAYS", 10**6)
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


@in_event_loop
async def test_tables_stored_under_schema_2_can_be_played_on(tmp_path, monkeypatch):
    monkeypatch.setattr(_limits, "IDLE_DAYS", 10**6)
    database_from_fixture(tmp_path, 2)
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
    with closing(open_database(tmp_path / "new")[0]) as database:
        settings = [database.execute(f"PRAGMA {name}") for name in ("synchronous", "fullfsync")]
        assert [setting.fetchone() for setting in settings] == [(2,), (1,)]


def test_the_schema_cannot_change_without_a_new_version_and_fixture(tmp_path):
    def schema(path):
        with closing(open_database(path)[0]) as database:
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
        (lambda path: run_sql(path, "UPDATE games SET saved_game = '{'"), "damaged.*truncated"),
        (lambda path: run_sql(path, "UPDATE games SET links = '[]'"), "damaged.*link is missing"),
    ],
)
@pytest.mark.parametrize("version", [1, SCHEMA_VERSION])
def test_an_unusable_file_is_refused_and_left_as_it_was(tmp_path, spoil, reason, version):
    path = database_from_fixture(tmp_path, version)
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(StartError, match=reason):
        open_database(path)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


def test_a_new_file_is_private(tmp_path):
    open_database(tmp_path / "new")[0].close()
    assert sys.platform == "win32" or (tmp_path / "new").stat().st_mode & 0o077 == 0


@in_event_loop
async def test_nobody_sees_a_move_until_it_is_stored(tmp_path, monkeypatch):
    disk_is_ready, commit = threading.Event(), Store._commit
    async with running_server(tmp_path) as server:
        host = await server.host()
        monkeypatch.setattr(
            Store, "_commit", lambda *args: disk_is_ready.wait(60) and commit(*args)
        )
        await host.send("move", revision=0, row=0, col=0)
        assert (await server.join(host.token)).state["revision"] == 0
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


@in_event_loop
async def test_only_idle_games_expire(tmp_path, monkeypatch):
    def skip_to_day(day, now=time.time):
        monkeypatch.setattr(time, "time", lambda: now() + day * DAY)

    async with running_server(tmp_path) as server:
        idle, busy = await server.host(HERE, HERE), await server.host()
        await play([idle], FIRST_PLAYER_WINS)
        await idle.send("rematch", revision=5)
        await idle.reach(6)
        skip_to_day(_limits.IDLE_DAYS - 1)
        await server.tables.expire_idle_games()
        await busy.move(0, 0, 0)
        skip_to_day(_limits.IDLE_DAYS + 1)
        await server.tables.expire_idle_games()
        assert "expire after 7 days" in (await idle.expect("refused"))["reason"]
        assert "missing: " in await idle.refusal("join", token=idle.token)
        assert server.database.execute("SELECT revision FROM games").fetchall() == [(1,)]
        assert server.database.execute("SELECT * FROM past_games").fetchall() == []
    skip_to_day(2 * _limits.IDLE_DAYS)
    async with running_server(tmp_path) as server:
        assert "missing: " in await (await server.connect()).refusal("join", token=busy.token)
