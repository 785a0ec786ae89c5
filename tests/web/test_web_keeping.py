"""Which games the server keeps, for how long, and where."""

import asyncio
import gc
import sqlite3
import time
from contextlib import closing

import aiohttp
import pytest
from web_client import (
    COMPUTER,
    FIRST_PLAYER_WINS,
    HERE,
    Server,
    create_message,
    in_event_loop,
    play,
    running_server,
)
from web_process import ServerProcess

from noughts.web import _limits
from noughts.web._record import Record
from noughts.web._setup import new_record

DAY = 24 * 60 * 60


@pytest.fixture
def skip_to_day(monkeypatch):
    return lambda day, now=time.time: monkeypatch.setattr(time, "time", lambda: now() + day * DAY)


async def leave(server, page):
    """Closes a page, and waits until the server has noticed."""
    table, _ = await server.tables.find(page.token)
    await page.socket.close()
    while table.is_in_use:
        await asyncio.sleep(0.01)
    return page.token


async def game_with_a_move(server):
    host = await server.host()
    await host.move(0, 0, 0)
    return await leave(server, host)


async def is_kept(server, token):
    page = await server.connect()
    await page.send("join", token=token)
    answer = await page.socket.receive_json()
    assert answer.get("code", "missing") == "missing"
    return answer["type"] == "state"


@in_event_loop
async def test_by_default_only_a_game_with_no_move_is_deleted(tmp_path, skip_to_day):
    async with running_server(tmp_path) as server:
        played, undone = await game_with_a_move(server), await server.host(HERE, HERE)
        await undone.move(0, 0, 0)
        await undone.send("undo", revision=1)
        await undone.reach(2)
        unplayed = await leave(server, await server.host())
    skip_to_day(8)
    async with running_server(tmp_path) as server:
        assert not await is_kept(server, unplayed)
    skip_to_day(10_000)
    async with running_server(tmp_path) as server:
        assert (await server.join(played)).state["board"]["grid"] == ["0", "", ""]
        assert await is_kept(server, undone.token)


@in_event_loop
async def test_keep_days_deletes_the_whole_of_an_idle_game(tmp_path, skip_to_day):
    async with running_server(tmp_path, keep_days=30) as server:
        idle, busy, still_open = [await server.host(HERE, HERE) for _ in range(3)]
        await play([idle], FIRST_PLAYER_WINS)
        await idle.send("rematch", revision=5)
        await idle.reach(6)
        await leave(server, idle)
        await leave(server, await server.host())
        skip_to_day(29)
        await server.tables.delete_idle_games()
        assert server.database.execute("SELECT count(*) FROM games").fetchone() == (4,)
        await busy.move(0, 0, 0)
        await leave(server, busy)
        skip_to_day(31)
        await server.tables.delete_idle_games()
        assert "after 30 days" in await still_open.refusal("join", token=idle.token)
        assert (await still_open.move(0, 0, 0))["revision"] == 1
        counts = [
            server.database.execute(f"SELECT count(DISTINCT id) FROM {table}").fetchone()
            for table in ("games", "tokens", "past_games")
        ]
        assert counts == [(2,), (2,), (0,)]


@in_event_loop
async def test_the_command_keeps_an_old_game_unless_told_not_to(tmp_path):
    async with running_server(tmp_path) as server:
        token = await game_with_a_move(server)
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as database, database:
        database.execute("UPDATE games SET changed_at = changed_at - ?", (8 * DAY,))
    for flags, is_expected in [([], True), (["--keep-days", "7.5"], False)]:
        with ServerProcess(tmp_path / "games.sqlite3", *flags) as process:
            async with aiohttp.ClientSession() as session:
                assert await is_kept(Server(process.url, session), token) is is_expected


@in_event_loop
async def test_the_limit_counts_only_the_last_week(tmp_path, monkeypatch, skip_to_day):
    monkeypatch.setattr(_limits, "MOST_GAMES", 2)
    async with running_server(tmp_path) as server:
        old = [await game_with_a_move(server) for _ in range(2)]
        skip_to_day(8)
        await game_with_a_move(server)
        for token in old:
            friend = await server.join((await server.join(token)).state["seats"][1]["token"])
            assert (await friend.move(1, 1, 1))["revision"] == 2
            await friend.socket.send_json(create_message())
            assert "server is full" in (await friend.expect("refused"))["reason"]


@in_event_loop
async def test_games_created_together_cannot_pass_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(_limits, "MOST_GAMES", 5)
    for _ in range(2):  # The second time, the games that give way are from an earlier run.
        async with running_server(tmp_path) as server:
            records = [new_record(create_message()) for _ in range(20)]
            await asyncio.gather(*(server.tables.create(record, "") for record in records))
            kept = {game_id for (game_id,) in server.database.execute("SELECT id FROM games")}
            assert kept == {record.id for record in records[-5:]}


@in_event_loop
async def test_a_game_that_nobody_has_open_takes_no_memory(tmp_path):
    def ids_in_memory():
        gc.collect()
        return {thing.id for thing in gc.get_objects() if type(thing) is Record}

    async with running_server(tmp_path) as server:
        before = ids_in_memory()
        pages = [await server.host(HERE, seat) for seat in (HERE, HERE, COMPUTER)]
        for page in pages:
            await page.move(0, 0, 0)
        assert len(ids_in_memory() - before) == 3
        for page in pages[1:]:
            await leave(server, page)
        assert len(ids_in_memory() - before) == 1


@in_event_loop
async def test_pages_that_open_a_stored_game_together_share_it(tmp_path):
    async with running_server(tmp_path) as server:
        token = await leave(server, await server.host())
    async with running_server(tmp_path) as server:
        first, *others = await asyncio.gather(*(server.join(token) for _ in range(5)))
        await first.move(0, 0, 0)
        for page in others:
            assert (await page.reach(1))["board"]["grid"] == ["0", "", ""]
        assert "missing: " in await first.refusal("join", token="\ud800")
