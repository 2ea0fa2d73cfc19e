"""A lost database is not replaced by an empty one, backups are not lost, and neither is open to other users."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.config import Config, SetupError, sqlite_file, sqlite_url
from bot.store import backups
from bot.store.process_lock import claim
from engine.common.durations import DAY
from tests.releases.record import HERE
from tests.support.databases import run_sql

pytestmark = pytest.mark.parametrize("url", ["sqlite"], indirect=True)


@pytest.mark.parametrize("left", ["nothing", "no bytes", "no tables"])
async def test_a_database_is_not_created_beside_backups(referee, settings, url, migrated, left):
    settings(DISCORD_TOKEN="secret")
    folder = Config.read().backups
    kept = await backups.back_up(sqlite_url(migrated), backups.name(folder, "daily"))
    if left != "nothing":
        with closing(sqlite3.connect(sqlite_file(url))) as sql:
            sql.executescript("VACUUM" if left == "no tables" else "")
    cure = f"`referee db restore {kept}`. To start afresh, run `referee db create`."
    with pytest.raises(SetupError) as refusal:
        await backups.migrate_safely(url, folder)
    assert cure in str(refusal.value)
    assert cure in await referee("doctor", status=1)
    assert cure in await referee("db", "copy", "sqlite:///other.db", status=1)

    await referee("db", *(["restore", kept] if left == "no bytes" else ["create"]))
    await backups.migrate_safely(url, folder)
    assert "already exists" in await referee("db", "create", status=1)
    assert kept.exists()


async def test_a_database_rotates_only_its_own_backups(url, migrated, tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "KEPT", 2)
    folder, twin = tmp_path / "kept", tmp_path / "twin.db"
    shutil.copy(migrated, sqlite_file(url))
    await backups.keep_daily(url, folder, 0)
    shutil.copy(HERE / "0001.db", backups.name(folder, "daily", 0))
    shutil.copy(sqlite_file(url), twin)
    shutil.copy(migrated, sqlite_file(url))
    earlier = set(folder.iterdir())
    for day in range(3):
        for each in (url, sqlite_url(twin)):
            await backups.keep_daily(each, folder, day * DAY)
    assert earlier < set(folder.iterdir())
    assert sorted(each.name[14:16] for each in set(folder.iterdir()) - earlier) == ["02", "02", "03", "03"]


@pytest.mark.parametrize("upgraded", [False, True])
async def test_no_file_is_open_to_other_users(local, tmp_path, upgraded):
    home = tmp_path / "home"
    table = type(local)(tmp_path, sqlite_url(home / "referee.db"))
    mask = os.umask(0)
    try:
        if upgraded:
            table.app.backups.mkdir(parents=True)
            for copy in (sqlite_file(table.url), backups.name(table.app.backups, "replaced")):
                shutil.copyfile(HERE / "0002.db", copy)
        async with claim(table.url):
            await backups.migrate_safely(table.url, table.app.backups)
            await table.do("red: /me set timezone:Tokyo")
            await backups.keep_daily(table.url, table.app.backups, 0)
            modes = {each.name: each.stat().st_mode & 0o077 for each in home.rglob("*")}
    finally:
        os.umask(mask)
        await table.close()
    assert {"referee.db-wal", "referee.db-shm", "referee.db-backups"} < set(modes)
    assert not any(modes.values()), modes


async def test_a_commit_asks_macos_to_reach_the_disk(url):
    assert await run_sql(url, "PRAGMA fullfsync") == [(1,)]
