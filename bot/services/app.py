"""The services, wired together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from sqlalchemy import URL, true

from bot.services import delivery, games, waits
from bot.services.courier import Courier
from bot.services.front import Front
from bot.services.timers import Timers
from bot.services.work import Clock, Work
from bot.store.database import Database
from engine.dice import Roller

_LAST_POSTS = 2
"""Seconds that posts in flight get to finish at shutdown. The rest are sent after the next start."""


class App:
    def __init__(self, url: URL, front: Front, clock: Clock, loaded: Roller | None = None) -> None:
        self.database = Database(url)
        self.clock = clock
        self.loaded = loaded
        background = partial(self.work, background=True)
        deliveries: dict[str, delivery.Deliver] = {
            "post": delivery.deliver_post,
            "edit": delivery.deliver_edit,
        }
        self.courier = Courier(front, self.database, clock, background, deliveries)
        self.timers = Timers(self.database, clock, background, {waits.KIND: games.lapse}, true())

    async def start(self) -> None:
        """Take up the posts and deadlines that are outstanding."""
        await self.courier.resume(true())
        self.timers.start()

    async def close(self) -> None:
        self.courier.stop()
        await self.timers.stop()
        with suppress(TimeoutError):
            await asyncio.wait_for(self.courier.idle(), _LAST_POSTS)
        await self.database.close()

    @asynccontextmanager
    async def work(self, background: bool = False) -> AsyncIterator[Work]:
        """One transaction. Nothing is announced until it has committed."""
        async with self.database.write(background) as sql:
            work = Work(sql, self.clock(), self.loaded)
            yield work
        for channel_id in work.written_to:
            self.courier.wake(channel_id)
        if work.dues:
            self.timers.expect(min(work.dues))
