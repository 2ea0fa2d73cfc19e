"""Keeping under Discord's limit on requests a second, with the most pressing request first."""

import asyncio
from collections.abc import Callable
from contextvars import Context, ContextVar
from dataclasses import dataclass
from enum import IntEnum

from aiolimiter import AsyncLimiter

from bot.shards import Shards

_USED = 0.96
"""The rest of the limit is for requests that the network bunches together."""
_BURST = 2
"""Requests that may go at once. With only one, a timer that rings late would waste some of the allowance."""


class Rank(IntEnum):
    """The lowest goes first. What a player has just caused goes ahead of what a timer or a restart has."""

    AWAITED_PING = 0
    AWAITED_POST = 1
    PING = 2
    POST = 3
    EDIT = 4

    @classmethod
    def of_post(cls, awaited: bool, pings: bool) -> "Rank":
        if awaited:
            return cls.AWAITED_PING if pings else cls.AWAITED_POST
        return cls.PING if pings else cls.POST


@dataclass
class Ticket:
    """A task's place in the line. Its rank may change while it waits."""

    rank: Rank
    on_turn: Callable[[], None] = lambda: None
    in_line: bool = False


ticket = ContextVar[Ticket | None]("ticket", default=None)
"""A request without one is not the outbox's, so an interaction may be waiting for it."""


class Pacer:
    """Each process takes its shards' share of the limit, so that processes need not talk to each other."""

    def __init__(self, limit: int, shards: Shards) -> None:
        allowance = _USED * limit * len(shards.ids) / shards.count
        # Any one second can hold a whole burst and a second's refill, so the two together must fit.
        burst = max(1, min(_BURST, allowance / 10))
        refill = max(allowance - burst, allowance / 2)
        self._limiter = AsyncLimiter(burst, burst / refill)
        self._line: dict[asyncio.Future[None], Ticket] = {}
        self._caller: asyncio.Task[None] | None = None

    async def turn(self) -> None:
        """Wait until one request may go."""
        mine = ticket.get() or Ticket(Rank.AWAITED_PING)
        if self._caller or not self._limiter.has_capacity():
            await self._wait_in_line(mine)
        else:
            await self._limiter.acquire()
        mine.on_turn()

    async def _wait_in_line(self, mine: Ticket) -> None:
        called = asyncio.get_running_loop().create_future()
        self._line[called], mine.in_line = mine, True
        self._caller = self._caller or asyncio.create_task(self._call_in_order(), context=Context())
        try:
            await called
        finally:
            mine.in_line = False

    async def _call_in_order(self) -> None:
        """The limiter knows no ranks, so only this task waits on it, and chooses once there is room."""
        while self._line:
            await self._limiter.acquire()
            first = min(self._line, key=lambda each: self._line[each].rank)
            del self._line[first]
            if not first.cancelled():
                first.set_result(None)
        self._caller = None
