"""A server inside the test's own process, and clients that talk to it as the page does."""

import asyncio
import functools
from contextlib import asynccontextmanager

import aiohttp
from aiohttp import web

from noughts.web import _app
from noughts.web._database import open_database
from noughts.web._network import listen
from noughts.web._site import Site
from noughts.web._store import Store
from noughts.web._tables import Tables

PATIENCE = 60
HERE = {"kind": "here", "name": "Ada"}
FRIEND = {"kind": "friend", "name": "Bo"}
COMPUTER = {"kind": "computer", "name": "", "level": "hard"}
FIRST_PLAYER_WINS = [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2)]


def in_event_loop(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(asyncio.wait_for(test(*args, **kwargs), PATIENCE))

    return run


def create_message(*seats, **changes):
    board = {"rows": 3, "cols": 3, "k": 3, "rule": "standard"}
    return {"type": "create", **board, "seats": list(seats or (HERE, FRIEND)), **changes}


class Page:
    def __init__(self, socket):
        self.socket = socket
        self.received = []
        self.state = None

    async def send(self, kind, **fields):
        await self.socket.send_json({"type": kind, **fields})

    async def expect(self, kind, wanted=lambda message: True):
        while True:
            message = await self.socket.receive_json()
            self.received.append(message)
            if message["type"] == "state":
                self.state = message
            if message["type"] == kind and wanted(message):
                return message
            assert message["type"] != "refused", message

    async def reach(self, revision):
        if self.state["revision"] < revision:
            await self.expect("state", lambda state: state["revision"] >= revision)
        return self.state

    async def refusal(self, kind, **fields):
        await self.send(kind, **fields)
        refused = await self.expect("refused")
        return f"{refused['code']}: {refused['reason']}"

    async def move(self, revision, row, col):
        await self.send("move", revision=revision, row=row, col=col)
        return await self.reach(revision + 1)


class Server:
    def __init__(self, url, session, tables=None, database=None):
        self.url, self.session, self.tables, self.database = url, session, tables, database

    async def connect(self, **options):
        return Page(await self.session.ws_connect(self.url + "socket", **options))

    async def join(self, token):
        page = await self.connect()
        page.token = token
        await page.send("join", token=token)
        await page.expect("state")
        return page

    async def host(self, *seats, **changes):
        page = await self.connect()
        await page.socket.send_json(create_message(*seats, **changes))
        created = await page.expect("created")
        await page.socket.close()
        return await self.join(created["token"])

    async def host_friend_and_watcher(self):
        host = await self.host()
        friend = await self.join(host.state["seats"][1]["token"])
        return host, friend, await self.join(host.state["watch_token"])


async def play(pages, cells):
    for revision, cell in enumerate(cells):
        state = await pages[revision % len(pages)].move(revision, *cell)
    return state


@asynccontextmanager
async def running_server(folder, public_url=None, keep_days=None):
    # These clients answer a heartbeat only while they read, which a loaded machine may delay.
    _app._HEARTBEAT_SECONDS = PATIENCE
    listener = listen("127.0.0.1", 0)
    site = Site("127.0.0.1", *listener.getsockname(), public_url)
    database = open_database(folder / "games.sqlite3")
    tables = Tables(Store(database), keep_days)
    runner = web.AppRunner(_app.make_app(site, tables))
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        async with aiohttp.ClientSession() as session:
            yield Server(site.own_url, session, tables, database)
    finally:
        await runner.cleanup()
