"""The real `referee run` against the loopback Discord.

A start costs seconds, so one crash serves every test: `world` leaves a game in each awkward state, kills the
process, lets an hour pass and starts it again.
"""

import asyncio
import re
import signal
import time
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest
import pytest_asyncio

from tests.support.fake_discord import BotProcess, FakeDiscord, validation
from tests.support.fake_discord.channels import ATTACH, SEND, SEND_IN_THREADS, VIEW
from tests.support.fake_discord.process import START_TIMEOUT
from tests.support.fake_discord.protocol import BOT_ID, EPHEMERAL
from tests.support.live_game import LiveGame, pass_time, writes_blocked

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="module")]

DECLARATION, TRACE = "**Kiln Rifles: Shoot**", "Kiln Rifles **Shoot**"
CLOSED = "That prompt has closed"


def passed(answer):
    """A tap on Pass shows nothing, or after a first window the offer of orders."""
    return answer == "" or answer.startswith("You pass.")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def world():
    async with FakeDiscord() as discord, BotProcess(discord, "run") as bot:
        world = SimpleNamespace(discord=discord, bot=bot, game=lambda: LiveGame(discord, bot))
        await leave_games_open(world)
        assert await bot.kill() == -signal.SIGKILL
        pass_time(bot, 3600)
        await restart_into_a_race(world)
        yield world


async def leave_games_open(world):
    world.lobby, world.patient, world.overdue, world.undelivered = (world.game() for _ in range(4))
    world.lobby.shown = await world.lobby.open_lobby()
    world.patient.shown = await world.patient.reach_window("14d")

    world.racing = [world.game(), world.game()]
    for game in (*world.racing, world.overdue):
        game.shown = await game.reach_window()

    await world.undelivered.start()
    world.undelivered.channel.deny_sending()
    await world.undelivered.shoot()

    world.cut_off = {"before Discord took it": world.game(), "before Discord answered": world.game()}
    for game, stored in zip(world.cut_off.values(), (False, True), strict=True):
        await game.start()
        held = world.discord.faults.hold(f"POST /channels/{game.channel.id}/messages", stored=stored)
        await game.shoot()
        await held.reached()
        assert (len(game.unposted()), len(game.posts(DECLARATION))) == (1, int(stored))


async def restart_into_a_race(world):
    """Block writes until the timer has read the overdue rows and a press is waiting on each racing game.

    The timer is then ahead of the press in the first game, and behind it in the second.
    """
    login = world.discord.faults.hold("GET /users/@me")
    starting = asyncio.create_task(world.bot.start())
    await login.reached(within=START_TIMEOUT)
    with writes_blocked(world.bot):
        login.release()
        await starting
        for game in world.racing:
            game.press = game.bob.press(game.shown, "Pass")
        for game in world.racing:
            await game.press.acknowledged()


async def test_a_lobbys_buttons_work_after_a_kill(world):
    game = world.lobby
    assert "Always ask" in (await game.bob.press(game.shown, "Join")).message.buttons
    await game.channel.wait_for("**Blue**, Bob")


async def test_a_windows_buttons_work_after_a_kill(world):
    game = world.patient
    assert passed((await game.bob.press(game.shown, "Pass")).text)
    await game.channel.wait_for(TRACE)
    assert game.passes() == ["player"]


async def test_an_overdue_window_resolves_once_with_nobody_typing(world):
    game = world.overdue
    await game.channel.wait_for(TRACE)
    await game.posted()
    assert game.passes() == ["timeout"]
    assert len(game.posts(TRACE)) == 1
    assert all(due is None or due > time.time() for due in game.deadlines())


@pytest.mark.parametrize("killed", ["before Discord took it", "before Discord answered"])
async def test_a_kill_between_commit_and_post_still_posts_once(world, killed):
    game = world.cut_off[killed]
    window = await game.prompt("Pass")
    assert len(game.posts(DECLARATION)) == 1
    assert window.pings == {game.bob.id}
    assert passed((await game.bob.press(window, "Pass")).text)


