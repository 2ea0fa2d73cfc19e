"""`referee doctor --live`, against the loopback Discord."""

import asyncio
from types import SimpleNamespace

import discord as library
import pytest

from bot import cli
from bot.config import sqlite_url
from bot.discord_ui import live_check
from bot.discord_ui.client import RefereeClient
from tests.support.fake_discord import BotProcess, FakeDiscord
from tests.support.fake_discord.channels import ATTACH, CREATE_THREAD, PUBLIC_THREAD, SEND_IN_THREADS, VIEW
from tests.support.fake_discord.faults import EDIT, NEW_THREAD
from tests.support.fake_discord.protocol import BOT_ID
from tests.support.live_game import LiveGame, connect

BOT = SimpleNamespace(id=BOT_ID)
MANAGE_THREADS = 1 << 34


@pytest.fixture
async def discord(monkeypatch, tmp_path):
    async with FakeDiscord() as server:
        monkeypatch.setattr(library.http.Route, "BASE", f"{server.url}/api/v10")
        tree = RefereeClient(sqlite_url(tmp_path / "unused.db")).tree
        server.tree.sync([each.to_dict(tree) for each in tree.get_commands()], str(BOT_ID))
        yield server
        assert not server.violations


@pytest.fixture
def problems(discord):
    async def examine(channel_id, token=discord.token):
        found = []
        await live_check.examine(token, channel_id, found.append)
        assert not discord.gateway.identifies and discord.tree.syncs == 1
        return [each.words for each in found if not each.well]

    return examine


def is_tidy(channel):
    return not channel.messages and all(each.archived and not each.messages for each in channel.threads)


async def test_it_posts_edits_makes_a_thread_and_tidies_up(discord, problems):
    channel = discord.channel()
    assert await problems(channel.id) == []
    [card], [thread] = channel.stored.values(), channel.threads
    assert card.files["check.png"].startswith(b"\x89PNG") and len(card.edits) == 1 and not card.pings
    assert len(thread.stored) == 1 and is_tidy(channel)


async def test_the_thread_is_deleted_where_the_bot_may(discord, problems):
    channel = discord.channel()
    channel.grant(BOT, MANAGE_THREADS)
    channel.app_permissions |= MANAGE_THREADS
    assert await problems(channel.id) == []
    assert [thread.deleted for thread in channel.threads] == [True]


async def test_a_bad_token_is_tried_once(discord, problems):
    [problem] = await problems(discord.channel().id, "stale-token")
    assert "Reset Token" in problem and "stale-token" not in problem and len(discord.requests) == 1


async def test_a_channel_that_cannot_be_used_has_its_cure(discord, problems):
    hidden = discord.channel()
    hidden.app_permissions &= ~VIEW
    cures = {404: "Copy Link", hidden.id: f"client_id={BOT_ID}", discord.channel().thread().id: "text channel"}
    for channel_id, cure in cures.items():
        [problem] = await problems(channel_id)
        assert cure in problem


@pytest.mark.parametrize(
    ("denied", "name", "step"),
    [
        (ATTACH, "Attach Files", "post a card"),
        (CREATE_THREAD[PUBLIC_THREAD], "Create Public Threads", "make a thread"),
        (SEND_IN_THREADS, "Send Messages in Threads", "post in the thread"),
    ],
)
async def test_a_missing_permission_is_named_and_nothing_is_left(discord, problems, denied, name, step):
    channel = discord.channel()
    channel.deny(BOT, denied)
    channel.app_permissions &= ~denied
    lacking, failed = await problems(channel.id)
    assert f"lacks {name}. Allow" in lacking and f"Could not {step}" in failed
    assert is_tidy(channel)


async def test_missing_and_outdated_commands_are_named_and_left_alone(discord, problems):
    channel = discord.channel()
    next(each for each in discord.tree.commands if each["name"] == "declare")["options"].pop()
    [problem] = await problems(channel.id)
    assert "differ from this release's: /declare. Restart" in problem
    discord.tree.commands = []
    [problem] = await problems(channel.id)
    assert "`referee run` registers them" in problem


async def test_it_goes_on_after_a_failed_edit_and_says_what_it_could_not_delete(discord, problems):
    channel = discord.channel()
    discord.faults.fail(EDIT, 400, 200000)
    discord.faults.fail(f"DELETE /channels/{channel.id}/messages/*", 503)
    edit, deletion = await problems(channel.id)
    assert "AutoMod" in edit and deletion.endswith(f"/{channel.id}/{channel.messages[0].id}")
    assert [thread.archived for thread in channel.threads] == [True]


async def test_it_tidies_up_when_interrupted(discord, problems):
    channel, held = discord.channel(), discord.faults.hold(NEW_THREAD)
    checking = asyncio.create_task(problems(channel.id))
    await held.reached()
    checking.cancel()
    await asyncio.wait([checking])
    assert channel.stored and is_tidy(channel)


@pytest.mark.parametrize("given", ["#general", "", "9" * 20, "https://discord.com/channels/123456789012345678"])
def test_what_is_not_a_channel_is_refused(given, capsys):
    with pytest.raises(SystemExit):
        cli.main(["doctor", "--live", given])
    assert "Copy Link" in capsys.readouterr().err


@pytest.mark.slow
async def test_a_running_bot_is_not_disturbed():
    async with FakeDiscord() as discord, BotProcess(discord, "run") as bot:
        game = LiveGame(discord, bot)
        await game.start()
        link = f"https://discord.com/channels/{game.channel.guild.id}/{game.channel.id}"
        with connect(bot) as database:
            before = database.execute("SELECT * FROM games, facts").fetchall()
            async with BotProcess(discord, "doctor", "--live", link, folder=bot.folder, wait=False) as doctor:
                assert await doctor.exited() == 0
            assert database.execute("SELECT * FROM games, facts").fetchall() == before
        assert "Deleted the card." in doctor.output and discord.token not in doctor.output
        assert len(discord.gateway.identifies) == discord.tree.syncs == 1
        await game.shoot()
        await game.prompt("Pass")
