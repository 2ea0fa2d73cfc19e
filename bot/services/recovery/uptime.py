"""Which shards' clocks are running. They stand while a shard's players cannot reach the bot."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from bot.services.recovery import downtime
from bot.services.recovery.pulse import Pulse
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
        self._pulse: Pulse | None = None
        self._thawed = False

    def watch_for_freezes(self, wake: Callable[[], None]) -> None:
        """From now on a leap of the clock is an outage, which ends as it is noticed."""

        def thaw(since: float) -> None:
            for shard in self.running.each():
                self._unstored.setdefault(shard, since)
                self._returned.add(shard)
            self.running, self._thawed = replace(self.running, ids=()), True
            asyncio.get_running_loop().call_soon(wake)

        self._pulse = Pulse(self._clock, thaw)

    def expect(self, due: float) -> None:
        if self._pulse:
            self._pulse.watch_until(due)

    def was_frozen(self) -> bool:
        """Whether a freeze has yet to be made up for."""
        self._check_pulse()
        return self._thawed

    def _check_pulse(self) -> None:
        if self._pulse:
            self._pulse.check()

    def start(self, down_since: float) -> None:
        """A process begins in an outage of all its shards, which dates from the end of the last process."""
        self._started = True
        self.running = replace(self._shards, ids=())
        self._unstored = dict.fromkeys(self._shards.each(), down_since)

    def connected(self, shard: Shards) -> None:
        self._returned.add(shard)

    def disconnected(self, shard: Shards) -> None:
        self._check_pulse()
        self._returned.discard(shard)
        if shard in self.running.each():
            others = tuple(number for number in self.running.ids if number not in shard.ids)
            self.running = replace(self.running, ids=others)
            self._unstored.setdefault(shard, self._clock())

    async def catch_up(self) -> None:
        self._check_pulse()
        async with self._storing:
            await self._store_outages()
            while self._returned:
                await self._restart_clocks(next(iter(self._returned)))
                await self._store_outages()
            self._thawed = False

    async def mark_alive(self) -> None:
        """Outages are stored first, or the next process would take this mark for their beginning."""
        if not self._started:
            return
        self._check_pulse()
        async with self._storing:
            await self._store_outages()
            async with self._begin(None) as tx:
                await downtime.mark_alive(tx, self._shards)

    def stop(self) -> None:
        self._started = False
        if self._pulse:
            self._pulse.stop()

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
