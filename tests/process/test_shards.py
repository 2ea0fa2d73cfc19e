"""Two real processes, a shard each, on one PostgreSQL database."""

import asyncio
import re
from types import SimpleNamespace

import pytest
import pytest_asyncio

from tests.support.databases import empty_postgres, needs_postgres, run_sql, typed
from tests.support.fake_discord import BotProcess, FakeDiscord
from tests.support.live_game import LiveGame

pytestmark = [needs_postgres, pytest.mark.asyncio(loop_scope="module")]
TRACE = "Kiln Rifles **Shoot**"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def postgres():
    async with empty_postgres() as url, FakeDiscord(shard_count=2) as discord:

        def process(shard):
            env = {"DATABASE_URL": typed(url).replace("postgresql", "postgres"), "SHARD_COUNT": 2, "SHARD_IDS": shard}
            return BotProcess(discord, "run", env=env, wait=False)

        guilds = [discord.guild(shard=shard) for shard in (0, 1)]
        # Together, so that they race to create the tables.
        async with process(0) as first, process(1) as second:
            for bot in (first, second):
                await bot.wait_for_output("Ready as", 60)
            yield SimpleNamespace(url=url, discord=discord, guilds=guilds, bots=[first, second], process=process)


async def reach_window(postgres, shard, window):
    game = LiveGame(postgres.discord, None, postgres.guilds[shard].channel())
    await game.ann.slash(game.channel, "game new", ruleset="voidsiege", window=window)
    for player in (game.ann, game.bob):
        await player.slash(game.channel, "roster starter")
    await game.ann.slash(game.channel, "game start", first=game.ann)
    await game.shoot()
    await game.channel.wait_for(lambda message: "Pass" in message.buttons)
    return game


async def test_each_timer_and_post_is_served_by_one_process(postgres):
    games = await asyncio.gather(*(reach_window(postgres, number % 2, "15s") for number in range(8)))
    for game in games:
        await game.channel.wait_for(TRACE, within=30)

    # The fake drops a repeated nonce, so count the requests and not the messages.
    nonces = [r.body["nonce"] for r in postgres.discord.requests if r.method == "POST" and r.path.endswith("/messages")]
    assert len(nonces) == len(set(nonces))
    lapses = "SELECT game_id, guild_id FROM log JOIN games ON id = game_id WHERE entry LIKE '%\"timeout\"%'"
    lapsed = await run_sql(postgres.url, lapses)
    assert len(lapsed) == len(set(lapsed)) == 8
    for bot, guild in zip(postgres.bots, postgres.guilds, strict=True):
        served = {int(found) for found in re.findall(r"game=(\d+) entry", bot.output)}
        assert served == {game_id for game_id, guild_id in lapsed if guild_id == guild.id}
        assert not re.search("ERROR|Traceback", bot.output)


async def test_a_change_made_for_another_shard_is_posted_by_its_own_process(postgres):
    game = await reach_window(postgres, 1, "1h")
    await game.bob.press(await game.bob.slash(game.bob.dm, "me forget"), "Erase my data")
    await game.channel.wait_for("Game over")
    assert "concede" in postgres.bots[0].output


async def test_a_shard_has_one_process_and_survives_the_others_crash(postgres):
    games = [await reach_window(postgres, shard, "1h") for shard in (0, 1)]
    async with postgres.process(1) as rival:
        assert await rival.exited() == 1
        assert "Another Referee process" in rival.output
    await postgres.bots[1].kill()
    await games[0].bob.slash(games[0].channel, "pass")
    await postgres.bots[1].start()
    await games[1].bob.slash(games[1].channel, "pass")
    for game in games:
        await game.channel.wait_for(TRACE)


async def test_a_process_that_loses_the_database_stops(postgres):
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    await run_sql(postgres.url, f"SELECT pg_terminate_backend(pid) {others}")
    for bot in postgres.bots:
        assert await bot.exited() == 1
        assert "connection to PostgreSQL was lost" in bot.output
