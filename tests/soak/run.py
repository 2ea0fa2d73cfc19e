"""The course of a soak: what is played, what goes wrong, and when the bot is killed."""

import asyncio
import itertools
import time
from collections import Counter
from random import Random

from bot.services.tournaments import open_tables
from tests.soak.campaign import Campaign
from tests.soak.languages import LOCALES, language_of
from tests.soak.league import League
from tests.soak.outages import PATIENCE, Outages
from tests.soak.planners import Planners
from tests.soak.players import Players
from tests.soak.practice import Practice
from tests.soak.tournament import Cup, Table
from tests.support.fake_discord.channels import Thread
from tests.support.fake_discord.faults import CALLBACK, EDIT, NEW_THREAD, SEND
from tests.support.fake_discord.protocol import READY_LINE
from tests.support.live_game import rows

KINDS = ["ordinary"] * 29 + ["practice"] * 6 + ["planning"] * 4 + ["campaign"] * 4 + ["tournament"] * 2 + ["league"]
"""With two tables to a tournament and three to a league, that is 50 games."""
OVERTIME = 30
"""The most kills that may be added to a run in which something has yet to happen."""


class Soak:
    def __init__(self, discord, bot, seed):
        self.discord, self.bot, self.seed, self.rng = discord, bot, seed, Random(seed)
        self.guilds = [discord.guild() for _ in LOCALES]
        for guild, locale in zip(self.guilds, LOCALES, strict=True):
            guild.locale = locale
        self.groups = []
        """Every game, campaign and tournament so far. Each can `play`, `tally` and `check`."""
        self.tables, self.halls = [], []
        """The players of every single game, and the channel of every tournament."""
        self.up, self.life, self.ending, self.replays = False, 0, False, 0
        self.resting = set()
        """The kinds of game whose players make no more moves."""
        self.outages, self.harm = Outages(self), Counter()
        self._endings = itertools.cycle(["resume", "fresh identify", "restart"])
        self._words = itertools.count()

    async def reachable(self, channel):
        while not self.up or self.outages.cuts_off(channel.guild.id):
            await asyncio.sleep(0.05)

    def fresh_words(self):
        return f"move{next(self._words)}x"

    def short_game(self, rng):
        """How many moves a game gets before it is cut short. A long run has time for more."""
        return rng.randint(1, 3 + self.life // 10)

    def tally(self):
        tally = sum((group.tally() for group in self.groups), self.outages.counts.copy())
        for players in self.tables:
            tally[f"moves in {language_of(players.channel)}"] += players.acknowledged("player")
        return tally

    def missing(self, wanted):
        tally = self.tally()
        missing = {kind: [name for name in names if not tally[name]] for kind, names in wanted.items()}
        return {kind: names for kind, names in missing.items() if names}

    async def keep_playing(self, number):
        """Whatever ends or loses its channel makes way for another of its kind."""
        rng, kind = Random(f"{self.seed} {number}"), KINDS[number]
        while not self.ending:
            channel = rng.choice(self.guilds).channel()
            place = channel.thread() if number % 2 and kind not in ("tournament", "league") else channel
            if kind == "ordinary":
                group = Players(self, rng, "voidsiege" if number % 3 else "nechronica", place)
            elif kind == "practice":
                group = Practice(self, rng, "voidsiege" if number // 3 % 2 else "nechronica", place)
            elif kind == "planning":
                group = Planners(self, rng, "voidsiege" if number // 2 % 2 else "nechronica", place)
            else:
                group = {"campaign": Campaign, "tournament": Cup, "league": League}[kind](self, rng, place)
            self.groups.append(group)
            await group.play()

    def unreliable(self):
        faults, found = self.discord.faults, []
        for route in (SEND, EDIT, CALLBACK, NEW_THREAD):
            for stored in (False, True):
                when = {"share": 0.015, "stored": stored}
                found += [faults.fail(route, 503, seed=self.rng.random(), **when)]
                found += [faults.fail(route, 500, seed=self.rng.random(), **when | {"share": 0.003})]
                found += [faults.drop(route, seed=self.rng.random(), **when)]
            found += [faults.rate_limit(route, 0.2, share=0.03, seed=self.rng.random())]
        return found

    def meddle(self):
        living = [channel for channel in dict.fromkeys(each.channel for each in self.tables) if not channel.deleted]
        places = living + self.halls
        for channel in self.rng.sample(places, len(places) // 2):
            self.mend(channel)
        for channel in self.rng.sample(places, 4):
            harms = {"lost permission": channel.deny_sending}
            if channel.messages:
                harms["deleted message"] = self.rng.choice(channel.messages[-5:]).delete
            if isinstance(channel, Thread):
                harms |= {"archived thread": channel.archive, "locked thread": channel.lock}
            name = self.rng.choice([*harms])
            harms[name]()
            self.harm[name] += 1
        # A hall is spared, since that would only call its tournament off.
        doomed = living if self.life % 4 == 3 else [each.channel for each in self.open_tables() if self.life % 8 == 5]
        if doomed:
            self.rng.choice(doomed).delete(announce=self.rng.random() < 0.5)
            self.harm["deleted channel"] += 1

    def open_tables(self):
        return [each for each in self.tables if isinstance(each, Table) and each.row()["open_in"]]

    def mend(self, channel):
        channel.allow_sending()
        if isinstance(channel, Thread) and channel.locked:
            channel.unlock()

    async def start(self):
        await self.bot.start(wait=False)
        if self.outages.shard is not None:
            await self.bot.wait_for_output("Invite the bot", PATIENCE)
            await self.outages.end("restart")
        await self.bot.wait_for_output(READY_LINE, PATIENCE)
        self.up = True
        # A bot that missed the deletion of a table's thread would find out only at its next reminder.
        for table in self.open_tables():
            if table.channel.deleted:
                table.channel.delete()

    async def crash(self):
        self.up = False
        await self.bot.kill()
        self.life += 1
        for players in self.tables:
            players.bring_deadline_forward()
        rows(self.bot, "UPDATE deadlines SET due = 1 WHERE kind IN (?, ?)", open_tables.RETRY, open_tables.WAIT)

    async def run(self, kills, wanted):
        """A slow machine gets through less in each life, so the run goes on until all that is `wanted` has happened."""
        faults = self.unreliable()
        # The fake has no direct messages, so an organiser is somebody who does not accept them.
        self.discord.faults.fail("POST /users/@me/channels", 403, 50007, share=1)
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(self.keep_playing(number)) for number in range(len(KINDS))]
            for _ in range(kills):
                await (self.kill_while_catching_up() if self.life and self.rng.random() < 0.15 else self.live())
            while (missing := self.missing(wanted)) and self.life < kills + OVERTIME:
                self.resting = set(KINDS) - set(missing)  # That leaves the bot to those who are behind.
                await self.live()
            self.ending = True
            for fault in faults:
                fault.release()
            for channel in self.discord.channels.values():
                self.mend(channel)
                if isinstance(channel, Thread) and channel.archived and not channel.deleted:
                    channel.update(archived=False)  # An edit rightly waits for that.
            await self.settle(playing)
        self.harm.update(f"HTTP {hit.status or 'dropped'}" for fault in faults for hit in fault.hits)

    async def live(self):
        await self.start()
        await asyncio.sleep(self.rng.uniform(0, 2))
        ending = next(self._endings) if self.life % 2 else None
        if ending:
            await self.outages.begin(self.rng.randrange(self.discord.shard_count))
        self.meddle()
        if ending and ending != "restart":
            await self.outages.end(ending)
        await asyncio.sleep(self.rng.uniform(0, 2))
        await self.crash()

    async def kill_while_catching_up(self):
        await self.bot.start(wait=False)
        await self.bot.wait_for_output("Invite the bot", PATIENCE)
        await asyncio.sleep(self.rng.uniform(0, 0.2))
        await self.crash()

    async def settle(self, playing):
        """With no more faults, and nobody typing, every post must go out and every silence must lapse."""
        for _ in range(3):
            await self.start()
            await asyncio.wait(playing, timeout=3)
            await self.quiet()
            if not (await asyncio.wait(playing, timeout=1))[1]:
                await self.quiet()  # The last of them may have moved just now.
                return
            await self.crash()
        raise AssertionError("A window hangs")

    async def quiet(self):
        """Nothing is left to post, and no deadline of any kind is about to set off more."""
        query = "SELECT kind FROM outbox UNION SELECT kind FROM deadlines WHERE due < ?"
        give_up = time.monotonic() + 60
        while left := [kind for (kind,) in rows(self.bot, query, time.time() + 10)]:
            assert time.monotonic() < give_up, f"Rows of these kinds are never served: {left}"
            await asyncio.sleep(0.1)
