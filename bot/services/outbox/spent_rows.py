"""Edits that have been made. Making one twice does no harm, so its row waits for a commit that is due anyway."""

import asyncio
from contextlib import suppress
from contextvars import Context
from itertools import chain

from bot.services.transaction import Begin
from bot.store import queries
from bot.store.database import Unsaved

_AT_THE_LATEST = 10
"""Seconds."""


class SpentRows:
    def __init__(self, begin: Begin, guilds_take_turns: bool) -> None:
        self._begin, self._guilds_take_turns = begin, guilds_take_turns
        self._of_guild: dict[int, set[int]] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None

    def __contains__(self, row: queries.outbox.Row) -> bool:
        return row.id in self._of_guild.get(row.guild_id, ())

    def add(self, row: queries.outbox.Row) -> None:
        self._of_guild.setdefault(row.guild_id, set()).add(row.id)
        self._timer = self._timer or asyncio.get_running_loop().call_later(_AT_THE_LATEST, self._ring)

    def of(self, guild_id: int) -> list[int]:
        return list(self._of_guild.get(guild_id, ()))

    def removed(self, guild_id: int, row_ids: list[int]) -> None:
        """Their removal has been committed."""
        left = self._of_guild.pop(guild_id, set()).difference(row_ids)
        if left:
            self._of_guild[guild_id] = left

    async def remove_all(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        guilds = list(self._of_guild)
        with suppress(Unsaved):
            if self._guilds_take_turns:
                for guild_id in guilds:
                    await self._remove(guild_id, [guild_id])
            elif guilds:
                await self._remove(None, guilds)

    async def _remove(self, turn: int | None, guilds: list[int]) -> None:
        spent = {guild_id: self.of(guild_id) for guild_id in guilds}
        async with self._begin(turn) as tx:
            await queries.outbox.remove(tx.sql, *chain(*spent.values()))
        for guild_id, row_ids in spent.items():
            self.removed(guild_id, row_ids)

    def _ring(self) -> None:
        self._task = asyncio.create_task(self.remove_all(), context=Context())
