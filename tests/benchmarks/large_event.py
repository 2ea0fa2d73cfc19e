"""Opening a round and meeting its deadline: python -m tests.benchmarks.large_event [PLAYERS...]"""

import asyncio
import sys
import tempfile
from pathlib import Path
from time import perf_counter, process_time, thread_time

from bot.commands import dispatch
from bot.commands.framework import Call
from bot.commands.tournament import rosters
from bot.config import sqlite_url
from bot.messages import User
from bot.services.app import App
from bot.services.tournaments import jobs, loaded_tournament, running
from bot.services.workers import interpreter
from bot.store import queries
from bot.store.migrate import migrate
from engine.common.durations import DAY
from engine.tournament import registration
from tests.benchmarks.saving import Nowhere


async def note_pauses(pauses):
    """The processor time for which anybody else would have been kept waiting, at each turn of the event loop."""
    while True:
        before = thread_time()
        await asyncio.sleep(0.001)
        pauses.append(thread_time() - before)


async def measure(players, folder):
    """Processor seconds to open the tables and to end them, the deadline's longest transaction, and any pause."""
    url, now = sqlite_url(Path(folder) / "event.db"), [1e9]
    await migrate(url)
    app = App(url, Nowhere(), lambda: now[0])

    async def organise(command, **options):
        result = await dispatch.run(Call(app, User(id=9000, name="Org"), 1, 1), f"tournament {command}", options)
        assert result.ok, result.response.text

    await organise("create", name="Open", rounds=1, deadline="12h", settings="clock=2d")
    async with app.transaction(1) as tx, running.editing(tx, 1) as event:
        for number in range(players):
            member = await loaded_tournament.enrol(tx, event, User(id=10_000 + number, name=f"Player {number}"))
            registration.enter(event.state, member.number)
            await rosters.bring(tx, event, member, rosters.Join(), uploaded=None)
    interpreter.settle()
    pauses = []
    watching = asyncio.create_task(note_pauses(pauses))
    began = process_time()
    await organise("start")
    await app.sender.idle()
    opening = process_time() - began

    now[0] += DAY / 2
    began, longest = process_time(), 0
    while await _round_is_due(app):
        fired = perf_counter()
        await app.timers.fire_due()
        await app.timers.idle()
        longest = max(longest, perf_counter() - fired)
        await app.sender.idle()
    ending = process_time() - began
    watching.cancel()
    async with app.database.read() as sql:
        assert (await loaded_tournament.load(sql, 1)).state.status == "over"
    await app.close()
    return opening, ending, longest, max(pauses)


async def _round_is_due(app):
    async with app.database.read() as sql:
        return await queries.deadlines.scheduled_for(sql, jobs.ROUND, 1) is not None


def main(*sizes):
    for players in map(int, sizes or (128, 256, 512, 1024)):
        with tempfile.TemporaryDirectory() as folder:
            opening, ending, longest, pause = asyncio.run(measure(players, folder))
        print(
            f"{players} players: tables opened and posted in {opening:.1f} s of processor time; "
            f"deadline met and posted in {ending:.1f} s, in transactions of at most {longest * 1000:.0f} ms; "
            f"longest pause of the event loop {pause * 1000:.0f} ms",
            flush=True,
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
