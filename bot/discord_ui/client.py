"""The discord.py client, and running it until a signal says stop."""

import asyncio
import hashlib
import json
import logging
import signal
from contextlib import suppress

import aiohttp
import discord
from discord import app_commands
from sqlalchemy import URL, select

from bot.config import SetupError
from bot.discord_ui import interactions, tree
from bot.discord_ui.front import DiscordFront
from bot.services import channels
from bot.services.app import App
from bot.services.work import Place
from bot.store.database import upsert
from bot.store.migrate import migrate
from bot.store.schema import facts

logger = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
)


class RefereeClient(discord.AutoShardedClient):
    """The database at `url` must already be migrated."""

    def __init__(self, url: URL) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        front = DiscordFront(self, lambda: self.app)
        self.app: App = App(url, front, lambda: discord.utils.utcnow().timestamp())
        self.tree = app_commands.CommandTree(
            self,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=False),
        )
        tree.install(self.tree, lambda: self.app)

    async def setup_hook(self) -> None:
        await self._sync_commands()
        await self.app.start()
        logger.info(
            "Invite the bot with %s",
            discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS),
        )

    async def on_ready(self) -> None:
        logger.info("Ready as %s", self.user)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await interactions.on_control(self.app, interaction)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._lost(Place(channel.guild.id, channel.id))

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self._lost(Place(thread.guild_id, thread.thread_id))

    async def _lost(self, place: Place) -> None:
        async with self.app.work(background=True) as work:
            await channels.lost(work, place)

    async def _sync_commands(self) -> None:
        """Only when they have changed, since Discord rations it."""
        payload = json.dumps([command.to_dict(self.tree) for command in self.tree.get_commands()], sort_keys=True)
        fact = {
            "name": f"commands:{self.application_id}",
            "value": hashlib.sha256(payload.encode()).hexdigest(),
        }
        async with self.app.database.read() as sql:
            if await sql.scalar(select(facts.c.value).where(facts.c.name == fact["name"])) == fact["value"]:
                return
        await self.tree.sync()
        async with self.app.work() as work:
            await upsert(work.sql, facts, fact)


async def serve(token: str, url: URL) -> None:
    # The database is checked first: a crash loop that logs in each time gets the token reset.
    await migrate(url)
    # The bot has no voice, and warnings about it would bury the line that matters.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    client, stopping = RefereeClient(url), asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows has no signal handlers in its event loop.
            asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    async with client:
        running, stopped = asyncio.create_task(client.start(token)), asyncio.create_task(stopping.wait())
        try:
            await asyncio.wait([running, stopped], return_when=asyncio.FIRST_COMPLETED)
            if running.done():
                running.result()
        except discord.LoginFailure:
            raise SetupError("Discord rejected DISCORD_TOKEN. Copy a new one from the developer portal.") from None
        except (aiohttp.ClientError, OSError, discord.DiscordException) as error:
            raise SetupError(f"Could not connect to Discord: {' '.join(str(error).split())}") from None
        finally:
            await client.app.close()
            running.cancel()
            stopped.cancel()
