"""Which other channels of a server a member can see."""

import aiohttp
import discord


async def may_see(interaction: discord.Interaction, channel_id: int) -> bool:
    """Say whether the asker can read this channel or thread. Whatever cannot be found out counts as no."""
    guild, member = interaction.client.get_guild(interaction.guild_id or 0), interaction.user
    if guild is None or guild.unavailable or not isinstance(member, discord.Member):
        return False
    try:
        # Archived threads are not cached.
        channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
        governing = channel.parent if isinstance(channel, discord.Thread) else channel
        if governing is None:
            return False
        rights = governing.permissions_for(member)
        if not (rights.view_channel and rights.read_message_history):
            return False
        if isinstance(channel, discord.Thread) and channel.is_private() and not rights.manage_threads:
            await channel.fetch_member(member.id)  # Discord answers 404 for anyone who is not in the thread.
    except (discord.DiscordException, aiohttp.ClientError, OSError):
        return False
    return True
