"""Deciding which channel's outbox is served next. An idle bot has no task running and nothing polls."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from contextvars import Context
from dataclasses import dataclass, field
from math import inf
from time import perf_counter
from typing import Any, NamedTuple

_SLOW = 0.5
"""Seconds after which a lane no longer counts as busy, so that channels that hang cannot hold the others up."""
_LULL = 0.001
"""A round of the event loop this short had nobody to answer."""


class Lane(NamedTuple):
    channel_id: int
    urgent: bool
    """Posts are urgent. Edits are tidying, and wait for every post."""


@dataclass
class _Queue:
    beside: float
    """How many lanes may be busy when one of these starts."""
    gives_way_for: float
    """Seconds for which it gives way to interactions, which Discord voids if they wait."""
    lanes: dict[Lane, None] = field(default_factory=dict)


class Scheduler:
    def __init__(self, serve: Callable[[Lane], Coroutine[Any, Any, None]]) -> None:
        self._serve = serve
        self._queues = self._awaited, self._backlog, self._tidying = _Queue(inf, 0.1), _Queue(4, 0.5), _Queue(2, 2)
        self._running: dict[Lane, asyncio.Task[None]] = {}
        self._starter: asyncio.Task[None] | None = None
        self._again: dict[Lane, bool] = {}
        self._busy: dict[Lane, asyncio.TimerHandle] = {}
        self._later: dict[Lane, asyncio.TimerHandle] = {}
        self._watched: dict[Lane, asyncio.Event] = {}
        self._held = False
        self.stopped = False

    def want(self, lane: Lane, awaited: bool = False) -> None:
        if later := self._later.pop(lane, None):
            later.cancel()
        if lane in self._running:
            self._again[lane] = awaited or self._again.get(lane, False)
        else:
            self._queue_for(lane, awaited).lanes[lane] = None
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
        return lane in self._running or any(lane in queue.lanes for queue in self._queues)

    def _queue_for(self, lane: Lane, awaited: bool) -> _Queue:
        if awaited:
            return self._awaited
        return self._backlog if lane.urgent else self._tidying

    def _next(self) -> _Queue | None:
        eligible = [self._awaited] if self._held else self._queues
        queue = next((each for each in eligible if each.lanes), None)
        return queue if queue and len(self._busy) < queue.beside and not self.stopped else None

    def _fill(self) -> None:
        if not self._starter and self._next():
            self._starter = asyncio.create_task(self._start_in_lulls(), context=Context())

    async def _start_in_lulls(self) -> None:
        since = perf_counter()
        while self._next():
            before = perf_counter()
            await asyncio.sleep(0)
            if (queue := self._next()) and (perf_counter() - before < _LULL or before - since > queue.gives_way_for):
                self._start(next(iter(queue.lanes)))
                since = perf_counter()
        self._starter = None

    def _start(self, lane: Lane) -> None:
        for queue in self._queues:
            queue.lanes.pop(lane, None)
        self._busy[lane] = asyncio.get_running_loop().call_later(_SLOW, self._make_way, lane)
        self._running[lane] = asyncio.create_task(self._run(lane), context=Context())

    def _make_way(self, lane: Lane) -> None:
        if slow := self._busy.pop(lane, None):
            slow.cancel()
        self._fill()

    async def _run(self, lane: Lane) -> None:
        try:
            await self._serve(lane)
        finally:
            del self._running[lane]
            if lane in self._again:
                self.want(lane, self._again.pop(lane))
            elif watched := self._watched.pop(lane, None):
                watched.set()
            self._make_way(lane)
