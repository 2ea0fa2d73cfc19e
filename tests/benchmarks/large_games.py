"""Games up to the stated limits, in the real process, while another channel rolls dice.

python -m tests.benchmarks.large_games [PART OF A CASE'S NAME]
"""

import asyncio
import gc
import sys
import time
from functools import partial

from bot.config import sqlite_url
from bot.messages import User
from bot.services.app import App
from bot.services.games import committing, playing
from bot.services.games.change import Change
from bot.services.transaction import Place
from tests.benchmarks.load import drained
from tests.benchmarks.saving import Nowhere
from tests.support import large_games
from tests.support.fake_discord import BotProcess, FakeDiscord
from tests.support.live_game import rows

BETWEEN_ROLLS = 0.05


class Table:
    """One large game in a channel, and how long each kind of interaction with it took."""

    def __init__(self, discord, bot, played):
        self.bot, self.played, self.channel = bot, played, discord.guild().channel()
        self.users = [discord.user(f"Player {seat}") for seat in played.game.seats]
        self.first, self.whole = {}, {}

    async def save(self, app):
        change = Change.opening(Place(self.channel.guild.id, self.channel.id), self.played.ruleset)
        loaded = change.loaded
        loaded.game.dice.seed = self.played.game.dice.seed
        for user in self.users:
            change.seat(User(id=user.id, name=user.name))
        await playing.play(app, change, *(applied.action for applied in self.played.log))
        loaded.game.orders = self.played.game.orders
        async with app.transaction(self.channel.guild.id) as tx:
            await committing.commit(tx, change)
        self.id = loaded.id

    def awaited(self):
        """The kind of prompt and the first seat that it awaits, read without loading the game."""
        fields = "snapshot ->> '$.prompt.kind', (SELECT key FROM json_each(snapshot, '$.prompt.asks'))"
        [(kind, seat)] = rows(self.bot, f"SELECT {fields} FROM games WHERE id = ?", self.id)
        return kind, self.users[int(seat or 0)]

    async def time(self, name, interaction):
        began = time.perf_counter()
        await interaction.wait(60)
        if interaction.silent:  # A tap on a prompt has its menu in a follow-up.
            await interaction.follow_up(within=60)
        while rows(self.bot, "SELECT 1 FROM deadlines WHERE kind = ?", committing.CARRY_ON):
            await asyncio.sleep(0.1)
        await drained(self.bot, "urgent")
        self.first[name] = max(interaction.latency, self.first.get(name, 0))
        self.whole[name] = max(time.perf_counter() - began, self.whole.get(name, 0))
        return interaction

    async def slash(self, label, name, **options):
        return await self.time(label, self.awaited()[1].slash(self.channel, name, **options))

    async def complete(self, option, **options):
        typing = self.awaited()[1].autocomplete(self.channel, "declare", option, **options)
        return await self.time(f"{option} autocomplete", typing)


async def play_voidsiege(table):
    await table.complete("command")
    await table.complete("target", command="Shoot")
    await table.slash("mistyped command", "declare", command="Shooot")
    await table.slash("no unit named", "declare", command="Shoot")
    await table.time("Declare", table.users[0].press(table.channel.messages[-1], "Declare"))
    await table.slash("board", "board")
    await table.slash("Shoot", "declare", command="Shoot", unit="Red 1", target="Blue 1")
    await table.slash("pass", "pass")
    await table.slash("export", "game export")


async def play_nechronica(table, moves=12):
    await table.complete("command")
    await table.complete("target")
    await table.complete("target", command="Jaw")
    await table.slash("mistyped command", "declare", command="Jaww")
    await table.slash("board", "board")
    step, state, seat = table.played.game.asking, table.played.state, table.played.game.waiting[0]
    attack = next(each for each in step.options(state, seat) if each.target and each.target != each.unit)
    await table.slash("attack", "declare", **attack.model_dump(exclude_defaults=True))
    for _ in range(moves):
        kind, _ = table.awaited()
        if kind == "action":
            await table.slash("Wait", "declare", command="Wait", unit="all of them")
        elif kind not in ("choice", None):
            await table.slash("pass", "pass")
    await table.slash("export", "game export")


def party(times):
    """A multiple of three Dolls and one Nemesis, with as many more Nemesis as six Dolls leave room for."""
    dolls = min(6, 3 * times)
    return large_games.party_against(4 * times - dolls, dolls, orders=None)


async def hand_over(table):
    """Everybody but one player lets their units run themselves, which sets off long runs of answers."""
    for user in table.users[:-1]:
        await table.time("autopilot", user.slash(table.channel, "orders", do="autopilot"))
    await table.slash("log", "log")
    await table.slash("export", "game export")


CASES = {
    **{f"VoidSiege, {n}× starter": (partial(large_games.armies, 3 * n), play_voidsiege) for n in (1, 3, 10)},
    "20 a side, a wall": (partial(large_games.armies, 20, wall=True), play_voidsiege),
    "60 a side, 12 weapons, 30 pieces": (partial(large_games.armies, 60, 12, 30), play_voidsiege),
    "The same with a wall": (partial(large_games.armies, 60, 12, 30, wall=True), play_voidsiege),
    "400 dice an attack": (large_games.hordes, play_voidsiege),
    **{f"Nechronica, {n}× starter": (partial(party, n), play_nechronica) for n in (1, 3, 10)},
    "6 Dolls, 20 Nemesis, hands-off": (partial(large_games.party_against, 20), play_nechronica),
    "The same on autopilot": (partial(large_games.party_against, 20), hand_over),
    "40 combatants of 80 parts": (partial(large_games.crowd, 40), play_nechronica),
}


async def rolling(user, channel, latencies):
    while True:
        roll = user.slash(channel, "roll", dice="2d6")
        await roll.wait(60)
        latencies.append(roll.latency)
        await asyncio.sleep(BETWEEN_ROLLS)


async def measure(cases):
    async with FakeDiscord(validate=False) as discord, BotProcess(discord, "run", env={"REAL_WAITS": 1}) as bot:
        await bot.stop()
        tables = {name: Table(discord, bot, build()) for name, (build, _) in cases.items()}
        app = App(sqlite_url(bot.database), Nowhere(), time.time)
        app.sender.stop()
        for table in tables.values():
            await table.save(app)
        await app.close()
        bystander, elsewhere = discord.user("Bystander"), discord.guild().channel()
        gc.disable()  # Or the fake's own pauses would be timed as the bot's.
        await bot.start()
        await drained(bot, "urgent")
        await asyncio.sleep(2)  # For the first worker to start.
        for name, table in tables.items():
            rolls = []
            beside = asyncio.create_task(rolling(bystander, elsewhere, rolls))
            await cases[name][1](table)
            beside.cancel()
            report(name, table, rolls)
        assert "Traceback" not in bot.output, bot.output
        bot.forget_output()


def report(name, table, rolls):
    first, whole = (max(times, key=times.get) for times in (table.first, table.whole))
    print(
        f"{name}: slowest first response {1000 * table.first[first]:.0f} ms ({first}); "
        f"slowest to be posted {table.whole[whole]:.1f} s ({whole}); "
        f"slowest of {len(rolls)} rolls {1000 * max(rolls):.0f} ms",
        flush=True,
    )


def main(wanted=""):
    asyncio.run(measure({name: case for name, case in CASES.items() if wanted in name}))


if __name__ == "__main__":
    main(*sys.argv[1:])
