"""Greeting a server that has just added the bot."""

import logging
from datetime import timedelta

import discord

from bot.commands import front_door
from bot.services.outbox.front_end import FrontEnd, Undelivered
from bot.services.transaction import Place

logger = logging.getLogger(__name__)

STATUS = discord.CustomActivity("/help to start a game")  # not shown in any one server
_FRESH = timedelta(minutes=2)
"""Discord may announce a server again after an outage. Within this time, the nonce stops a second post."""


async def greet(front: FrontEnd, guild: discord.Guild) -> None:
    """It is tried once and not queued, since a welcome that comes days later is only noise."""
    joined = guild.me and guild.me.joined_at
    if not joined or discord.utils.utcnow() - joined > _FRESH or (channel := _where(guild)) is None:
        return
    try:
        await front.send(Place(guild.id, channel.id), front_door.card(), f"{guild.id:x}{int(joined.timestamp()):x}")
    except Undelivered as failure:
        logger.info("guild=%s could not be welcomed (%s)", guild.id, failure)


def _where(guild: discord.Guild) -> discord.TextChannel | None:
    """Prefer the server's own channel for greetings, and then the first in which everyone may talk."""
    allowed = [each for each in guild.text_channels if _may_post(each, guild.me) and not each.is_news()]
    if guild.system_channel in allowed:
        return guild.system_channel
    return min(allowed, key=lambda each: not _may_post(each, guild.default_role), default=None)


def _may_post(channel: discord.TextChannel, who: discord.Member | discord.Role) -> bool:
    rights = channel.permissions_for(who)
    return rights.view_channel and rights.send_messages
