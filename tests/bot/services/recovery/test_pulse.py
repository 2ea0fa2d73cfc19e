"""Time in which the process is frozen is given back, as downtime is."""

import asyncio
import os
import signal

import pytest

from tests.support.fake_discord import BotProcess, FakeDiscord
from tests.support.live_game import LiveGame, eventually
from tests.support.sharded_host import FIRST, ROUND, SECOND


@pytest.mark.parametrize("first", ["timer", "move", "disconnect", "shutdown"])
async def test_a_freeze_costs_no_time_whatever_runs_first_after_it(host, first):
    async with host.process():
        host.app.watch_for_freezes()
        await host.connect(FIRST, SECOND)
        host.now += 5 * ROUND
        if first == "timer":
            host.app.timers.expect(0)
            await asyncio.sleep(0.01)
        elif first == "move":
            async with host.app.transaction(1):
                assert await host.left() == [ROUND, ROUND]
        elif first == "disconnect":
            await host.disconnect(SECOND)
            host.now += 1
    async with host.process():
        await host.connect(FIRST, SECOND)
        assert await host.left() == [ROUND - (first == "disconnect"), ROUND]


@pytest.mark.slow
async def test_a_stopped_process_gives_the_time_back():
    async with FakeDiscord() as discord, BotProcess(discord, "run") as bot:
        game = LiveGame(discord, bot)
        await game.reach_window("90s")
        [before] = game.deadlines()
        await game.ann.slash(game.channel, "board").wait()  # The row can be read just before the pulse begins.
        os.kill(bot.pid, signal.SIGSTOP)
        await asyncio.sleep(6)
        os.kill(bot.pid, signal.SIGCONT)
        await eventually(lambda: game.deadlines()[0] >= before + 6, "The time was not given back")
        assert game.passes() == []
