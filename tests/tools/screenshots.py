"""Screenshots at a phone's width. Needs simcord[screenshot] and Chromium.

`python -m tests.tools.screenshots` draws the pictures in docs/. With a folder, it plays a tournament and a whole
game of each ruleset, and saves the channel every few moves, with the battle report.
"""

import asyncio
import io
import random
import sys
import tempfile
from itertools import cycle
from pathlib import Path

from PIL import Image, ImageOps

from tests.benchmarks import waiting
from tests.support.live_game import as_slash
from tests.support.simulated_discord import simulate
from tests.support.steered_event import steered_event

EVERY = {"voidsiege": 14, "nechronica": 40}
DOCS = Path(__file__).parents[2] / "docs"
PHONE = 786
"""A height that just takes in the window's card."""


async def readme(server):
    """Put a move's preview beside the window that it opens, and draw one unit's threat."""
    ann, bob, dice = server.ann, server.bob, cycle([2, 6, 1, 5, 3, 4, 6, 5])
    server.load_dice(lambda sides: next(dice))
    await ann.slash("game new", ruleset="voidsiege", scenario="Motherlode")
    for player in (ann, bob):
        await player.slash("roster starter")
    await ann.slash("game start", first=ann)
    while not (game := await server.game()).state.turn:
        await (ann, bob)[game.waiting[0]].slash("pass")
    for player, other, unit, to in ((ann, bob, "Spark Knives", "20,25"), (bob, ann, "Brine Sentries", "26.5,22")):
        await player.slash("declare", command="Run", unit=unit, to=to)
        await other.slash("pass")
    attack = await ann.follow(server.last(), "Declare", "Assault", "Kiln Rifles", "Brine Sentries")
    preview = await ann.fill(attack, "Type it…", "18,20")
    plan = Image.open(io.BytesIO(await preview.attachments[0].read())).convert("RGB")
    await ann.press(preview, "Confirm")
    await server.screenshot(DOCS / "exchange.png", bob, height=PHONE)
    phone = Image.open(DOCS / "exchange.png").convert("RGB").crop((56, 48, 390, PHONE - 60))
    plan = ImageOps.contain(plan, (2 * phone.height, phone.height), Image.Resampling.LANCZOS)
    sheet = Image.new("RGB", (plan.width + phone.width, phone.height))
    sheet.paste(plan)
    sheet.paste(phone, (plan.width, 0))
    sheet.save(DOCS / "exchange.png", optimize=True)
    await bob.slash("respond", command="Defend")
    (unit,) = (await bob.slash("board", unit="Slag Cannons")).attachments
    (DOCS / "map.png").write_bytes(await unit.read())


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
        answer = waiting.unplanned_answer(name, game, step, seat, rng)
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
