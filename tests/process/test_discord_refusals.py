"""The real process against what live Discord does: stuck channels, gateway outages and a refused sync."""

import asyncio
from types import SimpleNamespace

import pytest
import pytest_asyncio

from tests.support.fake_discord import BotProcess, FakeDiscord
from tests.support.live_game import LiveGame, eventually, rows

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="module")]


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def live():
    async with FakeDiscord(shard_count=2) as discord:
        guilds = [discord.guild(shard=shard) for shard in (0, 1)]
        async with BotProcess(discord, "run") as bot:
            yield SimpleNamespace(discord=discord, bot=bot, guilds=guilds)
            assert "Traceback" not in bot.output


async def new_game(live, channel):
    game = LiveGame(live.discord, live.bot, channel)
    reply = await game.ann.slash(channel, "game new", ruleset="voidsiege")
    return game, reply


def refusals(live, channel):
    return [request for request in live.discord.refused if request.path == f"/channels/{channel.id}/messages"]


async def test_a_private_thread_asks_for_a_mention_also_after_a_restart(live):
    thread = live.guilds[0].channel().private_thread()
    game, reply = await new_game(live, thread)
    notice = await reply.follow_up()
    assert notice.ephemeral
    assert "mention me" in notice.text

    await live.bot.restart()
    assert "mention me" in (await game.bob.slash(thread, "board").follow_up()).text

    thread.mention_bot()
    await game.prompt("Join")
    assert (await game.bob.slash(thread, "board")).follow_ups == []


async def test_a_locked_thread_asks_to_be_unlocked(live):
    thread = live.guilds[0].channel().thread()
    thread.lock()
    game, reply = await new_game(live, thread)
    assert "unlock this thread" in (await reply.follow_up()).text

    thread.unlock()
    await game.prompt("Join")


@pytest.mark.parametrize("announced", [True, False])
async def test_a_missing_permission_is_named(live, announced):
    game = LiveGame(live.discord, live.bot, live.guilds[0].channel())
    await game.start()
    game.channel.deny_sending()
    reply = game.ann.slash(game.channel, "declare", command="Shoot", unit="Kiln Rifles", target="Brine Sentries")
    assert "grant me Send Messages here" in (await reply.follow_up()).text

    game.channel.allow_sending()
    if announced:
        game.channel.announce_update()
    else:
        await game.bob.slash(game.channel, "board")
    await game.prompt("Pass")


async def test_another_server_joining_does_not_end_a_back_off(live):
    thread = live.guilds[0].channel().private_thread()
    _, reply = await new_game(live, thread)
    await reply.follow_up()
    before = len(refusals(live, thread))

    await LiveGame(live.discord, live.bot, live.discord.guild(shard=0).channel()).open_lobby()
    assert len(refusals(live, thread)) == before > 0


@pytest.mark.parametrize("resume", [True, False])
async def test_an_outage_is_given_back_and_a_removal_in_it_is_noticed(live, resume):
    leaving = live.discord.guild(shard=1)
    spared, cut_off = (LiveGame(live.discord, live.bot, guild.channel()) for guild in live.guilds)
    await LiveGame(live.discord, live.bot, leaving.channel()).open_lobby()
    for game in (spared, cut_off):
        await game.reach_window()
    spared_before, cut_off_before = spared.deadlines(), cut_off.deadlines()

    await live.discord.gateway.begin_outage(1)
    leaving.remove_bot()
    await eventually(lambda: rows(live.bot, "SELECT * FROM facts WHERE name = 'down:1/2'"), "No outage was noted")
    await asyncio.sleep(1.1)
    await live.discord.gateway.end_outage(1, resume=resume)

    await eventually(lambda: cut_off.deadlines()[0] >= cut_off_before[0] + 1.1, "No time was given back")
    assert spared.deadlines() == spared_before

    def departed():
        return [row["guild_id"] for row in rows(live.bot, "SELECT guild_id FROM departures")]

    await eventually(lambda: departed() == [leaving.id], "The removal was missed")
    leaving.add_bot()
    await eventually(lambda: departed() == [], "The return was missed")


async def test_a_refused_sync_is_reported_as_such_and_the_bot_runs_on():
    async with FakeDiscord() as discord:
        discord.faults.fail("PUT /applications/*/commands", status=403, code=50001)
        async with BotProcess(discord, "run") as bot:
            assert "Could not sync the slash commands" in bot.output
            assert "Could not connect" not in bot.output
