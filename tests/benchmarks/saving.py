"""Saved actions a second in one game, beside boardgame.io: python -m tests.benchmarks.saving"""

import asyncio
import json
import os
import shutil
import subprocess
import tempfile
import time
from itertools import count
from pathlib import Path
from statistics import median

from bot.commands import dispatch
from bot.commands.framework import Call
from bot.config import sqlite_url
from bot.messages import User
from bot.services.app import App
from bot.services.transaction import Place
from bot.services.workers import interpreter, pool
from bot.store.migrate import migrate
from tests.support.scripted_games import skirmish

LENGTHS, SAMPLES, PER_SAMPLE = (100, 1000), 5, 1000
PEER = os.environ.get("PEER_SCRIPT")
ids = count(1)


class Nowhere:
    def __init__(self, draws=False):
        self.draws = draws

    async def send(self, place, message, nonce):
        return next(ids)

    def rechecking(self, since, after_message):
        return self

    async def open_thread(self, place, message_id, name):
        return message_id

    def may_draw(self):
        return self.draws

    async def delete(self, place, message_id):
        pass

    async def edit(self, place, message_id, message):
        pass


async def play(app, script, length):
    """Seconds from the first command to the last commit."""
    place = Place(1, next(ids))
    await script.save(app, place, [1, 2])
    began = time.perf_counter()
    for seat, name, options in script.moves[:length]:
        result = await dispatch.run(Call(app, User(id=seat + 1, name="Player"), *place, next(ids)), name, options)
        assert result.ok, result.response
        await app.sender.idle()
    return time.perf_counter() - began


async def sample(script, length, posting, actions=PER_SAMPLE, draws=False):
    with tempfile.TemporaryDirectory() as folder:
        url = sqlite_url(Path(folder) / "bench.db")
        await migrate(url)
        app = App(url, Nowhere(draws), time.time)
        if not posting:
            app.sender.stop()
        seconds = [await play(app, script, length) for _ in range(actions // length)]
        await app.close()
    return actions / sum(seconds)


async def ours(script, posting, draws=False):
    """As `referee run` is set up. The lengths take turns, so that a busy moment of the machine falls on both."""
    samples = []
    async with pool.processes():
        await sample(script, min(LENGTHS), posting, min(LENGTHS), draws)
        interpreter.settle()
        for number in range(1 if draws else SAMPLES):
            samples.append([await sample(script, length, posting, draws=draws) for length in LENGTHS])
            print(f"  sample {number + 1}: {', '.join(f'{rate:.0f}' for rate in samples[-1])} a second", flush=True)
    return [median(rates) for rates in zip(*samples, strict=True)]


def peer():
    if not (PEER and shutil.which("npm")):
        return None
    with tempfile.TemporaryDirectory() as folder:
        run = {"cwd": folder, "check": True, "capture_output": True, "env": os.environ | {"NODE_ENV": "production"}}
        subprocess.run(["npm", "init", "-y"], **run)
        subprocess.run(["npm", "install", "--save-exact", "boardgame.io@0.50.2", "node-persist@3.1.0"], **run)
        rows = json.loads(subprocess.run(["node", PEER, "--json"], **run).stdout)["rows"]
    rates = {row["movesPerGame"]: row["movesPerSecond"] for row in rows if row["mode"] == "flatfile"}
    return [rates[length] for length in LENGTHS]


def main():
    script = skirmish(max(LENGTHS))
    rates = {"saved": asyncio.run(ours(script, posting=False))}
    theirs = peer()  # Between the two that it is compared with, since a shared machine's speed drifts.
    rates["saved and posted"] = asyncio.run(ours(script, posting=True))
    rates["posted with a picture each time"] = asyncio.run(ours(script, posting=True, draws=True))
    for name, (short, long) in rates.items():
        against = f"; {long / theirs[1]:.2f} times the peer" if theirs else ""
        print(f"Actions {name} a second: {short:.0f} at 100, {long:.0f} at 1,000 (ratio {short / long:.2f}{against})")
    print(
        f"boardgame.io: {theirs[0]} at 100, {theirs[1]} at 1,000" if theirs else "The peer needs PEER_SCRIPT and npm."
    )


if __name__ == "__main__":
    main()
