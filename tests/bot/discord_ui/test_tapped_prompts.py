"""A tapped prompt is closed with the tap's token, and by the channel's route whenever that will not do."""

import pytest

from tests.support.fake_discord import CALLBACK, EDIT_REPLY, SEND
from tests.support.live_game import LiveGame, eventually, rows

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="module")]


async def closed(game, prompt):
    """Wait until the prompt has come to rest, and return how many counted requests went to it."""
    await eventually(lambda: not rows(game.bot, "SELECT 1 FROM outbox WHERE channel_id = ?", game.channel.id), "Stuck")
    now = game.channel.stored[prompt.id]
    assert now.deleted or not {"Pass", "Declare"} & set(now.buttons)
    return sum(each.path.endswith(f"/messages/{prompt.id}") for each in game.channel.server.requests)


async def test_a_pass_closes_its_window_with_no_counted_request(discord, bot):
    game = LiveGame(discord, bot)
    window = await game.reach_window()
    assert (await game.bob.press(window, "Pass")).silent
    assert await closed(game, window) == 0


async def test_a_tap_that_opens_a_menu_lends_its_token_to_the_move_that_follows(discord, bot):
    game = LiveGame(discord, bot)
    prompt = await game.start()
    menu = await game.ann.press(prompt, "Declare").follow_up()
    assert menu.ephemeral and "Declare" in game.channel.stored[prompt.id].buttons
    await game.shoot()
    assert await closed(game, prompt) == 0 and not menu.deleted


async def test_a_refused_tap_keeps_its_answer_and_lends_nothing(discord, bot):
    game = LiveGame(discord, bot)
    window = await game.reach_window()
    refusal = await discord.user("Cat").press(window, "Pass")
    await game.bob.slash(game.channel, "pass")
    assert await closed(game, window) == 1 and "not playing" in refusal.text


@pytest.mark.parametrize("route", [CALLBACK, EDIT_REPLY.replace("messages/*", "messages/@original")])
async def test_the_channel_is_used_when_the_answer_or_the_token_fails(discord, bot, route):
    game = LiveGame(discord, bot)
    window = await game.reach_window()
    discord.faults.fail(route, 404, 10062)
    discord.faults.fail("DELETE /webhooks/*/*/messages/@original", 404, 10015)
    game.bob.press(window, "Pass")
    await eventually(game.passes, "The pass was not saved")
    assert await closed(game, window) == 1
    discord.faults.clear()


async def test_the_channel_is_used_after_a_kill(discord, bot):
    game = LiveGame(discord, bot)
    window = await game.reach_window()
    discord.faults.fail(SEND, 503, 0, times=100)
    await game.bob.press(window, "Pass")
    await bot.kill()
    discord.faults.clear()
    await bot.start()
    assert await closed(game, window) == 1
