"""One page's WebSocket: its requests in, and the game's news out.

    the page sends                     the server answers
    preview  {rows, cols, k, ...}      previewed {board, rule_words}
    create   {rows, cols, k, ...}      created {token}
    join     {token}                   state, now and after every change
    move     {revision, row, col}      state, to everybody
    undo     {revision}                state, to everybody
    rematch  {revision}                state, to everybody
    withdraw {revision}                state, to everybody: the rematch is no longer wanted
    download {number, if wished}       saved {text, name}
    ping                               pong

A set-up may also have `gravity`, `misere`, `exact` and `wrap`, and in place of `rows`, `cols`, `k`
and `rule`, a `variant`. Any message may be answered with `refused {code, reason, field}` instead.
"""

import asyncio
import time
from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web

from noughts.web import _limits
from noughts.web._errors import RefusalError
from noughts.web._messages import Message, choice, field, optional, parse
from noughts.web._setup import new_record, preview
from noughts.web._state import file_name, state_for
from noughts.web._table import Table, Visitor
from noughts.web._tables import Tables

_REQUESTS = ("preview", "create", "join", "move", "undo", "rematch", "withdraw", "download", "ping")


class Connection:
    def __init__(
        self, socket: web.WebSocketResponse, tables: Tables, share_url: str | None, address: str
    ) -> None:
        self._socket = socket
        self._tables = tables
        self._share_url = share_url
        self._address = address
        self._visit: tuple[Table, Visitor] | None = None
        self._reporter: asyncio.Task[None] | None = None
        self._allowance = float(_limits.MESSAGES_AT_ONCE)
        self._last_message_at = time.monotonic()

    async def serve(self) -> None:
        try:
            async for frame in self._socket:
                if frame.type is WSMsgType.ERROR:
                    break
                if not self._is_within_rate():
                    rate = _limits.MESSAGES_A_SECOND
                    await self.turn_away(f"too many messages: the limit is {rate} a second")
                    break
                try:
                    await self._obey(parse(frame.data))
                except RefusalError as refusal:
                    await self._refuse(refusal)
        finally:
            self._leave()

    async def turn_away(self, reason: str) -> None:
        await self._refuse(RefusalError("limit", reason))
        await self._socket.close(code=WSCloseCode.TRY_AGAIN_LATER)

    def _is_within_rate(self) -> bool:
        """A token bucket: time refills the allowance, and each message spends one."""
        now = time.monotonic()
        earned = (now - self._last_message_at) * _limits.MESSAGES_A_SECOND
        self._allowance = min(self._allowance + earned, _limits.MESSAGES_AT_ONCE) - 1
        self._last_message_at = now
        return self._allowance >= 0

    async def _obey(self, message: object) -> None:
        match choice(message, "type", _REQUESTS), self._visit:
            case "ping", _:
                await self._send({"type": "pong"})
            case "preview", _:
                await self._send({"type": "previewed", **preview(message)})
            case "create", _:
                record = new_record(message)
                await self._tables.create(record, self._address)
                await self._send({"type": "created", "token": record.links[0].token})
            case "join", _:
                await self._join(field(message, "token", str))
            case _, None:
                raise RefusalError("forbidden", "join a game first")
            case "move", (table, visitor):
                row, col = field(message, "row", int), field(message, "col", int)
                await table.move(visitor.link, field(message, "revision", int), row, col)
            case "undo", (table, visitor):
                await table.undo(visitor.link, field(message, "revision", int))
            case "rematch" | "withdraw" as wish, (table, visitor):
                revision = field(message, "revision", int)
                await table.set_rematch_wish(visitor.link, revision, is_wanted=wish == "rematch")
            case "download", (table, _):
                await self._download(table, optional(message, "number", int))

    async def _download(self, table: Table, number: int | None) -> None:
        record = table.record
        if number is None:
            # Nobody wants the empty board of a rematch.
            number = record.number if record.game.history else max(record.number - 1, 1)
        text = await table.saved_game(number)
        await self._send({"type": "saved", "text": text, "name": file_name(record, number)})

    async def _join(self, token: str) -> None:
        table, link = await self._tables.find(token)
        self._leave()
        self._visit = table, table.join(link)
        self._reporter = asyncio.create_task(self._report(*self._visit))
        await table.resume_rematch()

    def _leave(self) -> None:
        if self._visit is not None and self._reporter is not None:
            table, visitor = self._visit
            self._reporter.cancel()
            table.leave(visitor)
            self._visit = self._reporter = None

    async def _report(self, table: Table, visitor: Visitor) -> None:
        """Sends only the latest state, so a slow page delays nobody and builds up no backlog."""
        while True:
            await visitor.has_news.wait()
            visitor.has_news.clear()
            await self._send(state_for(visitor.link, table) | {"share_url": self._share_url})

    async def _refuse(self, refusal: RefusalError) -> None:
        details = {"code": refusal.code, "reason": str(refusal), "field": refusal.field}
        await self._send({"type": "refused", **details})

    async def _send(self, message: Message) -> None:
        with suppress(ConnectionError):  # The page has gone, as `serve` is about to find.
            await self._socket.send_json(message)
