"""Backups. Each is one SQLite file, whichever kind of database it came from."""

import asyncio
import logging
import os
import re
import shlex
import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import aiosqlite
from sqlalchemy import URL

from bot.config import SetupError, describe, sqlite_file, sqlite_url
from bot.store import identity, migrate, private_files
from bot.store.transfer import transfer

logger = logging.getLogger(__name__)

KEPT = 7
SCRATCH = ".partial-"
"""How the name of a folder begins in which a backup is being written."""
_OUR_NAMES = re.compile(r"(daily|manual|before-migration|replaced)-\d{4}-.*\.db")
_SQLITE_HEADER = b"SQLite format 3\0"


def name(folder: Path, why: str, now: float | None = None, tag: str = "") -> Path:
    moment = datetime.now(UTC) if now is None else datetime.fromtimestamp(now, UTC)
    return folder / f"{why}-{moment:%Y-%m-%d-%H%M%S}{tag and '-'}{tag}.db"


async def back_up(url: URL, to: Path) -> Path:
    """Safe while the bot runs. The file appears only once it is whole."""
    if await migrate.revision(url) is None:
        raise SetupError(f"{describe(url)} is missing, or is not a Referee database.")
    try:
        if to.exists():
            raise SetupError(f"{to} already exists, and was left alone.")
        private_files.make_folder(to.parent)
        with tempfile.TemporaryDirectory(prefix=SCRATCH, dir=to.parent) as scratch:
            partial = Path(scratch) / to.name
            if file := sqlite_file(url):
                await snapshot(file, partial)
            else:
                await transfer(url, sqlite_url(partial))
            await asyncio.to_thread(put_in_place, partial, to)
            return to
    except (OSError, sqlite3.Error) as error:
        raise SetupError(f"Cannot write the backup {to}: {getattr(error, 'strerror', error)}") from None


async def snapshot(file: Path, to: Path) -> None:
    async with aiosqlite.connect(file) as source:
        try:
            await source.execute("VACUUM INTO ?", [str(to)])
        finally:
            await source.interrupt()  # Or a shutdown would wait for it.


def put_in_place(whole: Path, to: Path) -> None:
    """It is on the disk before it takes the name, so that a power cut leaves the old file or the new."""
    private_files.restrict(whole)
    with whole.open("r+b") as file:
        os.fsync(file.fileno())
    whole.replace(to)


def daily(folder: Path, tag: str = "") -> list[Path]:
    """Oldest first. With a tag, only those of the database that has it."""
    return sorted(folder.glob(f"daily-*{tag}.db"))


async def keep_daily(url: URL, folder: Path, now: float) -> None:
    """One for each date, so that a crash loop cannot push the good ones out. Only its own are ever deleted."""
    tag = (await identity.establish(url)).tag
    today = f"daily-{datetime.fromtimestamp(now, UTC):%Y-%m-%d}"
    if not any(each.name.startswith(today) for each in daily(folder, tag)):
        made = await back_up(url, name(folder, "daily", now, tag))
        logger.info("Backed up to %s", made)
        others = [each for each in daily(folder, tag) if each != made]
        for old in others[: 1 - KEPT]:
            old.unlink()


def found_in(folder: Path, url: URL) -> list[Path]:
    """Every backup, under whatever name and whether or not it can be read. A database in use is none."""
    files = sorted(filter(Path.is_file, folder.iterdir())) if folder.is_dir() else []
    return [
        file
        for file in files
        if file.resolve() != sqlite_file(url)
        and not file.name.endswith(private_files.COMPANIONS)
        and not Path(f"{file}.lock").exists()
        and (_OUR_NAMES.fullmatch(file.name) or has_our_tables(file))
    ]


def has_our_tables(file: Path) -> bool:
    try:
        with file.open("rb") as start:
            if start.read(len(_SQLITE_HEADER)) != _SQLITE_HEADER:
                return False
        with closing(sqlite3.connect(file)) as sql:
            sql.execute("SELECT 1 FROM alembic_version, seats, entrants LIMIT 0")
    except (OSError, sqlite3.Error):
        return False
    return True


async def refuse_to_start_empty(url: URL, folder: Path) -> None:
    """For a database that is missing or has no tables. Where there are backups, it has probably been lost."""
    try:
        files = found_in(folder, url)
    except OSError as error:
        raise SetupError(f"Cannot look for backups in {folder}: {error.strerror}") from None
    if files:
        _, best = max([(await _promise(file, url), file) for file in files])
        raise SetupError(
            f"{describe(url)} is missing or empty, but {folder} holds backups. To get the games back, correct "
            f"DATABASE_URL or run `referee db restore {shlex.quote(str(best))}`. "
            "To start afresh, run `referee db create`."
        )


async def _promise(file: Path, url: URL) -> tuple[bool, bool, bool, float]:
    """Orders backups by how likely each is to be the one that the operator wants."""
    source = await identity.read(sqlite_url(file))
    made_here = source is None or source.home == describe(url)
    return has_our_tables(file), made_here, not file.name.startswith("replaced-"), file.stat().st_mtime


def restrict(url: URL, folder: Path) -> None:
    """Close what is already there to other users. A folder that also holds other things is left as it is."""
    if file := sqlite_file(url):
        private_files.restrict(*private_files.with_companions(file))
    if os.access(folder, os.R_OK) and (files := found_in(folder, url)):
        ours = {each for file in files for each in private_files.with_companions(file)}
        private_files.restrict(*ours)
        if all(each in ours or each.name.startswith(SCRATCH) for each in folder.iterdir()):
            private_files.restrict(folder)


async def migrate_safely(url: URL, folder: Path) -> None:
    found = await migrate.revision(url)
    restrict(url, folder)
    if found == migrate.head():
        return
    if found is None:
        await refuse_to_start_empty(url, folder)
    else:
        logger.warning("Backed up to %s before migrating", await back_up(url, name(folder, "before-migration")))
    await migrate.migrate(url)
