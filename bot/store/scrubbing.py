"""Getting deleted rows out of a file's bytes. SQLite leaves them in free space and in the WAL."""

import asyncio
import os
import re
import shutil
import sqlite3
import tempfile
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path

import aiosqlite

from bot.config import sqlite_url
from bot.store import backups, private_files
from bot.store.database import Connection, opened

_BUSY_TIMEOUT = 10
"""Seconds to wait for transactions that are under way."""
_DISTINCTIVE = 5
"""A name with fewer bytes would also match what is no name."""


async def compact(database: Path) -> None:
    """Write a live database afresh and empty its WAL. Reading can go on meanwhile."""
    async with aiosqlite.connect(database, timeout=_BUSY_TIMEOUT) as sql:
        try:
            await sql.executescript("PRAGMA fullfsync=ON; VACUUM")
            [(busy, _, _)] = await sql.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            await sql.interrupt()  # Or a shutdown would wait for it.
    if busy:
        raise sqlite3.OperationalError("another program is reading the database")


async def is_damaged(backup: Path) -> bool:
    """Looking also folds in the WAL of a database that was set aside."""
    try:
        async with aiosqlite.connect(backup) as sql:
            [(verdict,)] = await sql.execute_fetchall("PRAGMA quick_check(1)")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            return True
        raise
    return bool(verdict != "ok")


@asynccontextmanager
async def rewriting(backup: Path) -> AsyncIterator[Connection]:
    """A transaction on a copy, which takes the backup's place once it is whole. Its format and date stay."""
    before = backup.stat()
    with tempfile.TemporaryDirectory(prefix=backups.SCRATCH, dir=backup.parent) as scratch:
        draft, clean = Path(scratch) / "draft.db", Path(scratch) / "clean.db"
        await backups.snapshot(backup, draft)
        async with opened(sqlite_url(draft), writer=True) as sql:
            yield sql
        await backups.snapshot(draft, clean)
        await asyncio.to_thread(draft.unlink)
        if backup.stat().st_ino != before.st_ino or Path(f"{backup}-wal").exists():
            raise OSError("another program is using it")
        os.utime(clean, ns=(before.st_atime_ns, before.st_mtime_ns))
        await asyncio.to_thread(backups.put_in_place, clean, backup.resolve())


def blot_out(damaged: Path, user_id: int, names: Iterable[str]) -> None:
    """Overwrite a player in a file that SQLite cannot read. Nothing moves, so the rest can still be salvaged."""
    spelt = sorted((name.encode() for name in names if name), key=len, reverse=True)
    in_a_row, as_a_key = user_id.to_bytes(8).lstrip(b"\0"), _varint(user_id)
    the_id = b"(?:%b|%b|%d:?)" % (re.escape(in_a_row), re.escape(as_a_key), user_id)
    with_name = b"%b(?:%b)?" % (the_id, b"|".join(map(re.escape, spelt)))
    pattern = re.compile(b"|".join([with_name, *(re.escape(name) for name in spelt if len(name) >= _DISTINCTIVE)]))
    for path in filter(Path.exists, private_files.with_companions(damaged)):
        _overwrite(path, pattern)


def _varint(number: int) -> bytes:
    """SQLite writes a key seven bits to a byte, except that a ninth byte has eight."""
    width, last_bits = (9, 8) if number >> 56 else ((number.bit_length() + 6) // 7, 7)
    rest, last = divmod(number, 1 << last_bits)
    return bytes([*((rest >> 7 * place) & 0x7F | 0x80 for place in reversed(range(width - 1))), last])


def _overwrite(path: Path, pattern: re.Pattern[bytes]) -> None:
    step, overlap = 1 << 18, 1 << 10  # Small steps, since a search holds the interpreter's lock.
    with path.open("r+b") as file:
        for start in range(0, path.stat().st_size, step):
            file.seek(start)
            for found in pattern.finditer(file.read(step + overlap)):
                if found.start() < step:
                    file.seek(start + found.start())
                    file.write(b"0" * len(found[0]))
        file.flush()
        os.fsync(file.fileno())


def remove_unfinished(folder: Path) -> None:
    """Remove the half-written backups that crashes have left."""
    for scratch in folder.glob(f"{backups.SCRATCH}*/"):
        shutil.rmtree(scratch)
