"""Making sure that no other process serves the same games. A claim dies with its process, however that ends."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import URL

from bot.config import SetupError, describe, sqlite_file
from bot.shards import ALL, Shards
from bot.store import private_files
from bot.store.database import NUDGES, explaining
from bot.store.postgres import dial

_LOCK_CLASS = 0x52460000
"""Plus the shard count, so that processes which disagree about it can be told."""
_OTHER_COUNTS = """
    SELECT count(*) FROM pg_locks JOIN pg_database ON oid = database
    WHERE locktype = 'advisory' AND objsubid = 2 AND datname = current_database()
    AND classid::bigint >> 16 = $1::bigint >> 16 AND classid::bigint <> $1
"""
_HANDOVER = 8
"""Seconds to wait on PostgreSQL. Some hosts start the new process as they signal the old one."""


@dataclass
class Claim:
    lost: asyncio.Event = field(default_factory=asyncio.Event)
    on_nudge: Callable[[], object] = lambda: None


@asynccontextmanager
async def claim(url: URL, shards: Shards = ALL) -> AsyncIterator[Claim]:
    taken = SetupError(f"Another Referee process is using {describe(url)}, for the same games. Stop it first.")
    if file := sqlite_file(url):
        with explaining(url):
            private_files.make_folder(file.parent)
            try:
                lock = FileLock(f"{file}.lock", mode=0o600, blocking=False).acquire()
            except Timeout:
                raise taken from None
        with lock:
            yield Claim()
        return
    with explaining(url):
        connection, held = await dial(url), Claim()
    try:
        for _ in range(_HANDOVER * 4):
            if await _lock(connection, shards):
                break
            await asyncio.sleep(0.25)
        else:
            raise taken
        connection.add_termination_listener(lambda _: held.lost.set())
        await connection.add_listener(NUDGES, lambda *_: held.on_nudge())
        yield held
    finally:
        connection.terminate()


async def _lock(connection: Any, shards: Shards) -> bool:
    group, each = _LOCK_CLASS + shards.count, "SELECT bool_and(pg_try_advisory_lock($1, id)) FROM unnest($2::int[]) id"
    if await connection.fetchval(each, group, shards.ids) and not await connection.fetchval(_OTHER_COUNTS, group):
        # So that the server soon frees the shards of a machine that has vanished.
        await connection.execute("SET tcp_keepalives_idle = 60; SET tcp_keepalives_interval = 10")
        return True
    await connection.execute("SELECT pg_advisory_unlock_all()")
    return False
