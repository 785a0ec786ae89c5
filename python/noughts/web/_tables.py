"""All the games on a server, found by their links."""

import asyncio
import time
from collections.abc import Iterable

from noughts.web import _limits
from noughts.web._computer import Computer
from noughts.web._errors import RefusalError
from noughts.web._record import Link, Record
from noughts.web._store import Store
from noughts.web._table import Table

_SECONDS_A_DAY = 24 * 60 * 60


def no_such_game() -> RefusalError:
    return RefusalError(
        "missing",
        "this link leads to no game: check that it was copied whole. "
        f"Games expire after {_limits.IDLE_DAYS} days without a move",
    )


class Tables:
    def __init__(self, store: Store, records: Iterable[Record]) -> None:
        self._store = store
        self._computer = Computer()
        self._tables: set[Table] = set()
        self._by_token: dict[str, tuple[Table, Link]] = {}
        for record in records:
            self._add(record)

    async def create(self, record: Record) -> None:
        if len(self._tables) >= _limits.MOST_GAMES:
            raise RefusalError(
                "limit", f"the server is full: it holds at most {_limits.MOST_GAMES} games"
            )
        # Added before it is stored, so that games created together cannot pass the limit.
        table = self._add(record)
        try:
            await self._store.save(record)
        except RefusalError:
            self._remove(table)
            raise

    def find(self, token: str) -> tuple[Table, Link]:
        if token not in self._by_token:
            raise no_such_game()
        return self._by_token[token]

    async def expire_idle_games(self) -> None:
        moment = time.time() - _limits.IDLE_DAYS * _SECONDS_A_DAY
        idle = [table for table in self._tables if table.record.changed_at < moment]
        await asyncio.gather(*(self._expire(table, moment) for table in idle))

    async def close(self) -> None:
        for table in self._tables:
            table.stop()
        self._computer.close()
        await self._store.close()

    async def _expire(self, table: Table, moment: float) -> None:
        try:
            await table.expire_if_unchanged_since(moment)
        except RefusalError:
            return  # The disk failed, and the next sweep will try again.
        if table.is_expired:
            self._remove(table)

    def _add(self, record: Record) -> Table:
        table = Table(record, self._store, self._computer)
        self._tables.add(table)
        self._by_token.update({link.token: (table, link) for link in record.links})
        return table

    def _remove(self, table: Table) -> None:
        self._tables.remove(table)
        for link in table.record.links:
            del self._by_token[link.token]
