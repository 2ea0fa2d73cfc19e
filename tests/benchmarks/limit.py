"""The real process against Discord's limits: python -m tests.benchmarks.limit [GAMES RATE SECONDS]

RATE is in moves a second, and a second run doubles it. A fourth argument is the percentage of moves made by tapping.
"""

import asyncio
import gc
import json
import sys
import time
from bisect import bisect
from collections import Counter, defaultdict
from random import Random
from statistics import median

from discord.utils import snowflake_time

from tests.benchmarks.load import drained, running, spread
from tests.benchmarks.population import AHEAD
from tests.support.fake_discord import Rationing
from tests.support.fake_discord.components import BUTTON, of_type
from tests.support.live_game import connect, rows

GAMES, RATE, SECONDS, TAPPED = 10_000, 25, 120, 50
THINKING = 10
"""Seconds from one move of a game to its next."""


def note_pings(bot, tables):
    """Have the database keep a list of every ping that is queued, since the outbox forgets them."""
    with connect(bot) as database:
        database.executescript("""
            CREATE TABLE pings (channel_id, nonce, at);
            CREATE TRIGGER noting AFTER INSERT ON outbox
            WHEN new.urgent AND coalesce(new.payload ->> '$.ping[0]', new.payload ->> '$.message.ping[0]')
                AND new.payload ->> '$.amends' IS NOT 1
            BEGIN INSERT INTO pings VALUES (new.channel_id, new.nonce, (julianday() - 2440587.5) * 86400); END;
        """)


def turns(tables, rate, rng):
    """A group of games takes a dozen moves each, in rotation, and then the next group does."""
    tables, size = rng.sample(tables, len(tables)), rate * THINKING
    for start in range(0, len(tables) - size + 1, size):
        yield from tables[start : start + size] * AHEAD
    sys.exit("There are too few games for that many moves.")


class Players:
    def __init__(self, database, tapped):
        self._database, self._tapped, self._rng = database, tapped, Random(2)
        self.interactions, self.taps, self.moved_at = [], 0, defaultdict(list)
        self._moving = defaultdict(asyncio.Lock)

    async def move(self, table):
        async with self._moving[table.id]:  # Nobody can answer a move that the bot has yet to accept.
            await self._move(table)

    async def _move(self, table):
        seat, name, options = table.moves.pop(0)
        user, channel = table.users[seat], table.channel
        buttons = self._buttons(channel) if self._rng.randrange(100) < self._tapped else []
        answers = [custom_id for custom_id, command, args in buttons if (command, args) == (name, options)]
        openers = [custom_id for custom_id, command, _ in buttons if command == "guide"]
        self.taps += bool(answers or openers)
        if openers and not answers:  # The typed command stands in for the private menus that this opens.
            await self._make(user.press(channel.messages[-1], openers[0]))
        self.moved_at[channel.id].append(time.time())
        await self._make(
            user.press(channel.messages[-1], answers[0]) if answers else user.slash(channel, name, **options)
        )

    async def _make(self, interaction):
        self.interactions.append(interaction)
        await interaction.wait(600)

    def _buttons(self, channel):
        """Those of the open prompt, if it is out. A game's first prompt is a copy, and has none."""
        if self._database.execute("SELECT 1 FROM outbox WHERE channel_id = ? AND urgent", [channel.id]).fetchall():
            return []
        ids = [each.get("custom_id", "") for each in of_type(channel.messages[-1].components, BUTTON)]
        presses = {each: json.loads(each.partition(":")[2]) for each in ids if each.endswith("]")}
        return [(custom_id, command, args) for custom_id, (command, *_, args) in presses.items()]


def ping_delays(discord, bot, players):
    """Milliseconds from a move to the arrival of each ping that it queued. One that never came has None."""
    for channel_id, nonce, queued in rows(bot, "SELECT * FROM pings"):
        moves = players.moved_at[channel_id]
        moved = moves[bisect(moves, queued + 0.001) - 1]
        post = next((each for each in discord.channels[channel_id].stored.values() if each.nonce == nonce), None)
        yield post and 1000 * (snowflake_time(post.id).timestamp() - moved)


def logged(bot):
    return rows(bot, "SELECT count(*) FROM log")[0][0]


async def measure(games, rate, seconds, tapped):
    limits = Rationing()
    gc.set_threshold(700, 10, 10**9)  # A full collection stalls the fake, which bunches the requests into a 429.
    async with running(games, note_pings, limits) as (discord, bot, tables):
        await bot.wait_for_output("Backed up", 600)
        await asyncio.sleep(2)
        entries, first, rng, moves = logged(bot), len(discord.requests), Random(1), []
        with connect(bot) as database:
            players, order = Players(database, tapped), turns(tables, rate, rng)
            began = due = time.perf_counter()
            while due < began + seconds:
                moves.append(asyncio.create_task(players.move(next(order))))
                due += rng.expovariate(rate)
                await asyncio.sleep(due - time.perf_counter())
            ended, during = time.perf_counter(), sum(each.counted for each in discord.requests[first:])
            await asyncio.gather(*moves)
        await drained(bot, "urgent")
        posted = time.perf_counter() - ended
        await drained(bot)
        edited = time.perf_counter() - ended

        counted = Counter(each.method for each in discord.requests[first:] if each.counted)
        delays = list(ping_delays(discord, bot, players))
        beyond = median(each.latency for each in players.interactions) - limits.latency
        lost_moves, lost_pings = len(moves) - (logged(bot) - entries), delays.count(None)
        used, each_move = during / (ended - began), counted.total() / len(moves)
        print(
            f"{games:,} games, {rate} moves a second for {seconds} s: {len(moves):,} moves, {players.taps:,} tapped",
            f"  429s: {limits.global_refusals} global, {limits.channel_refusals} of a channel",
            f"  {len(delays):,} pings: {spread([each for each in delays if each is not None])}",
            f"  first response: median {1000 * beyond:.0f} ms beyond the latency",
            f"  {each_move:.2f} counted requests a move: {dict(counted)}",
            f"  {used:.1f} a second, {used / limits.limit:.0%} of the ceiling; {limits.busiest_second} at the most",
            f"  last post {posted:.1f} s and last edit {edited:.1f} s after the end",
            f"  lost: {lost_moves} moves and {lost_pings} pings",
            sep="\n",
            flush=True,
        )
        if lost_moves:
            print("  answers:", Counter(each.text[:50] for each in players.interactions).most_common(12))


def main(games=GAMES, rate=RATE, seconds=SECONDS, tapped=TAPPED):
    for times in (1, 2):
        asyncio.run(measure(games, times * rate, seconds, tapped))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
