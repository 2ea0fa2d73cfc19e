"""The discord.py client."""

import asyncio
import hashlib
import json
import logging
from contextlib import suppress
from pathlib import Path
from typing import Any

import aiohttp
import discord
from discord import app_commands

from bot.config import USUAL_RATE_LIMIT, DatabaseUrl
from bot.discord_ui import interactions, rate_limits, slash_commands, translation, welcome
from bot.discord_ui.front_end import DiscordFrontEnd
from bot.discord_ui.guilds import GuildList
from bot.services.admin import daily_jobs
from bot.services.app import App
from bot.services.outbox.pacing import Pacer
from bot.services.recovery import deleted_channels
from bot.services.transaction import Place
from bot.shards import ALL, Shards
from bot.store import queries
from engine.common.durations import DAY, HOUR
from engine.common.language import speaking

logger = logging.getLogger(__name__)

_LAST_CHORES = 2
"""Seconds that the daily chores get to finish at shutdown, before their database closes."""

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
    """The database at `url` must already be migrated. Without `shards`, Discord says how many to run."""

    def __init__(
        self,
        url: DatabaseUrl,
        shards: Shards | None = None,
        backups: Path | None = None,
        rate_limit: int = USUAL_RATE_LIMIT,
    ) -> None:
        chosen: dict[str, Any] = {"shard_count": shards.count, "shard_ids": list(shards.ids)} if shards else {}
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            activity=welcome.STATUS,
            max_messages=None,
            max_ratelimit_timeout=rate_limits.LONGEST_WAIT,
            connector=rate_limits.PacedConnector(Pacer(rate_limit, shards or ALL)),
            guild_ready_timeout=0.2,  # Nothing here needs a guild's details, so there is no reason to wait for them.
            **chosen,
        )
        rate_limits.sweep_seldom(self.http)
        rate_limits.use_whole_allowance(self.http)
        self._front = DiscordFrontEnd(self, lambda: self.app)
        self.app: App = App(url, self._front, lambda: discord.utils.utcnow().timestamp(), shards=shards or ALL)
        self._backups = backups
        self._chores: asyncio.TimerHandle | None = None
        self._tidying = asyncio.Lock()
        self._next_sync: asyncio.TimerHandle | None = None
        self._guild_list = GuildList(self)
        self.tree = app_commands.CommandTree(
            self,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=False),
        )
        slash_commands.install(self.tree, lambda: self.app)

    async def setup_hook(self) -> None:
        await self.on_sync_commands()
        await self.app.start()  # The timers and the outbox.
        logger.info(
            "Invite the bot with %s",
            discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS),
        )

    async def on_ready(self) -> None:
        logger.info("Ready as %s, with shards: %s", self.user, self.app.shards)
        await self.on_chores()

    async def on_shard_connect(self, shard_id: int) -> None:
        """The shard has identified afresh, so whatever happened during its outage was never announced."""
        self.app.connected(self._shard(shard_id))
        for guild_id in self._guild_list.identified(shard_id):
            self.app.sender.try_guild_again(guild_id)

    async def on_shard_ready(self, shard_id: int) -> None:
        if self.is_ready():
            await daily_jobs.note_departures(self.app, self._guild_list)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self.app.connected(self._shard(shard_id))

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.app.disconnected(self._shard(shard_id))
        self._guild_list.disconnected(shard_id)

    def _shard(self, shard_id: int) -> Shards:
        return Shards(self.shard_count or 1, (shard_id,))

    async def on_chores(self) -> None:
        """Only once Discord has listed its guilds, so that nothing is erased on old news."""
        if self._chores:
            self._chores.cancel()
        self._chores = asyncio.get_running_loop().call_later(DAY, self.dispatch, "chores")
        async with self._tidying:
            await daily_jobs.tidy(self.app, self._guild_list, self._backups)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await daily_jobs.note_departures(self.app, self._guild_list)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await daily_jobs.note_departures(self.app, self._guild_list)
        self.app.sender.try_guild_again(guild.id)
        with speaking(await self.app.languages.meet(guild.id, guild.preferred_locale.value)):
            await welcome.greet(self._front, guild)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        self.app.sender.try_again(thread.id)

    async def on_raw_thread_update(self, update: discord.RawThreadUpdateEvent) -> None:
        self.app.sender.try_again(update.thread_id)

    async def on_guild_channel_update(self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel) -> None:
        self.app.sender.try_again(after.id)
        for thread in after.guild.threads:
            if thread.parent_id == after.id:
                self.app.sender.try_again(thread.id)

    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if not after.permissions.is_subset(before.permissions):
            self.app.sender.try_guild_again(after.guild.id)

    async def on_nudge(self) -> None:
        await self.app.look_again()

    async def stop_work(self) -> None:
        for timer in (self._chores, self._next_sync):
            if timer:
                timer.cancel()
        with suppress(TimeoutError):
            async with asyncio.timeout(_LAST_CHORES), self._tidying:
                pass
        await self.app.close()

    async def shut_down(self) -> None:
        """Answers and posts need the connection to Discord, so it closes last."""
        await self.stop_work()
        await self.close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await interactions.on_control(self.app, interaction, self._front.taps)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._lost(Place(channel.guild.id, channel.id))

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self._lost(Place(thread.guild_id, thread.thread_id))

    async def _lost(self, place: Place) -> None:
        async with self.app.transaction(place.guild_id, awaited=False) as tx:
            with self.app.languages.speaking_in(place.guild_id):
                await deleted_channels.lost(tx, place)

    async def on_sync_commands(self) -> None:
        """A failure stops nothing: running games need only their buttons and the commands that Discord has."""
        try:
            await self._sync_commands()
        except (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError) as error:
            logger.error(
                "Could not sync the slash commands with Discord, so they may be missing or out of date. "
                "Games go on, and the sync is tried again in an hour. The cause: %s",
                " ".join(str(error).split()),
            )
            self._next_sync = asyncio.get_running_loop().call_later(HOUR, self.dispatch, "sync_commands")

    async def _sync_commands(self) -> None:
        """Only when they have changed, since Discord rations it."""
        payload = json.dumps([command.to_dict(self.tree) for command in self.tree.get_commands()], sort_keys=True)
        name = f"commands:{self.application_id}"
        digest = hashlib.sha256(payload.encode() + translation.sources()).hexdigest()
        async with self.app.database.read() as sql:
            if await queries.installation.fact(sql, name) == digest:
                return
        await self.tree.set_translator(translation.Translator())
        await self.tree.sync()
        async with self.app.transaction(None) as tx:
            await queries.installation.set_fact(tx.sql, name, digest)
