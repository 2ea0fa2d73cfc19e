"""Telling a player that the bot cannot post in their channel, and what cures it."""

import discord

from bot.messages import Message
from bot.services.outbox.front_end import Obstacle
from engine.common.language import listing, tr


def notice(interaction: discord.Interaction, obstacle: Obstacle, lacking: tuple[str, ...]) -> Message:
    lines = [
        tr("I cannot post here, so nobody can see what has happened in the game."),
        *_cures(interaction, obstacle, lacking),
        tr(
            "Nothing is lost, and a prompt's clock starts only once it is posted. If the posts do not "
            "follow at once, use /board."
        ),
    ]
    return Message(text="\n".join(lines))


def _cures(interaction: discord.Interaction, obstacle: Obstacle, lacking: tuple[str, ...]) -> list[str]:
    channel, me = interaction.channel, interaction.client.user
    in_thread = isinstance(channel, discord.Thread)
    cures = []
    if lacking:
        cures.append(tr("Ask a moderator to grant me {lacking} here.", lacking=listing(lacking)))
    if obstacle == "locked" or (isinstance(channel, discord.Thread) and channel.locked):
        cures.append(tr("Ask a moderator to unlock this thread."))
    if obstacle == "no-access" and isinstance(channel, discord.Thread) and channel.is_private():
        name = me.display_name if me else "Referee"
        cures.append(
            tr("This thread is private. To let me in, mention me in a message here: type @ and pick {name}.", name=name)
        )
    if not cures:
        sending = tr("Send Messages in Threads") if in_thread else tr("Send Messages")
        needed = listing([tr("View Channel"), sending, tr("Attach Files")])
        cures.append(
            tr("Ask a moderator to check that I have {needed} here, and that I am not timed out.", needed=needed)
        )
    return cures
