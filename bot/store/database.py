"""Connections and transactions."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, nullcontext
from typing import Any

from sqlalchemy import URL, Connection, Table, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.config import SetupError


def parse_url(typed: str) -> URL:
    try:
        url = make_url(typed)
    except (ArgumentError, ValueError):
        raise SetupError("DATABASE_URL is not a database URL. Try sqlite+aiosqlite:///referee.db") from None
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise SetupError("DATABASE_URL must name an SQLite file, such as sqlite+aiosqlite:///referee.db")
    return url.set(drivername="sqlite+aiosqlite")


def connect(url: URL, *, writer: bool, foreign_keys: bool = True) -> AsyncEngine:
    # SQLite has one writer. Queueing for a single connection is fairer than its busy timeout.
    engine = create_async_engine(
        url, pool_size=1 if writer else 2, max_overflow=0, pool_reset_on_return=None, hide_parameters=True
    )

    @event.listens_for(engine.sync_engine, "connect")
    def set_up(connection: Any, _: object) -> None:
        connection.isolation_level = None
        cursor = connection.cursor()
        # FULL: a power cut must not undo a move that players have already been told about.
        for pragma in ("journal_mode=WAL", "synchronous=FULL", f"foreign_keys={int(foreign_keys)}"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    if writer:

        @event.listens_for(engine.sync_engine, "begin")
        def begin(connection: Connection) -> None:
            # The driver's default leaves reads outside the transaction, which loses concurrent updates.
            connection.exec_driver_sql("BEGIN IMMEDIATE")

    return engine


class Database:
    def __init__(self, url: URL) -> None:
        self.url = url
        self._writer = connect(url, writer=True)
        self._reader = connect(url, writer=False)
        # Background work queues here, so a player is never behind more than a little of it.
        self._background = asyncio.Semaphore(2)

    @asynccontextmanager
    async def write(self, background: bool = False) -> AsyncIterator[AsyncConnection]:
        async with self._background if background else nullcontext(), self._writer.begin() as connection:
            yield connection

    @asynccontextmanager
    async def read(self, background: bool = False) -> AsyncIterator[AsyncConnection]:
        async with self._background if background else nullcontext(), self._reader.connect() as connection:
            yield connection

    async def close(self) -> None:
        await self._reader.dispose()
        await self._writer.dispose()


async def upsert(connection: AsyncConnection, table: Table, row: Mapping[str, object]) -> None:
    dialect = sqlite if connection.dialect.name == "sqlite" else postgresql
    statement = dialect.insert(table).values(row)
    await connection.execute(statement.on_conflict_do_update(index_elements=table.primary_key, set_=row))
