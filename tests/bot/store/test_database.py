import asyncio
import shutil

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import select, update

from bot.config import SetupError, sqlite_file, sqlite_url
from bot.services.transaction import Place
from bot.shards import Shards
from bot.store import backups, migrate
from bot.store.database import Unsaved, opened
from bot.store.process_lock import claim
from bot.store.queries.prepared import DRIVER, of_shards, upsert
from bot.store.schema import departures, facts, metadata
from engine import Refusal
from tests.support.databases import contents, run_sql
from tests.support.scripted_games import starter_game
from tests.support.scripts import BEGIN, SHOOT

NEXT_RELEASE = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9999", {head!r}

def upgrade():
    with op.batch_alter_table("games", recreate="always" if op.get_bind().dialect.name == "sqlite" else "never") as t:
        t.add_column(sa.Column("added", sa.Integer))
    {last}
"""


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    def install(last="pass"):
        scripts = shutil.copytree(migrate.SCRIPTS, tmp_path / "migrations")
        (scripts / "versions/9999_next.py").write_text(NEXT_RELEASE.format(head=migrate.head(), last=last))
        monkeypatch.setattr(migrate, "SCRIPTS", scripts)

    return install


async def test_the_migrations_build_the_declared_schema(url):
    await migrate.migrate(url)
    assert await migrate.revision(url) == migrate.head()
    async with opened(url) as sql:
        assert await sql.run_sync(lambda it: compare_metadata(MigrationContext.configure(it), metadata)) == []


async def test_a_backup_is_taken_before_a_migration_and_only_then(local, tmp_path, next_release):
    await local.do(BEGIN)
    before, released = await contents(local.url), migrate.head()
    await backups.migrate_safely(local.url, tmp_path / "kept")
    assert not (tmp_path / "kept").exists()

    next_release()
    await backups.migrate_safely(local.url, tmp_path / "kept")
    [kept] = map(sqlite_url, (tmp_path / "kept").iterdir())
    assert (await migrate.revision(kept), await migrate.revision(local.url)) == (released, "9999")
    assert await contents(kept) == before == await contents(local.url)


async def test_a_migration_that_fails_leaves_nothing_half_done(local, next_release):
    await local.do(BEGIN)
    columns, released = await run_sql(local.url, "SELECT * FROM games"), migrate.head()
    next_release("op.execute('SELECT nonsense')")
    with pytest.raises(SetupError, match="nonsense"):
        await migrate.migrate(local.url)
    assert (await migrate.revision(local.url), await run_sql(local.url, "SELECT * FROM games")) == (released, columns)


async def test_no_migration_runs_without_its_backup(local, tmp_path, next_release):
    released = migrate.head()
    next_release()
    (tmp_path / "a file").touch()
    with pytest.raises(SetupError, match="Cannot write the backup"):
        await backups.migrate_safely(local.url, tmp_path / "a file")
    assert await migrate.revision(local.url) == released


async def test_a_database_from_a_newer_release_is_refused_untouched(url, tmp_path):
    await migrate.migrate(url)
    await run_sql(url, "UPDATE alembic_version SET version_num = 'future'")
    file = sqlite_file(url)
    before = file and file.read_bytes()
    with pytest.raises(SetupError, match="newer release"):
        await backups.migrate_safely(url, tmp_path / "kept")
    assert (file and file.read_bytes()) == before
    assert await run_sql(url, "SELECT * FROM alembic_version") == [("future",)]


async def test_a_file_that_is_no_database_gives_one_clear_line(tmp_path):
    (tmp_path / "a.db").write_text("not a database, just words " * 20)
    with pytest.raises(SetupError, match=r"Cannot use.*not a database"):
        await migrate.migrate(sqlite_url(tmp_path / "a.db"))


async def test_writers_in_one_guild_lose_no_update(local):
    async def count():
        async with local.app.transaction(7) as tx:
            value = int(await tx.sql.scalar(select(facts.c.value).filter_by(name="count")))
            await asyncio.sleep(0)
            await tx.sql.execute(update(facts).filter_by(name="count").values(value=str(value + 1)))

    await run_sql(local.url, "INSERT INTO facts VALUES ('count', '0')")
    await asyncio.gather(*(count() for _ in range(20)))
    assert await run_sql(local.url, "SELECT value FROM facts WHERE name = 'count'") == [("20",)]


async def test_the_database_gives_a_guild_the_shard_that_discord_does(local):
    guilds = [(n << 22) + low for n in (0, 1, 2, (1 << 41) - 2, (1 << 41) - 1) for low in (0, (1 << 22) - 1)]
    async with local.app.transaction(None) as tx:
        for guild in guilds:
            await upsert(tx.sql, departures, {"guild_id": guild, "at": 0})
        for shard in range(3):
            mine = select(departures.c.guild_id).where(of_shards(Shards(3, (shard,)), departures))
            assert sorted(await tx.sql.scalars(mine)) == [guild for guild in guilds if (guild >> 22) % 3 == shard]


async def test_a_claim_excludes_another_until_it_ends(url, monkeypatch):
    monkeypatch.setattr("bot.store.process_lock._HANDOVER", 1)
    async with claim(url, Shards(2, (0,))):
        for other in (Shards(2, (0, 1)), Shards(3, (1,))):
            with pytest.raises(SetupError, match="Another Referee process"):
                async with claim(url, other):
                    pass
    async with claim(url) as held:
        assert not held.lost.is_set()


async def test_of_transactions_that_queue_together_each_fails_alone(local):
    async def write(number):
        async with local.app.transaction(7) as tx:
            await upsert(tx.sql, facts, {"name": f"n{number}", "value": ""})
            if number % 2:
                raise Refusal("odd")

    await asyncio.gather(*map(write, range(6)), return_exceptions=True)
    assert sorted(await run_sql(local.url, "SELECT name FROM facts")) == [("n0",), ("n2",), ("n4",)]


@pytest.mark.parametrize("url", ["sqlite"], indirect=True)
@pytest.mark.parametrize("mishap", ["full", "cancelled"])
async def test_a_transaction_is_saved_exactly_when_it_says_so(local, mishap):
    """Whatever happens to another in its group."""

    async def write(name):
        async with local.app.transaction(7) as tx:
            await upsert(tx.sql, facts, {"name": name, "value": ""})
            if name == "middle" and mishap == "full":
                await tx.sql.exec_driver_sql("PRAGMA max_page_count=1")
                await upsert(tx.sql, facts, {"name": "large", "value": "x" * 99_999})
            elif name == "middle":
                asyncio.current_task().cancel()
                await tx.sql.execute(select(facts))

    await write("warm")
    names = ["first", "middle", "last"]
    outcomes = await asyncio.gather(*map(write, names), return_exceptions=True)
    await write("later")
    assert outcomes[1] and all(isinstance(each, Unsaved | asyncio.CancelledError | None) for each in outcomes)
    saved = {name for name, failure in zip(names, outcomes, strict=True) if not failure}
    assert {name for (name,) in await run_sql(local.url, "SELECT name FROM facts")} == saved | {"warm", "later"}


@pytest.mark.parametrize("url", ["sqlite"], indirect=True)
async def test_a_move_costs_the_database_no_more_among_many_games(local):
    """Counted in SQLite's own instructions, so that a missing index shows on any machine."""
    steps, script = [], starter_game("voidsiege", 2, 0)

    async def cost(channel):
        await local.do(f"!channel {channel}\n{BEGIN}")
        async with local.app.transaction(1) as tx:
            await tx.sql.info[DRIVER].set_progress_handler(lambda: steps.append(1), 1)
        steps.clear()
        await local.do(f"{SHOOT}\n!wait 5h")
        return len(steps)

    alone = await cost(1)
    for channel in range(100, 200):
        await script.save(local.app, Place(1, channel), [1, 2])
    assert await cost(2) < 1.25 * alone
