"""Screenshots at a phone's width. Needs simcord[screenshot] and Chromium.

`python -m tests.tools.screenshots` draws the README's picture. With a folder, it plays a tournament and a whole
game of each ruleset, and saves the channel every few moves, with the battle report.
"""

import asyncio
import random
import sys
import tempfile
from itertools import cycle
from pathlib import Path

from tests.benchmarks import waiting
from tests.support.live_game import as_slash
from tests.support.simulated_discord import simulate
from tests.support.steered_event import steered_event

EVERY = {"voidsiege": 14, "nechronica": 40}


async def readme(server):
    ann, bob, dice = server.ann, server.bob, cycle([2, 6, 3, 5, 2, 4, 6, 5])
    server.load_dice(lambda sides: next(dice))
    await ann.slash("game new", ruleset="voidsiege")
    await ann.slash("roster starter")
    await bob.slash("roster starter")
    await ann.slash("game start", first=ann)
    await ann.slash("declare", command="Shoot", unit="Kiln Rifles", target="Brine Sentries")
    await bob.slash("respond", command="Defend")
    await server.screenshot(Path(__file__).parents[2] / "docs" / "exchange.png", server.cat, height=1203)


async def whole_game(server, name, folder):
    rng, players = random.Random(1), [server.ann, server.bob]
    server.load_dice(lambda sides: rng.randint(1, sides))
    await server.ann.slash("game new", ruleset=name, **({"scenario": "5"} if name == "voidsiege" else {}))
    for player in reversed(players):
        await player.slash("roster starter")
    await server.screenshot(folder / f"{name}-000.png", server.cat, height=1500)
    await server.ann.slash("game start")
    moves = 0
    while (game := await server.game()).status == "playing":
        seat = game.waiting[0]
        step = game.asking.facing(game.state, seat)
        if step.kind == "action":
            answer = getattr(waiting, f"{name}_move")(game.state, step, seat, None, rng)
        else:
            answer = waiting.reaction(game, step, seat)
        command, options = as_slash(game, answer)
        await players[seat].slash(command, **options)
        moves += 1
        if moves % EVERY[name] == 0:
            await server.screenshot(folder / f"{name}-{moves:03}.png", server.cat, height=1500)
    await server.screenshot(folder / f"{name}-end.png", server.cat, height=1500)
    for file in (await server.ann.slash("game export")).attachments:
        (folder / f"{name}{Path(file.filename).suffix}").write_bytes(await file.read())


async def tournament(server, folder):
    await steered_event(server, lambda name: server.screenshot(folder / f"event-{name}.png", server.cat, height=1100))


async def main(folder=None):
    if folder:
        with tempfile.TemporaryDirectory() as scratch:
            async with simulate(scratch) as server:
                await tournament(server, Path(folder))
    for name in waiting.PEOPLE if folder else [None]:
        with tempfile.TemporaryDirectory() as scratch:
            async with simulate(scratch) as server:
                await (whole_game(server, name, Path(folder)) if folder else readme(server))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
