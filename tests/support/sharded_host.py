"""A host with two shards, whose processes a test starts and stops."""

from contextlib import asynccontextmanager

from sqlalchemy import select

from bot.services.app import App
from bot.shards import Shards
from bot.store.schema import deadlines

FIRST, SECOND = Shards(2, (0,)), Shards(2, (1,))


START, ROUND = 1_000_000, 1000


class Host:
    """Runs one process after another on one database, with a round deadline on each of two shards."""

    def __init__(self, url):
        self.url, self.now = url, START

    @asynccontextmanager
    async def process(self, *, crashes=False):
        self.app = App(self.url, None, lambda: self.now)
        await self.app.start()
        try:
            yield
        finally:
            if crashes:
                await self.app.timers.stop()
                await self.app.database.close()
            else:
                await self.app.close()

    async def connect(self, *shards):
        for shard in shards:
            self.app.connected(shard)
        await self.app._uptime.catch_up()

    async def disconnect(self, shard):
        self.app.disconnected(shard)
        await self.app._uptime.catch_up()

    async def left(self):
        async with self.app.database.read() as sql:
            dues = await sql.scalars(select(deadlines.c.due).order_by(deadlines.c.guild_id))
            return [due - self.now for due in dues]
