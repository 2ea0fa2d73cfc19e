"""Adjustments to discord.py's rate limiter, which learns of the global limit only by breaking it."""

from time import monotonic
from typing import Any

import aiohttp
from aiohttp.connector import Connection
from discord.http import HTTPClient, Ratelimit

from bot.services.outbox.pacing import Pacer

LONGEST_WAIT = 30.0
"""Seconds that a request may sleep on a rate limit. A longer wait fails at once. discord.py allows no less."""
_BETWEEN_SWEEPS = 60


class PacedConnector(aiohttp.TCPConnector):
    """Each try asks for a connection after discord.py's own waits, so no counted request escapes the pacer."""

    def __init__(self, pacer: Pacer) -> None:
        super().__init__(limit=0)
        self._pacer = pacer

    async def connect(self, req: aiohttp.ClientRequest, *others: Any, **named: Any) -> Connection:
        if "Authorization" in req.headers:  # Answers to interactions go without the token, and are not counted.
            await self._pacer.turn()
        return await super().connect(req, *others, **named)


def use_whole_allowance(http: HTTPClient) -> None:
    """Given a longest wait, discord.py refuses a request whose bucket resets later than that, even with requests left.

    That would allow one new thread every five minutes. So a bucket with requests left forgets when it resets, and
    learns it again from the next answer.
    """
    find_bucket = http.get_ratelimit

    def bucket_for(key: str) -> Ratelimit:
        bucket = find_bucket(key)
        if bucket.remaining > 0 and bucket.reset_after > LONGEST_WAIT and not bucket.is_expired():
            bucket.expires = None
        return bucket

    vars(http)["get_ratelimit"] = bucket_for


def sweep_seldom(http: HTTPClient) -> None:
    """Before each new bucket, discord.py searches all the others for stale ones. There are a few to a channel."""
    sweep = getattr(http, "_try_clear_expired_ratelimits", None)
    if sweep is None:  # It is private, so a later discord.py may do without it.
        return
    due = monotonic() + _BETWEEN_SWEEPS

    def when_due() -> None:
        nonlocal due
        if monotonic() >= due:
            due = monotonic() + _BETWEEN_SWEEPS
            sweep()

    vars(http)["_try_clear_expired_ratelimits"] = when_due
