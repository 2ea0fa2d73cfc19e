"""`referee db`: backing up, going back, and moving to PostgreSQL."""

import pytest

from bot.config import sqlite_file, sqlite_url
from bot.services.admin import daily_jobs
from bot.store import backups
from bot.store.process_lock import claim
from engine.common.durations import DAY, HOUR
from engine.log import verify
from rules import RULESETS
from tests.support.databases import contents, empty_postgres, needs_postgres, run_sql, typed
from tests.support.local_bot import Local
from tests.support.restoring import restore
from tests.support.scripts import BEGIN, SHOOT
from tests.support.tournament import Cup


async def test_a_backup_holds_every_committed_row_and_no_other(local, referee, tmp_path):
    await local.do(f"{BEGIN}\n{SHOOT}")
    before = await contents(local.url)
    async with claim(local.url), local.app.transaction(1) as tx:
        await tx.sql.exec_driver_sql("DELETE FROM seats")
        assert "kept.db" in await referee("db", "backup", "kept.db")
    assert await contents(sqlite_url(tmp_path / "kept.db")) == before
    assert (tmp_path / "kept.db").stat().st_mode & 0o077 == 0


async def test_a_backup_overwrites_nothing_and_needs_a_database(referee, url, tmp_path):
    assert "not a Referee database" in await referee("db", "backup", status=1)
    await Local(tmp_path, url).open()
    (tmp_path / "taken").write_text("mine")
    assert "already exists" in await referee("db", "backup", "taken", status=1)
    assert (tmp_path / "taken").read_text() == "mine"


async def test_sqlite_is_backed_up_daily_and_seven_are_kept(local, tmp_path):
    folder = tmp_path / "kept"
    manual = await backups.back_up(local.url, backups.name(folder, "manual", local.now))
    for _ in range(9 * 4):
        await daily_jobs.tidy(local.app, {1}, folder)
        local.now += 6 * HOUR
    days = [each.name[6:16] for each in backups.daily(folder)]
    assert days == ([f"2026-01-{day:02}" for day in range(8, 15)] if sqlite_file(local.url) else [])
    assert manual.exists()


async def test_a_restore_is_announced_and_the_game_plays_on_with_new_dice(local, referee, tmp_path):
    await local.do(f"{BEGIN}\n{SHOOT}")
    then = await local.game()
    await referee("db", "backup", "kept.db")
    await local.do("blue: /pass\nred: /game concede")

    told = await restore(local, referee, "kept.db")
    now = await local.game()
    assert "The host has restored a backup" in told and "Pass" in told
    assert (now.game.state, now.game.waiting) == (then.game.state, then.game.waiting)
    assert now.game.dice.seed != then.game.dice.seed and now.game.dice.seed not in told

    await local.do("blue: /pass\nred: /game concede\nred: /game export")
    [export] = tmp_path.glob("*.json")
    assert verify.verify(verify.read(export.read_bytes()), RULESETS)
    [replaced] = tmp_path.glob("*backups/replaced-*.db")
    assert await run_sql(sqlite_url(replaced), "SELECT open_in FROM games") == [(None,)]


async def test_a_button_from_the_lost_moves_answers_nothing(local, referee):
    await local.do(BEGIN)
    await referee("db", "backup", "kept.db")
    await local.do(SHOOT)
    lost = (await local.game()).game.prompt.id
    await restore(local, referee, "kept.db")
    await local.do(SHOOT)
    assert all(ask.opened > lost for ask in (await local.game()).game.prompt.asks.values())


async def test_a_tournament_is_told_of_a_restore(local, referee):
    await Cup(local).start()
    await referee("db", "backup", "kept.db")
    told = await restore(local, referee, "kept.db")
    assert "this tournament has gone back" in told and "this game has gone back" in told


@pytest.mark.parametrize(("content", "cause"), [(None, "not a backup"), (b"", "not a backup"), (b"x" * 999, "not a d")])
async def test_a_bad_backup_changes_nothing(local, referee, tmp_path, content, cause):
    await local.do(BEGIN)
    before = await contents(local.url)
    if content is not None:
        (tmp_path / "bad.db").write_bytes(content)
    assert cause in await referee("db", "restore", "bad.db", status=1)
    assert await contents(local.url) == before


async def test_a_restore_waits_for_the_bot_to_be_stopped(local, referee, monkeypatch):
    monkeypatch.setattr("bot.store.process_lock._HANDOVER", 1)
    await referee("db", "backup", "kept.db")
    async with claim(local.url):
        assert "Stop it first" in await referee("db", "restore", "kept.db", status=1)


@pytest.mark.parametrize("url", ["sqlite"], indirect=True)
async def test_a_ruined_database_can_be_restored(local, referee):
    await local.do(BEGIN)
    await referee("db", "backup", "kept.db")
    await local.close()
    sqlite_file(local.url).write_bytes(b"ruin" * 5000)
    assert "1 running game" in await referee("db", "restore", "kept.db")
    assert (await local.game()).game.status == "playing"


@needs_postgres
@pytest.mark.parametrize("url", ["sqlite"], indirect=True)
async def test_a_copy_to_postgres_is_whole_and_plays_on(local, referee, tmp_path):
    await Cup(local).start()
    await local.do(f"!channel 2\n{BEGIN}\n{SHOOT}\nred: /me set timezone:Asia/Tokyo")
    async with empty_postgres() as target:
        assert "Copied 2 games" in await referee("db", "copy", typed(target))
        assert await contents(target) == await contents(local.url)
        assert "already holds data" in await referee("db", "copy", typed(target), status=1)

        moved = Local(tmp_path, target)
        moved.now = local.now
        assert "Target Lock" in await moved.do("!channel 2\nblue: /pass")
        await moved.do(f"!channel 3\n{BEGIN}\n!channel 4\norg: /tournament create name:Next\n!wait {DAY}s")
        await moved.close()


async def test_a_copy_onto_itself_is_refused(local, referee):
    assert "That is the database" in await referee("db", "copy", typed(local.url), status=1)
