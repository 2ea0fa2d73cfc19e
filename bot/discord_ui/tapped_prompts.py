"""Editing a prompt through the token of a tap on it. Such requests do not count against Discord's global limit.

The outbox still decides what is edited, and when. This is only a cheaper route, so it can fail, or be forgotten in a
restart, and nothing is lost.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta
from typing import TypeVar

import aiohttp
import discord

logger = logging.getLogger(__name__)

T = TypeVar("T")
_LASTS = timedelta(minutes=14)
"""A token dies after 15."""
_MOST = 1000
_FOR_THE_ANSWER, _FOR_THE_EDIT = 1, 5
"""Seconds. Unlike a request to a channel, one with a token is safe to cancel."""


class TappedPrompts:
    def __init__(self) -> None:
        self._taps: dict[int, discord.Interaction] = {}
        """By message, oldest first: a tap whose original response is that message."""
        self._unanswered: dict[int, tuple[int, asyncio.Event]] = {}
        """By message: the id of a tap that is being worked out, and what tells of its first response."""

    def expect(self, tap: discord.Interaction) -> None:
        """Its move may reach the outbox before Discord has taken its answer."""
        if tap.message and tap.message.id not in self._unanswered:
            self._unanswered[tap.message.id] = tap.id, asyncio.Event()

    def answered(self, tap: discord.Interaction) -> None:
        """Keep the token if the answer lets it reach the prompt. Every expected tap must come here."""
        if tap.message is None:
            return
        prompt = tap.message.id
        if tap.response.type is discord.InteractionResponseType.deferred_message_update:
            self.forget(prompt)
            self._taps[prompt] = tap
            if len(self._taps) > _MOST:
                self.forget(next(iter(self._taps)))
        if prompt in self._unanswered and self._unanswered[prompt][0] == tap.id:
            self._unanswered.pop(prompt)[1].set()

    def forget(self, message_id: int) -> None:
        self._taps.pop(message_id, None)

    async def through(self, message_id: int, request: Callable[[discord.Interaction], Awaitable[T]]) -> T | None:
        """Make the request with a tap on this message. None means that it must go by way of the channel."""
        if message_id not in self._taps and message_id in self._unanswered:
            with suppress(TimeoutError):
                async with asyncio.timeout(_FOR_THE_ANSWER):
                    await self._unanswered[message_id][1].wait()
        tap = self._taps.get(message_id)
        if tap and discord.utils.utcnow() - tap.created_at < _LASTS:
            try:
                async with asyncio.timeout(_FOR_THE_EDIT):
                    return await request(tap)
            except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
                logger.info("a tap's token would not do (%s)", type(error).__name__)
        self.forget(message_id)
        return None


def on_a_public_card(tap: discord.Interaction) -> bool:
    """Say whether its token may edit the message. A token would get round a server's ban on embeds or files."""
    public = tap.message is not None and not tap.message.flags.ephemeral
    return public and tap.app_permissions.embed_links and tap.app_permissions.attach_files
