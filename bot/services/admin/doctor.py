"""Checking an installation without changing it, and without calling Discord."""

import shutil
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from pydantic import ValidationError

from bot import hosts
from bot.config import Config, SetupError, describe, sqlite_file
from bot.services.admin import erasure
from bot.services.games import loading
from bot.services.tournaments import loaded_tournament
from bot.store import backups, identity, migrate, queries
from bot.store.database import Connection, check_sqlite, opened
from engine.common.durations import DAY, MINUTE
from engine.common.markup import plural

_LATE, _ROOM = 5 * MINUTE, 100 << 20


class Finding(NamedTuple):
    well: bool
    words: str


async def examine(config: Config, now: float) -> AsyncIterator[Finding]:
    yield Finding(bool(config.discord_token), f"DISCORD_TOKEN is {'set' if config.discord_token else 'not set'}.")
    try:
        yield Finding(True, f"Shards: {config.shards}. Database: {describe(config.url)}.")
        hosts.require_lasting_disk(config)
        if config.caution:
            yield Finding(True, config.caution)
        if sqlite_file(config.url):
            check_sqlite()
            yield Finding(True, f"SQLite is version {sqlite3.sqlite_version}.")
        if (revision := await migrate.revision(config.url)) != migrate.head():
            if revision is None:
                await backups.refuse_to_start_empty(config.url, config.backups)
            yield Finding(True, f"The next start will {'back up and migrate' if revision else 'create'} the database.")
            return
        for finding in _disk(config, await identity.read(config.url), now):
            yield finding
        async with opened(config.url) as sql:
            if sqlite_file(config.url):
                verdict = await queries.installation.sqlite_integrity(sql)
                yield Finding(verdict == "ok", f"Integrity: {' '.join(verdict.split())}.")
            games = await queries.games.open_ids(sql)
            tournaments = [each.id for each in await queries.tournaments.running(sql)]
            yield await _readable(sql, games, "open game", loading.by_id, (loading.Unreadable,))
            yield await _readable(
                sql, tournaments, "open tournament", loaded_tournament.load, (ValidationError, KeyError)
            )
            yield await _deadlines(sql, now)
            yield await _posts(sql, now)
            if await erasure.requests(sql):
                yield Finding(False, "A /me forget is unfinished. The log says why, and each start tries again.")
    except SetupError as error:
        yield Finding(False, str(error))


def _disk(config: Config, own: identity.Identity | None, now: float) -> Iterator[Finding]:
    if file := sqlite_file(config.url):
        free = shutil.disk_usage(file.parent).free
        yield Finding(free > max(_ROOM, 2 * file.stat().st_size), f"{free >> 20:,} MB of disk is free.")
        if own and (made := [each.stat().st_mtime for each in backups.daily(config.backups, own.tag)]):
            last = datetime.fromtimestamp(made[-1], UTC)
            yield Finding(now - made[-1] < 2 * DAY, f"The last daily backup is of {last:%Y-%m-%d %H:%M} UTC.")
        else:
            yield Finding(False, f"There is no daily backup of this database in {config.backups}.")


async def _readable(
    sql: Connection,
    running: list[int],
    noun: str,
    load: Callable[[Connection, int], Awaitable[object]],
    faults: tuple[type[Exception], ...],
) -> Finding:
    broken = []
    for each in running:
        try:
            await load(sql, each)
        except faults:
            broken.append(each)
    return Finding(not broken, f"{plural(len(running), noun)}.{_some(' Unreadable', broken)}")


async def _deadlines(sql: Connection, now: float) -> Finding:
    if late := await queries.deadlines.count_before(sql, now - _LATE):
        return Finding(False, f"{plural(late, 'deadline')} overdue. Is the bot running?")
    return Finding(True, "0 deadlines overdue.")


async def _posts(sql: Connection, now: float) -> Finding:
    channels = await queries.outbox.held_up(sql, int(now - _LATE))
    return Finding(not channels, _some("Posts are held up in channels", channels) or "No post is held up.")


def _some(title: str, ids: Sequence[int]) -> str:
    more = f" and {len(ids) - 10} more" if len(ids) > 10 else ""
    return f"{title}: {', '.join(map(str, ids[:10]))}{more}." if ids else ""
