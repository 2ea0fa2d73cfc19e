"""Which shards' clocks are running. They stand while a shard's players cannot reach the bot."""

import asyncio
from dataclasses import replace

from bot.services.recovery import downtime
from bot.services.transaction import Begin, Clock
from bot.shards import Shards


class Uptime:
    """News of a shard counts at once. `catch_up` stores it afterwards, and can be tried again if that fails."""

    def __init__(self, begin: Begin, clock: Clock, shards: Shards) -> None:
        self._begin, self._clock, self._shards = begin, clock, shards
        self.running = shards
        """The shards whose deadlines may fire."""
        self._started = False
        self._unstored: dict[Shards, float] = {}
        """When each outage began, until the database has it."""
        self._returned: set[Shards] = set()
        """Shards that are connected, but have yet to be given their time back."""
        self._storing = asyncio.Lock()

    def start(self, down_since: float) -> None:
        """A process begins in an outage of all its shards, which dates from the end of the last process."""
        self._started = True
        self.running = replace(self._shards, ids=())
        self._unstored = dict.fromkeys(self._shards.each(), down_since)

    def connected(self, shard: Shards) -> None:
        self._returned.add(shard)

    def disconnected(self, shard: Shards) -> None:
        self._returned.discard(shard)
        if shard in self.running.each():
            others = tuple(number for number in self.running.ids if number not in shard.ids)
            self.running = replace(self.running, ids=others)
            self._unstored.setdefault(shard, self._clock())

    async def catch_up(self) -> None:
        async with self._storing:
            await self._store_outages()
            while self._returned:
                await self._restart_clocks(next(iter(self._returned)))
                await self._store_outages()

    async def mark_alive(self) -> None:
        """Outages are stored first, or the next process would take this mark for their beginning."""
        if not self._started:
            return
        async with self._storing:
            await self._store_outages()
            async with self._begin(None) as tx:
                await downtime.mark_alive(tx, self._shards)

    def stop(self) -> None:
        self._started = False

    async def _store_outages(self) -> None:
        while self._unstored:
            shard, since = next(iter(self._unstored.items()))
            async with self._begin(None) as tx:
                await downtime.begin_outage(tx, shard, since)
            del self._unstored[shard]

    async def _restart_clocks(self, shard: Shards) -> None:
        async with self._begin(None) as tx:
            await downtime.end_outage(tx, shard)
            await downtime.mark_alive(tx, self._shards)
        if shard in self._returned:
            self._returned.remove(shard)
            self.running = Shards(shard.count, tuple({*self.running.ids, *shard.ids}))
        else:
            # It was cut off again during the transaction.
            self._unstored[shard] = tx.now
