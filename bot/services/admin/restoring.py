"""Going back to a backup. It is made ready in a scratch copy, so a failure leaves the database as it was."""

import secrets
import shutil
import tempfile
from pathlib import Path

from bot.config import DatabaseUrl, SetupError, sqlite_file, sqlite_url
from bot.messages import Message
from bot.services import languages
from bot.services.admin import erasure, leaving, traces
from bot.services.games import loading, playing
from bot.services.games.change import Change
from bot.services.outbox import queuing
from bot.services.recovery import downtime
from bot.services.transaction import Place, Transaction
from bot.shards import ALL
from bot.store import backups, migrate, private_files, queries
from bot.store.database import explaining, opened
from bot.store.transfer import transfer
from engine.common.actions import Reseed
from engine.common.language import later, speaking, tr

_ROLLED_BACK = later(
    "The host has restored a backup, so this tournament has gone back to an earlier point. "
    "/tournament status shows where it stands. Results since then must be given again."
)


async def restore(backup: Path, url: DatabaseUrl, folder: Path, now: float) -> tuple[int, Path | None]:
    """Returns how many running games were rolled back, and where the replaced data was put."""
    if await migrate.revision(sqlite_url(backup)) is None:
        raise SetupError(f"{backup} is missing, or is not a backup of Referee.")
    file, kept = sqlite_file(url), _unused_name(folder, now)
    with explaining(url), tempfile.TemporaryDirectory(prefix=backups.SCRATCH, dir=file and file.parent) as scratch:
        ready = await backups.back_up(sqlite_url(backup), Path(scratch) / "restored.db")
        await migrate.migrate(sqlite_url(ready))
        unfinished = await _unfinished_erasures(url)
        async with opened(sqlite_url(ready), writer=True) as sql:
            for request in unfinished:
                await traces.remove(sql, request.user_id, request.names)
                await request.save(sql)
            count = await _announce(Transaction(sql, now))
        if file:
            _set_aside(file, kept)
            ready.replace(file)
        else:
            if await migrate.revision(url):
                await backups.back_up(url, kept)
            await transfer(sqlite_url(ready), url, replace=True)
    return count, kept if kept.exists() else None


async def _unfinished_erasures(url: DatabaseUrl) -> list[erasure.Request]:
    """A crash may have come before the backup was cleared of these players."""
    file = sqlite_file(url)
    if file and not (file.exists() and file.stat().st_size):
        return []
    try:
        async with opened(url) as sql:
            return await erasure.requests(sql)
    except SetupError:
        return []


async def _announce(tx: Transaction) -> int:
    await downtime.make_up(tx, ALL, await downtime.last_alive(tx.sql, ALL))
    for guild_id in await leaving.guilds_with_vacancies(tx.sql):
        await leaving.play_out(tx, guild_id)
    count = 0
    for game_id in await queries.games.open_ids(tx.sql):
        try:
            if loaded := await loading.by_id(tx.sql, game_id):
                with speaking(await languages.stored(tx.sql, loaded.place.guild_id)):
                    await playing.play_lightly(tx, Change(loaded), Reseed(seed=secrets.token_hex(32)))
                count += 1
        except loading.Unreadable:
            continue
    for row in await queries.tournaments.running(tx.sql):
        with speaking(await languages.stored(tx.sql, row.guild_id)):
            await queuing.post(tx, Place(row.guild_id, row.channel_id), Message(text=tr(_ROLLED_BACK)))
    return count


def _unused_name(folder: Path, now: float) -> Path:
    """Name the replaced data. A restore within a second of the last takes the next second's name."""
    while (kept := backups.name(folder, "replaced", now)).exists():
        now += 1
    return kept


def _set_aside(file: Path, kept: Path) -> None:
    """Moved, not backed up, since it may be too damaged to read."""
    private_files.make_folder(kept.parent)
    for old, new in zip(private_files.with_companions(file), private_files.with_companions(kept), strict=True):
        if old.exists():
            private_files.restrict(old)
            shutil.move(old, new)
