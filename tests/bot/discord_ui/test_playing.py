"""Playing through discord.py, as players would."""

from tests.support.simulated_discord import buttons, finish_draft, first_choice, menu_items, simulated, words_of


async def begin(server, **options):
    await server.ann.slash("game new", ruleset="voidsiege", **options)
    await server.ann.press(server.last(), "Starter force")
    await server.bob.press(server.last(), "Starter force")
    await server.ann.slash("game start", first=server.ann)


async def shoot(server, **more):
    unit = next(iter(await server.ann.suggestions("declare", "unit", command="Shoot")))
    target = next(iter(await server.ann.suggestions("declare", "target", command="Shoot", unit=unit)))
    await server.ann.slash("declare", command="Shoot", unit=unit, target=target, **more)
    return server.last()


@simulated
async def test_two_newcomers_reach_an_exchange_by_buttons_alone(server):
    ann, bob = server.ann, server.bob
    await ann.slash("game new", ruleset="voidsiege")
    await bob.press(server.last(), "Join")
    for player in (ann, bob):
        await player.press(server.last(), "Starter force")
    await bob.press(server.last(), "Start")
    first, second = (ann, bob) if server.pinged() == [ann.id] else (bob, ann)

    await finish_draft(first, await first.follow(server.last(), "Declare", "Shoot"))
    assert server.pinged() == [second.id]
    assert "Defend (first)" in buttons(server.last())
    await finish_draft(second, await second.press(server.last(), "Defend"))

    trace = words_of(server.last())
    assert "**Defend**, ahead of the attack" in trace
    assert trace.index("1. ") < trace.index("Target Lock") and "house ruling" in trace


@simulated
async def test_a_window_says_who_until_when_and_what_silence_means(server):
    await begin(server, window="10m")
    window = await shoot(server)
    assert (
        server.bob.mention in words_of(window) and "<t:" in words_of(window) and "Silence is a pass" in words_of(window)
    )
    offered = [*buttons(window), *menu_items(window)]
    assert all(label.endswith(("(first)", "(after)")) for label in offered if label.startswith(("Shoot", "Defend")))


@simulated
async def test_silence_is_a_pass_and_a_closed_prompt_loses_its_buttons(server):
    await begin(server, window="90s")
    window = await shoot(server)
    await server.advance_time(89)
    assert (await server.game()).prompt.kind == "response"
    await server.advance_time(2)
    assert (await server.game()).prompt.kind == "action"
    assert "Time ran out" in words_of(server.last())
    assert "Pass" not in buttons(next(post for post in server.posts() if post.id == window.id))


@simulated
async def test_a_button_works_after_a_restart(server):
    await begin(server)
    window = await shoot(server)
    await server.restart()
    await server.bob.press(window, "Pass")
    assert (await server.game()).state.points == [5, 6]
    assert "Target Lock" in words_of(server.last())


@simulated
async def test_a_spectator_and_the_wrong_player_are_refused_in_private(server):
    await begin(server)
    window, before = await shoot(server), await server.game()
    assert "not playing" in words_of(await server.cat.press(window, "Pass"))
    assert "not your turn" in words_of(await server.ann.press(window, "Pass"))
    assert await server.game() == before


@simulated
async def test_a_stale_confirm_cannot_answer_a_newer_prompt(server):
    await begin(server)
    preview = await server.ann.follow(server.last(), "Declare", "Discard")
    await server.ann.slash("declare", command="Discard")
    await server.bob.slash("declare", command="Discard")
    assert "has closed" in words_of(await server.ann.press(preview, "Confirm"))
    assert (await server.game()).state.points == [5, 5]


@simulated
async def test_a_destination_and_words_can_be_typed_into_a_form(server):
    await begin(server)
    where = await server.ann.follow(server.last(), "Declare", "Move")
    where = await server.ann.follow(where, first_choice(where))
    preview = await server.ann.fill(where, "Type it…", "15, 25")
    await server.ann.press(await server.ann.fill(preview, "Add your words", "Forward!"), "Confirm")
    assert "to C5" in words_of(server.last()) and "Forward!" in words_of(server.last())


@simulated
async def test_players_words_never_ping_format_or_link(server):
    await begin(server)
    text = words_of(await shoot(server, say=f"@everyone {server.cat.mention} **hi** [x](https://a.example/b)"))
    assert server.pinged() == [server.bob.id]
    assert not any(raw in text for raw in ("@everyone", server.cat.mention, "**hi**", "https://", "]("))


@simulated
async def test_autocomplete_offers_only_what_is_legal_now_or_could_be_queued(server):
    await begin(server)
    assert "Covering Fire" not in await server.ann.suggestions("declare", "command")
    assert await server.bob.suggestions("respond", "command") == {}
    ahead = await server.bob.suggestions("declare", "command")
    assert "Shoot" in ahead and "Covering Fire" not in ahead
    assert await server.cat.suggestions("declare", "command") == {}
    await shoot(server)
    assert (await server.bob.suggestions("respond", "command", "def"))["Defend"] == "Defend\N{EN SPACE}· first"
    assert "Intervene" not in await server.bob.suggestions("respond", "command")


@simulated
async def test_each_channel_and_thread_holds_its_own_game(server):
    await begin(server)
    thread = await server.add_thread("side game")
    assert "no game in this channel" in words_of(await server.ann.at(thread).slash("pass"))
    await server.cat.at(thread).slash("game new", ruleset="voidsiege")
    assert ((await server.game()).status, (await server.game(thread)).status) == ("playing", "lobby")
    assert "already has a game" in words_of(await server.cat.slash("game new", ruleset="voidsiege"))


@simulated
async def test_no_game_opens_where_the_bot_cannot_post_or_in_a_dm(server):
    muted = server.add_channel("muted", send_messages=False)
    assert "Send Messages" in words_of(await server.ann.at(muted).slash("game new", ruleset="voidsiege"))
    assert await server.game(muted) is None
    assert "direct messages" in words_of(await server.ann.dm("game new", ruleset="voidsiege"))
    assert "/game new" in words_of(await server.ann.dm("help"))


@simulated
async def test_a_roster_comes_as_an_attachment(server):
    await server.ann.slash("game new", ruleset="voidsiege")
    unit = b'[[units]]\nname = "Owls"\nmodels = 3\nmove = 6\nresolve = 3\nhp = 1\nlock = 3\n'
    typo = await server.ann.slash("roster import", file=("owls.toml", unit.replace(b"resolve", b"resolv")))
    assert "Owls" in words_of(typo) and "resolv”" in words_of(typo)
    assert "limit" in (await server.ann.slash("roster import", file=("big.toml", b"#" * 300_000))).content
    await server.ann.slash("roster import", file=("owls.toml", unit))
    assert "Owls" in words_of(await server.cat.slash("board"))
