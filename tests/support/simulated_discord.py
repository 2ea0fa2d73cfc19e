"""The real Discord client against a simulated server. Nothing else imports simcord.

Every action checks that the bot answered in time and in private, and returns that answer. Leaving `simulate`
checks that the bot logged no error, since it turns its own faults into polite replies.
"""

import logging
import shutil
from contextlib import asynccontextmanager
from contextvars import ContextVar
from functools import partialmethod
from logging.handlers import BufferingHandler
from unittest.mock import patch

import discord
import simcord

from bot.config import parse_url
from bot.discord_ui.client import RefereeClient
from bot.services.games import loading
from bot.store.migrate import migrate


@asynccontextmanager
async def simulate(folder):
    url = parse_url(f"sqlite:///{folder}/referee.db")
    await migrate(url)
    errors = BufferingHandler(capacity=1000)
    errors.setLevel(logging.ERROR)
    logging.getLogger().addHandler(errors)
    try:
        async with simcord.run(RefereeClient(url), shard_count=1) as env:
            server = Server(env, url)
            # simcord sets its stand-in for tokens' requests in a context, and the outbox's tasks start with none.
            adapter = discord.interactions.async_context.get()
            everywhere = ContextVar("adapter", default=adapter)
            try:
                with patch.object(discord.interactions, "async_context", everywhere):
                    yield server
            finally:
                await server.client.stop_work()
    finally:
        logging.getLogger().removeHandler(errors)
    assert [errors.format(record) for record in errors.buffer] == []


def simulated(test):
    """Gives a test a `Server`. Not a fixture, since simcord must be entered and left in the test's own task."""

    async def run(tmp_path):
        async with simulate(tmp_path) as server:
            await test(server)

    return run


def words_of(message):
    """All the words of a message, its card included. A tap that leaves no trail has none."""
    if message is None:
        return ""
    cards = [words for embed in message.embeds for words in (embed.description, embed.footer.text) if words]
    return "\n".join([message.content, *cards]).strip()


def first_choice(message):
    return [*menu_items(message), *buttons(message)][0]


async def finish_draft(player, message):
    """Take the first choice at each question, then confirm."""
    while "Confirm" not in buttons(message):
        message = await player.follow(message, first_choice(message))
    return await player.press(message, "Confirm")


def buttons(message):
    return [c.label for c in _controls(message) if isinstance(c, discord.Button)]


def picks(message):
    """How many must be picked from its first menu."""
    return next((menu.min_values for menu in _menus(message)), 1)


def menu_items(message):
    return [option.label for menu in _menus(message) for option in menu.options]


def _controls(message):
    return [control for row in message.components for control in row.children]


def _menus(message):
    return [c for c in _controls(message) if isinstance(c, discord.SelectMenu)]


def _labelled(label, things):
    """The one with this label, which may leave out a note in brackets."""
    found = [thing for thing in things if thing.label == label or thing.label.startswith(f"{label} (")]
    assert len(found) == 1, f"{label!r} is not exactly one of {[thing.label for thing in things]}"
    return found[0]


