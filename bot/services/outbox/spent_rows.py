"""Edits that have been made. Making one twice does no harm, so its row waits for a commit that is due anyway."""

import asyncio
from contextlib import suppress
from contextvars import Context

from bot.services.transaction import Begin
from bot.store import queries
from bot.store.database import Unsaved

_AT_THE_LATEST = 1
"""Seconds."""


class SpentRows:
    def __init__(self, begin: Begin) -> None:
        self._begin = begin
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
        """On SQLite these transactions share one commit."""
        if self._timer:
            self._timer.cancel()
            self._timer = None
        await asyncio.gather(*map(self._remove, list(self._of_guild)))

    async def _remove(self, guild_id: int) -> None:
        row_ids = self.of(guild_id)
        with suppress(Unsaved):
            async with self._begin(guild_id) as tx:
                await queries.outbox.remove(tx.sql, *row_ids)
            self.removed(guild_id, row_ids)

    def _ring(self) -> None:
        self._task = asyncio.create_task(self.remove_all(), context=Context())
