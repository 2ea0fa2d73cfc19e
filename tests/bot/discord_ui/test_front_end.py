"""Posts and edits that Discord refuses or takes without saying so, through the real process."""

import pytest

from tests.support.fake_discord.channels import READ_HISTORY
from tests.support.fake_discord.limits import Allowance
from tests.support.live_game import LiveGame, eventually

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="module")]
DECLARATION = "**Kiln Rifles: Shoot**"


def looks_at_history(discord, channel):
    return sum((r.method, r.path) == ("GET", f"/channels/{channel.id}/messages") for r in discord.requests)


async def test_a_refused_edit_is_made_later_and_holds_up_no_other(discord, bot):
    game = LiveGame(discord, bot)
    window = await game.reach_window()
    refusal = discord.faults.fail(f"PATCH /channels/*/messages/{window.id}", 429, 30046, share=1)
    await game.bob.slash(game.channel, "pass")
    activation = await game.prompt("Declare")
    await game.ann.slash(game.channel, "game concede")
    await eventually(lambda: "Declare" not in game.channel.stored[activation.id].buttons, "A later edit is held up")
    assert refusal.hits and "Pass" in game.channel.stored[window.id].buttons
    refusal.release()
    await eventually(lambda: "Pass" not in game.channel.stored[window.id].buttons, "The buttons are still live", 30)
    assert looks_at_history(discord, game.channel) == 0


async def test_a_lobby_that_may_not_be_edited_is_posted_afresh(discord, bot):
    game = LiveGame(discord, bot)
    lobby = await game.open_lobby()
    discord.faults.fail(f"PATCH /channels/*/messages/{lobby.id}", 429, 30046, times=2)
    await game.bob.press(lobby, "Join")
    assert "Bob" in (await game.prompt("Start")).content
    await eventually(lambda: sum("Start" in post.buttons for post in game.channel.messages) == 1, "Two lobbies")


async def test_a_prompt_stands_once_after_a_kill_that_outlasts_its_nonce(discord, bot):
    posted, unposted, blind = games = [LiveGame(discord, bot) for _ in range(3)]
    blind.channel.app_permissions &= ~READ_HISTORY
    for game in games:
        await game.start()
        held = discord.faults.hold(f"POST /channels/{game.channel.id}/messages", stored=game is posted)
        await game.shoot()
        await held.reached()
    await bot.kill()
    for game in games:
        game.channel.forget_nonces()
    await bot.start()
    for game in games:
        window = await game.prompt("Pass")
        assert len(game.posts(DECLARATION)) == 1 and all(game.deadlines())
        await game.bob.press(window, "Pass")
        await eventually(lambda game=game: not any("Pass" in post.buttons for post in game.channel.messages), "Live")
    assert looks_at_history(discord, unposted.channel) >= 1


async def test_a_post_whose_answer_was_lost_stands_once(discord, bot):
    game = LiveGame(discord, bot)
    await game.start()
    dropped = discord.faults.drop(f"POST /channels/{game.channel.id}/messages", stored=True)
    await game.shoot()
    await dropped.reached()
    game.channel.forget_nonces()
    await game.prompt("Pass")
    assert len(game.posts(DECLARATION)) == 1


async def test_threads_are_made_until_their_allowance_ends_and_the_channel_goes_on(discord, bot):
    hall, organiser = discord.channel(), discord.user("Org")
    hall.thread_allowance = Allowance(2, seconds=250)
    await organiser.slash(hall, "tournament create", name="Cup")
    for number in range(6):
        await discord.user(f"Player {number}").slash(hall, "tournament join")
    await organiser.slash(hall, "tournament start")
    await eventually(lambda: "rate limited" in bot.output, "No thread was refused")
    await LiveGame(discord, bot, hall).posted()
    assert len(hall.threads) == 2