class Server:
    """One server, with a channel, two players and a spectator."""

    def __init__(self, env, url):
        self._env, self._url, self._dice = env, url, None
        self.client = env.bot
        self._guild = env.create_guild()
        self.channel = self.add_channel("table")
        self.ann, self.bob, self.cat = map(self.add_player, ("Ann", "Bob", "Cat"))

    def add_player(self, name, bot=False):
        return Player(self._guild.add_member(self._env.create_user(name, bot=bot)), self.channel)

    def add_channel(self, name, **bot_permissions):
        overwrites = {self._guild.me: discord.PermissionOverwrite(**bot_permissions)} if bot_permissions else None
        return self._guild.create_text_channel(name, overwrites=overwrites)

    async def add_thread(self, name, parent=None):
        parent = parent or self.channel
        made = await self.client.get_channel(parent.id).create_thread(name=name, type=discord.ChannelType.public_thread)
        await self._env.settle()
        return next(thread for thread in parent.threads if thread.id == made.id)

    def load_dice(self, roller):
        """`roller` takes a number of sides and gives a face."""
        self._dice = self.client.app.scripted_dice = roller

    def posts(self, channel=None):
        """The public messages as they now stand, oldest first."""
        return [message for message in (channel or self.channel).history() if not message.flags.ephemeral]

    def last(self, channel=None):
        return self.posts(channel)[-1]

    def requests(self, method=None, ending=""):
        """The bodies of the requests that the bot has made."""
        made = self._env.http_requests
        return [r.json for r in made if method in (None, r.method) and r.path.endswith(ending) and r.json]

    def counted(self):
        """The method of each request so far that counts against Discord's global limit."""
        return [r.method for r in self._env.http_requests if not r.path.startswith(("/interactions/", "/webhooks/"))]

    def sent(self, channel=None):
        """The public messages as they were first sent."""
        return self.requests("POST", f"/channels/{(channel or self.channel).id}/messages")

    def pinged(self, channel=None):
        """The ids of those whom the last public message notified."""
        body = self.sent(channel)[-1]
        allowed = body["allowed_mentions"]
        assert allowed["parse"] == [] and not allowed.get("roles")
        assert all(f"<@{user}>" in body["content"] for user in allowed["users"])
        return [int(user) for user in allowed["users"]]

    async def game(self, channel=None):
        async with self.client.app.database.read() as sql:
            table = await loading.in_channel(sql, (channel or self.channel).id)
        return table and table.game

    async def advance_time(self, seconds):
        await self._env.advance_time(seconds)

    async def restart(self, down_for=0):
        await self.client.stop_work()
        if down_for:
            await self.advance_time(down_for)
        self.client = RefereeClient(self._url)
        self.load_dice(self._dice)
        await self._env.restart_bot(self.client)

    async def screenshot(self, path, viewer, width=390, height=844):
        """The end of the viewer's channel, drawn by the Chromium on PATH."""
        from playwright.async_api import BrowserType

        launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
        shown = self._env.preview(viewer.channel, viewers=[viewer.actor], layout="channel", width=width, height=height)
        with patch.object(BrowserType, "launch", launch):
            async with shown as preview:
                await preview.screenshot(path, mode="viewport", viewport=(width, height), allow_incomplete=True)


class Player:
    """A member, in one channel."""

    def __init__(self, actor, channel):
        self.actor, self.channel = actor, channel
        self.id, self.mention = actor.id, actor.mention

    def at(self, channel):
        return Player(self.actor, channel)

    async def slash(self, command_name, /, **options):
        """An option may be a `Player`, or a file as `(name, bytes)`."""
        options = {key: value.actor if isinstance(value, Player) else value for key, value in options.items()}
        return _private(await self.actor.slash(self.channel, command_name, **options))

    async def dm(self, command_name, /, **options):
        return _private(await self.actor.user.slash(command_name, **options))

    async def suggestions(self, command_name, option, typed="", /, **filled):
        """Each suggested value, with the words shown for it."""
        choices = await self.actor.autocomplete(self.channel, command_name, option, typed, **filled)
        assert len(choices) <= 25
        assert all(1 <= len(choice[part]) <= 100 for choice in choices for part in ("name", "value"))
        return {choice["value"]: choice["name"] for choice in choices}

    async def press(self, message, label):
        return _private(await self._click(message, label))

    async def share(self, message):
        """The one press whose answer is public."""
        assert not (await self._click(message, "Share")).response.ephemeral

    async def pick(self, message, *labels):
        """Choose from whichever menu offers these."""
        items = [_labelled(label, [item for menu in _menus(message) for item in menu.options]) for label in labels]
        menu = next(menu for menu in _menus(message) if items[0] in menu.options)
        return _private(await self.actor.select(message, [item.value for item in items], custom_id=menu.custom_id))

    async def pick_first(self, message):
        """As many as the menu asks for, from its top."""
        menu = _menus(message)[0]
        values = [item.value for item in menu.options[: menu.min_values]]
        return _private(await self.actor.select(message, values, custom_id=menu.custom_id))

    async def fill(self, message, label, text):
        """Press a button that opens a form, and submit it."""
        shown = await self._click(message, label)
        assert shown.acknowledged and shown.modal
        return _private(await self.actor.submit_modal(shown, {"text": text}))

    async def follow(self, message, *labels):
        """Take each label in turn, as a button or a menu item of the answer to the one before."""
        for label in labels:
            is_button = any(each == label or each.startswith(f"{label} (") for each in buttons(message))
            message = await (self.press if is_button else self.pick)(message, label)
        return message

    def private(self):
        """All the private answers that this player can see here."""
        return [message for message in self.channel.history(viewer=self.actor) if message.flags.ephemeral]

    async def _click(self, message, label):
        button = _labelled(label, [c for c in _controls(message) if isinstance(c, discord.Button)])
        return await self.actor.click(message, custom_id=button.custom_id)


def _private(result):
    """The private answer, or None after a tap that leaves no trail."""
    assert result.acknowledged
    assert all(message.ephemeral for message in result.followups)
    if result.response is None or (result.deferred and not result.response.ephemeral):
        return result.followups[0].message if result.followups else None
    assert result.response.ephemeral
    return result.response.message
