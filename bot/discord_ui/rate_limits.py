"""Keeping discord.py's rate limiter cheap when thousands of channels are active."""

from time import monotonic

from discord.http import HTTPClient

_BETWEEN_SWEEPS = 60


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
