"""Adjustments to discord.py's rate limiter, which learns of the global limit only by breaking it."""

from time import monotonic

import aiohttp
from discord.http import HTTPClient, Ratelimit

from bot.services.outbox.pacing import Pacer

LONGEST_WAIT = 30.0
"""Seconds that a request may sleep on a rate limit. A longer wait fails at once. discord.py allows no less."""
_BETWEEN_SWEEPS = 60


def paced_by(pacer: Pacer) -> aiohttp.TraceConfig:
    """This hook comes after discord.py's own waits and before each of its tries, so no counted request escapes it."""

    async def wait(session: object, context: object, request: aiohttp.TraceRequestStartParams) -> None:
        if "Authorization" in request.headers:  # Answers to interactions go without the token, and are not counted.
            await pacer.turn()

    hooks = aiohttp.TraceConfig()
    hooks.on_request_start.append(wait)
    return hooks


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
