"""What the queries share, and the fast path for those that every move runs.

On SQLite each of those takes microseconds and cannot wait for a lock, while SQLAlchemy and the trips to
aiosqlite's thread add about a millisecond. So they are compiled once and run directly. A commit, which waits for the
disk, is not.
"""

import sqlite3
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import ClauseElement, ColumnElement, Executable, Select, Table, select, true
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.shards import Shards

Connection = AsyncConnection
Row = TypeVar("Row", bound=NamedTuple)

DIRECT = "sqlite3"
"""The key under which a connection's `info` holds the driver's own connection."""
_DIALECT = sqlite.dialect(paramstyle="named")


class Prepared:
    """Values are not converted, so a boolean column is read as 0 or 1."""

    def __init__(self, statement: Executable) -> None:
        self._statement = statement

    async def __call__(self, sql: AsyncConnection, *values: Mapping[str, object]) -> Sequence[Any]:
        """Run once for each mapping, and return the rows. A statement that has rows takes just one."""
        if not values:
            return []
        if direct := sql.info.get(DIRECT):
            rows, _ = self._directly(direct, values)
            return rows
        result = await sql.execute(self._statement, values)
        return result.all() if result.returns_rows else []

    async def changes(self, sql: Connection, values: Mapping[str, object]) -> int:
        """Run once, and return the number of rows changed."""
        if direct := sql.info.get(DIRECT):
            _, changed = self._directly(direct, [values])
            return changed
        return (await sql.execute(self._statement, values)).rowcount

    async def all(self, sql: Connection, row_type: type[Row], **values: object) -> list[Row]:
        return list(map(row_type._make, await self(sql, values)))

    async def first(self, sql: Connection, row_type: type[Row], **values: object) -> Row | None:
        rows = await self(sql, values)
        return row_type._make(rows[0]) if rows else None

    def _directly(self, direct: sqlite3.Connection, values: Sequence[Mapping[str, object]]) -> tuple[list[Any], int]:
        """The rows, and the number changed."""
        text, constants = _compile(self._statement, tuple(values[0]))
        try:
            for each in values:
                cursor = direct.execute(text, {**constants, **each})
            return cursor.fetchall(), cursor.rowcount
        except sqlite3.Error as error:
            raise DBAPIError.instance(text, None, error, sqlite3.Error) from error


def select_as(table: Table, row_type: type[NamedTuple]) -> Select[Any]:
    """Select the columns that a row type names, in its order."""
    return select(*table.c[row_type._fields])


def of_shards(shards: Shards, table: Table) -> ColumnElement[bool]:
    """`Shards.serves`, in SQL."""
    return true() if shards.everything else (table.c.guild_id // (1 << 22) % shards.count).in_(shards.ids)


async def upsert(sql: Connection, table: Table, row: Mapping[str, object]) -> None:
    """The row must have a column besides its key."""
    await _upsert(sql.dialect.name, table, tuple(row))(sql, row)


@cache
def _compile(statement: ClauseElement, keys: tuple[str, ...]) -> tuple[str, dict[str, object]]:
    compiled = statement.compile(dialect=_DIALECT, column_keys=list(keys))
    return str(compiled), dict(compiled.params)


@cache
def _upsert(dialect: str, table: Table, columns: tuple[str, ...]) -> Prepared:
    statement = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    # Setting a key, even to what it is, has its index written again.
    changes = {name: statement.excluded[name] for name in columns if name not in table.primary_key.columns}
    return Prepared(statement.on_conflict_do_update(index_elements=table.primary_key, set_=changes))
