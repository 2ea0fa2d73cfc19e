"""Erasing a player: from the database, from the backups, and from the bytes of both.

The request is a row of `facts` until it has been carried out, so that after a crash the next start finishes it.
"""

import asyncio
import logging
import sqlite3
import time
from pathlib import Path

from bot.config import SetupError, sqlite_file, sqlite_url
from bot.services.admin import leaving, traces
from bot.services.app import App
from bot.store import backups, identity, queries, scrubbing
from bot.store.database import Connection
from bot.store.queries.traces import names, notes
from engine.common.stored import Stored

logger = logging.getLogger(__name__)

_REQUEST, _UNSCRUBBED = "forgetting:", "unscrubbed"
_FAILURES = (SetupError, sqlite3.Error, OSError)
_REST = 20
"""Moves wait while the database is written afresh, so the next time is put off for this many times as long."""


class Request(Stored):
    user_id: int
    names: list[str]
    only_in_backups: bool = False

    @property
    def key(self) -> str:
        return f"{_REQUEST}{self.user_id}"

    async def save(self, sql: Connection) -> None:
        await queries.installation.set_fact(sql, self.key, self.model_dump_json())


async def requests(sql: Connection) -> list[Request]:
    return [Request.model_validate_json(each) for each in (await notes(sql, _REQUEST)).values()]


async def forget_player(app: App, user_id: int, name: str = "") -> bool:
    """False if a file could not be cleared yet. The daily chores then try again."""
    async with app.transaction(None) as tx:
        earlier = [known for each in await requests(tx.sql) if each.user_id == user_id for known in each.names]
        request = Request(user_id=user_id, names=sorted({name, *earlier, *await names(tx.sql, user_id)} - {""}))
        await request.save(tx.sql)
    await _erase_rows(app, request)
    return await _clear_files(app)


async def finish(app: App) -> None:
    """Carry on with whatever a crash, a full disk or a backup copied into place has left undone."""
    async with app.database.read() as sql:
        unfinished = [each for each in await requests(sql) if not each.only_in_backups]
        guilds = await leaving.guilds_with_vacancies(sql)
    for request in unfinished:
        await _erase_rows(app, request)
    for guild_id in guilds:
        async with app.transaction(guild_id) as tx:
            await leaving.play_out(tx, guild_id)
    await _clear_files(app)


async def _erase_rows(app: App, request: Request) -> None:
    async with app.database.read() as sql:
        guilds = await queries.players.guilds_of(sql, request.user_id)
    for guild_id in guilds:
        async with app.transaction(guild_id) as tx:
            await traces.remove(tx.sql, request.user_id, request.names, guild_id)
            await leaving.play_out(tx, guild_id)
    async with app.transaction(None) as tx:
        await traces.remove(tx.sql, request.user_id, request.names)
        await request.model_copy(update={"only_in_backups": True}).save(tx.sql)


async def _clear_files(app: App) -> bool:
    """One pass serves all the requests that have gathered."""
    async with app.file_work:
        async with app.database.read() as sql:
            waiting = [each for each in await requests(sql) if each.only_in_backups]
        cleared = not waiting or await _clear_backups(app, waiting)
        if waiting:
            async with app.transaction(None) as tx:
                await queries.installation.set_fact(tx.sql, _UNSCRUBBED, "")
                for request in await requests(tx.sql):
                    if cleared and request in waiting:
                        await queries.installation.take_fact(tx.sql, request.key)
        return await _clear_database(app) and cleared


async def _clear_backups(app: App, waiting: list[Request]) -> bool:
    if app.backups is None:
        return True
    try:
        await asyncio.to_thread(scrubbing.remove_unfinished, app.backups)
        files = await asyncio.to_thread(backups.found_in, app.backups, app.url)
        own = await identity.establish(app.url) if files else None
    except _FAILURES as error:
        return _failed(app.backups, error)
    cleared = True
    for file in files:
        try:
            source = await identity.read(sqlite_url(file))
            if not (own and source and source.unrelated_to(own)):
                await _clear_backup(file, waiting)
        except _FAILURES as error:
            cleared = _failed(file, error)
    return cleared


async def _clear_backup(file: Path, waiting: list[Request]) -> None:
    if await scrubbing.is_damaged(file) or not await asyncio.to_thread(backups.has_our_tables, file):
        for request in waiting:
            await asyncio.to_thread(scrubbing.blot_out, file, request.user_id, request.names)
        return
    async with scrubbing.rewriting(file) as sql:
        for request in waiting:
            await traces.remove(sql, request.user_id, request.names)
            await queries.installation.take_fact(sql, request.key)


async def _clear_database(app: App) -> bool:
    async with app.database.read() as sql:
        if await queries.installation.fact(sql, _UNSCRUBBED) is None:
            return True
    if file := sqlite_file(app.url):
        await asyncio.sleep(max(0, app.next_compaction - time.monotonic()))
        began = time.monotonic()
        try:
            with app.database.writes_held():
                await scrubbing.compact(file)
        except _FAILURES as error:
            return _failed(file, error)
        finally:
            app.next_compaction = time.monotonic() + _REST * (time.monotonic() - began)
    async with app.transaction(None) as tx:
        await queries.installation.take_fact(tx.sql, _UNSCRUBBED)
    return True


def _failed(file: Path, error: Exception) -> bool:
    logger.error("A forgotten player could not be erased from %s, which will be tried again daily: %s", file, error)
    return False
