"""Connections and transactions."""

import asyncio
import sqlite3
from collections import deque
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any

from sqlalchemy import URL, BigInteger, bindparam, event, func, select
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.config import SetupError, Unreachable, describe, sqlite_file
from bot.store import private_files
from bot.store.batching import Writes, connection_with
from bot.store.postgres import Away, dial
from bot.store.queries.prepared import DRIVER
from bot.store.sqlite_writer import Writer

Connection = AsyncConnection
"""Outside `store/` it is only ever handed on to a query."""

TAKE_TURN = select(func.pg_advisory_xact_lock(bindparam("key", type_=BigInteger)))
NUDGES = "referee"
"""The PostgreSQL channel on which processes wake one another."""
_NUDGE = select(func.pg_notify(NUDGES, ""))
_FAILURES = (DBAPIError, sqlite3.Error, OSError)
_OLDEST_SQLITE = (3, 35)
"""The first with RETURNING."""


class Unsaved(Exception):
    """The database would not take a transaction: its disk is full, or it is not answering."""


class Conflict(Exception):
    """A transaction broke a constraint, such as by recording one interaction twice."""


def check_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise SetupError(
            f"Referee needs SQLite {'.'.join(map(str, _OLDEST_SQLITE))} or later, and this Python has "
            f"{sqlite3.sqlite_version}. Install a Python with a newer one, or use PostgreSQL."
        )


def connect(url: URL, *, writer: bool, foreign_keys: bool = True, waiting: Writes | None = None) -> AsyncEngine:
    if (file := sqlite_file(url)) is None:
        level = "READ COMMITTED" if writer else "AUTOCOMMIT"
        options: dict[str, Any] = {"pool_size": 4, "max_overflow": 0, "pool_pre_ping": True, "hide_parameters": True}
        return create_async_engine(
            "postgresql+asyncpg://", async_creator=lambda: dial(url), isolation_level=level, **options
        )
    check_sqlite()
    if writer:
        private_files.prepare(file)
    engine = create_async_engine(
        url,
        pool_size=1 if writer else 3,
        max_overflow=0,
        pool_use_lifo=True,  # The last one used has its thread and its pages warm.
        pool_reset_on_return=None,
        hide_parameters=True,
        connect_args={} if waiting is None else {"factory": connection_with(waiting)},
    )

    @event.listens_for(engine.sync_engine, "connect")
    def set_up(connection: Any, pooled: Any) -> None:
        connection.isolation_level = None
        pooled.info[DRIVER] = connection.driver_connection
        if not writer:
            return
        cursor = connection.cursor()
        # FULL: a power cut must not undo a move that players have already been told about.
        # On macOS that takes fullfsync as well.
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", f"foreign_keys={int(foreign_keys)}"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine


@asynccontextmanager
async def opened(url: URL, *, writer: bool = False, foreign_keys: bool = True) -> AsyncIterator[AsyncConnection]:
    """One transaction on a connection of its own, for the operator's commands."""
    with explaining(url):
        engine = connect(url, writer=writer, foreign_keys=foreign_keys)
        try:
            async with engine.begin() as connection:
                if writer and sqlite_file(url):
                    # The driver's default leaves reads and changes of schema outside the transaction.
                    await connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection
        finally:
            await engine.dispose()


@contextmanager
def explaining(url: URL) -> Iterator[None]:
    try:
        yield
    except _FAILURES as error:
        cause = getattr(error, "orig", error)
        locked = getattr(cause, "sqlite_errorname", "").startswith("SQLITE_BUSY")
        failure = Unreachable if locked or isinstance(cause, Away) else SetupError
        raise failure(f"Cannot use the database {describe(url)}: {' '.join(str(cause).split())}") from None


class Database:
    def __init__(self, url: URL) -> None:
        self.shared = sqlite_file(url) is None
        waiting: Writes = deque()
        engine = connect(url, writer=True, waiting=waiting)
        self._writer = engine if self.shared else Writer(engine, waiting)
        self._reader = connect(url, writer=False)
        self._writable = asyncio.Event()
        self._writable.set()

    @asynccontextmanager
    async def write(self, guild_id: int | None) -> AsyncIterator[AsyncConnection]:
        """Writers take turns: all of them on SQLite, and on PostgreSQL those of one guild. So no row needs a lock."""
        await self._writable.wait()
        try:
            async with self._writer.begin() as connection:
                if self.shared and guild_id is not None:
                    await connection.execute(TAKE_TURN, {"key": guild_id})
                yield connection
        except (IntegrityError, sqlite3.IntegrityError) as error:
            raise Conflict(str(getattr(error, "orig", error))) from error
        except _FAILURES as error:
            raise Unsaved(str(getattr(error, "orig", error))) from error

    @contextmanager
    def writes_held(self) -> Iterator[None]:
        """New transactions wait, however long another connection needs the file."""
        self._writable.clear()
        try:
            yield
        finally:
            self._writable.set()

    async def nudge_others(self, connection: Connection) -> None:
        """Tell the other processes, once this commits, that there are rows for them."""
        await connection.execute(_NUDGE)

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        async with self._reader.connect() as sql:
            yield sql

    async def close(self) -> None:
        await self._reader.dispose()
        await self._writer.dispose()
