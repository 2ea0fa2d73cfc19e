"""Time that a shard spends cut off is given back, to that shard alone and only once."""

from contextlib import asynccontextmanager

import pytest
from sqlalchemy import select

from bot.config import parse_url
from bot.services import timers
from bot.services.app import App
from bot.services.tournaments import jobs
from bot.shards import Shards
from bot.store.migrate import migrate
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


@pytest.fixture
async def host(tmp_path):
    host = Host(parse_url(f"sqlite:///{tmp_path}/referee.db"))
    await migrate(host.url)
    async with host.process(), host.app.transaction(None) as tx:
        for shard in (0, 1):
            await timers.schedule(tx, jobs.ROUND, (2 + shard) << 22, START + ROUND, subject=shard)
    return host


async def test_only_the_shard_that_was_cut_off_gets_time_back(host):
    async with host.process():
        await host.connect(FIRST, SECOND)
        await host.disconnect(SECOND)
        host.now += 300
        await host.disconnect(SECOND)  # Each failed attempt to reconnect is announced too.
        host.now += 100
        await host.connect(SECOND)
        await host.connect(SECOND)
        assert await host.left() == [ROUND - 400, ROUND]


async def test_nothing_fires_between_start_up_and_connecting(host):
    host.now += 5000
    async with host.process():
        host.now += 5000
        await host.app.timers.fire_due()
        assert await host.app.timers.earliest() is None
        await host.connect(FIRST, SECOND)
        assert await host.left() == [ROUND, ROUND]


@pytest.mark.parametrize("crashes", [False, True])
@pytest.mark.parametrize("count", [2, 4])
async def test_an_outage_that_ends_in_a_restart_is_given_back_once(host, crashes, count):
    async with host.process(crashes=crashes):
        await host.connect(FIRST, SECOND)
        await host.disconnect(SECOND)
        host.now += 400
        await host.app.mark_alive()
    host.now += 5000
    async with host.process(crashes=crashes):
        host.now += 50  # This process never connects.
    for _ in range(2):
        async with host.process(crashes=crashes):
            await host.connect(*Shards(count, tuple(range(count))).each())
            assert await host.left() == [ROUND - 400, ROUND]
