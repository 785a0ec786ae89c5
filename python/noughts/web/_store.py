"""Reading and writing games without making the server wait for the disk."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Concatenate, ParamSpec, TypeVar

from noughts.web._errors import RefusalError
from noughts.web._rows import Statement

_Arguments = ParamSpec("_Arguments")
_Answer = TypeVar("_Answer")

_log = logging.getLogger("noughts.web")


class Store:
    """Each write returns once it is on disk. Writes that arrive together share one commit."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        # A thread of its own, so that a write never queues behind other work.
        self._thread = ThreadPoolExecutor(1, "store")
        self._disk = asyncio.Lock()
        self._waiting: list[Statement] = []
        self._next_commit: asyncio.Task[bool] | None = None

    async def write(self, statements: list[Statement]) -> None:
        """All of them, or none and a refusal."""
        self._waiting += statements
        if self._next_commit is None:
            self._next_commit = asyncio.create_task(self._commit_waiting())
        if not await asyncio.shield(self._next_commit):
            raise RefusalError("storage", "the server cannot write to its disk, so nothing changed")

    async def read(
        self,
        query: Callable[Concatenate[sqlite3.Connection, _Arguments], _Answer],
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> _Answer:
        """No commit comes between the query and the caller's next `await`."""
        async with self._disk:
            try:
                reading = self._thread.submit(query, self._database, *args, **kwargs)
                return await asyncio.wrap_future(reading)
            except sqlite3.Error as error:
                _log.error("cannot read the database: %s", error)
        raise RefusalError("storage", "the server cannot read that game from its disk")

    async def close(self) -> None:
        async with self._disk:
            self._thread.shutdown()
            self._database.close()

    async def _commit_waiting(self) -> bool:
        async with self._disk:
            statements, self._waiting, self._next_commit = self._waiting, [], None
            return await asyncio.wrap_future(self._thread.submit(self._commit, statements))

    def _commit(self, statements: list[Statement]) -> bool:
        try:
            with self._database:
                for statement in statements:
                    self._database.execute(*statement)
        except sqlite3.Error as error:
            _log.error("cannot write to the database: %s", error)
            return False
        return True
