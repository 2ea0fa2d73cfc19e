"""Draws the README's picture: `python -m tests.tools.screenshots`. Needs simcord[screenshot] and Chromium."""

import asyncio
import tempfile
from itertools import cycle
from pathlib import Path

from tests.support.simulated_discord import simulate


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with simulate(folder) as server:
            ann, bob, dice = server.ann, server.bob, cycle([2, 6, 3, 5, 2, 4, 6, 5])
            server.load_dice(lambda sides: next(dice))
            await ann.slash("game new", ruleset="voidsiege")
            await ann.slash("roster starter")
            await bob.slash("roster starter")
            await ann.slash("game start", first=ann)
            await ann.slash("declare", command="Shoot", unit="Kiln Rifles", target="Brine Sentries")
            await bob.slash("respond", command="Defend")
            await ann.slash("declare", command="Run", unit="Kiln Rifles", to="toward Brine Sentries")
            await server.screenshot(Path(__file__).parents[2] / "docs" / "exchange.png", server.cat, height=940)


if __name__ == "__main__":
    asyncio.run(main())
