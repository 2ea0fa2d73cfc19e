"""Emptying the outbox: in order within a channel, and with no channel holding up another."""

import logging
from collections.abc import Awaitable, Callable, Mapping

from bot import logging_setup
from bot.services.outbox.delivery import Deliver, Delivery, Receipt
from bot.services.outbox.front_end import Cause, FrontEnd, Obstacle, Undelivered
from bot.services.outbox.scheduler import Lane, Scheduler
from bot.services.outbox.spent_rows import SpentRows
from bot.services.transaction import Begin, Clock, Place, Transaction
from bot.shards import Shards
from bot.store import queries
from bot.store.database import Database, Unsaved

logger = logging.getLogger(__name__)

_EDITS = ("edit", "board")
_LONGEST_BACKOFF, _FORBIDDEN_RETRY = 300, 3600


class Sender:
    def __init__(
        self,
        front: FrontEnd,
        database: Database,
        clock: Clock,
        begin: Begin,
        kinds: Mapping[str, Deliver],
        lost: Callable[[Transaction, Place], Awaitable[None]],
        shards: Shards,
    ) -> None:
        self._front, self._database, self._clock = front, database, clock
        self._begin, self._kinds, self._lost = begin, kinds, lost
        self._shards = shards
        self._lanes = Scheduler(self._serve)
        self.held_back = self._lanes.held_back
        self._failures: dict[Lane, int] = {}
        self._unrecorded: dict[int, Receipt | None] = {}
        """Rows that were delivered while the database took no writes. They must not be sent again."""
        self.spent = SpentRows(begin, guilds_take_turns=database.shared)
        self.stuck: dict[int, Obstacle] = {}
        """Channels that cannot be posted in until somebody does something."""
        self._forbidden: dict[Lane, int] = {}
        """The guild of each lane that is sitting out a refusal."""

    async def resume(self) -> None:
        """Pick up whatever another process left. A lane that has failed here keeps its back-off."""
        async with self._database.read() as sql:
            found = await queries.outbox.lanes(sql, self._shards)
        for channel_id, urgent in found:
            if Lane(channel_id, urgent) not in self._failures:
                self.wake(channel_id, urgent, awaited=False)

    def try_again(self, channel_id: int) -> None:
        """Whatever forbade this channel may have been cured."""
        if channel_id in self.stuck:
            self.wake(channel_id)
        elif Lane(channel_id, urgent=False) in self._forbidden:
            self.wake(channel_id, urgent=False)

    def try_guild_again(self, guild_id: int) -> None:
        for lane, guild in self._forbidden.items():
            if guild == guild_id:
                self.wake(lane.channel_id, lane.urgent, awaited=False)

    async def obstacle(self, channel_id: int) -> Obstacle | None:
        """What keeps the channel's posts back, once those that are on their way have been tried."""
        await self._lanes.served(Lane(channel_id, urgent=True))
        return self.stuck.get(channel_id)

    def wake(self, channel_id: int, urgent: bool = True, awaited: bool = True) -> None:
        self._lanes.want(Lane(channel_id, urgent), awaited=urgent and awaited)

    async def idle(self) -> None:
        await self._lanes.idle()

    def stop(self) -> None:
        self._lanes.stop()

    async def _serve(self, lane: Lane) -> None:
        logging_setup.about.set(f"channel={lane.channel_id} ")
        try:
            await self._drain(lane)
        except Undelivered as failure:
            logger.warning("cannot be posted in (%s)", failure)
            self._retry(lane, failure.cause, failure.retry_after)
        except Exception:
            logger.exception("delivery failed")
            self._retry(lane, "busy")
        else:
            self._failures.pop(lane, None)
            self._forbidden.pop(lane, None)
            if lane.urgent and lane.channel_id in self.stuck:
                del self.stuck[lane.channel_id]
                self.try_again(lane.channel_id)  # Its edits were refused for the same reason.

    async def _drain(self, lane: Lane) -> None:
        while True:
            async with self._database.read() as sql:
                rows = await queries.outbox.pending(sql, self._shards, *lane)
            for row in [row for row in rows if row not in self.spent]:
                logging_setup.about.set(f"game={row.game_id} channel={lane.channel_id} ")
                if self._lanes.stopped or not await self._deliver(row):
                    return
            if len(rows) < queries.outbox.BATCH:
                return
            await self._record(rows[-1].guild_id, [])  # Or spent rows could fill the next batch too.

    async def _deliver(self, row: queries.outbox.Row) -> bool:
        """False if the channel no longer exists."""
        try:
            if row.id in self._unrecorded:
                receipt = self._unrecorded.pop(row.id)
            else:
                receipt = await self._kinds[row.kind](Delivery(self._front, self._database, self._clock, row))
        except Undelivered as failure:
            if failure.cause == "gone":
                async with self._begin(row.guild_id) as tx:
                    await self._lost(tx, Place(row.guild_id, row.channel_id))
                return False
            if failure.cause == "forbidden":
                self._forbidden[Lane(row.channel_id, row.urgent)] = row.guild_id
                if row.urgent:
                    self.stuck[row.channel_id] = failure.obstacle
            if failure.cause != "rejected":
                raise
            logger.error("outbox row %s was rejected for good (%s)", row.id, failure)
            receipt = None
        if receipt is None and not row.urgent and row.kind in _EDITS:
            self.spent.add(row)
            return True
        try:
            await self._record(row.guild_id, [row.id], receipt)
        except Unsaved:
            self._unrecorded[row.id] = receipt
            raise
        return True

    async def _record(self, guild_id: int, row_ids: list[int], receipt: Receipt | None = None) -> None:
        spent = self.spent.of(guild_id)
        async with self._begin(guild_id) as tx:
            await queries.outbox.remove(tx.sql, *row_ids, *spent)
            if receipt:
                await receipt(tx)
        self.spent.removed(guild_id, spent)

    def _retry(self, lane: Lane, cause: Cause, retry_after: float | None = None) -> None:
        failures = self._failures[lane] = self._failures.get(lane, 0) + 1
        # Discord blocks an address that collects too many 403s.
        backoff = min(2.0 ** min(failures - 2, 10), _LONGEST_BACKOFF)
        self._lanes.want_later(lane, _FORBIDDEN_RETRY if cause == "forbidden" else max(backoff, retry_after or 0))
