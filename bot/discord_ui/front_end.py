"""Posting to Discord, with its failures sorted by what should happen next."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.discord_ui import render
from bot.messages import Message
from bot.services.app import App
from bot.services.outbox.front_end import Cause, Obstacle, Undelivered
from bot.services.transaction import Place

_HAS_THREAD = 160004
_CAUSES: dict[int, Cause] = {
    10003: "gone",  # Unknown channel
    10004: "forbidden",  # Unknown guild
    10008: "no-message",
    30046: "busy",  # Too many edits of an old message
    50083: "forbidden",  # Archived thread
    160005: "forbidden",  # Locked thread
    160006: "busy",  # Too many active threads
    200000: "rejected",  # AutoMod
    240000: "rejected",  # Link filter
}
_OBSTACLES: dict[int, Obstacle] = {50001: "no-access", 50083: "locked", 160005: "locked"}


@contextmanager
def sorting_failures() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        by_status: dict[int, Cause] = {400: "rejected", 413: "rejected", 401: "forbidden", 403: "forbidden"}
        cause = _CAUSES.get(error.code) or by_status.get(error.status, "busy")
        obstacle = _OBSTACLES.get(error.code, "permission")
        raise Undelivered(cause, f"HTTP {error.status}, code {error.code}", obstacle) from error
    except (aiohttp.ClientError, OSError, discord.RateLimited) as error:
        raise Undelivered("busy", type(error).__name__) from error


class DiscordFrontEnd:
    def __init__(self, client: discord.Client, app: Callable[[], App]) -> None:
        self._client, self._app = client, app

    async def send(self, place: Place, message: Message, nonce: str) -> int:
        arguments = await render.arguments(self._app(), message)
        try:
            with sorting_failures():
                sent: discord.Message = await self._channel(place).send(nonce=nonce, **arguments)
        except Undelivered as failure:
            if failure.cause != "no-message":
                raise
            # This nonce was posted before and somebody deleted the message.
            with sorting_failures():
                sent = await self._channel(place).send(**await render.arguments(self._app(), message))
        return sent.id

    async def edit(self, place: Place, message_id: int, message: Message) -> None:
        arguments = await render.arguments(self._app(), message, editing=True)
        with sorting_failures():
            await self._channel(place).get_partial_message(message_id).edit(**arguments)

    async def whisper(self, user_id: int, message: Message, nonce: str) -> None:
        with sorting_failures():
            channel = await self._client.create_dm(discord.Object(user_id))
            await channel.send(nonce=nonce, **await render.arguments(self._app(), message))

    async def open_thread(self, place: Place, message_id: int, name: str) -> int:
        with sorting_failures():
            try:
                # The message's own method needs the guild to be cached, which it is not at start-up.
                await self._client.http.start_thread_with_message(
                    place.channel_id, message_id, name=render.clip(name, 90), auto_archive_duration=10080
                )
            except discord.HTTPException as error:
                if error.code != _HAS_THREAD:
                    raise
        return message_id

    def _channel(self, place: Place) -> discord.PartialMessageable:
        # Needs no cache, which would miss archived threads.
        return self._client.get_partial_messageable(place.channel_id, guild_id=place.guild_id)
