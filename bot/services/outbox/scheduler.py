"""Deciding which channel's outbox is served next. An idle bot has no task running and nothing polls."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from contextvars import Context
from dataclasses import dataclass, field
from functools import partial
from time import perf_counter
from typing import Any, NamedTuple

from bot.services.outbox import pacing
from bot.services.outbox.pacing import Rank, Ticket

_SLOW = 0.5
"""Seconds after which a lane no longer counts as busy, so that channels that hang cannot hold the others up."""
_LULL = 0.001
"""A round of the event loop this short had nobody to answer."""
_RUSH = 0.1
"""Seconds for which interactions that come together are all answered before anything is posted."""


class Lane(NamedTuple):
    channel_id: int
    urgent: bool
    """Posts are urgent. Edits are tidying, and wait for every post."""


class _Wish(NamedTuple):
    rank: Rank
    guild_id: int


@dataclass
class _Queue:
    """The lanes of one rank. Their servers take turns."""

    beside: int
    """How many lanes may be busy when one of these starts."""
    gives_way_for: float
    """Seconds between two starts while there is no lull. Discord voids an interaction that waits."""
    guilds: dict[int, dict[Lane, None]] = field(default_factory=dict)

    def add(self, lane: Lane, guild_id: int) -> None:
        self.guilds.setdefault(guild_id, {})[lane] = None

    def remove(self, lane: Lane, guild_id: int) -> None:
        del self.guilds[guild_id][lane]
        if not self.guilds[guild_id]:
            del self.guilds[guild_id]

    def take(self) -> Lane:
        guild_id = next(iter(self.guilds))
        lanes = self.guilds[guild_id] = self.guilds.pop(guild_id)  # It goes to the back.
        lane = next(iter(lanes))
        self.remove(lane, guild_id)
        return lane


class Scheduler:
    """A lane is busy until its first request goes. So few wait for the pacer, and any number for Discord's answer."""

    def __init__(self, serve: Callable[[Lane], Coroutine[Any, Any, None]]) -> None:
        self._serve = serve
        self._queues = {
            Rank.AWAITED_PING: _Queue(20, 0.02),  # Any longer, and a busy process could not use its allowance.
            Rank.AWAITED_POST: _Queue(12, 0.1),
            Rank.PING: _Queue(6, 0.5),
            Rank.POST: _Queue(4, 0.5),
            Rank.EDIT: _Queue(2, 2),
        }
        self._queued: dict[Lane, _Wish] = {}
        self._tickets: dict[Lane, Ticket] = {}
        self._running: dict[Lane, asyncio.Task[None]] = {}
        self._starter: asyncio.Task[None] | None = None
        self._again: dict[Lane, _Wish] = {}
        self._busy: dict[Lane, asyncio.TimerHandle] = {}
        self._later: dict[Lane, asyncio.TimerHandle] = {}
        self._watched: dict[Lane, asyncio.Event] = {}
        self._held = False
        self._committing = 0
        self.stopped = False

    def want(self, lane: Lane, rank: Rank = Rank.POST, guild_id: int = 0) -> None:
        """Lanes that come with no guild, as retries do, take their turns as one server."""
        if later := self._later.pop(lane, None):
            later.cancel()
        wish = _Wish(rank if lane.urgent else Rank.EDIT, guild_id)
        if lane in self._running:
            self._again[lane] = min(wish, self._again.get(lane, wish))
            self._hurry(lane, wish.rank)
            return
        if queued := self._queued.get(lane):
            if queued.rank <= wish.rank:
                return
            self._queues[queued.rank].remove(lane, queued.guild_id)
        self._queued[lane] = wish
        self._queues[wish.rank].add(lane, guild_id)
        self._fill()

    def want_later(self, lane: Lane, seconds: float) -> None:
        if earlier := self._later.pop(lane, None):
            earlier.cancel()
        if not self.stopped:
            self._later[lane] = asyncio.get_running_loop().call_later(seconds, self.want, lane)

    @contextmanager
    def held_back(self) -> Iterator[None]:
        """Meanwhile only what a player awaits is started."""
        self._held = True
        try:
            yield
        finally:
            self._held = False
            self._fill()

    @contextmanager
    def giving_way(self) -> Iterator[None]:
        """Meanwhile a player is waiting for the database, so a quiet event loop is no lull."""
        self._committing += 1
        try:
            yield
        finally:
            self._committing -= 1

    async def idle(self) -> None:
        while tasks := [*self._running.values(), *filter(None, [self._starter])]:
            await asyncio.wait(tasks)

    async def served(self, lane: Lane) -> None:
        """Wait until the lane has had the turn that it is taking or is queued for, if any."""
        if self._wanted(lane) and not self.stopped:
            await self._watched.setdefault(lane, asyncio.Event()).wait()

    def stop(self) -> None:
        """Start nothing more. Requests in flight run on: cancelling one can jam discord.py's rate limiter."""
        self.stopped = True
        for later in self._later.values():
            later.cancel()
        for watched in self._watched.values():
            watched.set()

    def _wanted(self, lane: Lane) -> bool:
        return lane in self._running or lane in self._queued

    def _hurry(self, lane: Lane, rank: Rank) -> None:
        if ticket := self._tickets.get(lane):
            ticket.rank = min(ticket.rank, rank)

    def _next(self) -> _Queue | None:
        last = Rank.AWAITED_POST if self._held else Rank.EDIT
        queue = next((each for rank, each in self._queues.items() if each.guilds and rank <= last), None)
        return queue if queue and len(self._busy) < queue.beside and not self.stopped else None

    def _fill(self) -> None:
        if not self._starter and self._next():
            self._starter = asyncio.create_task(self._start_in_lulls(), context=Context())

    async def _start_in_lulls(self) -> None:
        since = last_lull = perf_counter()
        while self._next():
            before = perf_counter()
            await asyncio.sleep(_LULL if self._committing else 0)
            is_lull = perf_counter() - before < _LULL and not self._committing
            last_lull = before if is_lull else last_lull
            queue = self._next()
            if queue and (is_lull or (before - last_lull > _RUSH and before - since > queue.gives_way_for)):
                self._start(queue.take())
                since = perf_counter()
        self._starter = None

    def _start(self, lane: Lane) -> None:
        rank = self._queued.pop(lane).rank
        # An edit that waits for the pacer holds its channel's bucket in discord.py, which this lane may need.
        self._hurry(Lane(lane.channel_id, urgent=False), rank)
        self._tickets[lane] = Ticket(rank, partial(self._on_turn, lane))
        self._watch_for_hanging(lane)
        self._running[lane] = asyncio.create_task(self._run(lane), context=Context())

    def _watch_for_hanging(self, lane: Lane) -> None:
        self._busy[lane] = asyncio.get_running_loop().call_later(_SLOW, self._on_slow, lane)

    def _on_slow(self, lane: Lane) -> None:
        if self._tickets[lane].in_line:
            self._watch_for_hanging(lane)
        else:
            self._make_way(lane)

    def _on_turn(self, lane: Lane) -> None:
        if not lane.urgent and lane in self._tickets:
            self._tickets[lane].rank = Rank.EDIT  # It is hurried for one request at most.
        self._make_way(lane)

    def _make_way(self, lane: Lane) -> None:
        if slow := self._busy.pop(lane, None):
            slow.cancel()
        self._fill()

    async def _run(self, lane: Lane) -> None:
        pacing.ticket.set(self._tickets[lane])
        try:
            await self._serve(lane)
        finally:
            del self._running[lane], self._tickets[lane]
            if lane in self._again:
                self.want(lane, *self._again.pop(lane))
            elif watched := self._watched.pop(lane, None):
                watched.set()
            self._make_way(lane)
