"""All the games on a server, found by their links."""

import asyncio
import time
from collections.abc import Iterable

from noughts.web import _database, _limits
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
        f"Games expire after {_limits.IDLE_DAYS} days without a move, "
        "and on a full server a game with no move yet gives way to a new one",
    )


class Tables:
    def __init__(self, store: Store, records: Iterable[Record]) -> None:
        self._store = store
        self._computer = Computer()
        # Each table, and the address that made it; that is unknown for those of an earlier run.
        self._tables: dict[Table, str] = {}
        self._by_token: dict[str, tuple[Table, Link]] = {}
        # By address, oldest first. A table is struck off once it is found to have been played.
        self._unplayed: dict[str, dict[Table, None]] = {}
        for record in records:
            self._add(Table(record, store, self._computer), "")

    async def create(self, record: Record, address: str) -> None:
        # Memory changes before the disk, so that games created together cannot pass the limit.
        is_full = len(self._tables) >= _limits.MOST_GAMES
        ousted = [self._least_missed()] if is_full else []
        owners = [self._remove(table) for table in ousted]
        table = Table(record, self._store, self._computer)
        self._add(table, address)
        deletions = [step for old in ousted for step in _database.deleting(old.record)]
        try:
            await self._store.write(deletions + _database.saving(record))
        except RefusalError:
            self._remove(table)
            for old, owner in zip(ousted, owners, strict=True):
                self._add(old, owner)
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

    def _least_missed(self) -> Table:
        """An unplayed game that nobody has open, from the address that has made the most."""
        for unplayed in sorted(self._unplayed.values(), key=len, reverse=True):
            spare, played = None, []
            for table in unplayed:
                if not table.record.is_unplayed:
                    played.append(table)
                elif not table.was_opened:
                    spare = table
                    break
                elif spare is None and not table.visitors:
                    spare = table
            for table in played:
                del unplayed[table]
            if spare:
                return spare
        most = _limits.MOST_GAMES
        raise RefusalError("limit", f"the server is full: it holds at most {most} games")

    def _add(self, table: Table, address: str) -> None:
        table.is_expired = False
        self._tables[table] = address
        self._by_token.update({link.token: (table, link) for link in table.record.links})
        if table.record.is_unplayed:
            self._unplayed.setdefault(address, {})[table] = None

    def _remove(self, table: Table) -> str:
        """Forgets a table, unless that is done already, and gives the address that made it."""
        table.is_expired = True  # A computer that is still thinking must not store it again.
        address = self._tables.pop(table, "")
        for link in table.record.links:
            self._by_token.pop(link.token, None)
        self._unplayed.get(address, {}).pop(table, None)
        if not self._unplayed.get(address):
            self._unplayed.pop(address, None)
        return address
