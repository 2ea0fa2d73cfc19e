"""What the queries share, and the quick way to run those that every move needs.

On SQLite a statement takes microseconds and a trip to aiosqlite's thread about 0.1 ms, while SQLAlchemy's `execute`
takes about 1 ms. So a move's statements are compiled once, and handed straight to aiosqlite.
"""

import sqlite3
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, TypeVar, cast

from sqlalchemy import ClauseElement, ColumnElement, Select, Table, UpdateBase, true
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlmodel import SQLModel

from bot.shards import Shards

Connection = AsyncConnection
Row = TypeVar("Row", bound=SQLModel)

DRIVER = "aiosqlite"
"""The key under which a connection's `info` holds the driver's own connection."""

WAITING = "waiting writes"
"""The key of the queue that a write may join instead of being awaited, where the connection has one."""

_DIALECT = sqlite.dialect(paramstyle="named")


class Prepared:
    """A statement that is compiled once. Values are not converted, so a boolean column is read as 0 or 1."""

    def __init__(self, statement: Select[Any] | UpdateBase) -> None:
        self._statement = statement
        self._has_rows = bool(statement.exported_columns)

    async def __call__(self, sql: Connection, *values: Mapping[str, object]) -> Sequence[Any]:
        """Run once for each mapping, and return the rows. A statement that has rows takes just one."""
        if not values:
            return []
        driver = sql.info.get(DRIVER)
        if driver is None:
            result = await sql.execute(self._statement, values)
            return result.all() if result.returns_rows else []

        text, constants = _compile(self._statement, tuple(values[0]))
        given = [{**constants, **each} for each in values]
        waiting = sql.info.get(WAITING)
        if waiting is not None and not self._has_rows:
            waiting.extend((text, each) for each in given)
            return []
        try:
            for each in given:
                rows = await driver.execute_fetchall(text, each)
        except sqlite3.Error as error:
            raise DBAPIError.instance(text, None, error, sqlite3.Error) from error
        return list(rows)


def as_row(row_type: type[Row], values: Sequence[Any]) -> Row:
    """Make a row from all of its table's columns, in order. The database has checked them, so pydantic need not."""
    row = row_type.__new__(row_type)
    vars(row).update(zip(_columns(row_type), values, strict=True))
    return cast(Row, row)


def of_shards(shards: Shards, table: Table) -> ColumnElement[bool]:
    """`Shards.serves`, in SQL."""
    return true() if shards.everything else (table.c.guild_id // (1 << 22) % shards.count).in_(shards.ids)


async def upsert(sql: Connection, table: Table, row: Mapping[str, object]) -> None:
    """The row must have a column besides its key."""
    await _upsert(sql.dialect.name, table, tuple(row))(sql, row)


@cache
def _columns(row_type: type[SQLModel]) -> tuple[str, ...]:
    return tuple(row_type.model_fields)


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
