"""Table mode, the map and saved rosters, through Discord."""

from tests.support.simulated_discord import simulated, words_of


@simulated
async def test_a_whole_table_mode_game_on_one_phone_with_no_roster(server):
    ann, bob = server.ann, server.bob
    await ann.slash("game new", ruleset="voidsiege", mode="table")
    await bob.press(server.last(), "Join")
    await ann.slash("game settings", setting="one-phone", value="on")
    await bob.press(server.last(), "Agree")
    await ann.slash("game start", first=ann)

    draft = await ann.follow(server.last(), "Declare", "Shoot")
    draft = await ann.fill(await ann.fill(draft, "Type it…", "Ash Rifles"), "Type it…", "Tide Guard")
    await ann.press(draft, "Confirm")
    assert "Closes" not in words_of(server.last())
    await ann.follow(server.last(), "Shoot", "Confirm")
    await ann.press(server.last(), "done")
    await ann.press(server.last(), "unit destroyed")

    query = await ann.slash("declare", command="Advance", unit="Blades", target="Tide Gaurd")
    await ann.press(query, "Tide Guard")
    await ann.press(await ann.slash("respond", command="Defend", unit="Wardens"), "Play it anyway")
    await ann.press(server.last(), "done")
    await ann.slash("ref", what="vp", unit="Blue", value="2")
    await ann.slash("ref", what="result", value="blue")
    game = await server.game()
    assert (game.outcome.winners, game.outcome.scores, game.dice.drawn) == ([1], {0: 0, 1: 2}, 0)
    assert not game.state.units["Ash Rifles"].models


@simulated
async def test_a_roster_is_built_saved_and_reused_and_the_map_has_alt_text(server):
    ann = server.ann
    await ann.slash("game new", ruleset="voidsiege")
    await ann.slash(
        "roster add",
        name="Ash",
        stats="models 4, move 5, resolve 3, hp 1, lock 3",
        parts="Gun range 18 rof 1 force 2 Drag, Toxic",
    )
    await ann.slash("roster add", template="Gull Scouts", number=2)
    await ann.slash("roster save", name="Raiders")
    elsewhere = ann.at(server.add_channel("other"))
    await elsewhere.slash("game new", ruleset="voidsiege", scenario="7")
    assert "Raiders" in await elsewhere.suggestions("roster load", "name")
    await elsewhere.press(server.last(elsewhere.channel), "My last roster")
    assert 'Gun: Range 18", RoF 1, Force 2, Drag' in words_of(await elsewhere.slash("roster show"))
    (map_,) = (await elsewhere.slash("board")).attachments
    assert "Red Gull Scouts: 2/2" in map_.description


@simulated
async def test_the_score_a_kill_and_the_result_are_all_buttons(server):
    ann, bob = server.ann, server.bob
    await ann.slash("game new", ruleset="voidsiege", mode="table", scenario="War-zone", points=1)
    await bob.press(server.last(), "Join")
    await ann.slash("game start", first=ann)
    await ann.slash("declare", command="Defend", unit="Ash")
    await bob.follow(server.last(), "Unit destroyed", "Ash (Red)")
    assert "Ash destroyed" in words_of(server.last())
    await bob.slash("declare", command="Discard")
    await bob.press(server.last(), "+5 VP")
    await ann.press(server.last(), "No VP")

    await bob.follow(server.last(), "End the game", "Blue")
    assert "end the game as a win for Blue" in words_of(server.last())
    await ann.press(server.last(), "Agree")
    game = await server.game()
    assert (game.outcome.winners, game.outcome.scores, game.state.units["Ash"].models) == ([1], {0: 0, 1: 5}, 0)
