"""All the games on a server, found by their links. Only those in use are in memory."""

import time
from contextlib import suppress
from weakref import WeakValueDictionary

from noughts.web import _limits, _rows
from noughts.web._computer import Computer
from noughts.web._errors import RefusalError
from noughts.web._record import Link, Record
from noughts.web._store import Store
from noughts.web._table import Table
from noughts.web._unplayed import Unplayed, UnplayedGames

_SECONDS_A_DAY = 24 * 60 * 60


def describe_keeping(keep_days: float | None) -> str:
    if keep_days is None:
        return f"A game in which nobody has moved is deleted after {_limits.IDLE_DAYS} days"
    return f"A game is deleted after {keep_days:g} day{'' if keep_days == 1 else 's'} with no move"


class Tables:
    """With `keep_days`, it deletes games idle for that long. Without, only the unplayed ones."""

    def __init__(self, store: Store, keep_days: float | None = None) -> None:
        self._store = store
        self._keep_days = keep_days
        self._computer = Computer()
        # A table lasts while a page or the computer holds it, so a game never has two.
        self._loaded: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._unplayed = UnplayedGames()
        # What the disk does not show yet: how many more games there will be, and which will go.
        self._arriving = 0
        self._leaving: set[str] = set()

    async def start(self) -> None:
        with suppress(RefusalError):  # It is logged, and those games merely never give way.
            for game in await self._store.read(_rows.unplayed_since, _days_ago(_limits.IDLE_DAYS)):
                self._unplayed.add(game)
        await self.delete_idle_games()

    async def create(self, record: Record, address: str) -> None:
        active = await self._store.read(_rows.count_changed_since, _days_ago(_limits.IDLE_DAYS))
        ousted = [self._oust()] if active + self._arriving >= _limits.MOST_GAMES else []
        # Counted before it is written, so that games created together cannot pass the limit.
        self._arriving += 1 - len(ousted)
        self._unplayed.add(Unplayed(record.id, record.changed_at, address))
        try:
            await self._delete({game.id for game in ousted}, *_rows.creating(record))
        except RefusalError:
            self._unplayed.discard(record.id)
            for game in ousted:
                self._unplayed.add(game)
            raise
        finally:
            self._arriving -= 1 - len(ousted)

    async def find(self, token: str) -> tuple[Table, Link]:
        record = await self._store.read(_rows.record_with, token)
        if record is None or record.id in self._leaving:
            raise RefusalError(
                "missing",
                "this link leads to no game: check that it was copied whole. "
                f"{describe_keeping(self._keep_days)}, "
                "and on a full server a game with no move yet gives way to a new one",
            )
        fresh = Table(record, self._store, self._computer, self._unplayed)
        table = self._loaded.setdefault(record.id, fresh)
        return table, next(link for link in table.record.links if link.token == token)

    async def delete_idle_games(self) -> None:
        self._unplayed.discard_older_than(_days_ago(_limits.IDLE_DAYS))
        query = _rows.unplayed_before if self._keep_days is None else _rows.unchanged_since
        with suppress(RefusalError):  # The disk failed, and the next sweep will try again.
            idle = await self._store.read(query, _days_ago(self._keep_days or _limits.IDLE_DAYS))
            if ids := {game_id for game_id in idle if not self._is_in_use(game_id)}:
                await self._delete(ids)

    async def close(self) -> None:
        for table in self._loaded.values():
            table.stop()
        self._computer.close()
        await self._store.close()

    def _is_in_use(self, game_id: str) -> bool:
        table = self._loaded.get(game_id)
        return table is not None and table.is_in_use

    def _oust(self) -> Unplayed:
        if spare := self._unplayed.least_missed(self._is_in_use):
            return spare
        most, days = _limits.MOST_GAMES, _limits.IDLE_DAYS
        raise RefusalError(
            "limit", f"the server is full: at most {most} games can be played in {days} days"
        )

    async def _delete(self, ids: set[str], *also: _rows.Statement) -> None:
        for game_id in ids:
            self._unplayed.discard(game_id)
        self._leaving |= ids
        try:
            await self._store.write([*also, *_rows.deleting(ids)])
        finally:
            self._leaving -= ids


def _days_ago(days: float) -> float:
    return time.time() - days * _SECONDS_A_DAY
