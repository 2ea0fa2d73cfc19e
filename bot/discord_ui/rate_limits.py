"""Adjustments to discord.py's rate limiter."""

from time import monotonic

from discord.http import HTTPClient, Ratelimit

LONGEST_WAIT = 30.0
"""Seconds that a request may sleep on a rate limit. A longer wait fails at once. discord.py allows no less."""
_BETWEEN_SWEEPS = 60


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
