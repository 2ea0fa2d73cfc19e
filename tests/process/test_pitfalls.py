"""Faults that users have reported in other game bots."""

import asyncio
from typing import get_args

import pytest
import pytest_asyncio

from bot.commands import COMMANDS, dispatch
from bot.terminal.parse_line import user
from engine.uploads.user_files import Upload
from tests.support.fake_discord import BotProcess, FakeDiscord
from tests.support.live_game import LiveGame, eventually, rows
from tests.support.scripts import BEGIN
from tests.support.tournament import Cup

shares_a_process = pytest.mark.asyncio(loop_scope="module")
TRACE = "Kiln Rifles **Shoot**"
SAMPLES = {"ruleset": "voidsiege", "result": "win", "file": Upload("a.csv", b""), "dice": "1d6"}
SAMPLES |= {"player": user("a"), "user": user("a"), "substitute": user("b")}


def required(command):
    return {name: SAMPLES.get(name, "x") for name, field in command.options.model_fields.items() if field.is_required()}


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def new_game():
    async with FakeDiscord() as discord, BotProcess(discord, "run") as bot:
        yield lambda: LiveGame(discord, bot)


@pytest.mark.slow
@shares_a_process
async def test_a_result_of_over_2000_characters_arrives_whole(new_game):
    game = new_game()
    await game.start()
    stars, lines = "*" * 500, "_" * 500  # Each doubles when it is escaped.
    await game.ann.slash(
        game.channel, "declare", command="Shoot", unit="Kiln Rifles", target="Brine Sentries", say=stars
    )
    await game.bob.slash(game.channel, "respond", command="Defend", say=lines)
    reply = await game.bob.slash(game.channel, "log", exchange=1)
    await eventually(lambda: any(TRACE in message.text for message in reply.follow_ups), "The end was lost")
    shown = "".join(message.text for message in [reply.message, *reply.follow_ups])
    assert len(shown) > 2000 and all(words in shown.replace("\\", "") for words in (stars, lines))
    assert game.channel.server.refused == []


@pytest.mark.slow
@shares_a_process
async def test_a_command_sent_twice_quickly_is_paid_for_once(new_game):
    game = new_game()
    await game.reach_window()
    before = len(game.log())
    replies = await asyncio.gather(*(game.bob.slash(game.channel, "respond", command="Defend") for _ in range(2)))
    assert sum(reply.text.startswith("Your response is in.") for reply in replies) == 1
    assert len(game.log()) == before + 1


@pytest.mark.slow
@shares_a_process
async def test_of_two_who_take_the_last_seat_at_once_one_gets_it(new_game):
    game = new_game()
    lobby = await game.open_lobby()
    replies = await asyncio.gather(*(rival.press(lobby, "Join") for rival in (game.bob, new_game().bob)))
    assert sorted("Always ask" in reply.message.buttons for reply in replies) == [False, True]
    assert [entry["action"]["action"] for entry in game.log()].count("join") == 2


@pytest.mark.slow
@shares_a_process
@pytest.mark.parametrize("fault", ["expired", "dropped"])
async def test_a_move_whose_interaction_fails_is_still_shown(new_game, fault):
    game = new_game()
    press = game.bob.press(await game.reach_window(), "Pass")
    if fault == "expired":
        press.expire()
    else:
        game.channel.server.faults.drop(f"POST /interactions/{press.id}/*/callback")
        assert (await press).silent
    await game.channel.wait_for(TRACE)
    assert game.passes() == ["player"]


@pytest.mark.slow
@shares_a_process
async def test_closed_direct_messages_break_nothing(new_game):
    game = new_game()
    await game.start()
    closed = game.channel.server.faults.fail("POST /users/@me/channels", 403, 50007)
    await game.bob.slash(game.channel, "orders", do="use", unit="Brine Sentries", command="Defend", when="shot")
    for player in (game.ann, game.bob):
        await player.slash(game.channel, "ref", what="models", unit="Brine Sentries", value="0")
    await closed.reached()
    await eventually(lambda: not rows(game.bot, "SELECT id FROM outbox"), "The message is stuck")
    await game.shoot(target="Hull Breakers")
    assert "no longer apply" in (await game.bob.slash(game.channel, "orders")).text


async def test_every_command_answers_or_explains_itself_in_a_direct_message(local):
    for command in (each for each in COMMANDS.values() if each.slash):
        call = local.call(user("a"))
        call.guild_id = None
        result = await dispatch.run(call, command.name, required(command))
        assert command.anywhere or "not in direct messages" in result.response.text, command.name


HUGE = (2**53 - 1, -(2**53), "9" * 100)


@pytest.mark.parametrize("huge", ["1e308", *(pytest.param(n, marks=pytest.mark.slow) for n in HUGE)])
async def test_a_huge_number_in_any_option_is_answered(local, huge):
    """A fault would raise, and a freeze would never end."""
    await Cup(local).open()
    await local.do(f"!channel 2\n{BEGIN}\n!channel 3\nred: /game new ruleset:nechronica")
    for local.channel_id in (1, 2, 3):
        for command in COMMANDS.values():
            for option, field in command.options.model_fields.items():
                call = local.call(user("org" if local.channel_id == 1 else "red"))
                before = await local.game()
                result = await dispatch.run(call, command.name, required(command) | {option: huge})
                if int in (field.annotation, *get_args(field.annotation)):
                    assert not result.ok and f"“{option}”" in result.response.text, (command.name, option)
                if not result.ok:
                    assert await local.game() == before, (command.name, option)
