"""Challenges, and games in threads of their own, through discord.py."""

from engine.common.durations import DAY
from tests.support.simulated_discord import buttons, simulated, words_of


@simulated
async def test_a_challenge_in_a_thread_leaves_one_line_that_ends_as_the_result(server):
    await server.ann.slash("game new", ruleset="voidsiege", against=server.bob, thread=True)
    (thread,) = server.channel.threads
    ann, bob, cat = (player.at(thread) for player in (server.ann, server.bob, server.cat))
    assert thread.name == "Ann v Bob · VoidSiege"
    assert "Ann has challenged Bob" in server.posts()[0].content
    assert server.pinged(thread) == [ann.id, bob.id]
    assert await server.game() is None

    lobby = server.last(thread)
    assert buttons(lobby) == ["Accept", "Decline", "Starter force", "My last roster"]
    assert "Only" in words_of(await cat.press(lobby, "Accept"))
    assert "Only" in words_of(await ann.press(lobby, "Decline"))
    assert "is kept for" in words_of(await cat.press(lobby, "Starter force"))
    await server.restart()
    await bob.press(lobby, "Accept")
    for player in (ann, bob):
        await player.slash("roster starter")
    await ann.slash("game start")
    assert "The game is on" in server.posts()[0].content
    await bob.slash("game concede")
    assert "Ann wins" in server.posts()[0].content
    assert len(server.sent()) == 1

    def archivings():
        return [body for body in server.requests("PATCH", f"/channels/{thread.id}") if body.get("archived")]

    await server.advance_time(DAY - 60)
    assert not archivings()
    await server.advance_time(120)
    assert len(archivings()) == 1


@simulated
async def test_a_busy_channel_offers_a_thread_on_the_same_terms(server):
    await server.ann.slash("game new", ruleset="nechronica")
    offer = await server.bob.slash("game new", ruleset="voidsiege", window="2h", against=server.cat)
    await server.bob.press(offer, "Open it in a thread")
    (thread,) = server.channel.threads
    assert (await server.game(thread)).clock.window == 7200
    assert server.pinged(thread) == [server.bob.id, server.cat.id]
    assert (await server.game()).ruleset == "nechronica"


@simulated
async def test_an_open_game_names_its_thread_for_both_players_once_it_starts(server):
    await server.ann.slash("game new", ruleset="voidsiege", thread=True)
    (thread,) = server.channel.threads
    assert "A seat is open: join Ann" in server.posts()[0].content
    for player in (server.ann, server.bob):
        await player.at(thread).slash("roster starter")
    await server.ann.at(thread).slash("game start")
    assert server.requests("PATCH", f"/channels/{thread.id}") == [{"name": "Ann v Bob · VoidSiege"}]


@simulated
async def test_a_declined_challenge_tells_the_challenger_and_draws_no_board(server):
    await server.ann.slash("game new", ruleset="voidsiege", against=server.bob)
    assert server.pinged() == [server.bob.id]
    await server.bob.press(server.last(), "Decline")
    assert any(f"{server.ann.mention}, Bob has declined" in post.content for post in server.posts())
    assert not any(post.attachments or "Accept" in buttons(post) for post in server.posts())


@simulated
async def test_a_bot_cannot_be_challenged(server):
    dicebot = server.add_player("Dicebot", bot=True)
    assert "A bot cannot" in words_of(await server.ann.slash("game new", ruleset="voidsiege", against=dicebot))
    assert await server.game() is None


@simulated
async def test_a_thread_that_cannot_be_made_is_refused_and_nothing_changes(server):
    bare = server.add_channel("bare", create_public_threads=False)
    inside = await server.add_thread("chat")
    for channel, reason in ((bare, "Create Public Threads"), (inside, "ordinary text channel")):
        assert reason in words_of(await server.ann.at(channel).slash("game new", ruleset="voidsiege", thread=True))
        assert not server.sent(channel) and await server.game(channel) is None
