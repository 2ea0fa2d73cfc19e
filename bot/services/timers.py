"""One timer, set to the earliest deadline row. `app.py` says which handler each kind of row has."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AbstractContextManager
from contextvars import Context
from typing import Protocol

from bot import logging_setup
from bot.services.transaction import Begin, Clock, Transaction
from bot.services.workers import thinking
from bot.shards import Shards
from bot.store import queries
from bot.store.database import Database
from engine.common.stored import Stored

logger = logging.getLogger(__name__)

Fire = Callable[[Transaction, queries.deadlines.Deadline], Awaitable[None]]
"""Acts on a row that has fallen due. It must remove or move the row, in the same transaction."""

_RETRY, _MOST = 60, 1000
_TOGETHER = 10
"""How many fire at once. They share a commit, and a player's move may have to wait behind them."""


async def schedule(
    tx: Transaction, kind: str, guild_id: int, due: float, subject: int, detail: Stored | None = None
) -> None:
    await queries.deadlines.schedule(tx.sql, kind, guild_id, subject, due, (detail or Stored()).model_dump_json())
    tx.dues.append(due)


class Serving(Protocol):
    running: Shards
    """The shards whose deadlines may fire."""

    async def catch_up(self) -> None:
        """Bring `running`, and the deadlines of its shards, up to date."""

    def expect(self, due: float) -> None:
        """Take note of the earliest deadline."""


class Timers:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        begin: Begin,
        kinds: Mapping[str, Fire],
        serving: Serving,
        first_in_line: Callable[[], AbstractContextManager[None]],
    ) -> None:
        self._database, self._clock, self._begin, self._kinds = database, clock, begin, kinds
        self._serving = serving
        self._first_in_line = first_in_line
        self._alarm: tuple[float, asyncio.TimerHandle] | None = None
        self._task: asyncio.Task[None] | None = None
        self._aside: dict[int, asyncio.Task[None]] = {}
        """The rows that are waiting for a worker. The others do not wait for them."""
        self._rung = False
        self._running = False
        self._stopped = False

    def start(self) -> None:
        self._running = True
        self.expect(self._clock())

    async def stop(self) -> None:
        self._running, self._stopped = False, True
        if self._alarm:
            self._alarm[1].cancel()
        if self._task:
            await self._task
        for task in self._aside.values():
            task.cancel()  # Its row is still there at the next start.
        await asyncio.gather(*self._aside.values(), return_exceptions=True)

    def expect(self, due: float) -> None:
        """Make sure to wake no later than `due`."""
        if not self._running or (self._alarm and self._alarm[0] <= due):
            return
        if self._alarm:
            self._alarm[1].cancel()
        self._alarm = due, asyncio.get_running_loop().call_later(max(0, due - self._clock()), self._ring)
        self._serving.expect(due)

    async def earliest(self) -> float | None:
        async with self._database.read() as sql:
            return await queries.deadlines.earliest(sql, self._serving.running, self._aside)

    async def fire_due(self) -> None:
        """Each in a transaction of its own. All are saved before any is announced, so that a burst ends soon."""
        async with self._database.read() as sql:
            rows = await queries.deadlines.overdue(sql, self._serving.running, self._clock(), _MOST, self._aside)
        with self._first_in_line():
            for start in range(0, len(rows), _TOGETHER):
                if self._stopped:
                    return
                firing = map(self._fire, rows[start : start + _TOGETHER])
                for failure in await asyncio.gather(*firing, return_exceptions=True):
                    if failure:
                        raise failure

    async def _fire(self, row: queries.deadlines.Deadline) -> None:
        """Returns once the row is done with, or has been set aside to wait for a worker."""
        if not self._serving.running.serves(row.guild_id):
            return
        set_aside: asyncio.Future[None] = asyncio.get_running_loop().create_future()

        def step_aside() -> None:
            if not set_aside.done():
                self._aside[row.id] = firing
                firing.add_done_callback(lambda _: self._rejoin(row))
                set_aside.set_result(None)

        firing = asyncio.create_task(self._fire_or_postpone(row, step_aside))
        await asyncio.wait([firing, set_aside], return_when=asyncio.FIRST_COMPLETED)
        if not set_aside.done():
            await firing

    async def _fire_or_postpone(self, row: queries.deadlines.Deadline, step_aside: Callable[[], None]) -> None:
        async def attempt() -> None:
            async with self._begin(row.guild_id) as tx:
                await self._kinds[row.kind](tx, row)

        logging_setup.about.set(f"game={row.game_id} ")
        try:
            await thinking.starting_over(attempt, step_aside)
        except Exception:
            logger.exception("%s deadline failed, and will be tried again", row.kind)
            async with self._begin(row.guild_id) as tx:
                await queries.deadlines.postpone(tx.sql, row.id, tx.now + _RETRY)

    def _rejoin(self, row: queries.deadlines.Deadline) -> None:
        task = self._aside.pop(row.id)
        failed = task.cancelled() or task.exception()
        self.expect(self._clock() + (_RETRY if failed else 0))

    def _ring(self) -> None:
        self._alarm, self._rung = None, True
        if self._task is None:
            self._task = asyncio.create_task(self._serve(), context=Context())

    async def _serve(self) -> None:
        try:
            while self._rung and self._running:
                self._rung = False
                await self._serving.catch_up()
                await self.fire_due()
                if (due := await self.earliest()) is not None:
                    self.expect(due)
        except Exception:
            logger.exception("Deadlines could not be served, and will be tried again")
            self.expect(self._clock() + _RETRY)
        finally:
            self._task = None
