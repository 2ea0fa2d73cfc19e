"""Which language each server speaks. Only its own process changes that, so a move asks memory and not the database."""

import asyncio
from contextlib import AbstractContextManager, suppress

from bot.services.transaction import Begin
from bot.services.workers import pool
from bot.store import queries
from bot.store.database import Connection, Database, Unsaved
from engine.common.language import ENGLISH, catalogue, languages, speaking


def from_locale(locale: str) -> str:
    """Return our language for one of Discord's locales, such as `ja` or `pt-BR`, or else English."""
    return next((each for each in (locale.replace("-", "_"), locale.split("-")[0]) if each in languages()), ENGLISH)


async def stored(sql: Connection, guild_id: int) -> str:
    """Return a server's language for work that spans servers, some of which another process may be serving."""
    return await queries.installation.language(sql, guild_id) or ENGLISH


class Languages:
    def __init__(self, database: Database, begin: Begin) -> None:
        self._database, self._begin = database, begin
        self._chosen: dict[int, str] = {}
        self._ready = {ENGLISH}
        self._reading = asyncio.Lock()

    async def load(self) -> None:
        async with self._database.read() as sql:
            self._chosen = await queries.installation.languages(sql)
        for language in set(self._chosen.values()):
            await self.prepare(language)

    def of(self, guild_id: int) -> str:
        return self._chosen.get(guild_id, ENGLISH)

    def speaking_in(self, guild_id: int) -> AbstractContextManager[None]:
        return speaking(self.of(guild_id))

    async def meet(self, guild_id: int, locale: str) -> str:
        """Return a server's language. One that has neither chosen nor played takes up its language in Discord."""
        if guild_id not in self._chosen and (offered := from_locale(locale)) != ENGLISH:
            await self.prepare(offered)
            with suppress(Unsaved):
                async with self._begin(guild_id) as tx:
                    language = await queries.installation.language(tx.sql, guild_id)
                    if language is None:
                        language = ENGLISH if await queries.installation.has_played(tx.sql, guild_id) else offered
                        await queries.installation.set_language(tx.sql, guild_id, language)
                self._chosen.setdefault(guild_id, language)
        return self.of(guild_id)

    def changed(self, guild_id: int, language: str) -> None:
        self._chosen[guild_id] = language

    def forget(self, guild_id: int) -> None:
        self._chosen.pop(guild_id, None)

    async def prepare(self, language: str) -> str:
        """Read a language's catalogues off the event loop, the first time that it is wanted. Returns the language."""
        if language not in self._ready and language in languages():
            async with self._reading:
                pool.expect(language)
                await asyncio.to_thread(catalogue, language)
                self._ready.add(language)
        return language
