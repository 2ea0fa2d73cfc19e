"""Daily chores: backing up, and erasing what is no longer needed."""

import logging
from collections.abc import Container
from pathlib import Path

from bot.config import sqlite_file
from bot.services.admin import erasure
from bot.services.app import App
from bot.store import backups, identity, queries
from engine.common.durations import DAY

logger = logging.getLogger(__name__)

GRACE = 30 * DAY
_RECEIPTS, _STASH = 2 * DAY, 180 * DAY


async def tidy(app: App, present: Container[int], folder: Path | None) -> None:
    """`present` is every guild that Discord lists for this process, those in an outage too."""
    await app.mark_alive()
    await note_departures(app, present)
    await _erase_departed(app)
    async with app.transaction(None) as tx:
        await queries.installation.expire(tx.sql, int(tx.now - _RECEIPTS), int(tx.now - _STASH))
    try:
        await erasure.finish(app)
    finally:
        if folder:
            await _back_up(app, folder)


async def _back_up(app: App, folder: Path) -> None:
    async with app.file_work:
        if sqlite_file(app.url):
            await backups.keep_daily(app.url, folder, app.clock())
        else:
            await identity.establish(app.url)  # For the backups that the operator takes.


async def note_departures(app: App, present: Container[int]) -> None:
    async with app.transaction(None) as tx:
        noted = set(await queries.installation.departed(tx.sql, app.shards))
        stored = await queries.installation.guilds(tx.sql, app.shards)
        gone = {guild_id for guild_id in stored if guild_id not in present}
        for guild_id in noted - gone:
            await queries.installation.remove_departure(tx.sql, guild_id)
        for guild_id in gone - noted:
            logger.info("guild=%s has removed the bot. Its games will be erased in %s days.", guild_id, GRACE // DAY)
            await queries.installation.add_departure(tx.sql, guild_id, int(tx.now))


async def _erase_departed(app: App) -> None:
    async with app.database.read() as sql:
        departed = await queries.installation.departed(sql, app.shards)
    overdue = [guild_id for guild_id, since in departed.items() if since <= app.clock() - GRACE]
    for guild_id in overdue:
        async with app.transaction(guild_id) as tx:
            if await queries.installation.remove_departure(tx.sql, guild_id):
                await queries.installation.erase_guild(tx.sql, guild_id)
                app.languages.forget(guild_id)
                logger.info("guild=%s has been erased", guild_id)
