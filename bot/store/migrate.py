"""Bringing a database up to this release's schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection

from bot.config import SetupError, describe, sqlite_file
from bot.store.database import TAKE_TURN, opened

SCRIPTS = Path(__file__).with_name("migrations")


def head() -> str | None:
    return ScriptDirectory(str(SCRIPTS)).get_current_head()


async def revision(url: URL) -> str | None:
    """None for an empty or missing database. It only reads, so one that is refused stays untouched."""
    if (file := sqlite_file(url)) and not file.exists():
        return None
    async with opened(url) as sql:
        found = await sql.run_sync(lambda connection: MigrationContext.configure(connection).get_current_revision())
    if found and found not in {script.revision for script in ScriptDirectory(str(SCRIPTS)).walk_revisions()}:
        raise SetupError(f"{describe(url)} was written by a newer release of Referee. It was left untouched.")
    return found


async def migrate(url: URL, to: str = "head") -> None:
    if await revision(url) == head():
        return
    # With foreign keys on, SQLite's way of altering a parent table erases its children.
    async with opened(url, writer=True, foreign_keys=False) as sql:
        if not sqlite_file(url):
            await sql.execute(TAKE_TURN, {"key": 0})
        await sql.run_sync(_upgrade, to)
        if sqlite_file(url) and (await sql.exec_driver_sql("PRAGMA foreign_key_check")).first():
            raise SetupError("Migrating would break links between rows, so the database was left as it was.")


def _upgrade(connection: Connection, to: str) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    command.upgrade(config, to)
