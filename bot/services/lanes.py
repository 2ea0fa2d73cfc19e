"""Deciding which channel's outbox is served next. An idle bot has no task running and nothing polls."""

import asyncio
from collections.abc import Callable, Coroutine
from contextvars import Context
from typing import Any, NamedTuple

_BACKLOG, _TIDYING = 4, 2
"""How many lanes may be busy when another of this sort starts."""
_SLOW = 0.5
"""Seconds after which a lane no longer counts as busy, so that channels that hang cannot hold the others up."""


class Lane(NamedTuple):
    channel_id: int
    urgent: bool
    """Posts are urgent. Edits are tidying, and wait for every post."""


class Lanes:
    def __init__(self, serve: Callable[[Lane], Coroutine[Any, Any, None]]) -> None:
        self._serve = serve
        self._queues: dict[bool, dict[Lane, None]] = {True: {}, False: {}}
        self._running: dict[Lane, asyncio.Task[None]] = {}
        self._again: dict[Lane, bool] = {}
        self._busy: dict[Lane, asyncio.TimerHandle] = {}
        self._later: dict[Lane, asyncio.TimerHandle] = {}
        self.stopped = False

    def want(self, lane: Lane, at_once: bool = False) -> None:
        if later := self._later.pop(lane, None):
            later.cancel()
        if lane in self._running:
            self._again[lane] = at_once or self._again.get(lane, False)
        elif at_once and not self.stopped:
            self._start(lane)
        else:
            self._queues[lane.urgent][lane] = None
            self._fill()

    def want_later(self, lane: Lane, seconds: float) -> None:
        if not self.stopped:
            self._later[lane] = asyncio.get_running_loop().call_later(seconds, self.want, lane)

    async def idle(self) -> None:
        while self._running:
            await asyncio.wait(self._running.values())

    def stop(self) -> None:
        """Start nothing more. Requests in flight run on: cancelling one can jam discord.py's rate limiter."""
        self.stopped = True
        for later in self._later.values():
            later.cancel()

    def _fill(self) -> None:
        for queue, most in ((self._queues[True], _BACKLOG), (self._queues[False], _TIDYING)):
            while queue and len(self._busy) < most and not self.stopped:
                self._start(next(iter(queue)))

    def _start(self, lane: Lane) -> None:
        self._queues[lane.urgent].pop(lane, None)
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
            self._make_way(lane)
