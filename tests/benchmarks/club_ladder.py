"""How fast /ladder answers in a server with 10,000 rated results: python -m tests.benchmarks.club_ladder"""

import asyncio
import random
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median

from sqlalchemy import insert, literal, select

from bot.config import sqlite_url
from bot.services.ladder import keeping
from bot.services.workers import interpreter, pool
from bot.store import queries, schema
from bot.terminal.local_table import GUILD
from bot.terminal.parse_line import user
from tests.support.local_bot import Local

RESULTS, PLAYERS, OTHER_SERVERS, TRIES = 10_000, 200, 20, 20
MEMBERS = [user(f"player{number}") for number in range(PLAYERS)]
CHANCE = random.Random(1)


def pairing():
    """The first member plays in about a tenth of the games."""
    return [MEMBERS[0], CHANCE.choice(MEMBERS[1:])] if CHANCE.random() < 0.1 else CHANCE.sample(MEMBERS, 2)


async def fill(local):
    rows = [
        {"first_id": a.id, "first_name": a.name, "second_id": b.id, "second_name": b.name}
        | {"guild_id": GUILD, "at": 1_700_000_000 + 3600 * number, "winner": CHANCE.choice([0, 0, 1, 1, None])}
        for number, (a, b) in enumerate(pairing() for _ in range(RESULTS))
    ]
    async with local.app.transaction(GUILD) as tx:
        await tx.sql.execute(insert(schema.results), rows)
    await keeping.read(local.app, GUILD, None)


async def crowd(local):
    """The other servers have the same members, which is the worst case for a player's record."""
    async with local.app.transaction(None) as tx:
        for table in (schema.results, schema.ratings):
            names = [name for name in table.c.keys() if name not in ("id", "guild_id")]  # noqa: SIM118
            for other in range(OTHER_SERVERS):
                copies = select(literal(GUILD + 1 + other), *table.c[tuple(names)]).where(table.c.guild_id == GUILD)
                await tx.sql.execute(insert(table).from_select(["guild_id", *names], copies))


async def add_result(local):
    async with local.app.transaction(GUILD) as tx:
        await keeping.record(tx, GUILD, pairing(), 0)


async def correct_the_first(local):
    async with local.app.transaction(GUILD) as tx:
        first = (await queries.ladder.results_of(tx.sql, GUILD))[0]
        await keeping.correct(tx, GUILD, first, 0 if first.winner else 1)


async def measure(local, title, line, before, tries=TRIES):
    times, pauses = [], [0.0]

    async def watch():
        while True:
            began = time.perf_counter()
            await asyncio.sleep(0.001)
            pauses.append(1000 * (time.perf_counter() - began))

    for _ in range(tries):
        await before(local)
        watching, began = asyncio.create_task(watch()), time.perf_counter()
        await local.do(line)
        times.append(1000 * (time.perf_counter() - began))
        watching.cancel()
    print(f"  {title}: median {median(times):.0f} ms, worst {max(times):.0f} ms; longest pause {max(pauses):.0f} ms")


async def main():
    with tempfile.TemporaryDirectory() as folder:
        local = Local(Path(folder), sqlite_url(Path(folder) / "club.db"))
        async with pool.processes(), AsyncExitStack() as stack:
            await local.open()
            stack.push_async_callback(local.close)
            interpreter.settle()
            await fill(local)
            await local.do("player0: /ladder player:player0")  # The worker loads its fonts.
            for servers in (0, OTHER_SERVERS):
                if servers:
                    await crowd(local)
                print(f"{RESULTS} results of {PLAYERS} players, and {servers * RESULTS} in other servers")
                await measure(local, "/ladder after a new result", "player0: /ladder", add_result)
                await measure(local, "/ladder player:, with picture", "player0: /ladder player:player0", add_result)
                await measure(local, "/ladder as the first result is corrected", "a: /ladder", correct_the_first, 3)


if __name__ == "__main__":
    asyncio.run(main())
