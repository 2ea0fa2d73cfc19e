"""Sending a transaction's writes to SQLite together. A trip to aiosqlite's thread costs more than most of them.

A write whose result nobody needs only joins a queue. The connection runs that queue, in order and on its own thread,
before the next statement that is awaited. So a read sees the writes before it, and an error ends their own transaction.
"""

import sqlite3
from collections import deque
from collections.abc import Mapping
from typing import Any

Writes = deque[tuple[str, Mapping[str, object]]]


def connection_with(waiting: Writes) -> type[sqlite3.Connection]:
    """Return a class for `sqlite3.connect` to make, which runs these writes ahead of anything else."""

    class Batching(sqlite3.Connection):
        def execute(self, *arguments: Any) -> sqlite3.Cursor:
            self._catch_up()
            return super().execute(*arguments)

        def cursor(self, *arguments: Any) -> Any:
            """SQLAlchemy takes a new cursor for each statement."""
            self._catch_up()
            return super().cursor(*arguments)

        def rollback(self) -> None:
            waiting.clear()
            super().rollback()

        def _catch_up(self) -> None:
            try:
                while waiting:
                    sqlite3.Cursor(self).execute(*waiting.popleft())
            except sqlite3.Error:
                waiting.clear()
                raise

    return Batching
