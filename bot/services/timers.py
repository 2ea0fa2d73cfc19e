"""One timer, set to the earliest deadline row. `app.py` says which handler each kind of row has."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AbstractContextManager
from contextvars import Context
from typing import Protocol

from bot import logging_setup
from bot.services.transaction import Services, Transaction
from bot.shards import Shards
from bot.store import queries
from engine.common.language import speaking
from engine.common.stored import Stored

logger = logging.getLogger(__name__)

Fire = Callable[[Services, queries.DeadlineRow], Awaitable[None]]
"""Acts on a row that has fallen due. It must remove or move the row, in the transaction that holds its effects."""
Step = Callable[[Transaction, queries.DeadlineRow], Awaitable[None]]
"""The same for a row that needs nothing but one transaction."""

_RETRY, _MOST = 60, 1000
_TOGETHER = 10
"""How many fire at once. They share a commit, and a player's move may have to wait behind them."""
_SLOW = 0.25
"""Seconds after which the next rows go ahead of one that is still waiting for a worker or for its game's lock."""


def in_a_transaction(step: Step) -> Fire:
    async def fire(services: Services, row: queries.DeadlineRow) -> None:
        async with services.transaction(row.guild_id, awaited=False) as tx:
            await step(tx, row)

    return fire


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
        services: Services,
        kinds: Mapping[str, Fire],
        serving: Serving,
        first_in_line: Callable[[], AbstractContextManager[None]],
        language_of: Callable[[int], str],
    ) -> None:
        self._services, self._clock, self._kinds = services, services.clock, kinds
        self._serving = serving
        self._first_in_line = first_in_line
        self._language_of = language_of
        self._alarm: tuple[float, asyncio.TimerHandle] | None = None
        self._task: asyncio.Task[None] | None = None
        self._firing: dict[int, asyncio.Task[None]] = {}
        """The rows that are being acted on, by id."""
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
        for task in self._firing.values():
            task.cancel()  # Its row is still there at the next start.
        await asyncio.gather(*self._firing.values(), return_exceptions=True)

    def expect(self, due: float) -> None:
        """Make sure to wake no later than `due`."""
        if not self._running or (self._alarm and self._alarm[0] <= due):
            return
        if self._alarm:
            self._alarm[1].cancel()
        self._alarm = due, asyncio.get_running_loop().call_later(max(0, due - self._clock()), self._ring)
        self._serving.expect(due)

    async def earliest(self) -> float | None:
        async with self._services.database.read() as sql:
            return await queries.deadlines.earliest(sql, self._serving.running, self._firing)

    async def fire_due(self) -> None:
        """Fire each row that is due. All are saved before any is announced, so that a burst ends soon."""
        async with self._services.database.read() as sql:
            rows = await queries.deadlines.overdue(sql, self._serving.running, self._clock(), _MOST, self._firing)
        with self._first_in_line():
            for start in range(0, len(rows), _TOGETHER):
                if self._stopped:
                    return
                together = [self._start(row) for row in rows[start : start + _TOGETHER]]
                done, slow = await asyncio.wait(together, timeout=_SLOW)
                for task in slow:
                    task.add_done_callback(self._look_again)
                for task in done:
                    task.result()

    async def idle(self) -> None:
        """Wait for the rows that `fire_due` left running."""
        await asyncio.gather(*self._firing.values())

    def _start(self, row: queries.DeadlineRow) -> asyncio.Task[None]:
        task = self._firing[row.id] = asyncio.create_task(self._fire(row))
        task.add_done_callback(lambda _: self._firing.pop(row.id, None))
        return task

    async def _fire(self, row: queries.DeadlineRow) -> None:
        if not self._serving.running.serves(row.guild_id):
            return
        logging_setup.about.set(f"deadline={row.id} ")
        try:
            with speaking(self._language_of(row.guild_id)):
                await self._kinds[row.kind](self._services, row)
        except Exception:
            logger.exception("game=%s %s deadline failed, and will be tried again", row.game_id, row.kind)
            async with self._services.transaction(row.guild_id, awaited=False) as tx:
                await queries.deadlines.postpone(tx.sql, row, tx.now + _RETRY)

    def _look_again(self, finished: asyncio.Task[None]) -> None:
        """The alarm was set without this slow row, which may be due again."""
        failed = finished.cancelled() or finished.exception()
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
