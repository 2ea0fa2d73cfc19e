"""The services, wired together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from sqlalchemy import URL, true
from sqlalchemy.exc import DBAPIError

from bot.services import boards, channels, clockwork, delivery, waits
from bot.services.courier import Courier
from bot.services.front import Front
from bot.services.timers import Timers
from bot.services.tournaments import alarms, opening, running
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
        self._started = False
        background = partial(self.work, background=True)
        deliveries: dict[str, delivery.Deliver] = {
            "post": delivery.deliver_post,
            "edit": delivery.deliver_edit,
            "whisper": delivery.deliver_whisper,
            boards.KIND: boards.deliver,
            running.PAIR: opening.deliver_pairing,
            running.TABLE: opening.deliver_table,
            running.POSTER: opening.deliver_poster,
        }
        self.courier = Courier(front, self.database, clock, background, deliveries, channels.lost)
        self.timers = Timers(self.database, clock, background, {waits.KIND: clockwork.ring, **alarms.KINDS}, true())

    async def start(self) -> None:
        """Take up the posts and deadlines that are outstanding."""
        self._started, started = True, await clockwork.last_alive(self.database, "all", true())
        await self.courier.resume(true())

        async def make_up_downtime(work: Work) -> None:
            await clockwork.make_up_downtime(work, "all", true(), started)
            await alarms.make_up_downtime(work, true(), started)

        self.timers.start(first=make_up_downtime)

    async def close(self) -> None:
        self.courier.stop()
        await self.timers.stop()
        with suppress(TimeoutError):
            await asyncio.wait_for(self.courier.idle(), _LAST_POSTS)
        if self._started:
            self._started = False
            with suppress(DBAPIError, OSError):
                async with self.work() as work:
                    await clockwork.mark_alive(work, "all")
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
