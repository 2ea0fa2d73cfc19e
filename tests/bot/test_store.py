import sqlite3

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import create_engine

from bot.config import SetupError, parse_url
from bot.store.migrate import migrate
from bot.store.schema import metadata


async def test_the_migrations_build_the_declared_schema(tmp_path):
    await migrate(parse_url(f"sqlite:///{tmp_path}/a.db"))
    with create_engine(f"sqlite:///{tmp_path}/a.db").connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


async def test_a_database_from_a_newer_release_is_refused_untouched(tmp_path):
    url, path = parse_url(f"sqlite:///{tmp_path}/a.db"), tmp_path / "a.db"
    await migrate(url)
    with sqlite3.connect(path) as raw:
        raw.execute("UPDATE alembic_version SET version_num = 'future'")
    raw.close()
    before = path.read_bytes()
    with pytest.raises(SetupError, match="newer release"):
        await migrate(url)
    assert path.read_bytes() == before


async def test_a_file_that_is_no_database_gives_one_clear_line(tmp_path):
    (tmp_path / "a.db").write_text("not a database, just words " * 20)
    with pytest.raises(SetupError, match=r"Cannot use.*not a database"):
        await migrate(parse_url(f"sqlite:///{tmp_path}/a.db"))
