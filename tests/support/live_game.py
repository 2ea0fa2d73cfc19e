"""Playing VoidSiege against the real process, and looking into its SQLite file from outside."""

import asyncio
import json
import sqlite3
from contextlib import closing, contextmanager

from engine import Declaration
from tests.support.fake_discord.waiting import TIMEOUT

ACCEPTED = ("Declared.", "Your response is in.", "You pass.", "Chosen.", "Keep as shown", "Bring in")


def as_slash(game, answer):
    """The command and options with which a player gives this answer to the open prompt."""
    declaring = "declare" if game.prompt.kind == "action" else "respond"
    name = declaring if isinstance(answer, Declaration) else answer.verb
    return name, answer.model_dump(exclude_defaults=True, exclude={"verb"})


def connect(bot):
    database = sqlite3.connect(bot.database, isolation_level=None)
    database.row_factory = sqlite3.Row
    return closing(database)


def rows(bot, query, *values):
    with connect(bot) as database:
        return database.execute(query, values).fetchall()


def pass_time(bot, seconds):
    """Age every running clock. Only for a dead process: a live one has already set its alarm."""
    assert not bot.running
    aged = "detail ->> 'deadline' - :seconds"
    detail = f"json_set(detail, '$.deadline', {aged}, '$.remind_at', NULL)"
    with connect(bot) as database:
        database.execute(
            f"UPDATE deadlines SET due = {aged}, detail = {detail} WHERE kind = 'wait'", {"seconds": seconds}
        )


@contextmanager
def writes_blocked(bot):
    """The bot's transactions queue up meanwhile. SQLite fails them after five seconds."""
    with connect(bot) as database:
        database.execute("BEGIN IMMEDIATE")
        yield


async def eventually(find, complaint, within=TIMEOUT):
    """Poll, since the database announces no changes."""
    for _ in range(within * 50):
        if found := find():
            return found
        await asyncio.sleep(0.02)
    raise TimeoutError(complaint)


class LiveGame:
    """A channel of its own. Ann has Kiln Company and goes first; Bob has Brine Watch."""

    def __init__(self, discord, bot, channel=None):
        self.bot, self.channel = bot, channel or discord.channel()
        self.ann, self.bob = discord.user("Ann"), discord.user("Bob")

    async def open_lobby(self, window="10m"):
        await self.ann.slash(self.channel, "game new", ruleset="voidsiege", window=window)
        return await self.prompt("Join")

    async def start(self, window="10m"):
        await self.open_lobby(window)
        for player in (self.ann, self.bob):
            await player.slash(self.channel, "roster starter")
        await self.ann.slash(self.channel, "game start", first=self.ann)
        return await self.prompt("Declare")

    async def shoot(self, player=None, unit="Kiln Rifles", target="Brine Sentries"):
        """Declare, without waiting for the window to be posted."""
        reply = await (player or self.ann).slash(self.channel, "declare", command="Shoot", unit=unit, target=target)
        assert reply.text == "Declared."

    async def reach_window(self, window="10m"):
        """Start a game and play up to Bob's first window."""
        await self.start(window)
        await self.shoot()
        return await self.prompt("Pass")

    async def prompt(self, button):
        """The last post as it looks now, which must have this button. The copy keeps its buttons for ever."""
        await self.posted()
        last = self.channel.messages[-1]
        assert button in last.buttons, last
        return last.copy()

    async def posted(self):
        """Wait until everything committed so far has been posted, and its clocks have started."""
        await eventually(lambda: not self.unposted(), f"Posts for {self.channel} are still in the outbox")

    def unposted(self):
        return rows(self.bot, "SELECT * FROM outbox WHERE channel_id = ? AND urgent", self.channel.id)

    def posts(self, text):
        return [message for message in self.channel.messages if text in message.text]

    def log(self):
        return [json.loads(row["entry"]) for row in self._rows("log", "number")]

    def passes(self):
        """Where each pass came from: "player" or "timeout"."""
        actions = [entry["action"] for entry in self.log()]
        return [action["origin"] for action in actions if action.get("answer", {}).get("verb") == "pass"]

    def deadlines(self):
        """When each awaited seat lapses; None while its clock is not running."""
        return [json.loads(row["detail"])["deadline"] for row in self._rows("deadlines", "id")]

    def _rows(self, table, order):
        latest = "SELECT max(id) FROM games WHERE channel_id = ?"
        return rows(self.bot, f"SELECT * FROM {table} WHERE game_id = ({latest}) ORDER BY {order}", self.channel.id)
