"""An ordinary move asks little of the database, and none of it on the event loop."""

import asyncio
import sqlite3
import threading
from itertools import count

import aiosqlite
import pytest

from bot.store import queries
from bot.store.database import Conflict
from bot.store.queries.prepared import upsert
from bot.store.schema import facts
from engine.game import snapshot
from tests.support import large_games
from tests.support.databases import run_sql
from tests.support.saved_games import SHOOT, do, open_game

pytestmark = pytest.mark.parametrize("url", ["sqlite"], indirect=True)


@pytest.fixture
def statements(monkeypatch):
    """Every statement that any connection opened from now on runs, with its thread."""
    seen, connect = [], sqlite3.connect

    def tracing(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(lambda text: seen.append((threading.current_thread(), text)))
        return connection

    monkeypatch.setattr(sqlite3, "connect", tracing)
    return seen


async def test_no_statement_of_a_move_a_post_or_a_timeout_runs_on_the_event_loop(statements, local):
    await open_game(local, large_games.armies(3))
    statements.clear()
    await do(local, 0, "declare", **SHOOT)
    assert "Time ran out" in await local.do("!wait 2d")
    assert {"SELECT", "INSERT", "UPDATE", "DELETE", "BEGIN", "COMMIT"} <= {text.split()[0] for _, text in statements}
    assert threading.current_thread() not in {thread for thread, _ in statements}


async def test_an_ordinary_move_is_saved_in_a_dozen_statements_and_parses_no_snapshot(statements, local, monkeypatch):
    await open_game(local, large_games.armies(3))
    await do(local, 0, "declare", **SHOOT)
    await local.app.sender.idle()
    local.app.sender.stop()
    monkeypatch.delattr(snapshot, "load")
    statements.clear()
    await do(local, 1, "pass")
    assert len(statements) <= 12 and [text for _, text in statements].count("COMMIT") == 1


async def test_a_moves_writes_go_together(local, monkeypatch):
    await open_game(local, large_games.armies(3))
    local.app.sender.stop()
    trips, run = [], aiosqlite.Connection.execute_fetchall
    monkeypatch.setattr(aiosqlite.Connection, "execute_fetchall", lambda *given: trips.append(1) or run(*given))
    await do(local, 0, "declare", **SHOOT)
    assert len(trips) == 4, "the game, the version check, the next player's quiet hours, and the rest with the commit"


async def test_a_write_that_fails_later_fails_its_own_transaction_alone(local):
    async def handle(interaction):
        async with local.app.transaction(1) as tx:
            await upsert(tx.sql, facts, {"name": str(next(names)), "value": "test"})
            await queries.installation.note_handled(tx.sql, interaction, 0)

    names = count()
    outcomes = await asyncio.gather(*map(handle, [7, 7, 8]), return_exceptions=True)
    assert [type(each) for each in outcomes] == [type(None), Conflict, type(None)]
    assert sorted(await run_sql(local.url, "SELECT name FROM facts WHERE value = 'test'")) == [("0",), ("2",)]


async def test_a_cancelled_transaction_is_undone_and_its_neighbours_are_kept(local):
    written = asyncio.Event()

    async def write(name):
        async with local.app.transaction(1) as tx:
            await upsert(tx.sql, facts, {"name": name, "value": "test"})
            if name == "cancelled":
                written.set()
                await asyncio.Event().wait()

    tasks = [asyncio.create_task(write(name)) for name in ("first", "cancelled", "last")]
    await written.wait()
    tasks[1].cancel()
    await asyncio.sleep(0)
    tasks[1].cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    assert sorted(await run_sql(local.url, "SELECT name FROM facts WHERE value = 'test'")) == [("first",), ("last",)]
