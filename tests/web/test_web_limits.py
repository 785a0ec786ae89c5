"""Each limit and each kind of malformed message gets a refusal that names it."""

import asyncio
import json
import re
from pathlib import Path

import pytest
from aiohttp import WSCloseCode, WSMsgType
from web_client import (
    COMPUTER,
    FIRST_PLAYER_WINS,
    HERE,
    create_message,
    in_event_loop,
    play,
    running_server,
)

from noughts._players import LEVELS
from noughts._rules import LINE_RULES
from noughts.web import _limits
from noughts.web._setup import new_record, offer

STATIC = Path(_limits.__file__).parent / "static"

BAD_SETUPS = [
    (create_message(rows=20), "from 1 to 19, not 20"),
    (create_message(cols=10**30), "from 1 to 19"),
    (create_message(rows=0), "from 1 to 19, not 0"),
    (create_message(rows=3.0), "rows must be a whole number"),
    (create_message(k=True), "k must be a whole number"),
    (create_message(k=4), "k can be at most 3"),
    (create_message(k=-(10**30)), "k must be from 1 to 3 "),
    (create_message(k=0, cols=7, rule="column"), "k must be from 1 to 3 "),
    (create_message(k=5000, cols=4, wrap=True), "k must be from 1 to 12 "),
    (create_message(rule="custom"), "rule must be one of standard"),
    (create_message(variant="chess"), "choose from classic"),
    (create_message(gravity=1), "gravity must be true or false"),
    (create_message(type="preview", k=4), "k can be at most 3"),
    (create_message(HERE), "2 to 6 seats, not 1"),
    (create_message(*[HERE] * 7), "2 to 6 seats, not 7"),
    (create_message(HERE, None), "expected a JSON object"),
    (create_message(HERE, {**HERE, "kind": "cat"}), "kind must be one of"),
    (create_message(HERE, {**HERE, "name": "a" * 31}), "at most 30 characters"),
    (create_message(HERE, {**HERE, "name": "\x1b[2J"}), "control character"),
    (create_message(HERE, {**HERE, "name": "\ud800"}), "control character"),
    (create_message(HERE, {**COMPUTER, "level": "god"}), "level must be one of"),
]
BAD_MESSAGES = [
    *((json.dumps(setup), reason) for setup, reason in BAD_SETUPS),
    ("", "valid JSON"),
    ("{", "valid JSON"),
    ("[" * 4000, "valid JSON"),
    ("[]", "expected a JSON object"),
    ("{}", "'type' is missing"),
    ('{"type": []}', "type must be text"),
    ('{"type": "resign"}', "type must be one of"),
    ('{"type": "join", "token": {}}', "token must be text"),
    ('{"type": "move", "row": 0, "col": 0}', "'revision' is missing"),
    ('{"type": "move", "revision": 0, "row": NaN, "col": 0}', "row must be a whole number"),
    ('{"type": "download", "number": 2}', "games here go from 1 to 1"),
    ('{"type": "ping"}'.ljust(4097), "at most 4096 bytes"),
    (b"\xff", "not binary"),
]


@in_event_loop
async def test_a_bad_message_is_refused_and_harms_no_game(tmp_path):
    async with running_server(tmp_path) as server:
        host, other = await server.host(), await server.host()
        for data, reason in BAD_MESSAGES:
            await (host.socket.send_str if isinstance(data, str) else host.socket.send_bytes)(data)
            assert reason in (await host.expect("refused"))["reason"]
        for page in (host, other):
            assert (await page.move(0, 0, 0))["board"]["grid"] == ["0", "", ""]
        assert server.database.execute("SELECT count(*) FROM games").fetchone() == (2,)


@in_event_loop
async def test_a_huge_message_closes_only_its_own_connection(tmp_path):
    async with running_server(tmp_path) as server:
        host, rude = await server.host(), await server.connect()
        await rude.socket.send_str("x" * 70_000)
        assert (await rude.socket.receive()).data == WSCloseCode.MESSAGE_TOO_BIG
        assert (await host.move(0, 0, 0))["revision"] == 1


