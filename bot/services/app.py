"""The services, wired together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from sqlalchemy import URL

from bot.services.games import board_message, seat_deadlines, timeouts
from bot.services.outbox import delivery
from bot.services.outbox.front_end import FrontEnd
from bot.services.outbox.sender import Sender
from bot.services.recovery import deleted_channels, downtime
from bot.services.recovery.uptime import Uptime
from bot.services.timers import Timers
from bot.services.tournaments import open_tables, round_deadlines, running
from bot.services.transaction import Clock, Transaction
from bot.shards import ALL, Shards
from bot.store.database import Database, Unsaved
from bot.store.process_lock import NUDGE
from engine.timing.dice import Roller

_LAST_POSTS = 2
"""Seconds that posts in flight get to finish at shutdown. The rest are sent after the next start."""
_DELIVERIES: dict[str, delivery.Deliver] = {
    "post": delivery.deliver_post,
    "edit": delivery.deliver_edit,
    "whisper": delivery.deliver_whisper,
    board_message.KIND: board_message.deliver,
    running.PAIR: open_tables.deliver_pairing,
    running.TABLE: open_tables.deliver_table,
    running.POSTER: open_tables.deliver_poster,
}
_DEADLINES = {seat_deadlines.KIND: timeouts.on_deadline, **round_deadlines.KINDS}


class App:
    def __init__(
        self, url: URL, front: FrontEnd, clock: Clock, loaded: Roller | None = None, shards: Shards = ALL
    ) -> None:
        self.url, self.clock, self.loaded, self.shards = url, clock, loaded, shards
        self.database = Database(url)
        background = partial(self.work, awaited=False)
        self.courier = Sender(front, self.database, clock, background, _DELIVERIES, deleted_channels.lost, shards)
        self._uptime = Uptime(background, clock, shards)
        self.timers = Timers(self.database, clock, background, _DEADLINES, self._uptime, self.courier.held_back)

    async def start(self) -> None:
        """Take up the posts and deadlines that are outstanding. A shard's clocks stand until it is `connected`."""
        async with self.database.read() as sql:
            down_since = await downtime.last_alive(sql, self.shards)
        self._uptime.start(down_since)
        self.timers.start()
        await self.courier.resume()

    def connected(self, shard: Shards) -> None:
        """This shard's players can reach the bot. Its clocks get the lost time back, and run."""
        self._uptime.connected(shard)
        self.timers.expect(self.clock())

    def disconnected(self, shard: Shards) -> None:
        self._uptime.disconnected(shard)
        self.timers.expect(self.clock())

    async def look_again(self) -> None:
        """Rows may have come, or become deliverable, without this process knowing."""
        self.timers.expect(self.clock())
        await self.courier.resume()

    async def mark_alive(self) -> None:
        await self._uptime.mark_alive()

    async def close(self) -> None:
        self.courier.stop()
        await self.timers.stop()
        with suppress(TimeoutError):
            await asyncio.wait_for(self.courier.idle(), _LAST_POSTS)
        with suppress(Unsaved):
            await self.mark_alive()
        self._uptime.stop()
        await self.database.close()

    @asynccontextmanager
    async def work(self, guild_id: int | None, awaited: bool = True) -> AsyncIterator[Transaction]:
        """One transaction. Nothing is announced until it has committed. What a player awaits is posted first."""
        async with self.database.write(guild_id) as sql:
            work = Transaction(sql, self.clock(), self.loaded)
            yield work
            mine = [(place, urgent) for place, urgent in work.written_to if self.shards.serves(place.guild_id)]
            if len(mine) < len(work.written_to):
                await sql.execute(NUDGE)
        for place, urgent in mine:
            self.courier.wake(place.channel_id, urgent, awaited)
        if work.dues:
            self.timers.expect(min(work.dues))
