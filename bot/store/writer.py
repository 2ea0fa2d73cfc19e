"""SQLite's one writer. It keeps its connection, and transactions queue for it in order."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.store.prepared import DIRECT

_TRIES, _PAUSE = 250, 0.02


class Writer:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine, self._turn = engine, asyncio.Lock()
        self._sql: AsyncConnection | None = None
        self._driver: Any = None

    @asynccontextmanager
    async def begin(self) -> AsyncIterator[AsyncConnection]:
        async with self._turn:
            sql = self._sql if self._sql and not self._sql.invalidated else await self._connect()
            await _lock(sql.info[DIRECT])
            try:
                yield sql
                await self._driver.commit()
            except BaseException:
                if not sql.invalidated:
                    await self._driver.rollback()
                raise

    async def dispose(self) -> None:
        async with self._turn:
            await self._disconnect()
            await self._engine.dispose()

    async def _connect(self) -> AsyncConnection:
        await self._disconnect()
        self._sql = sql = await self._engine.connect()
        self._driver = (await sql.get_raw_connection()).driver_connection
        sql.info[DIRECT].execute("PRAGMA busy_timeout=0")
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
