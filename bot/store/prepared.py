"""The statements that every move runs.

On SQLite each takes microseconds and cannot wait for a lock, while SQLAlchemy and the trips to aiosqlite's thread
add about a millisecond. So they are compiled once and run directly. A commit, which waits for the disk, is not.
"""

import sqlite3
from collections import namedtuple
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from sqlalchemy import ClauseElement, Executable
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection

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
        direct: sqlite3.Connection | None = sql.info.get(DIRECT)
        if direct is None:
            result = await sql.execute(self._statement, values)
            return result.all() if result.returns_rows else []
        text, constants = _compile(self._statement, tuple(values[0]))
        try:
            for each in values:
                cursor = direct.execute(text, {**constants, **each})
            return [*map(_row_type(cursor.description)._make, cursor)] if cursor.description else []
        except sqlite3.Error as error:
            raise DBAPIError.instance(text, None, error, sqlite3.Error) from error

    async def first(self, sql: AsyncConnection, values: Mapping[str, object]) -> Any:
        return next(iter(await self(sql, values)), None)


@cache
def _compile(statement: ClauseElement, keys: tuple[str, ...]) -> tuple[str, dict[str, object]]:
    compiled = statement.compile(dialect=_DIALECT, column_keys=list(keys))
    return str(compiled), dict(compiled.params)


@cache
def _row_type(description: tuple[tuple[Any, ...], ...]) -> Any:
    return namedtuple("Row", [column[0] for column in description], rename=True)
