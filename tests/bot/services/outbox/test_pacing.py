"""The scheduler and the pacer together. The event loop's clock skips every wait, so nothing here is timed."""

import asyncio
from bisect import bisect_left
from functools import wraps

import pytest

from bot.services.outbox.pacing import Pacer, Rank
from bot.services.outbox.scheduler import Lane, Scheduler
from bot.shards import ALL, Shards


class SkippingLoop(asyncio.SelectorEventLoop):
    now = 0.0

    def __init__(self):
        super().__init__()
        self._selector.select = self._skip

    def _skip(self, seconds):
        self.now += seconds + 1e-6
        return []

    def time(self):
        return self.now


def skipping_waits(test):
    @wraps(test)
    def run(**arguments):
        with asyncio.Runner(loop_factory=SkippingLoop) as runner:
            runner.run(test(**arguments))

    return run


class Process:
    def __init__(self, shards=ALL, latency=0.1, requests=1):
        self.pacer, self.lanes = Pacer(50, shards), Scheduler(self.serve)
        self.latency, self.requests = latency, requests
        self.times, self.channels = [], []

    async def serve(self, lane):
        await asyncio.sleep(0.005)
        for _ in range(self.requests):
            await self.pacer.turn()
            self.times.append(asyncio.get_running_loop().time())
            self.channels.append(lane.channel_id)
            await asyncio.sleep(self.latency)

    def want(self, channels, rank, guild_id=1):
        for channel_id in channels:
            self.lanes.want(Lane(channel_id, urgent=rank != Rank.EDIT), rank, guild_id)


def busiest_second(times):
    times = sorted(times)
    return max(bisect_left(times, each + 1) - number for number, each in enumerate(times))


@pytest.mark.parametrize("latency", [0.1, 0.4])
@pytest.mark.parametrize("rank", Rank)
@skipping_waits
async def test_a_backlog_uses_the_allowance_and_no_more(rank, latency):
    process = Process(latency=latency)
    process.want(range(230), rank)
    await process.lanes.idle()
    assert len(process.times) == 230 and process.times[-1] < 230 / 45
    assert busiest_second(process.times) < 50


@pytest.mark.parametrize("split", [[(0,), (1,)], [(0, 1, 2), (3,)], [(each,) for each in range(16)]])
@skipping_waits
async def test_several_processes_stay_under_the_limit_together(split):
    processes = [Process(Shards(sum(map(len, split)), ids)) for ids in split]
    for process in processes:
        process.want(range(240 // len(split)), Rank.AWAITED_PING)
    for process in processes:
        await process.lanes.idle()
    assert 30 < busiest_second(each for process in processes for each in process.times) < 50


@skipping_waits
async def test_pings_overtake_other_posts_and_those_overtake_edits():
    process = Process()
    for rank in reversed(Rank):
        process.want(range(100 * rank, 100 * rank + 50), rank)
        await asyncio.sleep(0.2)
    already = len(process.channels)
    await process.lanes.idle()
    ranks = [channel_id // 100 for channel_id in process.channels[already:]]
    assert ranks == sorted(ranks) and set(ranks) == set(Rank)


@pytest.mark.parametrize("requests", [1, 4])
@pytest.mark.parametrize("rank", Rank)
@skipping_waits
async def test_a_server_with_a_backlog_does_not_starve_another(rank, requests):
    process = Process(requests=requests)
    process.want(range(300), rank, guild_id=1)
    await asyncio.sleep(1)
    already = len(process.channels)
    process.want([999], rank, guild_id=2)
    await process.lanes.idle()
    assert process.channels.index(999) - already < 25 * requests


@skipping_waits
async def test_an_edit_in_line_does_not_keep_a_ping_from_its_channel():
    process = Process()
    process.want(range(100, 104), Rank.EDIT)
    await asyncio.sleep(0.012)
    process.want(range(90), Rank.PING)
    process.want([103], Rank.AWAITED_PING)
    await process.lanes.idle()
    assert process.channels[:10].count(103) == 2


@skipping_waits
async def test_a_request_that_is_given_up_in_line_holds_nobody_up():
    pacer = Pacer(50, ALL)
    requests = [asyncio.create_task(pacer.turn()) for _ in range(6)]
    await asyncio.sleep(0)
    requests.pop(3).cancel()
    assert await asyncio.gather(*requests) == [None] * 5
