"""Starting without a network, without a database, or with too old an SQLite."""

import asyncio
import signal
import socket
import sqlite3
from contextlib import suppress

import pytest

from bot.config import SetupError, Unreachable
from bot.discord_ui import run
from tests.support.databases import empty_postgres, needs_postgres, typed
from tests.support.fake_discord import BotProcess, FakeDiscord
from tests.support.fake_discord.process import START_TIMEOUT
from tests.support.fake_discord.protocol import HOST, READY_LINE
from tests.support.live_game import LiveGame

LOGIN = "GET /users/@me"


@pytest.fixture
def closed_port():
    """A socket that is bound, so that its port is ours, but refuses connections until it listens."""
    with socket.socket() as ours:
        ours.bind((HOST, 0))
        yield ours


async def relay(source, sink):
    with suppress(ConnectionError):
        while data := await source.read(65536):
            sink.write(data)
    sink.close()


async def test_pauses_double_to_a_limit_and_a_lasting_fault_ends_them(monkeypatch):
    pauses = []

    async def sleep(seconds):
        pauses.append(seconds)

    async def attempt():
        if len(pauses) < 9:
            raise Unreachable("Away")
        raise SetupError("Wrong")

    monkeypatch.setattr(asyncio, "sleep", sleep)
    with pytest.raises(SetupError, match="Wrong"):
        await run.keep_trying(attempt)
    assert pauses == [1, 2, 4, 8, 16, 32, 64, 120, 120]


async def test_an_old_sqlite_is_named_before_anything_is_stored(settings, referee, monkeypatch, tmp_path):
    settings(DATABASE_URL="sqlite:///old.db")
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    cause = "needs SQLite 3.35 or later, and this Python has 3.34.1"
    assert f"PROBLEM Referee {cause}" in await referee("doctor", status=1)
    assert cause in await referee("db", "copy", "sqlite:///new.db", status=1)
    assert not list(tmp_path.glob("*.db"))


@pytest.mark.slow
async def test_the_bot_waits_for_discord_and_logs_in_once():
    async with FakeDiscord() as discord:
        outage = discord.faults.drop(LOGIN, share=1)
        discord.faults.rate_limit("GET /gateway/bot", via=False)
        async with BotProcess(discord, "run", wait=False) as bot:
            await bot.wait_for_output("Trying again in 1 s", START_TIMEOUT)
            outage.release()
            await bot.wait_for_output(READY_LINE, START_TIMEOUT)
            await LiveGame(discord, bot).open_lobby()
            assert "Could not connect to Discord: 429" in bot.output
            assert len(discord.gateway.identifies) == 1
            assert await bot.stop() == 0
            assert "ERROR" not in bot.output and "Traceback" not in bot.output


@pytest.mark.slow
async def test_a_signal_stops_the_bot_while_discord_is_silent():
    async with FakeDiscord() as discord:
        login = discord.faults.hold(LOGIN)
        async with BotProcess(discord, "run", wait=False) as bot:
            await login.reached(within=START_TIMEOUT)
            assert await bot.stop(signal.SIGINT) == 0
            assert bot.output == ""


@pytest.mark.slow
async def test_a_signal_stops_the_bot_while_it_waits_for_its_database(closed_port):
    env = {"DATABASE_URL": f"postgres://me:secret@{HOST}:{closed_port.getsockname()[1]}/games"}
    async with FakeDiscord() as discord, BotProcess(discord, "run", env=env, wait=False) as bot:
        await bot.wait_for_output("Trying again in 2 s", START_TIMEOUT)
        assert await bot.stop() == 0
        assert "Cannot use the database games" in bot.output and "secret" not in bot.output
        assert discord.requests == []


@needs_postgres
async def test_the_bot_starts_once_postgres_is_there(closed_port):
    async with empty_postgres() as url, FakeDiscord() as discord:

        async def forward(from_bot, to_bot):
            from_server, to_server = await asyncio.open_connection(url.host, url.port)
            await asyncio.gather(relay(from_bot, to_server), relay(from_server, to_bot))

        env = {"DATABASE_URL": typed(url.set(port=closed_port.getsockname()[1]))}
        async with BotProcess(discord, "run", env=env, wait=False) as bot:
            await bot.wait_for_output("Trying again in 1 s", START_TIMEOUT)
            async with await asyncio.start_server(forward, sock=closed_port):
                await bot.wait_for_output(READY_LINE, START_TIMEOUT)
                assert await bot.stop() == 0
