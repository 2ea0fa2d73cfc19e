"""Each button of the /help card."""

from tests.support.simulated_discord import buttons, simulated, words_of


@simulated
async def test_games_open_in_threads_and_are_then_listed(server):
    ann, bob = server.ann, server.bob
    await ann.follow(await ann.slash("help"), "Play the bot", "VoidSiege")
    await bob.follow(await bob.slash("help"), "Start a game", "Nechronica")
    practice, lobby = [await server.game(thread) for thread in server.channel.threads]
    assert practice.practice_seat == 1 and (lobby.ruleset, lobby.practice_seat) == ("nechronica", None)
    assert await server.game() is None
    listed = words_of(await server.cat.follow(await server.cat.slash("help"), "Open games"))
    assert "Ann v Referee" in listed and all(f"<#{thread.id}>" in listed for thread in server.channel.threads)


@simulated
async def test_a_game_opens_in_the_channel_where_no_thread_can_be_made(server):
    ann = server.ann.at(server.add_channel("plain", create_public_threads=False))
    await ann.follow(await ann.slash("help"), "Start a game", "VoidSiege")
    assert (await server.game(ann.channel)).status == "lobby"


@simulated
async def test_rules_and_first_steps_are_offered_in_direct_messages_too(server):
    card = await server.ann.slash("help")
    assert "Starter force" in words_of(await server.ann.press(card, "How to play"))
    assert "Resolve" in words_of(await server.ann.fill(card, "Look up a rule", "Defend"))
    assert buttons(await server.ann.dm("help")) == ["Look up a rule", "How to play"]
