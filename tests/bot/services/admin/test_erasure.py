"""After `/me forget`, no file's bytes hold the player, and every backup can still be restored."""

import shutil

import pytest

from bot.config import sqlite_url
from bot.discord_ui import custom_ids
from bot.messages import Message, Press
from bot.services.admin import daily_jobs, erasure
from bot.services.outbox import queuing
from bot.services.transaction import Place
from bot.store import backups, migrate, scrubbing
from bot.terminal.parse_line import user
from tests.releases.record import HERE
from tests.support.databases import run_sql
from tests.support.restoring import restore
from tests.support.scripts import BEGIN, SHOOT
from tests.support.tournament import Cup

pytestmark = pytest.mark.parametrize("url", ["sqlite"], indirect=True)
ZEB = user("Zébedee")
FORGET = f"{ZEB.name}: /me forget\n{ZEB.name}: Erase my data"
GAME = f"{BEGIN}\n{SHOOT}".replace("blue", ZEB.name)


def holding(folder, person=ZEB):
    """The files with their name or id. SQLite writes a number in six bytes if it fits."""
    signs = (person.name.encode(), str(person.id).encode(), person.id.to_bytes(8).lstrip(b"\0"))
    files = (each for each in folder.rglob("*") if each.is_file() and ".db" in str(each.relative_to(folder)))
    return {each.name for each in files if any(sign in each.read_bytes() for sign in signs)}


@pytest.mark.slow
async def test_no_byte_is_left_and_a_restore_does_not_bring_them_back(local, referee, tmp_path):
    cup, folder = Cup(local), local.app.backups
    await cup.start(players=f"{ZEB.name} b c d")
    await local.do(f"!channel 2\n{GAME}\n{ZEB.name}: /me set timezone:Tokyo")
    presses = [{"player": f"<@{ZEB.id}>"}, {"name": ZEB.name}, {"name": "Somebody else"}]
    ids = await custom_ids.encode(
        local.app, [(Press(command="tournament drop", args=args | {"why": "x" * 99}), "") for args in presses]
    )
    await daily_jobs.tidy(local.app, {1}, folder)
    [daily] = backups.daily(folder)
    await restore(local, referee, daily)
    local.app.sender.stop()
    async with local.app.transaction(1) as tx:
        await queuing.post(tx, Place(1, 1), Message(text=f"{ZEB.name} won. {ZEB.mention} is next.", ping=[ZEB.id]))
    await referee("db", "backup", folder / "friday.bak")
    (folder / "replaced-2026-01-01-000000.db").write_bytes(b"ruin" * 50 + daily.read_bytes()[200:])
    (folder / ".partial-crashed").mkdir()
    shutil.copy(daily, folder / ".partial-crashed")
    await local.close()
    kept, made = {each for each in folder.iterdir() if each.is_file()}, daily.stat().st_mtime
    assert holding(tmp_path) == {"table.db", *(each.name for each in kept)} and len(kept) == 4

    await local.do("!restart")
    assert "so have my backups" in await local.do(FORGET)
    assert holding(tmp_path) == set()
    assert set(folder.iterdir()) == kept and daily.stat().st_mtime == made
    assert (await custom_ids.decode(local.app, ids[2]))[0].args["name"] == "Somebody else"

    assert "Forgotten player won." in await restore(local, referee, folder / "friday.bak")
    assert (await local.game()).game.outcome.winners == [0]
    assert len((await cup.state()).active) == 3
    assert holding(tmp_path) == set()


@pytest.mark.slow
@pytest.mark.parametrize("release", ["0001", "0002"])
async def test_an_older_releases_backup_keeps_its_format(local, referee, release):
    local.app.backups.mkdir()
    old = shutil.copyfile(HERE / f"{release}.db", backups.name(local.app.backups, "before-migration"))
    await run_sql(sqlite_url(old), f"UPDATE seats SET user_id = {ZEB.id}, name = '{ZEB.name}' WHERE seat = 1")
    [(others,)] = await run_sql(sqlite_url(old), "SELECT count(*) FROM seats WHERE seat <> 1")
    await local.do(FORGET)
    assert holding(local.folder) == set()
    assert await migrate.revision(sqlite_url(old)) == release
    await restore(local, referee, old)
    assert await run_sql(local.url, "SELECT count(*) FROM seats") == [(others,)]
    assert await run_sql(local.url, "SELECT * FROM deadlines WHERE kind = 'wait' AND subject = 1") == []


@pytest.mark.parametrize("step", [(erasure, "_erase_rows"), (backups, "put_in_place"), (scrubbing, "compact")])
async def test_the_next_start_finishes_what_a_crash_cut_short(local, monkeypatch, step):
    def crash(*_):
        raise SystemError

    await local.do(GAME)
    await backups.keep_daily(local.url, local.app.backups, local.now)
    with monkeypatch.context() as patch, pytest.raises(SystemError):
        patch.setattr(*step, crash)
        await erasure.forget_player(local.app, ZEB.id)
    await local.do("!restart")
    await daily_jobs.tidy(local.app, {1}, local.app.backups)
    assert holding(local.folder) == set()
    assert (await local.game()).game.outcome.winners == [0]


@pytest.mark.parametrize("user_id", [41771983423143937, 987654321098765432])
async def test_a_damaged_file_loses_the_id_where_it_is_a_key(url, migrated, tmp_path, user_id):
    file = shutil.copy(migrated, tmp_path / "damaged.db")
    await run_sql(sqlite_url(file), f"INSERT INTO people VALUES ({user_id}, '')")
    scrubbing.blot_out(file, user_id, [])
    assert (user_id,) not in await run_sql(sqlite_url(file), "SELECT user_id FROM people")


async def test_another_databases_backups_are_left_alone(local, migrated, tmp_path):
    other = type(local)(tmp_path, sqlite_url(shutil.copy(migrated, tmp_path / "other.db")))
    await other.do(GAME)
    await backups.keep_daily(other.url, local.app.backups, 0)
    await other.close()
    [theirs] = backups.daily(local.app.backups)
    before = theirs.read_bytes()
    await local.do(FORGET)
    assert theirs.read_bytes() == before
