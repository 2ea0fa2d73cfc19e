"""Bringing a database up to this release's schema. A migration's file name begins with its revision."""

from pathlib import Path

from sqlalchemy import URL, Connection, inspect

from bot.config import SetupError, describe, sqlite_file
from bot.store.database import TAKE_TURN, opened

SCRIPTS = Path(__file__).with_name("migrations")


def head() -> str:
    return _known()[-1]


async def revision(url: URL) -> str | None:
    """None for an empty or missing database. It only reads, so one that is refused stays untouched."""
    if (file := sqlite_file(url)) and not file.exists():
        return None
    async with opened(url) as sql:
        if not await sql.run_sync(lambda connection: inspect(connection).has_table("alembic_version")):
            return None
        found: str | None = (await sql.exec_driver_sql("SELECT version_num FROM alembic_version")).scalar()
    if found and found not in _known():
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


def _known() -> list[str]:
    return sorted(path.stem.partition("_")[0] for path in SCRIPTS.glob("versions/[0-9]*.py"))


def _upgrade(connection: Connection, to: str) -> None:
    # Imported here, since it would slow every start.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    command.upgrade(config, to)
