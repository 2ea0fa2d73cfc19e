"""Which guilds have the bot. discord.py's own list keeps those that removed it during an outage."""

import discord


class GuildList:
    """A fresh identify replaces the object of every guild that Discord still lists, so an old object has left."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._before_outage: dict[int, list[discord.Guild]] = {}
        self._left: dict[int, discord.Guild] = {}

    def __contains__(self, guild_id: object) -> bool:
        """Answered at the moment of asking, since a guild may join while a transaction waits for its turn."""
        if not isinstance(guild_id, int):
            return False
        guild = self._client.get_guild(guild_id)
        return guild is not None and guild is not self._left.get(guild_id)

    def disconnected(self, shard_id: int) -> None:
        self._before_outage[shard_id] = [guild for guild in self._client.guilds if guild.shard_id == shard_id]

    def identified(self, shard_id: int) -> set[int]:
        """Take note of who has left. Returns the guilds that added the bot during the outage."""
        before = self._before_outage.pop(shard_id, None)
        if before is None:
            return set()
        had_bot = {guild.id for guild in before if self._left.get(guild.id) is not guild}
        for guild in before:
            if self._client.get_guild(guild.id) is guild:
                self._left[guild.id] = guild
        on_shard = {guild.id for guild in self._client.guilds if guild.shard_id == shard_id}
        return {guild_id for guild_id in on_shard - had_bot if guild_id in self}
