"""What is added to discord.py's rate limiter."""

import asyncio
from unittest.mock import AsyncMock

import pytest
from discord import NotFound
from discord.http import HTTPClient, Route
from discord.webhook.async_ import AsyncWebhookAdapter

from bot.discord_ui import rate_limits
from tests.support.fake_discord import FakeDiscord


async def test_discord_py_sweeps_its_rate_limits_once_a_minute(monkeypatch):
    http, now, sweeps = HTTPClient(asyncio.get_running_loop()), [0], []
    monkeypatch.setattr(rate_limits, "monotonic", lambda: now[0])
    monkeypatch.setattr(HTTPClient, "_try_clear_expired_ratelimits", lambda self: sweeps.append(now[0]))
    rate_limits.sweep_seldom(http)
    for now[0] in range(150):
        http.get_ratelimit(f"channel {now[0]}")
    assert sweeps == [60, 120]


async def test_every_try_of_a_counted_request_waits_for_the_pacer_and_no_answer_does(monkeypatch):
    pacer = AsyncMock()
    http = HTTPClient(asyncio.get_running_loop(), connector=rate_limits.PacedConnector(pacer))
    async with FakeDiscord() as server:
        monkeypatch.setattr(Route, "BASE", f"{server.url}/api/v10")
        server.faults.rate_limit("GET /users/@me", retry_after=0)
        await http.static_login(server.token)
        with pytest.raises(NotFound):
            await AsyncWebhookAdapter().get_original_interaction_response(1, "token", session=http._HTTPClient__session)
        await http.close()
    assert [request.counted for request in server.requests] == [True, True, False]
    assert pacer.turn.await_count == 2
