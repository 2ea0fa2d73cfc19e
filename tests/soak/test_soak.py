"""SOAK_KILLS says how long it runs. SOAK_SEED picks the players' moves and the faults, though not their timing."""

import asyncio
import os
import re
from collections import Counter
from random import Random

import pytest

from bot.config import sqlite_url
from bot.formatting import markdown
from bot.services.games import loaded_game
from bot.store.database import opened
from engine.explain.narration import narrate, tell
from engine.timing.events import Configured, Enlisted, GameOver, Seated
from tests.support.fake_discord import BotProcess, FakeDiscord
from tests.support.fake_discord.channels import Thread
from tests.support.fake_discord.faults import CALLBACK, EDIT, SEND
from tests.support.live_game import rows
from tests.support.soak_players import Players

KILLS, SEED, GAMES = int(os.environ.get("SOAK_KILLS", 0)), int(os.environ.get("SOAK_SEED", 1)), 50


class Soak:
    def __init__(self, discord, bot):
        self.discord, self.bot, self.rng = discord, bot, Random(SEED)
        self.guilds = [discord.guild() for _ in range(5)]
        self.tables, self.up, self.life, self.ending, self.repeats = [], asyncio.Event(), 0, False, 0
        self.harm = Counter()

    async def keep_playing(self, number):
        """A game that ends or loses its channel makes way for another."""
        rng = Random(f"{SEED} {number}")
        while not self.ending:
            channel = rng.choice(self.guilds).channel()
            place = channel.thread() if number % 2 else channel
            self.tables.append(players := Players(self, rng, "voidsiege" if number % 3 else "nechronica", place))
            await players.play()

    def unreliable(self):
        faults, found = self.discord.faults, []
        for route in (SEND, EDIT, CALLBACK):
            for stored in (False, True):
                when = {"share": 0.015, "stored": stored}
                found += [faults.fail(route, 503, seed=self.rng.random(), **when)]
                found += [faults.fail(route, 500, seed=self.rng.random(), **when | {"share": 0.003})]
                found += [faults.drop(route, seed=self.rng.random(), **when)]
            found += [faults.rate_limit(route, 0.2, share=0.03, seed=self.rng.random())]
        return found

    def meddle(self):
        living = [each.channel for each in self.tables if not each.channel.deleted]
        for channel in self.rng.sample(living, len(living) // 2):
            self.mend(channel)
        for channel in self.rng.sample(living, 4):
            harms = {"lost permission": channel.deny_sending}
            if channel.messages:
                harms["deleted message"] = self.rng.choice(channel.messages[-5:]).delete
            if isinstance(channel, Thread):
                harms |= {"archived thread": channel.archive, "locked thread": channel.lock}
            name = self.rng.choice([*harms])
            harms[name]()
            self.harm[name] += 1
        if self.life % 4 == 3:
            self.rng.choice(living).delete(announce=self.rng.random() < 0.5)
            self.harm["deleted channel"] += 1

    def mend(self, channel):
        channel.allow_sending()
        if isinstance(channel, Thread) and channel.locked:
            channel.unlock()

    async def crash(self):
        self.up.clear()
        await self.bot.kill()
        self.life += 1
        for players in self.tables:
            players.bring_deadline_forward()

    async def run(self):
        faults = self.unreliable()
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(self.keep_playing(number)) for number in range(GAMES)]
            for _ in range(KILLS):
                if self.life and self.rng.random() < 0.15:
                    await self.kill_while_catching_up()
                    continue
                await self.bot.start()
                self.up.set()
                await asyncio.sleep(self.rng.uniform(0, 2))
                self.meddle()
                await asyncio.sleep(self.rng.uniform(0, 2))
                await self.crash()
            self.ending = True
            self.discord.faults.clear()
            for players in self.tables:
                self.mend(players.channel)
            await self.settle(playing)
        self.harm.update(f"HTTP {hit.status or 'dropped'}" for fault in faults for hit in fault.hits)

    async def kill_while_catching_up(self):
        await self.bot.start(wait=False)
        await self.bot.wait_for_output("Invite the bot", 30)
        await asyncio.sleep(self.rng.uniform(0, 0.2))
        await self.crash()

    async def settle(self, playing):
        """With no more faults, and nobody typing, every post must go out and every silence must lapse."""
        for _ in range(3):
            await self.bot.start()
            self.up.set()
            await asyncio.wait(playing, timeout=3)
            async with asyncio.timeout(60):
                while rows(self.bot, "SELECT 1 FROM outbox UNION SELECT 1 FROM deadlines WHERE due = 1"):
                    await asyncio.sleep(0.1)
            if not (await asyncio.wait(playing, timeout=1))[1]:
                return
            await self.crash()
        raise AssertionError("A window hangs")


