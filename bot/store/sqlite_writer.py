"""SQLite's one writer. Transactions queue for it in order, and those that queued together share one sync to disk."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.store.queries.prepared import DIRECT

_TRIES, _PAUSE = 250, 0.02


class Writer:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine, self._turn = engine, asyncio.Lock()
        self._sql: AsyncConnection | None = None
        self._driver: Any = None
        self._direct: sqlite3.Connection
        self._commit: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def begin(self) -> AsyncIterator[AsyncConnection]:
        """Each is a savepoint, which fails alone. It returns only once its group is on the disk."""
        async with self._turn:
            if self._sql is None or (self._sql.invalidated and not self._commit):
                self._sql = await self._connect()
            if self._commit is None:
                await _lock(self._direct)
                self._commit = asyncio.create_task(self._commit_group())
                self._commit.add_done_callback(lambda task: task.cancelled() or task.exception())
            commit = self._commit
            self._in_group("SAVEPOINT work")
            try:
                yield self._sql
            except BaseException:
                self._undo()
                raise
        await asyncio.shield(commit)

    def _in_group(self, statement: str) -> None:
        # After some errors, such as a full disk, SQLite rolls everything back by itself.
        if not self._direct.in_transaction:
            raise sqlite3.OperationalError("an earlier error undid the transaction")
        self._direct.execute(statement)

    def _undo(self) -> None:
        try:
            self._in_group("ROLLBACK TO work")
        except sqlite3.Error:
            with suppress(sqlite3.ProgrammingError):  # It is closed, which has undone everything.
                self._direct.rollback()

    async def _commit_group(self) -> None:
        async with self._turn:
            self._commit = None
            try:
                self._in_group("RELEASE work")
                await self._driver.commit()
            except BaseException:
                self._direct.rollback()
                raise

    async def dispose(self) -> None:
        if self._commit:
            await asyncio.wait([self._commit])
        async with self._turn:
            await self._disconnect()
            await self._engine.dispose()

    async def _connect(self) -> AsyncConnection:
        await self._disconnect()
        sql = await self._engine.connect()
        self._driver, self._direct = (await sql.get_raw_connection()).driver_connection, sql.info[DIRECT]
        self._direct.executescript("PRAGMA busy_timeout=0; PRAGMA temp_store=MEMORY")
        return sql

    async def _disconnect(self) -> None:
        if self._sql:
            sql, self._sql = self._sql, None
            await sql.close()


async def _lock(direct: sqlite3.Connection) -> None:
    """Only an operator's own tool can be in the way. SQLite's way of waiting for it would stop the event loop."""
    for left in reversed(range(_TRIES)):
        try:
            direct.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if not (left and error.sqlite_errorname.startswith("SQLITE_BUSY")):
                raise
            await asyncio.sleep(_PAUSE)
        else:
            return
