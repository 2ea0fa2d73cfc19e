"""Running the client until a signal says stop."""

import asyncio
import gc
import signal
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

import aiohttp
import discord

from bot.config import Config, SetupError
from bot.discord_ui.client import RefereeClient
from bot.services import lookup
from bot.store import backups
from bot.store.claim import claim

_LAST_WORDS = 4
"""Seconds to shut down in. Some hosts kill a process after 5."""


async def serve(config: Config) -> None:
    stopping = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows has no signal handlers in its event loop.
            asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    # The bot has no voice, and warnings about it would bury the line that matters.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    # The database is checked first: a crash loop that logs in each time gets the token reset.
    async with claim(config.url, config.shards) as held:
        await backups.migrate_safely(config.url, config.backups)
        lookup.index()  # Now, and not while the first player to ask is waiting.
        gc.freeze()
        client = RefereeClient(config.url, config.shards if config.shard_count else None, config.backups)
        held.on_nudge = lambda: client.dispatch("nudge")
        token = config.discord_token.get_secret_value() if config.discord_token else ""
        tasks = [asyncio.create_task(each) for each in (_connect(client, token), stopping.wait(), held.lost.wait())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            await _briefly(client.shut_down())
            for task in tasks:
                task.cancel()
        if tasks[0] in done:
            tasks[0].result()
        elif held.lost.is_set():
            raise SetupError("The connection to PostgreSQL was lost, and with it the claim to these shards.")


async def _connect(client: RefereeClient, token: str) -> None:
    try:
        await client.start(token)
    except discord.LoginFailure:
        raise SetupError("Discord rejected DISCORD_TOKEN. Copy a new one from the developer portal.") from None
    except (aiohttp.ClientError, OSError, discord.DiscordException) as error:
        raise SetupError(f"Could not connect to Discord: {' '.join(str(error).split())}") from None


async def _briefly(closing: Coroutine[Any, Any, None]) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(closing, _LAST_WORDS)
