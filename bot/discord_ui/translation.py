"""Which language an interaction is answered in, and the slash commands' descriptions in each."""

import asyncio
from contextlib import AbstractContextManager

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.formatting import clip
from bot.services.app import App
from bot.services.languages import from_locale
from engine.common.language import ENGLISH, catalogue, catalogue_files, keyword, languages, speaking, tr

_LONGEST = 100
_DESCRIPTIONS = (Location.command_description, Location.group_description, Location.parameter_description)


def _server(interaction: discord.Interaction) -> int | None:
    """A server in which only the user has installed the app is not ours to keep a language for."""
    is_own_install = interaction.is_user_integration() and not interaction.is_guild_integration()
    return None if is_own_install else interaction.guild_id


async def get_ready(app: App, interaction: discord.Interaction) -> None:
    """This waits only the first time that a server or a language is met."""
    if guild_id := _server(interaction):
        await app.languages.meet(guild_id, str(interaction.guild_locale or ""))
    else:
        await app.languages.prepare(from_locale(interaction.locale.value))


def answering(app: App, interaction: discord.Interaction) -> AbstractContextManager[None]:
    guild_id = _server(interaction)
    return speaking(app.languages.of(guild_id) if guild_id else from_locale(interaction.locale.value))


class Translator(app_commands.Translator):
    """Command and option names stay English, since our sentences quote them whatever the reader's client shows."""

    async def load(self) -> None:
        for language in languages():
            await asyncio.to_thread(catalogue, language)

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        is_choice = context.location is Location.choice_name
        if not (is_choice or context.location in _DESCRIPTIONS) or (language := from_locale(locale.value)) == ENGLISH:
            return None
        with speaking(language):
            translated = keyword(string.message) if is_choice else tr(string.message)
        return None if translated == string.message else clip(translated, _LONGEST)


def sources() -> bytes:
    """Return all that the translations come from, which is much quicker than reading the catalogues."""
    return b"".join(file.read_bytes() for language in languages() for file in catalogue_files(language))
