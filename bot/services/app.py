"""The services, wired together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext, suppress
from functools import partial

from bot.config import DatabaseUrl, backups_beside
from bot.services import timers
from bot.services.games import (
    board_message,
    cards,
    challenges,
    committing,
    open_thread,
    playing,
    posting,
    seat_deadlines,
    threads,
    timeouts,
)
from bot.services.ladder import keeping
from bot.services.languages import Languages
from bot.services.outbox import delivery
from bot.services.outbox.front_end import FrontEnd
from bot.services.outbox.pacing import Rank
from bot.services.outbox.sender import Sender
from bot.services.recovery import deleted_channels, downtime
from bot.services.recovery.uptime import Uptime
from bot.services.tournaments import jobs, league_message, open_tables, revising, round_deadlines, standings_message
from bot.services.transaction import Clock, Transaction, in_transaction
from bot.shards import ALL, Shards
from bot.store.database import Database, Unsaved
from engine.timing.dice import Roller

_LAST_POSTS = 2
"""Seconds that posts in flight get to finish at shutdown. The rest are sent after the next start."""
_DELIVERIES: dict[str, delivery.Deliver] = {
    "post": posting.deliver_post,
    cards.KIND: posting.deliver_card,
    "edit": delivery.deliver_edit,
    "whisper": delivery.deliver_whisper,
    board_message.KIND: board_message.deliver,
    open_thread.KIND: open_thread.deliver,
    threads.LINE: threads.deliver_line,
    threads.TIDY: threads.deliver_tidying,
    jobs.PAIR: open_tables.deliver_pairing,
    jobs.REVISE: revising.deliver,
    jobs.BRACKET: standings_message.deliver_bracket,
    jobs.LEAGUE: league_message.deliver,
    jobs.TABLE: open_tables.deliver_table,
    jobs.POSTER: open_tables.deliver_poster,
}
_DEADLINES: dict[str, timers.Fire] = {
    seat_deadlines.KIND: timeouts.remind_or_lapse,
    keeping.RATE: keeping.rate_when_due,
    committing.CARRY_ON: playing.carry_on,
    committing.CHALLENGE: challenges.lapse,
    open_thread.KIND: timers.in_a_transaction(open_thread.try_again),
    open_thread.GIVE_UP: timers.in_a_transaction(open_thread.give_up),
    threads.ARCHIVE: timers.in_a_transaction(threads.archive),
    **{kind: timers.in_a_transaction(step) for kind, step in round_deadlines.KINDS.items()},
}


class App:
    def __init__(
        self, url: DatabaseUrl, front: FrontEnd, clock: Clock, scripted_dice: Roller | None = None, shards: Shards = ALL
    ) -> None:
        self.url, self.clock, self.scripted_dice, self.shards = url, clock, scripted_dice, shards
        self.database = Database(url)
        self.backups = backups_beside(url)
        self.file_work = asyncio.Lock()
        """Held while a backup is written, or a forgotten player is cleared from the files."""
        self.next_compaction = 0.0
        background = partial(self.transaction, awaited=False)
        self.languages = Languages(self.database, background)
        self.sender = Sender(
            front, self.database, clock, background, _DELIVERIES, deleted_channels.lost, shards, self.languages.of
        )
        self._uptime = Uptime(background, clock, shards)
        self.timers = timers.Timers(self, _DEADLINES, self._uptime, self.sender.held_back, self.languages.of)

    async def start(self) -> None:
        """Take up the posts and deadlines that are outstanding. A shard's clocks stand until it is `connected`."""
        await self.languages.load()
        async with self.database.read() as sql:
            down_since = await downtime.last_alive(sql, self.shards)
        self._uptime.start(down_since)
        self.timers.start()
        await self.sender.resume()

    def watch_for_freezes(self) -> None:
        """Give back the time for which the process is frozen. This is only for a clock that nobody winds on."""
        self._uptime.watch_for_freezes(lambda: self.timers.expect(self.clock()))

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
        await self.sender.resume()

    async def mark_alive(self) -> None:
        await self._uptime.mark_alive()

    async def close(self) -> None:
        self.sender.stop()
        await self.timers.stop()
        with suppress(TimeoutError):
            await asyncio.wait_for(self.sender.idle(), _LAST_POSTS)
        with suppress(Unsaved):
            await self.mark_alive()
        self._uptime.stop()
        await self.database.close()

    @asynccontextmanager
    async def transaction(self, guild_id: int | None, awaited: bool = True) -> AsyncIterator[Transaction]:
        """One transaction. Nothing is announced until it has committed. What a player awaits is posted first."""
        if awaited and self._uptime.was_frozen():
            await self._uptime.catch_up()
        with self.sender.giving_way() if awaited else nullcontext():
            async with self.database.write(guild_id) as sql:
                tx = Transaction(sql, self.clock(), self.scripted_dice)
                token = in_transaction.set(True)
                try:
                    yield tx
                finally:
                    in_transaction.reset(token)
                mine = [(place, urgent) for place, urgent in tx.written_to if self.shards.serves(place.guild_id)]
                if len(mine) < len(tx.written_to):
                    await self.database.nudge_others(sql)
        for place, urgent in mine:
            self.sender.wake(place, urgent, Rank.of_post(awaited, place in tx.pinged_in))
        if tx.dues:
            self.timers.expect(min(tx.dues))
