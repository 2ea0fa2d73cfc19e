"""Posting to Discord, with its failures sorted by what should happen next."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from copy import copy
from time import monotonic

import aiohttp
import discord

from bot.discord_ui import history, render
from bot.discord_ui.tapped_prompts import TappedPrompts
from bot.messages import Message
from bot.services.app import App
from bot.services.outbox.front_end import Cause, Obstacle, Undelivered
from bot.services.transaction import Place

_HAS_THREAD = 160004
_PICTURES_A_SECOND, _PICTURES_IN_HAND = 4, 100
"""About a tenth of one core. Posts beyond that go without a picture."""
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
        raise Undelivered(
            cause,
            f"HTTP {error.status}, code {error.code}",  # not shown
            obstacle,
        ) from error
    except discord.RateLimited as error:
        raise Undelivered("busy", "rate limited", retry_after=error.retry_after) from error  # not shown
    except (aiohttp.ClientError, OSError) as error:
        raise Undelivered("busy", type(error).__name__) from error


def _lacks_permission(failure: Undelivered) -> bool:
    return failure.cause == "forbidden" and failure.obstacle == "permission"


class DiscordFrontEnd:
    def __init__(self, client: discord.Client, app: Callable[[], App]) -> None:
        self._client, self._app = client, app
        self.taps = TappedPrompts()
        self._pictures, self._counted = float(_PICTURES_IN_HAND), monotonic()
        self._look_after: int | None = None
        """If set, the history after this id is searched for each message before it is sent."""

    def rechecking(self, since: float, after_message: int) -> "DiscordFrontEnd":
        front = copy(self)
        front._look_after = history.floor(since, after_message)
        return front

    def may_draw(self) -> bool:
        now = monotonic()
        self._pictures = min(_PICTURES_IN_HAND, self._pictures + (now - self._counted) * _PICTURES_A_SECOND)
        self._counted = now
        if self._pictures < 1:
            return False
        self._pictures -= 1
        return True

    async def send(self, place: Place, message: Message, nonce: str) -> int:
        if earlier := await self._earlier_copy(self._channel(place), message):
            with suppress(Undelivered):  # Its deadline runs from now.
                await self.edit(place, earlier.id, message)
            return earlier.id
        try:
            sent = await self._send(place, message, nonce)
        except Undelivered as failure:
            if not (message.framed and _lacks_permission(failure)):
                raise
            return (await self._send(place, render.unframed(message), nonce)).id
        if message.framed and not sent.embeds:  # Without Embed Links, Discord may drop the card and post the rest.
            with suppress(Undelivered):
                await self._edit(place, sent.id, render.unframed(message))
        return sent.id

    async def edit(self, place: Place, message_id: int, message: Message) -> None:
        try:
            edited = await self._edit(place, message_id, message)
            shown = bool(edited.embeds)
        except Undelivered as failure:
            if not (message.framed and (_lacks_permission(failure) or failure.cause == "rejected")):
                raise
            shown = False
        if message.framed and not shown:
            await self._edit(place, message_id, render.unframed(message))

    async def delete(self, place: Place, message_id: int) -> None:
        async def with_token(tap: discord.Interaction) -> bool:
            await tap.delete_original_response()
            self.taps.forget(message_id)
            return True

        if not await self.taps.through(message_id, with_token):
            with sorting_failures():
                await self._channel(place).get_partial_message(message_id).delete()

    async def _earlier_copy(self, channel: discord.abc.Messageable, message: Message) -> discord.Message | None:
        if self._look_after is None:
            return None
        return await history.find(channel, self._client.user, message, self._look_after)

    async def _send(self, place: Place, message: Message, nonce: str) -> discord.Message:
        sent: discord.Message
        try:
            with sorting_failures():
                sent = await self._channel(place).send(nonce=nonce, **await render.arguments(self._app(), message))
        except Undelivered as failure:
            if failure.cause != "no-message":
                raise
            # This nonce was posted before and somebody deleted the message.
            with sorting_failures():
                sent = await self._channel(place).send(**await render.arguments(self._app(), message))
        return sent

    async def _edit(self, place: Place, message_id: int, message: Message) -> discord.Message:
        async def with_token(tap: discord.Interaction) -> discord.Message:
            return await tap.edit_original_response(**await render.arguments(self._app(), message, editing=True))

        if edited := await self.taps.through(message_id, with_token):
            if not message.news:  # It has come to rest.
                self.taps.forget(message_id)
            return edited
        arguments = await render.arguments(self._app(), message, editing=True)
        with sorting_failures():
            return await self._channel(place).get_partial_message(message_id).edit(**arguments)

    async def whisper(self, user_id: int, message: Message, nonce: str) -> None:
        with sorting_failures():
            channel = await self._client.create_dm(discord.Object(user_id))
            if not await self._earlier_copy(channel, message):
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

    async def rename_thread(self, thread: Place, name: str) -> None:
        with sorting_failures():
            await self._client.http.edit_channel(thread.channel_id, name=render.clip(name, 90))

    async def archive_thread(self, thread: Place) -> None:
        """A thread's maker needs no permission for this. If a post reopens it, it is hidden again after a day."""
        with sorting_failures():
            await self._client.http.edit_channel(thread.channel_id, archived=True, auto_archive_duration=1440)

    def _channel(self, place: Place) -> discord.PartialMessageable:
        # Needs no cache, which would miss archived threads.
        return self._client.get_partial_messageable(place.channel_id, guild_id=place.guild_id)
