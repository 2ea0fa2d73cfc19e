"""Finding a message that may have been posted already. Discord remembers a nonce for a few minutes only."""

import re
from contextlib import suppress
from datetime import UTC, datetime

import aiohttp
import discord

from bot import formatting
from bot.discord_ui import render
from bot.messages import Message

_MOST_MESSAGES = 300
_CLOCK_ERROR = 30
"""Seconds by which the host's clock may be ahead of Discord's."""
_DEADLINE = re.compile(r"<t:\d+:R>( at the earliest)?")


def floor(since: float, after_message: int) -> int:
    """The id above which a message that was sent since this time, and after this message, must be."""
    return max(discord.utils.time_snowflake(datetime.fromtimestamp(since - _CLOCK_ERROR, UTC)), after_message)


async def find(
    channel: discord.abc.Messageable, author: discord.ClientUser | None, message: Message, after: int
) -> discord.Message | None:
    """The earlier copy of a message. If the history cannot be read there is none: better twice than never."""
    with suppress(discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError):
        async for posted in channel.history(limit=_MOST_MESSAGES, after=discord.Object(after)):
            is_our_post = posted.author == author and posted.type is discord.MessageType.default
            if is_our_post and _says_the_same(posted, message):
                return posted
    return None


def _says_the_same(posted: discord.Message, message: Message) -> bool:
    """Deadlines are filled in as a message goes out, and odds are added only while its prompt is open."""
    said = _timeless(posted.content)
    if said == _timeless(formatting.content(render.unframed(message).text, message.ping)):
        return True
    framed = "".join(embed.description or "" for embed in posted.embeds)
    details = formatting.markdown(message.card.details) if message.card else ""
    same_details = framed.startswith(details.strip()) or details.startswith(framed)
    return same_details and said == _timeless(formatting.content(message.content, message.ping))


def _timeless(content: str) -> str:
    return _DEADLINE.sub("", content).strip()
