"""SQLite's one writer. Transactions queue for it in order, and those that queued together share one sync to disk."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import aiosqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.store.queries.prepared import DRIVER

_CLOSED = ValueError
"""What aiosqlite raises once its connection is closed, which has undone everything."""


class Writer:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine, self._turn = engine, asyncio.Lock()
        self._sql: AsyncConnection | None = None
        self._driver: aiosqlite.Connection
        self._commit: asyncio.Task[None] | None = None
        self._joined = 0

    @asynccontextmanager
    async def begin(self) -> AsyncIterator[AsyncConnection]:
        """Run one transaction, which fails alone. It returns only once its group is on the disk."""
        async with self._turn:
            if self._sql is None or (self._sql.invalidated and not self._commit):
                self._sql = await self._connect()
            # The first of a group opens SQLite's transaction, and each later one is a savepoint inside it.
            self._joined = self._joined + 1 if self._commit else 0
            savepoint = f"joined_{self._joined}" if self._joined else None
            try:
                await (self._in_group(f"SAVEPOINT {savepoint}") if savepoint else self._run("BEGIN IMMEDIATE"))
                yield self._sql
            except BaseException:
                await asyncio.shield(self._undo(savepoint))
                raise
            if self._commit is None:
                self._commit = asyncio.create_task(self._commit_group())
                self._commit.add_done_callback(lambda task: task.cancelled() or task.exception())
            commit = self._commit
        await asyncio.shield(commit)

    async def _run(self, statement: str) -> None:
        try:
            await self._driver.execute_fetchall(statement)
        except _CLOSED as error:
            raise sqlite3.OperationalError("the connection was closed") from error

    async def _in_group(self, statement: str) -> None:
        """After some errors, such as a full disk, SQLite rolls everything back by itself."""
        with suppress(_CLOSED):
            if not self._driver.in_transaction:
                raise sqlite3.OperationalError("an earlier error undid the transaction")
        await self._run(statement)

    async def _undo(self, savepoint: str | None) -> None:
        """Go back to a savepoint or, failing that, undo the whole group, whose commit then fails."""
        if savepoint:
            with suppress(sqlite3.Error):
                await self._run(f"ROLLBACK TO {savepoint}")
                return
        with suppress(sqlite3.Error, _CLOSED):
            await self._driver.rollback()

    async def _commit_group(self) -> None:
        async with self._turn:
            self._commit = None
            try:
                await self._in_group("COMMIT")
            except BaseException:
                await asyncio.shield(self._undo(None))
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
        self._driver = sql.info[DRIVER]
        await self._run("PRAGMA temp_store=MEMORY")
        return sql

    async def _disconnect(self) -> None:
        if self._sql:
            sql, self._sql = self._sql, None
            await sql.close()
