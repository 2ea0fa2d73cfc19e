"""Bounded waiting, so that a silent bot fails a test instead of hanging it."""

import asyncio

TIMEOUT = 10


class Changes:
    def __init__(self):
        self._changed = asyncio.Event()

    def notify(self):
        self._changed.set()
        self._changed = asyncio.Event()

    async def until(self, find, complain, within=TIMEOUT):
        """Return the first true result of find(), or raise TimeoutError(complain())."""
        try:
            async with asyncio.timeout(within):
                while not (found := find()):
                    await self._changed.wait()
        except TimeoutError:
            raise TimeoutError(f"After {within} s: {complain()}") from None
        return found
