"""Emptying the outbox: in order within a channel, and with no channel holding up another."""

import logging
from collections.abc import Awaitable, Callable, Mapping

from bot import logging_setup
from bot.services.outbox.back_off import BackOff
from bot.services.outbox.delivery import Deliver, Delivery, Record
from bot.services.outbox.front_end import FrontEnd, Obstacle, Undelivered
from bot.services.outbox.pacing import Rank
from bot.services.outbox.scheduler import Lane, Scheduler
from bot.services.transaction import Begin, Clock, Place, Transaction
from bot.shards import Shards
from bot.store import queries
from bot.store.database import Database, Unsaved
from engine.common.language import speaking

logger = logging.getLogger(__name__)

_FORBIDDEN_RETRY = 3600
"""Seconds. Discord blocks an address that collects too many 403s."""
_EDITS_LAPSE = 30 * 24 * 3600
"""Seconds after which an edit that is still forbidden is given up. A stale button only gets a refusal."""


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
        language_of: Callable[[int], str],
    ) -> None:
        self._front, self._database, self._clock = front, database, clock
        self._begin, self._kinds, self._lost = begin, kinds, lost
        self._shards, self._language_of = shards, language_of
        self._lanes = Scheduler(self._serve)
        self.held_back, self.giving_way = self._lanes.held_back, self._lanes.giving_way
        self._failures: dict[Lane, BackOff] = {}
        self._put_off: dict[Lane, dict[int, BackOff]] = {}
        """Refused edits, by row. Each waits by itself while the rest of its lane goes on."""
        self._unsure: set[Lane] = set()
        """Lanes whose next post may have gone out unrecorded, before a crash or in a request that seemed to fail."""
        self._has_resumed = False
        self._unrecorded: dict[int, Record | None] = {}
        """Rows that were delivered while the database took no writes. They must not be sent again."""
        self.stuck: dict[int, Obstacle] = {}
        """Channels that cannot be posted in until somebody does something."""
        self._forbidden: dict[Lane, int] = {}
        """The guild of each lane that is sitting out a refusal."""

    async def resume(self) -> None:
        """Pick up whatever another process left. A lane that has failed here keeps its back-off."""
        async with self._database.read() as sql:
            found = await queries.outbox.lanes(sql, self._shards)
        if not self._has_resumed:
            self._has_resumed = True
            self._unsure.update(Lane(channel_id, urgent) for _, channel_id, urgent in found)
        for guild_id, channel_id, urgent in found:
            if Lane(channel_id, urgent) not in self._failures:
                self.wake(Place(guild_id, channel_id), urgent)

    def try_again(self, channel_id: int) -> None:
        """Whatever forbade this channel may have been cured."""
        if channel_id in self.stuck:
            self._lanes.want(Lane(channel_id, urgent=True), Rank.AWAITED_POST)
        elif Lane(channel_id, urgent=False) in self._forbidden:
            self._lanes.want(Lane(channel_id, urgent=False))

    def try_guild_again(self, guild_id: int) -> None:
        for lane, guild in self._forbidden.items():
            if guild == guild_id:
                self.wake(Place(guild_id, lane.channel_id), lane.urgent)

    async def obstacle(self, channel_id: int) -> Obstacle | None:
        """What keeps the channel's posts back, once those that are on their way have been tried."""
        await self._lanes.served(Lane(channel_id, urgent=True))
        return self.stuck.get(channel_id)

    def wake(self, place: Place, urgent: bool, rank: Rank = Rank.POST) -> None:
        self._lanes.want(Lane(place.channel_id, urgent), rank, place.guild_id)

    async def idle(self) -> None:
        await self._lanes.idle()

    def stop(self) -> None:
        self._lanes.stop()

    async def _serve(self, lane: Lane) -> None:
        logging_setup.about.set(f"channel={lane.channel_id} ")
        wait = self._failures.get(lane)
        if wait and wait.imposed and not wait.is_over():
            self._lanes.want_later(lane, wait.left())
            return
        try:
            await self._drain(lane)
        except Undelivered as failure:
            logger.warning("cannot be posted in (%s)", failure)
            self._retry(lane, failure)
        except Exception:
            logger.exception("delivery failed")
            self._retry(lane, Undelivered("busy"))
        else:
            self._failures.pop(lane, None)
            self._forbidden.pop(lane, None)
            self._unsure.discard(lane)
            if put_off := self._put_off.get(lane):
                self._lanes.want_later(lane, min(wait.left() for wait in put_off.values()))
            if lane.urgent and lane.channel_id in self.stuck:
                del self.stuck[lane.channel_id]
                self.try_again(lane.channel_id)  # Its edits were refused for the same reason.

    async def _drain(self, lane: Lane) -> None:
        seen = [0]
        while True:
            async with self._database.read() as sql:
                rows = await queries.outbox.pending(sql, self._shards, *lane, after=seen[-1])
            seen += [row.id for row in rows]
            for row in rows:
                logging_setup.about.set(f"game={row.game_id} channel={lane.channel_id} ")
                with speaking(self._language_of(row.guild_id)):
                    if self._lanes.stopped or not await self._deliver(row):
                        return
            if len(rows) < queries.outbox.BATCH:
                break
        # A board's edit may have been replaced by a newer one while it waited.
        if waiting := {row_id: wait for row_id, wait in self._put_off.pop(lane, {}).items() if row_id in seen}:
            self._put_off[lane] = waiting

    async def _deliver(self, row: queries.OutboxRow) -> bool:
        """False if the channel no longer exists."""
        lane = Lane(row.channel_id, row.urgent)
        wait = self._put_off.get(lane, {}).get(row.id)
        if wait and not wait.is_over():
            return True
        try:
            if row.id in self._unrecorded:
                record = self._unrecorded.pop(row.id)
            else:
                record = await self._kinds[row.kind](await self._delivery(lane, row))
        except Undelivered as failure:
            if failure.cause == "gone":
                async with self._begin(row.guild_id) as tx:
                    await self._lost(tx, Place(row.guild_id, row.channel_id))
                self._put_off.pop(lane, None)
                return False
            is_edit = not row.urgent and row.kind != "post"
            if failure.cause == "busy" and is_edit:
                logger.warning("an edit must wait (%s)", failure)
                self._put_off.setdefault(lane, {}).setdefault(row.id, BackOff()).failed(failure.retry_after)
                return True
            if failure.cause == "rejected":
                logger.error("outbox row %s was rejected for good (%s)", row.id, failure)
            elif failure.cause != "forbidden":
                raise
            elif is_edit and self._clock() - row.at > _EDITS_LAPSE:
                logger.info("an old edit was given up (%s)", failure)
            else:
                self._forbidden[lane] = row.guild_id
                if row.urgent:
                    self.stuck[row.channel_id] = failure.obstacle
                raise
            record = None
        self._put_off.get(lane, {}).pop(row.id, None)
        if row.urgent:
            self._unsure.discard(lane)  # Each post is recorded before the next is sent.
        try:
            async with self._begin(row.guild_id) as tx:
                await queries.outbox.remove(tx.sql, row.id)
                if record:
                    await record(tx)
        except Unsaved:
            self._unrecorded[row.id] = record
            raise
        return True

    async def _delivery(self, lane: Lane, row: queries.OutboxRow) -> Delivery:
        front = self._front
        if lane in self._unsure:
            async with self._database.read() as sql:
                front = front.rechecking(row.at, await queries.outbox.newest_anchored(sql, row.channel_id))
        return Delivery(front, self._database, self._clock, row, unsure=lane in self._unsure)

    def _retry(self, lane: Lane, failure: Undelivered) -> None:
        wait = self._failures.setdefault(lane, BackOff())
        wait.failed(failure.retry_after)
        if failure.cause == "busy":
            self._unsure.add(lane)
        if failure.cause != "forbidden":
            self._lanes.want_later(lane, wait.left())
        elif lane.urgent or failure.obstacle != "locked":
            # Tidying in a closed thread needs no timer: Discord says when it reopens, and most never do.
            self._lanes.want_later(lane, _FORBIDDEN_RETRY)