def within(few, many):
    """Whether the first are all among the second, in the same order."""
    rest = iter(many)
    return all(each in rest for each in few)


def check_log(players):
    actions = [entry["action"] for entry in players.log() if entry["action"]["action"] == "reply"]
    logged = [(action["seat"], action["origin"], action["answer"]) for action in actions]
    assert within([move.key for move in players.moves if move.fate == "acknowledged"], logged), "a move was lost"
    assert within(logged, [move.key for move in players.moves if move.fate != "refused"]), "a move was added"


def on_a_card(ruleset, events):
    """The lines of the log that a card must show word for word. The lobby is a list, and the result leads its card."""
    events = [event for event in events if not isinstance(event, Seated | Enlisted | Configured | GameOver)]
    carded = tell(ruleset, events)
    return [line for line in narrate(ruleset, events) if line in carded]


async def check_posts(players, sql):
    table = await loaded_game.in_channel(sql, players.channel.id)
    posts = [message for message in players.channel.stored.values() if not message.is_reply]
    traces = [on_a_card(table.ruleset, entry.told(table.ruleset)) for entry in await loaded_game.entries(sql, table)]
    told = [line for trace in traces for line in markdown(table.named("\n".join(trace))).splitlines()]
    posted = "\n".join(message.text for message in posts)
    for player in table.players.values():
        posted = posted.replace(f"<@{player.id}>", markdown(player.name))
    shown = posted.splitlines()
    assert within(map(str.strip, filter(None, told)), map(str.strip, shown)), "a trace is missing or out of order"
    said = Counter(re.findall(r"move\d+x", "".join(message.text for message in posts if not message.deleted)))
    saved = re.findall(r"move\d+x", str([entry["events"] for entry in players.log()]))
    assert within(saved, re.findall(r"move\d+x", posted)), "a move was saved and not posted"
    assert said <= Counter(saved), "a move was posted twice, or posted and not saved"
    clocks = rows(players.soak.bot, "SELECT detail ->> 'started' FROM deadlines WHERE game_id = ?", table.id)
    assert len(clocks) == len(table.game.waiting) and all(started for (started,) in clocks), "a clock never started"


@pytest.mark.skipif(not KILLS, reason="SOAK_KILLS is not set")
async def test_no_move_is_lost_and_no_window_hangs(capsys):
    async with FakeDiscord(validate=False) as discord, BotProcess(discord, "run", wait=False) as bot:
        await bot.kill()
        soak = Soak(discord, bot)
        await soak.run()
        assert await bot.stop() == 0

        played = [players for players in soak.tables if players.row()]
        async with opened(sqlite_url(bot.database)) as sql:
            for players in played:
                check_log(players)
                if not players.channel.deleted:
                    await check_posts(players, sql)
        assert [tuple(row) for row in rows(bot, "PRAGMA integrity_check")] == [("ok",)]
        assert "Traceback" not in bot.output and discord.violations == []

    fates = Counter(f"{move.origin} {move.fate}" for players in played for move in players.moves)
    with capsys.disabled():
        print(f"{KILLS} kills, {len(played)} games, {soak.repeats} repeats; {dict(fates)}; {dict(soak.harm)}")
    assert fates["player acknowledged"] > KILLS and fates["timeout acknowledged"]
