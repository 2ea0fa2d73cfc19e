"""What the real process does about a full disk, broken games and channels, outages, signals and a rival."""

import asyncio
import json
import re
import resource
import signal
from pathlib import Path

import pytest
import pytest_asyncio

from tests.support.fake_discord import BotProcess, FakeDiscord
from tests.support.live_game import LiveGame, eventually, rows

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="module")]
TRACE = "Kiln Rifles **Shoot**"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def discord():
    async with FakeDiscord() as discord:
        yield discord


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def process(discord):
    async with BotProcess(discord, "run", env={"LOG_LEVEL": "debug"}) as bot:
        yield bot


@pytest_asyncio.fixture(loop_scope="module")
async def bot(discord, process):
    if not process.running:
        await process.start()
    yield process
    discord.faults.clear()


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
@pytest.mark.parametrize("room", [0, 10_000])
async def test_a_full_disk_refuses_clearly_and_saves_no_half_action(discord, bot, room):
    game = LiveGame(discord, bot)
    window = await game.reach_window()
    await eventually(lambda: not rows(bot, "SELECT id FROM outbox"), "The bot is still busy")
    before = game.log(), game.deadlines(), [*map(tuple, rows(bot, "SELECT * FROM games"))]

    # Every commit adds to the write-ahead log, so a limit on file size fails it at the start or in the middle.
    usual = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (Path(f"{bot.database}-wal").stat().st_size + room, usual[1]))
    try:
        for _ in range(2):
            reply = await game.bob.press(window, "Pass")
            assert reply.ephemeral and "I could not save that: my disk is full" in reply.text
        assert (game.log(), game.deadlines(), [*map(tuple, rows(bot, "SELECT * FROM games"))]) == before
        assert "Brine Sentries" in (await game.bob.slash(game.channel, "board")).text
    finally:
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, usual)

    assert (await game.bob.press(window, "Pass")).silent
    await game.posted()
    assert (game.passes(), len(game.posts(TRACE))) == (["player"], 1)


async def test_broken_channels_and_unreadable_games_delay_no_other(discord, bot):
    damaged, sound, *hanging = games = [LiveGame(discord, bot) for _ in range(8)]
    await asyncio.gather(*(game.reach_window() for game in games))
    await bot.kill()
    rows(bot, "UPDATE games SET snapshot = substr(snapshot, 1, 99) WHERE channel_id = ?", damaged.channel.id)
    for place, game in enumerate([damaged, *hanging, sound], 1):
        lapsed = "due = ?1, detail = json_set(detail, '$.deadline', ?1, '$.remind_at', NULL)"
        where = "game_id = (SELECT id FROM games WHERE channel_id = ?2)"
        rows(bot, f"UPDATE deadlines SET {lapsed} WHERE {where}", place, game.channel.id)
    for game in hanging:
        discord.faults.hold(f"POST /channels/{game.channel.id}/messages")
    await bot.start()

    await sound.channel.wait_for(TRACE)
    assert not any(game.posts(TRACE) for game in hanging)
    assert "saved state is damaged" in (await damaged.bob.slash(damaged.channel, "pass")).text
    discord.faults.clear()
    for game in hanging:
        await game.channel.wait_for(TRACE)
    rows(bot, "DELETE FROM deadlines WHERE game_id = (SELECT id FROM games WHERE channel_id = ?)", damaged.channel.id)


async def test_removal_from_a_server_is_noted_and_an_outage_is_not(discord, bot):
    down, gone, gone_unseen = guilds = [discord.guild() for _ in range(3)]
    for guild in guilds:
        await LiveGame(discord, bot, guild.channel()).open_lobby()

    def departed():
        return {row["guild_id"] for row in rows(bot, "SELECT guild_id FROM departures")}

    down.begin_outage()
    gone.remove_bot()
    assert await eventually(departed, "No departure") == {gone.id}
    await bot.kill()
    gone_unseen.remove_bot()
    await bot.start()
    assert await eventually(lambda: departed() - {gone.id}, "No second departure") == {gone_unseen.id}


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_stops_it_cleanly_even_while_discord_hangs(discord, bot, number):
    game = LiveGame(discord, bot)
    await game.start()
    held = discord.faults.hold(f"POST /channels/{game.channel.id}/messages")
    await game.shoot()
    await held.reached()
    printed = len(bot.output)
    assert await bot.stop(number) == 0
    assert not re.search("Traceback|ERROR|Warning", bot.output[printed:])
    assert len(game.unposted()) == 1


async def test_a_second_process_on_the_same_file_refuses_to_start(discord, bot):
    logins = len(discord.gateway.identifies)
    async with BotProcess(discord, "run", folder=bot.folder, wait=False) as rival:
        assert await rival.exited() == 1
        [line] = rival.output.splitlines()
    assert "Another Referee process is using" in line
    assert len(discord.gateway.identifies) == logins and bot.running


async def test_the_log_names_game_and_interaction_and_shows_no_secret(discord, bot):
    game = LiveGame(discord, bot)
    reply = await game.bob.press(await game.reach_window(), "Pass")
    [row] = rows(bot, "SELECT * FROM games WHERE channel_id = ?", game.channel.id)
    await bot.wait_for_output(f"interaction={reply.id} game={row['id']} ")
    for secret in (discord.token, reply.payload["token"], json.loads(row["snapshot"])["dice"]["seed"]):
        assert secret not in bot.output


async def test_the_bot_backs_up_by_itself(bot):
    assert await eventually(lambda: [*bot.folder.glob("referee.db-backups/daily-*.db")], "No backup")
