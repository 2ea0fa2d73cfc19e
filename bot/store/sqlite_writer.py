"""SQLite's one writer. Transactions queue for it in order, and those that queued together share one sync to disk."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, suppress

import aiosqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.locks import Locks
from bot.store.batching import Writes
from bot.store.queries.prepared import DRIVER, WAITING

_CLOSED = ValueError
"""What aiosqlite raises once its connection is closed, which has undone everything."""


class Writer:
    """`waiting` is the queue that the engine's connection runs ahead of each statement: see `batching`."""

    def __init__(self, engine: AsyncEngine, waiting: Writes) -> None:
        self._engine, self._waiting = engine, waiting
        self._turn: Locks[None] = Locks()
        self._sql: AsyncConnection | None = None
        self._driver: aiosqlite.Connection
        self._commit: asyncio.Task[None] | None = None
        self._joined = 0

    @asynccontextmanager
    async def begin(self) -> AsyncIterator[AsyncConnection]:
        """Run one transaction, which fails alone. It returns only once its group is on the disk."""
        async with self._turn.of(None):
            if self._sql is None or (self._sql.invalidated and not self._commit):
                self._sql = await self._connect()
            savepoint = self._open()
            try:
                yield self._sql
                if savepoint is None and self._turn.wanted(None) == 1:  # Nobody is there to share the commit.
                    await self._run("COMMIT")
                    return
                await self._run("SELECT 1")  # Its writes must fail now, or they would fail the whole group.
            except BaseException:
                await _to_its_end(self._undo(savepoint))
                raise
            if self._commit is None:
                self._commit = asyncio.create_task(self._commit_group())
                self._commit.add_done_callback(lambda task: task.cancelled() or task.exception())
            commit = self._commit
        await asyncio.shield(commit)

    def _open(self) -> str | None:
        """The first of a group opens SQLite's transaction. Each later one is a savepoint, whose name is returned."""
        if self._commit is None:
            self._joined = 0
            self._waiting.append(("BEGIN IMMEDIATE", {}))
            return None
        self._check_not_undone()
        self._joined += 1
        self._waiting.append((f"SAVEPOINT joined_{self._joined}", {}))
        return f"joined_{self._joined}"

    async def _run(self, statement: str) -> None:
        try:
            await self._driver.execute_fetchall(statement)
        except _CLOSED as error:
            raise sqlite3.OperationalError("the connection was closed") from error

    def _check_not_undone(self) -> None:
        """After some errors, such as a full disk, SQLite rolls everything back by itself."""
        with suppress(_CLOSED):
            if self._driver.in_transaction:
                return
        raise sqlite3.OperationalError("an earlier error undid the transaction")

    async def _undo(self, savepoint: str | None) -> None:
        """Go back to a savepoint or, failing that, undo the whole group, whose commit then fails."""
        if savepoint:
            with suppress(sqlite3.Error):
                await self._run("SELECT 1")  # The savepoint itself may still be waiting.
            with suppress(sqlite3.Error):
                await self._run(f"ROLLBACK TO {savepoint}")
                return
        with suppress(sqlite3.Error, _CLOSED):
            await self._driver.rollback()

    async def _commit_group(self) -> None:
        async with self._turn.of(None):
            self._commit = None
            try:
                self._check_not_undone()
                await self._run("COMMIT")
            except BaseException:
                await _to_its_end(self._undo(None))
                raise

    async def dispose(self) -> None:
        if self._commit:
            await asyncio.wait([self._commit])
        async with self._turn.of(None):
            await self._disconnect()
            await self._engine.dispose()

    async def _connect(self) -> AsyncConnection:
        await self._disconnect()
        self._waiting.clear()
        sql = await self._engine.connect()
        sql.info[WAITING] = self._waiting
        self._driver = sql.info[DRIVER]
        await self._run("PRAGMA temp_store=MEMORY")
        return sql

    async def _disconnect(self) -> None:
        if self._sql:
            sql, self._sql = self._sql, None
            await sql.close()


async def _to_its_end(undoing: Awaitable[None]) -> None:
    """Wait even if cancelled, since the next writer must not begin before this has ended."""
    task = asyncio.ensure_future(undoing)
    while not task.done():
        with suppress(asyncio.CancelledError):
            await asyncio.shield(task)
