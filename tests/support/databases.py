"""Empty databases. PostgreSQL is used too where TEST_POSTGRES holds a server's URL, as `.ci/postgres` arranges."""

import os
import secrets
from contextlib import asynccontextmanager

import pytest
from sqlalchemy import select, text

from bot.config import parse_url
from bot.store.database import opened
from bot.store.postgres import dial
from bot.store.schema import metadata

SERVER = os.environ.get("TEST_POSTGRES")
KINDS = ["sqlite", "postgres"] if SERVER else ["sqlite"]
needs_postgres = pytest.mark.skipif(not SERVER, reason="TEST_POSTGRES is not set")


@asynccontextmanager
async def empty_postgres():
    name, server = f"test_{secrets.token_hex(6)}", await dial(parse_url(SERVER))
    await server.execute(f"CREATE DATABASE {name}")
    try:
        yield parse_url(SERVER).set(database=name)
    finally:
        await server.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await server.close()


def typed(url):
    return url.render_as_string(hide_password=False)


async def run_sql(url, statement):
    async with opened(url, writer=True) as sql:
        result = await sql.execute(text(statement))
        return result.all() if result.returns_rows else None


async def contents(url):
    """Every row of every table."""
    async with opened(url) as sql:
        return {
            name: [tuple(row) for row in await sql.execute(select(table).order_by(*table.primary_key))]
            for name, table in metadata.tables.items()
        }
