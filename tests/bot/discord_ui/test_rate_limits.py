"""The sweep of discord.py's rate limits runs seldom."""

import asyncio

from discord.http import HTTPClient

from bot.discord_ui import rate_limits


async def test_discord_py_sweeps_its_rate_limits_once_a_minute(monkeypatch):
    http, now, sweeps = HTTPClient(asyncio.get_running_loop()), [0], []
    monkeypatch.setattr(rate_limits, "monotonic", lambda: now[0])
    monkeypatch.setattr(HTTPClient, "_try_clear_expired_ratelimits", lambda self: sweeps.append(now[0]))
    rate_limits.sweep_seldom(http)
    for now[0] in range(150):
        http.get_ratelimit(f"channel {now[0]}")
    assert sweeps == [60, 120]
