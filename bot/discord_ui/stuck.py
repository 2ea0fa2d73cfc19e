"""Telling a player that the bot cannot post in their channel, and what cures it."""

import discord

from bot.messages import Message
from bot.services.outbox.front_end import Obstacle
from engine.common.markup import listing


def notice(interaction: discord.Interaction, obstacle: Obstacle, lacking: tuple[str, ...]) -> Message:
    lines = [
        "I cannot post here, so nobody can see what has happened in the game.",
        *_cures(interaction, obstacle, lacking),
        "Nothing is lost, and a prompt's clock starts only once it is posted. "
        "If the posts do not follow at once, use /board.",
    ]
    return Message(text="\n".join(lines))


def _cures(interaction: discord.Interaction, obstacle: Obstacle, lacking: tuple[str, ...]) -> list[str]:
    channel, me = interaction.channel, interaction.client.user
    in_thread = isinstance(channel, discord.Thread)
    cures = []
    if lacking:
        cures.append(f"Ask a moderator to grant me {listing(lacking)} here.")
    if obstacle == "locked" or (isinstance(channel, discord.Thread) and channel.locked):
        cures.append("Ask a moderator to unlock this thread.")
    if obstacle == "no-access" and isinstance(channel, discord.Thread) and channel.is_private():
        name = me.display_name if me else "Referee"
        cures.append(f"This thread is private. To let me in, mention me in a message here: type @ and pick {name}.")
    if not cures:
        sending = "Send Messages in Threads" if in_thread else "Send Messages"
        needed = listing(["View Channel", sending, "Attach Files"])
        cures.append(f"Ask a moderator to check that I have {needed} here, and that I am not timed out.")
    return cures
