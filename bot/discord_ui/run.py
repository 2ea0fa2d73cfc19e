"""Running the client until a signal says stop, and waiting for a network or a database that is not there yet."""

import asyncio
import logging
import signal
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from http import HTTPStatus
from typing import Any

import aiohttp
import discord

from bot.config import Config, SetupError, Unreachable
from bot.discord_ui.client import RefereeClient
from bot.services.lookup import answers, verdicts
from bot.services.workers import interpreter, pool
from bot.store import backups
from bot.store.process_lock import Claim, claim

logger = logging.getLogger(__name__)

_LAST_WORDS = 4
"""Seconds to shut down in. Some hosts kill a process after 5."""
_FIRST_PAUSE, _LONGEST_PAUSE = 1, 120
"""Seconds between attempts to start. Even at the longest, a day holds fewer than Discord's ration of 1,000 logins."""


async def serve(config: Config) -> None:
    stopping = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows has no signal handlers in its event loop.
            asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    # The bot has no voice, and warnings about it would bury the line that matters.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    await _until(stopping, keep_trying(lambda: _hold_database(config)))


async def keep_trying(attempt: Callable[[], Awaitable[None]]) -> None:
    """Repeat an attempt, ever less often, for as long as something that it needs is out of reach."""
    pause = _FIRST_PAUSE
    while True:
        try:
            return await attempt()
        except Unreachable as error:
            logger.warning("%s. Trying again in %d s.", str(error).rstrip("."), pause)
        await asyncio.sleep(pause)
        pause = min(2 * pause, _LONGEST_PAUSE)


async def _hold_database(config: Config) -> None:
    # The database is checked first: a crash loop that logs in each time gets the token reset.
    async with claim(config.url, config.shards) as held:
        await backups.migrate_safely(config.url, config.backups)
        answers.index()  # Now, and not while the first player to ask is waiting.
        verdicts.warm_up()
        interpreter.settle()
        async with pool.processes():
            await _until(held.lost, keep_trying(lambda: _run_client(config, held)))
        if held.lost.is_set():
            raise SetupError("The connection to PostgreSQL was lost, and with it the claim to these shards.")


async def _run_client(config: Config, held: Claim) -> None:
    shards = config.shards if config.shard_count else None
    client = RefereeClient(config.url, shards, config.backups, config.discord_rate_limit)
    client.app.backups = config.backups
    client.app.watch_for_freezes()
    held.on_nudge = lambda: client.dispatch("nudge")
    token = config.discord_token.get_secret_value() if config.discord_token else ""
    connection = asyncio.create_task(_connect(client, token))
    try:
        await asyncio.shield(connection)  # The last answers and posts need it, so it is cancelled after them.
    finally:
        held.on_nudge = lambda: None
        with suppress(TimeoutError):
            await asyncio.wait_for(client.shut_down(), _LAST_WORDS)
        connection.cancel()


async def _connect(client: RefereeClient, token: str) -> None:
    try:
        await client.start(token)
    except discord.LoginFailure:
        raise SetupError("Discord rejected DISCORD_TOKEN. Copy a new one from the developer portal.") from None
    except (aiohttp.ClientError, OSError, discord.DiscordException) as error:
        raise _explain(error) from None


def _explain(error: BaseException) -> SetupError:
    if isinstance(error, discord.GatewayNotFound) and error.__cause__:
        error = error.__cause__  # Its own words hide what Discord answered.
    cause = " ".join(str(error).split())[:300] or "it did not answer"
    failure = Unreachable if _may_pass(error) else SetupError
    return failure(f"Could not connect to Discord: {cause}")


def _may_pass(error: BaseException) -> bool:
    """These all come before the gateway, so trying again spends no login. There, discord.py reconnects by itself."""
    if isinstance(error, discord.HTTPException):
        return error.status >= HTTPStatus.INTERNAL_SERVER_ERROR or error.status == HTTPStatus.TOO_MANY_REQUESTS
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return False
    return isinstance(error, aiohttp.ClientError | OSError)


async def _until(event: asyncio.Event, tx: Coroutine[Any, Any, None]) -> None:
    """Do the work. If the event comes first, cancel the work and let it tidy up."""
    working = asyncio.create_task(tx)
    waiting = asyncio.create_task(event.wait())
    try:
        await asyncio.wait((working, waiting), return_when=asyncio.FIRST_COMPLETED)
    finally:
        waiting.cancel()
        working.cancel()
        await asyncio.wait((working,))
    if not working.cancelled():
        working.result()
