"""Daily chores: backing up, and erasing what is no longer needed."""

import logging
from collections.abc import Container
from pathlib import Path

from sqlalchemy import delete, select, union

from bot.config import sqlite_file
from bot.services.admin import erasure
from bot.services.app import App
from bot.store import backups
from bot.store.database import upsert
from bot.store.schema import departures, games, receipts, stash, tournaments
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
        await tx.sql.execute(delete(receipts).where(receipts.c.at < int(tx.now - _RECEIPTS)))
        await tx.sql.execute(delete(stash).where(stash.c.at < int(tx.now - _STASH)))
    if folder and sqlite_file(app.url):
        await backups.keep_daily(app.url, folder, app.clock())


async def note_departures(app: App, present: Container[int]) -> None:
    stored = union(*(select(t.c.guild_id).where(app.shards.rows(t.c.guild_id)) for t in (games, tournaments)))
    async with app.transaction(None) as tx:
        noted = {*await tx.sql.scalars(select(departures.c.guild_id).where(app.shards.rows(departures.c.guild_id)))}
        gone = {guild_id for guild_id in await tx.sql.scalars(stored) if guild_id not in present}
        for guild_id in noted - gone:
            await tx.sql.execute(delete(departures).filter_by(guild_id=guild_id))
        for guild_id in gone - noted:
            logger.info("guild=%s has removed the bot. Its games will be erased in %s days.", guild_id, GRACE // DAY)
            await upsert(tx.sql, departures, {"guild_id": guild_id, "at": int(tx.now)})


async def _erase_departed(app: App) -> None:
    overdue = (departures.c.at <= int(app.clock() - GRACE), app.shards.rows(departures.c.guild_id))
    async with app.database.read() as sql:
        guilds = (await sql.scalars(select(departures.c.guild_id).where(*overdue))).all()
    for guild_id in guilds:
        async with app.transaction(guild_id) as tx:
            if (await tx.sql.execute(delete(departures).filter_by(guild_id=guild_id))).rowcount:
                await erasure.forget_guild(tx, guild_id)
                logger.info("guild=%s has been erased", guild_id)
