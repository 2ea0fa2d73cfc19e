"""Standing in line for a worker. Each user holds one place, so her many requests never keep another user waiting."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from engine.common.refusal import Refusal

_asker: ContextVar[int | None] = ContextVar("asker", default=None)


@contextmanager
def asked_by(user_id: int) -> Iterator[None]:
    """Jobs that are begun meanwhile are this user's. All others are the bot's own."""
    token = _asker.set(user_id)
    try:
        yield
    finally:
        _asker.reset(token)


@dataclass
class _Place:
    held: asyncio.Lock = field(default_factory=asyncio.Lock)
    jobs: int = 0


class Line:
    def __init__(self, at_once: int, most_each: int) -> None:
        self._running = asyncio.Semaphore(at_once)
        self._most_each = most_each
        self._places: dict[int, _Place] = {}

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """A user's next job joins the back of the line only when her last one is done."""
        async with self._askers_place(), self._running:
            yield

    @asynccontextmanager
    async def _askers_place(self) -> AsyncIterator[None]:
        user_id = _asker.get()
        if user_id is None:
            yield
            return
        place = self._places.setdefault(user_id, _Place())
        if place.jobs >= self._most_each:
            raise Refusal("I am still working on what you asked for earlier. Please try again once I have answered.")
        place.jobs += 1
        try:
            async with place.held:
                yield
        finally:
            place.jobs -= 1
            if not place.jobs:
                del self._places[user_id]
