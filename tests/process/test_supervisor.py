"""The service recipe in the docs, under a real supervisord."""

import asyncio
import getpass
import os
import re
import signal
import sys

import pytest

from tests.support.fake_discord import FakeDiscord
from tests.support.fake_discord.process import CHECKOUT
from tests.support.live_game import LiveGame, eventually

SUPERVISOR = "[supervisord]\nnodaemon=true\nchildlogdir={folder}\n"


@pytest.mark.slow
async def test_the_service_comes_back_after_a_crash_and_stops_cleanly(tmp_path):
    async with FakeDiscord() as discord:
        recipe = (CHECKOUT / "docs/examples/supervisor.conf").read_text()
        launch = f"{sys.executable} -m tests.support.fake_discord.launch {discord.port}"
        recipe = recipe.replace("/srv/referee/.venv/bin/referee", launch).replace("/srv/referee", str(tmp_path))
        recipe = recipe.replace("user=referee", f"user={getpass.getuser()}")
        (tmp_path / "all.conf").write_text(SUPERVISOR.format(folder=tmp_path) + recipe)
        (tmp_path / ".env").write_text(f"DISCORD_TOKEN={discord.token}\n")
        game, log = LiveGame(discord, None), tmp_path / "supervisord.log"

        async def ready(times):
            def printed():
                return sum(each.read_text().count("Ready as") for each in tmp_path.glob("referee-stdout*"))

            await eventually(lambda: printed() == times, "The service did not start", within=40)

        supervisor = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "supervisor.supervisord", "-c", "all.conf"),
            cwd=tmp_path,
            env={"PYTHONPATH": str(CHECKOUT)},
        )
        try:
            await ready(1)
            await game.ann.slash(game.channel, "game new", ruleset="voidsiege")
            os.kill(int(re.search(r"spawned: 'referee' with pid (\d+)", log.read_text())[1]), signal.SIGKILL)
            await ready(2)
            assert "You are in" in (await game.bob.slash(game.channel, "game join")).text
        finally:
            supervisor.terminate()
            await supervisor.wait()
        assert "stopped: referee (exit status 0)" in log.read_text()