@in_event_loop
async def test_a_flood_is_cut_off_but_others_at_that_address_are_not(tmp_path, monkeypatch):
    monkeypatch.setattr(_limits, "MESSAGES_A_SECOND", 0)  # So that a slow machine earns no more.
    async with running_server(tmp_path) as server:
        host, rude = await server.host(), await server.connect()
        for _ in range(_limits.MESSAGES_AT_ONCE):
            await rude.send("ping")
            await rude.expect("pong")
        assert "limit: too many messages" in await rude.refusal("ping")
        assert (await rude.socket.receive()).type is WSMsgType.CLOSE
        assert (await host.move(0, 0, 0))["revision"] == 1


@in_event_loop
async def test_a_full_server_refuses_more_and_keeps_what_it_has(tmp_path, monkeypatch):
    monkeypatch.setattr(_limits, "MOST_GAMES", 1)
    async with running_server(tmp_path) as server:
        host = await server.host()
        await host.socket.send_json(create_message())
        assert "at most 1 games" in (await host.expect("refused"))["reason"]
        monkeypatch.setattr(_limits, "MOST_CONNECTIONS", 1)
        assert "at most 1 pages" in (await (await server.connect()).expect("refused"))["reason"]
        assert (await host.move(0, 0, 0))["revision"] == 1


@in_event_loop
async def test_unplayed_games_give_way_and_the_greediest_address_pays(tmp_path, monkeypatch):
    monkeypatch.setattr(_limits, "MOST_GAMES", 6)
    async with running_server(tmp_path) as server:

        async def create(address):
            record = new_record(create_message())
            await server.tables.create(record, address)
            return record.links[0].token

        played, left, waiting = [await server.host() for _ in range(3)]
        await played.move(0, 0, 0)
        for page in (played, left):
            await page.socket.close()
        never_opened = await create("a neighbour")
        # The flood shares an address with the three hosts, as behind a proxy.
        flood = [await create("127.0.0.1") for _ in range(5)]
        flood += await asyncio.gather(*(create("127.0.0.1") for _ in range(50)))
        for token in (played.token, left.token, waiting.token, never_opened, flood[-1]):
            await server.join(token)
        assert "gives way" in await waiting.refusal("join", token=flood[0])
        assert server.database.execute("SELECT count(*) FROM games").fetchone() == (6,)


@in_event_loop
async def test_a_game_gives_way_only_to_one_that_is_stored(tmp_path, monkeypatch):
    monkeypatch.setattr(_limits, "MOST_GAMES", 1)
    async with running_server(tmp_path) as server:
        page = await server.connect()
        await page.socket.send_json(create_message())
        token = (await page.expect("created"))["token"]
        server.database.execute("PRAGMA query_only = ON")
        await page.socket.send_json(create_message())
        assert (await page.expect("refused"))["code"] == "storage"
        assert (await server.join(token)).state["role"] == "host"


@in_event_loop
async def test_a_table_holds_only_so_many_games(tmp_path, monkeypatch):
    monkeypatch.setattr(_limits, "MOST_GAMES_AT_A_TABLE", 1)
    async with running_server(tmp_path) as server:
        host = await server.host(HERE, HERE)
        await play([host], FIRST_PLAYER_WINS)
        assert "start a new game" in await host.refusal("rematch", revision=5)


def test_the_start_screen_offers_what_the_server_allows():
    page = (STATIC / "index.html").read_text("utf-8")
    assert set(re.findall(r' max="(\d+)"', page)) == {str(_limits.LONGEST_SIDE)}
    options = {*LINE_RULES, "here", "friend", *(f"computer {level}" for level in LEVELS)}
    assert set(re.findall(r'<option value="(.*?)"', page)) == options
    assert offer()["pieces"] == ["X", "O", "*", "#", "A", "B"]


@pytest.mark.parametrize("name", [name for name in vars(_limits) if name.isupper()])
def test_the_manual_states_the_limit(name):
    manual = (Path(__file__).parents[2] / "docs" / "browser.md").read_text("utf-8")
    table = manual.partition("## Limits")[2]
    assert re.search(rf"\b{getattr(_limits, name):,g}\b", table)
