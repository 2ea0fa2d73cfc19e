"""`referee doctor --live`: trying in one channel what a game asks of Discord.

It opens neither the gateway nor the database, and only reads the slash commands, so a running bot is not disturbed.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from http import HTTPStatus
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import aiohttp
import discord
from PIL import Image

from bot.config import sqlite_url
from bot.discord_ui import render
from bot.discord_ui.client import PERMISSIONS, RefereeClient
from bot.messages import Button, Card, File, Message, Press
from bot.services.admin.doctor import Finding
from engine.render import drawing

Report = Callable[[Finding], None]

_TITLE = "Referee live check"
_PATIENCE = 45
"""Seconds for one step. discord.py spends 25 on retrying a server error."""
_FAILURES = (discord.DiscordException, aiohttp.ClientError, OSError)
_GRANT = "Allow what is missing for the bot's role, under Edit Channel > Permissions."
_CURES = {
    10003: "Copy the channel's link again (right-click the channel, then Copy Link).",
    10008: "Somebody or another bot deleted it. Exempt Referee from that, or use another channel.",
    50001: "Add the bot to that server with {invite} and allow it View Channel there.",
    50013: _GRANT,
    160006: "The server has too many active threads. Archive some.",
    200000: "Exempt the bot's role from the server's AutoMod rules.",
}
_NAMES = {"read_messages": "View Channel", "send_messages_in_threads": "Send Messages in Threads"}
_SUBCOMMAND = discord.AppCommandOptionType.subcommand.value


class _Failed(Exception):
    """A step has failed and has been reported, so what depends on it is left out."""


class _Visitor(RefereeClient):
    async def setup_hook(self) -> None:
        """Leave the commands, the timers and the outbox to the bot."""


async def examine(token: str, channel_id: int, report: Report) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with TemporaryDirectory(prefix="referee-") as scratch, suppress(_Failed):
        async with _Visitor(sqlite_url(Path(scratch) / "unused.db")) as client:
            check = _Check(client, report)
            await check.log_in(token)
            with suppress(_Failed):
                await check.commands()
            channel = await check.find(channel_id)
            with suppress(_Failed):
                await check.permissions(channel)
            await check.post(channel)


class _Check:
    def __init__(self, client: RefereeClient, report: Report) -> None:
        self._client, self._report = client, report
        self._may_delete_threads = False

    async def log_in(self, token: str) -> None:
        async with self._step("log in"):
            await self._client.login(token)
        self._say(True, f"Logged in as {self._client.user}.")
        application = self._client.application
        if application and application.interactions_endpoint_url:
            self._say(False, "Commands go to an Interactions Endpoint URL. Clear it in the developer portal.")
        if application and application.bot_require_code_grant:
            self._say(
                False, "The invite link cannot work. Turn off Requires OAuth2 Code Grant in the developer portal."
            )

    async def commands(self) -> None:
        tree = self._client.tree
        async with self._step("read the slash commands"):
            registered = await self._client.http.get_global_commands(self._client.application_id or 0)
        ours, theirs = dict(_outline(each.to_dict(tree) for each in tree.get_commands())), dict(_outline(registered))
        differing = sorted(name for name in ours | theirs if ours.get(name) != theirs.get(name))
        if not theirs:
            self._say(False, "Discord has no slash commands for this bot. `referee run` registers them as it starts.")
        elif differing:
            more = f" and {len(differing) - 5} more" if len(differing) > 5 else ""
            self._say(
                False,
                f"These slash commands differ from this release's: {', '.join(differing[:5])}{more}. "
                "Restart the bot on this release, and let no other program use its token.",
            )
        else:
            self._say(True, f"Discord has all {len(ours)} slash commands, with their options.")

    async def find(self, channel_id: int) -> discord.TextChannel:
        async with self._step(f"find channel {channel_id}"):
            channel = await self._client.fetch_channel(channel_id)
        if not isinstance(channel, discord.TextChannel):
            self._say(False, f"Channel {channel_id} cannot hold a game's thread. Name a server's text channel.")
            raise _Failed
        return channel

    async def permissions(self, channel: discord.TextChannel) -> None:
        async with self._step("read the bot's permissions"):
            channel.guild = await self._client.fetch_guild(channel.guild.id)  # With no gateway, no role is cached.
            me = await channel.guild.fetch_member(self._client.user.id if self._client.user else 0)
        rights = channel.permissions_for(me)
        self._may_delete_threads = rights.manage_threads
        lacking = [_NAMES.get(name, name.replace("_", " ").title()) for name, on in PERMISSIONS & ~rights if on]
        where = f"#{channel.name} of {channel.guild.name}"
        if lacking:
            self._say(False, f"In {where} the bot lacks {', '.join(lacking)}. {_GRANT}")
        else:
            self._say(True, f"In {where} the bot has every permission that it needs.")

    async def post(self, channel: discord.TextChannel) -> None:
        app, card = self._client.app, _card()
        async with AsyncExitStack() as tidying:
            async with self._step("post a card with a picture"):
                posted = await channel.send(**await render.arguments(app, card))
            tidying.push_async_callback(self._delete, posted, "the card")
            self._judge(posted, "Posted a card with a picture and a button.")
            with suppress(_Failed):
                edited = card.model_copy(update={"text": "The card has been edited.", "files": [], "controls": []})
                async with self._step("edit the card"):
                    posted = await posted.edit(**await render.arguments(app, edited, editing=True))
                self._judge(posted, "Edited the card, which kept its picture.")
            async with self._step("make a thread"):
                thread = await posted.create_thread(name=_TITLE)
            tidying.push_async_callback(self._close, thread)
            async with self._step("post in the thread"):
                line = await thread.send("A game could be played here.")
            tidying.push_async_callback(self._delete, line, "the post in the thread")
            self._say(True, "Made a thread and posted in it.")

    def _judge(self, posted: discord.Message, success: str) -> None:
        if posted.embeds and posted.embeds[0].image.url:
            self._say(True, success)
        else:
            self._say(False, "Discord took the card but shows no picture. Allow the bot Embed Links and Attach Files.")

    async def _delete(self, message: discord.Message, what: str) -> None:
        with suppress(_Failed):
            async with self._step(f"delete {what}", f"Delete it yourself: {message.jump_url}"):
                with suppress(discord.NotFound):
                    await message.delete()
            self._say(True, f"Deleted {what}.")

    async def _close(self, thread: discord.Thread) -> None:
        """Even a thread's maker needs Manage Threads to delete it, and Referee does not ask for that."""
        with suppress(_Failed):
            async with self._step("close the thread", f"Delete it yourself: {thread.jump_url}"):
                await (thread.delete() if self._may_delete_threads else thread.edit(archived=True))
            archived = f"Archived the empty thread. Only a moderator can delete it: {thread.jump_url}"
            self._say(True, "Deleted the thread." if self._may_delete_threads else archived)

    @asynccontextmanager
    async def _step(self, aim: str, cure: str | None = None) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(_PATIENCE):
                yield
        except _FAILURES as error:
            cause = " ".join(str(error).split())[:200].rstrip(".") or "Discord did not answer"
            self._say(False, f"Could not {aim}: {cause}. {cure or self._cure(error)}")
            raise _Failed from error

    def _cure(self, error: Exception) -> str:
        if isinstance(error, discord.LoginFailure):
            return "Press Reset Token on the developer portal's Bot page, and put the new one in DISCORD_TOKEN."
        status, code = (error.status, error.code) if isinstance(error, discord.HTTPException) else (0, 0)
        if code in _CURES:
            invite = discord.utils.oauth_url(self._client.application_id or 0, permissions=PERMISSIONS)
            return _CURES[code].format(invite=invite)
        if isinstance(error, discord.RateLimited) or status == HTTPStatus.TOO_MANY_REQUESTS:
            return "Discord is limiting this bot or this address. Try again later."
        if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            return "Discord is failing. Try again later."
        if isinstance(error, discord.DiscordException):
            return "Referee did not expect that. Please report this line as a bug."
        return "Check that this machine can reach discord.com on port 443."

    def _say(self, well: bool, words: str) -> None:
        self._report(Finding(well, words))


def _outline(commands: Iterable[Mapping[str, Any]], prefix: str = "/") -> Iterator[tuple[str, set[str]]]:
    """Yield each command's full name with the names of its options."""
    for command in commands:
        options = command.get("options") or []
        if any(option["type"] == _SUBCOMMAND for option in options):
            yield from _outline(options, f"{prefix}{command['name']} ")
        else:
            yield prefix + command["name"], {option["name"] for option in options}


def _card() -> Message:
    image = Image.new("RGB", (480, 120), "#2b2d31")
    drawing.write(image, (240, 60), _TITLE, 36, "#ffffff", "mm")
    drawn = drawing.picture(image, _TITLE)
    return Message(
        text="It will be deleted in a moment.",
        card=Card(text="The host is testing Referee with this card.", small=_TITLE, picture="check.png"),
        files=[File(name="check.png", content=drawn.png, alt=drawn.alt)],
        controls=[Button(label="Test", press=Press(command="help"), disabled=True)],
    )
