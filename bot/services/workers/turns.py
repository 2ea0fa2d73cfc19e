"""Standing in line for a worker. Each user holds one place, so her many requests never keep another user waiting."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, nullcontext
from contextvars import ContextVar

from bot.locks import Locks
from engine.common.language import tr
from engine.common.refusal import Refusal

_asker: ContextVar[int | None] = ContextVar("asker", default=None)


@contextmanager
def asked_by(user_id: int) -> Iterator[None]:
    """Count the jobs begun inside this block as this user's. Any other job is the bot's own."""
    token = _asker.set(user_id)
    try:
        yield
    finally:
        _asker.reset(token)


class Line:
    def __init__(self, at_once: int, most_each: int) -> None:
        self._running = asyncio.Semaphore(at_once)
        self._most_each = most_each
        self._places: Locks[int] = Locks()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """A user's next job joins the back of the line only when her last one is done."""
        user_id = _asker.get()
        if user_id is not None and self._places.wanted(user_id) >= self._most_each:
            raise Refusal(
                tr("I am still working on what you asked for earlier. Please try again once I have answered.")
            )
        async with nullcontext() if user_id is None else self._places.of(user_id), self._running:
            yield
