"""The real process with many open games, through the loopback Discord: python -m tests.benchmarks.load [GAMES RATE]

A third argument, such as `ja`, is the language of every other server. Linux only, since it reads /proc.
"""

import asyncio
import gc
import os
import re
import sys
import time
from contextlib import asynccontextmanager, suppress
from functools import cache, partial
from itertools import chain
from pathlib import Path
from random import Random
from statistics import median, quantiles

from tests.benchmarks.population import populate
from tests.support.fake_discord import BotProcess, FakeDiscord
from tests.support.live_game import ACCEPTED, connect, rows
from tests.tools import catalogues

RUNS, SECONDS, IDLE = [(10_000, 50)] * 3 + [(100_000, 50)], 60, 20
MIX = {"move": 50, "autocomplete": 35, "lookup": 8, "log": 5, "board": 2}


def processes(bot):
    """The bot and its workers."""
    children = (each.read_text().split() for each in Path(f"/proc/{bot.pid}").glob("task/*/children"))
    return [bot.pid, *chain(*children)]


def figure(file, field):
    return int(re.search(rf"^{field}:\s+(\d+)", file.read_text(), re.M)[1])


def proc(bot, file, field):
    """A figure of the kernel's, summed over the files that match in all processes."""
    files = (each for pid in processes(bot) for each in Path(f"/proc/{pid}").glob(file))
    return sum(figure(each, field) for each in files)


async def note_peaks(bot, peaks):
    """Each process's peak memory in kB, read while it lives, since a spare worker may be gone by the end."""
    while True:
        for pid in processes(bot):
            with suppress(OSError, TypeError):
                peaks[pid] = figure(Path(f"/proc/{pid}/status"), "VmHWM")
        await asyncio.sleep(1)


def cpu_seconds(bot):
    ticks = (Path(f"/proc/{pid}/stat").read_text().split()[13:15] for pid in processes(bot))
    return sum(int(user) + int(system) for user, system in ticks) / os.sysconf("SC_CLK_TCK")


@asynccontextmanager
async def running(games, prepare=lambda bot, tables: None, rationing=None):
    """A bot that has been up before, so that its commands are registered, started with discord.py's real waits."""
    discord = FakeDiscord(validate=False, rationing=rationing)
    async with discord, BotProcess(discord, "run", env={"REAL_WAITS": 1}) as bot:
        await bot.stop()
        tables = await populate(discord, bot, games)
        prepare(bot, tables)
        gc.freeze()  # Or the fake's own pauses would be timed as the bot's.
        began = time.perf_counter()
        await bot.start()
        bot.ready_after = time.perf_counter() - began
        yield discord, bot, tables
        assert not re.search("ERROR|Traceback", bot.output), bot.output
        bot.forget_output()


def half_speak(language, bot, tables):
    guilds = sorted({table.channel.guild.id for table in tables})[::2] if language else []
    with connect(bot) as database:
        database.executemany("INSERT INTO servers VALUES (?, ?)", [(guild, language) for guild in guilds])


@cache
def receipts(language):
    """How the answer to an accepted move begins, in English or in this language."""
    kept = [each for package in catalogues.PACKAGES for each in catalogues.kept(package, language)] if language else []
    translated = [each.string for each in kept if isinstance(each.id, str) and each.id.startswith(ACCEPTED)]
    patterns = (".+".join(map(re.escape, re.split(r"{.*?}", each))) for each in (*ACCEPTED, *translated) if each)
    return re.compile("|".join(patterns))


def interact(table, rng):
    kind = rng.choices([*MIX], [*MIX.values()])[0]
    seat, name, options = table.moves[0]
    user = table.users[seat]
    if kind == "move":
        table.moves.pop(0)
        return kind, user.slash(table.channel, name, **options)
    if kind == "autocomplete":
        return kind, user.autocomplete(table.channel, "declare", "command")
    if kind == "lookup":
        return kind, user.slash(
            table.channel, "rule", query=rng.choice(["snap fire", "can I react to a run", "hinder"])
        )
    return kind, user.slash(table.channel, kind)


async def traffic(tables, rate, going, language=None):
    """Interactions arrive at random, whether or not earlier ones have been answered. Returns milliseconds."""
    rng, sent, due = Random(1), [], time.perf_counter()
    order = rng.sample(tables, len(tables))
    while going():
        sent.append(interact(order[len(sent) % len(order)], rng))
        due += rng.expovariate(rate)
        await asyncio.sleep(due - time.perf_counter())
    for kind, each in sent:
        await each.wait(30)
        assert kind != "move" or receipts(language).match(each.text), each
    return [1000 * each.latency for _, each in sent]


async def drained(bot, where="1"):
    while rows(bot, f"SELECT 1 FROM outbox WHERE {where} LIMIT 1"):
        await asyncio.sleep(0.1)


async def last_request(discord, bot):
    """When the last edit was made."""
    made, at = len(discord.requests), time.perf_counter()
    while rows(bot, "SELECT 1 FROM outbox LIMIT 1"):
        await asyncio.sleep(0.1)
        if len(discord.requests) > made:
            made, at = len(discord.requests), time.perf_counter()
    return at


def spread(times):
    p99 = quantiles(times, n=100, method="inclusive")[98]  # The default can exceed the slowest of a small sample.
    return f"median {median(times):.0f} ms, p99 {p99:.0f} ms, slowest {max(times):.0f} ms"


async def measure(games, rate, language=None):
    async with running(games, partial(half_speak, language)) as (discord, bot, tables):

        def stirrings():
            return proc(bot, "task/*/status", "voluntary_ctxt_switches"), len(discord.requests)

        await bot.wait_for_output("Backed up", 600)
        await asyncio.sleep(2)
        before = stirrings()
        await asyncio.sleep(IDLE)
        wakes, requests = (now - then for now, then in zip(stirrings(), before, strict=True))

        peaks = {}
        watching = asyncio.create_task(note_peaks(bot, peaks))
        end, spent = time.perf_counter() + SECONDS, cpu_seconds(bot)
        times = await traffic(tables, rate, lambda: time.perf_counter() < end, language)
        await drained(bot, "urgent")
        posted = time.perf_counter() - end
        edited, cost = await last_request(discord, bot) - end, 1000 * (cpu_seconds(bot) - spent) / len(times)
        await asyncio.sleep(1)
        watching.cancel()
        print(
            f"{games:,} games, {rate} a second: {spread(times)}; {cost:.1f} ms of CPU each",
            f"  last post {posted:.1f} s and last edit {edited:.1f} s after the end",
            f"  ready in {bot.ready_after:.1f} s; peak {sum(peaks.values()) >> 10} MB in {len(peaks)} processes",
            f"  {wakes} wake-ups and {requests} requests in {IDLE} idle seconds",
            sep="\n",
            flush=True,
        )


def main(*given):
    for games, rate in [map(int, given[:2])] if given else RUNS:
        asyncio.run(measure(games, rate, *given[2:]))


if __name__ == "__main__":
    main(*sys.argv[1:])