async def test_a_press_racing_the_deadline_closes_the_window_once(world):
    # Its deadline is the last to fire, so the timer has been through both racing games.
    await world.overdue.channel.wait_for(TRACE)
    for game in world.racing:
        reply = await game.press
        await game.posted()
        assert reply.ephemeral
        assert game.passes() == (["timeout"] if CLOSED in reply.text else ["player"])
        assert CLOSED in reply.text or passed(reply.text)
        assert len(game.posts(TRACE)) == 1


async def test_a_prompt_never_delivered_never_lapses(world):
    game = world.undelivered
    await world.overdue.channel.wait_for(TRACE)
    assert (game.posts(DECLARATION), game.passes(), game.deadlines()) == ([], [], [None])

    await world.bot.wait_for_output(f"channel={game.channel.id} cannot be posted in")
    game.channel.allow_sending()
    allowed_at = time.time()
    await game.bob.slash(game.channel, "board")
    await game.prompt("Pass")
    [due] = game.deadlines()
    assert due >= allowed_at + 600


async def test_a_double_press_passes_once(world):
    game = world.game()
    window = await game.reach_window()
    replies = await asyncio.gather(game.bob.press(window, "Pass"), game.bob.press(window, "Pass"))
    await game.posted()

    accepted, refused = sorted(replies, key=lambda reply: reply.text)
    assert accepted.silent and refused.ephemeral and refused.text.startswith(CLOSED)
    assert (game.passes(), len(game.posts(TRACE))) == (["player"], 1)


async def test_an_interaction_delivered_twice_acts_once(world):
    game = world.game()
    await game.open_lobby()
    before = len(game.log())
    # Sent afresh, this command would be accepted any number of times.
    reply = await game.ann.slash(game.channel, "game settings", setting="window", value="1h")
    await reply.replay()

    again = reply.callbacks[-1]["data"]
    assert again["content"] == "That has already been done." and again["flags"] & EPHEMERAL
    assert len(game.log()) == before + 1


async def test_a_spectators_press_changes_nothing(world):
    game = world.game()
    window = await game.reach_window()
    before = game.log()
    reply = await world.discord.user("Cat").press(window, "Pass")
    assert reply.ephemeral and "not playing in this game" in reply.text
    assert game.log() == before


async def test_a_stale_button_does_not_answer_a_later_window(world):
    game = world.game()
    first = await game.reach_window()
    await game.bob.press(first, "Pass")
    await game.shoot(game.bob, "Hull Breakers", "Kiln Rifles")
    await game.ann.press(await game.prompt("Pass"), "Pass")
    await game.shoot(game.ann, "Slag Cannons", "Gull Scouts")
    later, before = await game.prompt("Pass"), game.log()

    reply = await game.bob.press(first, "Pass")
    assert reply.ephemeral and CLOSED in reply.text
    assert game.log() == before
    assert passed((await game.bob.press(later, "Pass")).text)


async def test_the_invite_link_is_printed_and_asks_for_what_a_game_needs(world):
    link = re.search(r"https://discord\.com/oauth2/authorize\S+", world.bot.output)
    query = parse_qs(urlsplit(link.group()).query)
    needed = VIEW | SEND | SEND_IN_THREADS | ATTACH
    assert query["client_id"] == [str(BOT_ID)]
    assert query["scope"] == ["bot applications.commands"]
    assert int(query["permissions"][0]) & needed == needed


async def test_a_restart_does_not_register_the_commands_again(world):
    assert world.discord.tree.syncs == 1


async def test_the_log_holds_no_error_and_no_token(world):
    assert not re.search(f"ERROR|Traceback|{world.discord.token}", world.bot.output), world.bot.output


@pytest.mark.skipif(not validation.DESCRIPTION.exists(), reason="needs Discord's OpenAPI description")
async def test_every_request_fits_discords_description(world):
    assert world.discord.violations == []


@pytest.mark.parametrize(("token", "cause"), [(None, "DISCORD_TOKEN is not set"), ("wrong", "rejected DISCORD_TOKEN")])
async def test_a_missing_or_rejected_token_is_one_line_and_a_failure(token, cause):
    async with FakeDiscord() as discord, BotProcess(discord, "run", env={"DISCORD_TOKEN": token}, wait=False) as bot:
        assert await bot.exited() == 1
        [line] = bot.output.splitlines()
        assert cause in line
