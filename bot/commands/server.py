"""/server: the language that the bot speaks in this server."""

from typing import Annotated, Any

from babel import Locale
from pydantic import Field

from bot.commands.framework import Call, Command, OneOf, Options, Word
from bot.messages import Message
from bot.store import queries
from engine.common.language import languages, later, speaking, spoken, tr
from engine.common.names import find, match
from engine.common.refusal import Refusal


def own_name(language: str, /) -> str:
    """Return what a language calls itself, such as 日本語."""
    return Locale.parse(language).get_display_name() or language


class Server(Options):
    language: Annotated[Word | None, OneOf(languages())] = Field(
        None, description=later("The language that I speak in this server")
    )


async def server(call: Call, options: Server) -> Message:
    if call.guild_id is None:
        raise Refusal(
            tr("Use this in a server, not in direct messages. Here I follow the language of your Discord app.")
        )
    if options.language is None:
        return Message(
            text=tr(
                "I speak {language} in this server. A moderator can change that with /server language.",
                language=own_name(spoken()),
            )
        )
    if not call.moderator:
        raise Refusal(tr("Only a moderator, who may manage messages, can change this server's language."))
    language = await call.app.languages.prepare(_meant(options.language))
    async with call.transaction() as tx:
        await queries.installation.set_language(tx.sql, call.guild_id, language)
    call.app.languages.changed(call.guild_id, language)
    with speaking(language):
        return Message(
            text=tr("I now speak {language} in this server, in games under way too.", language=own_name(language))
        )


def _meant(typed: str) -> str:
    for language in languages():
        if find(typed, [own_name(language), Locale.parse(language).english_name or language]):
            return language
    return match(typed, languages(), tr("language"))


COMMANDS: list[Command[Any]] = [Command("server", later("Show or set this server's language"), Server, server)]
