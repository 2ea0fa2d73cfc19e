"""A whole game of each ruleset through the real process: typed labels, a private thread and a gateway outage."""

import asyncio

import pytest

from tests.support.fake_discord import BotProcess, FakeDiscord
from tests.support.live_game import eventually
from tests.support.typists import MOST_MOVES, OUTAGE, Typists

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("ruleset", "seats", "resume"), [("voidsiege", 2, True), ("nechronica", 3, False)])
async def test_a_whole_game_by_labels_in_a_thread_across_an_outage(ruleset, seats, resume):
    async with FakeDiscord() as discord, BotProcess(discord, "run") as bot:
        table = Typists(discord, bot, ruleset)
        await table.sit_down(seats)
        for _ in range(MOST_MOVES):
            await table.move()
            await table.posted()
            if table.labels_sent >= 5 and all(table.deadlines()):
                break

        before = max(table.deadlines())
        await discord.gateway.begin_outage()
        await asyncio.sleep(OUTAGE)
        await discord.gateway.end_outage(resume=resume)
        await eventually(lambda: max(table.deadlines()) >= before + OUTAGE / 2, "The outage was not given back")

        for _ in range(MOST_MOVES):
            if table.game().status == "over":
                break
            await table.move()
        await table.posted()
        assert table.game().outcome.played_out and table.posts("Game over")
        assert table.labels_sent > 10
        assert "timeout" not in {entry["action"].get("origin") for entry in table.log()}
        assert "Traceback" not in bot.output
