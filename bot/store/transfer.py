"""Copying every row from one database to another, of either kind."""

from sqlalchemy import URL, MetaData, Table, delete, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.config import SetupError, describe, sqlite_file
from bot.store.database import opened
from bot.store.migrate import migrate, revision


async def transfer(source: URL, target: URL, replace: bool = False) -> dict[str, int]:
    """All or nothing. Returns the number of rows in each table."""
    if (version := await revision(source)) is None:
        raise SetupError(f"{describe(source)} is not a Referee database.")
    await migrate(target, version)
    async with opened(source, writer=True) as old, opened(target, writer=True) as new:
        if not sqlite_file(source):
            await old.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        # Read from the database, not from `schema`, since it may be of an older release.
        found = MetaData()
        await new.run_sync(found.reflect)
        tables = [table for table in found.sorted_tables if table.name != "alembic_version"]
        for table in reversed(tables):
            if not replace and table.name != "facts" and (await new.execute(select(table).limit(1))).first():
                raise SetupError(f"{describe(target)} already holds data, so nothing was copied.")
            await new.execute(delete(table))
        return {table.name: await _copy(old, new, table) for table in tables}


async def _copy(old: AsyncConnection, new: AsyncConnection, table: Table) -> int:
    count = 0
    async with old.stream(select(table)) as rows:
        async for batch in rows.mappings().partitions(500):
            await new.execute(insert(table), [dict(row) for row in batch])
            count += len(batch)
    if count and new.dialect.name == "postgresql" and "id" in table.c:
        await new.execute(select(func.setval(func.pg_get_serial_sequence(table.name, "id"), func.max(table.c.id))))
    return count
