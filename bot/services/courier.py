"""Emptying the outbox: in order within a channel, and with no channel holding up another.

Tasks start on demand and end when their channel is drained, so an idle bot does nothing.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping

from sqlalchemy import ColumnElement, bindparam, delete, select

from bot.services.delivery import Deliver, Delivery
from bot.services.front import Cause, Front, Undelivered
from bot.services.work import Begin, Clock, Place, Work
from bot.store.database import Database
from bot.store.schema import outbox

logger = logging.getLogger(__name__)

_LONGEST_BACKOFF, _FORBIDDEN_RETRY = 300, 3600
_RUSH, _TIDY_LANES = 8, 4
_PENDING = (
    select(outbox)
    .where(outbox.c.channel_id == bindparam("channel"), outbox.c.urgent == bindparam("is_urgent"))
    .order_by(outbox.c.id)
    .limit(20)
)
_DONE = delete(outbox).where(outbox.c.id == bindparam("row"))

Lane = tuple[int, bool]
"""A channel, and whether these are its urgent rows (posts) or its tidying (edits)."""


class Courier:
    def __init__(
        self,
        front: Front,
        database: Database,
        clock: Clock,
        begin: Begin,
        kinds: Mapping[str, Deliver],
        lost: Callable[[Work, Place], Awaitable[None]],
    ) -> None:
        self._front, self._database, self._clock = front, database, clock
        self._begin, self._kinds, self._lost = begin, kinds, lost
        self._wanted: dict[bool, dict[int, None]] = {True: {}, False: {}}
        self._running: dict[bool, dict[int, asyncio.Task[None]]] = {True: {}, False: {}}
        self._retries: dict[Lane, asyncio.TimerHandle] = {}
        self._failures: dict[Lane, int] = {}
        self._stopped = False
        self.stuck: set[int] = set()
        """Channels that cannot be posted in until somebody does something."""

    async def resume(self, mine: ColumnElement[bool]) -> None:
        """Pick up whatever an earlier process left."""
        async with self._database.read() as sql:
            for channel_id in await sql.scalars(select(outbox.c.channel_id).where(mine).distinct()):
                self.wake(channel_id)

    def wake(self, channel_id: int) -> None:
        self._want((channel_id, True))

    async def idle(self) -> None:
        while tasks := [task for lanes in self._running.values() for task in lanes.values()]:
            await asyncio.wait(tasks)

    def stop(self) -> None:
        """Start nothing more. Requests in flight run on: cancelling one can jam discord.py's rate limiter."""
        self._stopped = True
        for retry in self._retries.values():
            retry.cancel()

    def _want(self, lane: Lane) -> None:
        if retry := self._retries.pop(lane, None):
            retry.cancel()
        self._wanted[lane[1]][lane[0]] = None
        self._dispatch()

    def _dispatch(self) -> None:
        for urgent in (True, False):
            wanted, running = self._wanted[urgent], self._running[urgent]
            ready: list[int] = []
            for channel_id in wanted:
                # Prompts come first: tidying waits out a rush, and never takes many connections.
                busy = len(self._running[True]) >= _RUSH or len(running) + len(ready) >= _TIDY_LANES
                if self._stopped or (busy and not urgent):
                    break
                if channel_id not in running:
                    ready.append(channel_id)
            for channel_id in ready:
                del wanted[channel_id]
                running[channel_id] = asyncio.create_task(self._serve((channel_id, urgent)))

    async def _serve(self, lane: Lane) -> None:
        channel_id, urgent = lane
        try:
            await self._drain(lane)
        except Undelivered as failure:
            logger.warning("channel=%s cannot be posted in (%s)", channel_id, failure)
            self._retry(lane, failure.cause)
        except Exception:
            logger.exception("channel=%s delivery failed", channel_id)
            self._retry(lane, "busy")
        else:
            self._failures.pop(lane, None)
            if urgent:
                self.stuck.discard(channel_id)
                self._wanted[False][channel_id] = None
        finally:
            del self._running[urgent][channel_id]
            self._dispatch()

    async def _drain(self, lane: Lane) -> None:
        while not self._stopped:
            async with self._database.read(background=True) as sql:
                rows = (await sql.execute(_PENDING, {"channel": lane[0], "is_urgent": lane[1]})).all()
            for row in rows:
                try:
                    receipt = await self._kinds[row.kind](Delivery(self._front, self._database, self._clock, row))
                except Undelivered as failure:
                    if failure.cause == "gone":
                        async with self._begin() as work:
                            await self._lost(work, Place(row.guild_id, row.channel_id))
                        return
                    if failure.cause != "rejected":
                        raise
                    logger.error("game=%s outbox row %s was rejected for good (%s)", row.game_id, row.id, failure)
                    receipt = None
                async with self._begin() as work:
                    await work.sql.execute(_DONE, {"row": row.id})
                    if receipt:
                        await receipt(work)
            if len(rows) < 20:
                return

    def _retry(self, lane: Lane, cause: Cause) -> None:
        failures = self._failures[lane] = self._failures.get(lane, 0) + 1
        if cause == "forbidden" and lane[1]:
            self.stuck.add(lane[0])
        if self._stopped:
            return
        # Discord blocks an address that collects too many 403s.
        delay = _FORBIDDEN_RETRY if cause == "forbidden" else min(2.0 ** min(failures - 2, 10), _LONGEST_BACKOFF)
        if earlier := self._retries.get(lane):
            earlier.cancel()
        self._retries[lane] = asyncio.get_running_loop().call_later(delay, self._want, lane)
