"""Backups. Each is one SQLite file, whichever kind of database it came from."""

import logging
import sqlite3
import tempfile
from datetime import UTC, datetime
from pathlib import Path

import aiosqlite
from sqlalchemy import URL

from bot.config import SetupError, describe, sqlite_file, sqlite_url
from bot.store import migrate
from bot.store.transfer import transfer

logger = logging.getLogger(__name__)

KEPT = 7


def name(folder: Path, why: str, now: float | None = None) -> Path:
    moment = datetime.now(UTC) if now is None else datetime.fromtimestamp(now, UTC)
    return folder / f"{why}-{moment:%Y-%m-%d-%H%M%S}.db"


async def back_up(url: URL, to: Path) -> Path:
    """Safe while the bot runs. The file appears only once it is whole."""
    if await migrate.revision(url) is None:
        raise SetupError(f"{describe(url)} is missing, or is not a Referee database.")
    try:
        if to.exists():
            raise SetupError(f"{to} already exists, and was left alone.")
        to.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".partial-", dir=to.parent) as scratch:
            partial = Path(scratch) / to.name
            if file := sqlite_file(url):
                await _snapshot(file, partial)
            else:
                await transfer(url, sqlite_url(partial))
            partial.chmod(0o600)  # It holds the seeds.
            return partial.replace(to)
    except (OSError, sqlite3.Error) as error:
        raise SetupError(f"Cannot write the backup {to}: {getattr(error, 'strerror', error)}") from None


async def _snapshot(file: Path, to: Path) -> None:
    async with aiosqlite.connect(file) as source:
        try:
            await source.execute("VACUUM INTO ?", [str(to)])
        finally:
            await source.interrupt()  # Or a shutdown would wait for it.


def daily(folder: Path) -> list[Path]:
    """Oldest first."""
    return sorted(folder.glob("daily-*.db"))


async def keep_daily(url: URL, folder: Path, now: float) -> None:
    """One for each date, so that a crash loop cannot push the good ones out."""
    today = name(folder, "daily", now)
    if not any(each.name.rpartition("-")[0] == today.name.rpartition("-")[0] for each in daily(folder)):
        logger.info("Backed up to %s", await back_up(url, today))
        for old in daily(folder)[:-KEPT]:
            old.unlink()


async def migrate_safely(url: URL, folder: Path) -> None:
    if (found := await migrate.revision(url)) == migrate.head():
        return
    if found is not None:
        logger.warning("Backed up to %s before migrating", await back_up(url, name(folder, "before-migration")))
    await migrate.migrate(url)
