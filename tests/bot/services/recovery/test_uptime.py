"""Time that a shard spends cut off is given back, to that shard alone and only once."""

import pytest

from bot.shards import Shards
from tests.support.sharded_host import FIRST, ROUND, SECOND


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
