"""/ladder: what is rated, and that ratings follow from the results."""

import pytest

from bot.services.ladder import keeping, rating
from bot.store import queries
from bot.terminal.local_table import GUILD
from bot.terminal.parse_line import user
from tests.support.tournament import Cup

LOBBY = """
    {0}: /game new ruleset:voidsiege
    {0}: /game settings setting:rated value:{rated}
    {0}: /roster starter
    {1}: /roster starter
"""
START, MOVE = "{0}: /game start first:{0}\n", "{0}: /declare command:Discard\n"


async def beat(local, winner, loser, rated="on"):
    await local.do((LOBBY + START + MOVE + "{1}: /game concede").format(winner, loser, rated=rated))


async def ladder(local):
    await local.do("zed: /ladder")
    return (await local.state())["ladder"]


async def stored(local):
    async with local.app.database.read() as sql:
        return await queries.ladder.results_of(sql, GUILD), await queries.ladder.ratings_of(sql, GUILD)


async def assert_in_step(local):
    """What is stored is what rating every result from the first would give."""
    results, ratings = await stored(local)
    afresh = {}
    assert rating.replay(results, afresh) == {}
    assert afresh == ratings


async def test_results_make_a_ladder_and_a_record(local):
    assert "Nobody has a rated result" in await local.do("ann: /ladder")
    await beat(local, "ann", "bo")
    await beat(local, "bo", "cy")
    assert await ladder(local) == ["ann", "bo", "cy"]
    await assert_in_step(local)

    shown = await local.do("cy: /ladder player:bo")
    for words in ("number 2 of 3", "Won 1, drawn 0, lost 1.", "ann · 0–0–1", "cy · 1–0–0", "Beat cy", "Lost to ann"):
        assert words in shown
    assert local.answer.files[0].content.startswith(b"\x89PNG")
    assert "has no rated result" in await local.do("cy: /ladder player:zed")


async def test_the_lobby_shows_that_a_game_is_rated_and_the_start_fixes_it(local):
    await local.do("ann: /game new ruleset:voidsiege")
    assert "Rated: the result counts" in await local.do("ann: /game settings setting:rated value:on")
    await local.do("ann: /roster starter\nbo: /roster starter\nann: /game start first:ann")
    assert "fixed" in await local.refused("ann: /game settings setting:rated value:off")


@pytest.mark.parametrize(
    "script",
    [
        (LOBBY + START + MOVE + "bo: /game concede").format("ann", "bo", rated="off"),
        (LOBBY + START + "bo: /game concede").format("ann", "bo", rated="on"),
        (LOBBY + START + MOVE + "ann: /game end\nbo: /game end").format("ann", "bo", rated="on"),
        (LOBBY + START + MOVE + "bo: /me forget\nbo: Erase my data").format("ann", "bo", rated="on"),
    ],
    ids=["not rated", "no move", "called off", "forgotten"],
)
async def test_games_that_do_not_count(local, script):
    await local.do(script)
    assert (await local.game()).game.status == "over"
    assert await ladder(local) == []


@pytest.mark.parametrize("opponent", ["bot", "same-phone"])
async def test_a_game_without_a_second_person_does_not_count(local, opponent):
    await local.do(f"ann: /game new ruleset:voidsiege opponent:{opponent} scenario:none")
    assert "Not rated" in await local.do("ann: /game settings setting:rated value:on")
    await local.do("ann: /roster starter\n" + (START + MOVE).format("ann") + "ann: /game concede")
    assert await ladder(local) == []


async def test_a_forgotten_player_takes_her_results_with_her(local):
    await beat(local, "ann", "bo")
    await beat(local, "bo", "cy")
    await local.do("ann: /me forget\nann: Erase my data")
    assert await ladder(local) == ["bo", "cy"]
    results, ratings = await stored(local)
    assert [(each.first_name, each.second_name) for each in results] == [("bo", "cy")]
    assert ratings[user("bo").id].losses == 0
    await assert_in_step(local)


async def test_a_reported_result_is_rated_and_a_correction_carries_through(local):
    await Cup(local).start("mode:elsewhere")
    await local.do("a: /tournament report result:win")
    assert await ladder(local) == []
    await local.do("b: /tournament report result:loss")
    assert await ladder(local) == ["a", "b"]
    local.channel_id = 1
    await beat(local, "a", "cy")
    await local.do("org: /tournament report player:b result:win")
    await assert_in_step(local)
    assert await ladder(local) == ["b", "a", "cy"]
    await local.do("org: /tournament report player:b result:draw")
    assert "Won 0, drawn 1, lost 0." in await local.do("b: /ladder player:b")
    await assert_in_step(local)


@pytest.mark.parametrize("moved", [True, False])
async def test_a_refereed_table_is_rated_once_and_only_after_a_move(local, moved):
    cup = Cup(local)
    await cup.start()
    mover, other = await cup.reach_activation()
    await local.do(MOVE.format(mover) * moved + f"{other}: /game concede")
    assert await ladder(local) == [mover, other] * moved
    assert len((await stored(local))[0]) == moved


async def test_an_event_can_be_unrated_and_a_bye_never_counts(local):
    cup = Cup(local)
    await cup.open("mode:elsewhere")
    await local.do("org: /tournament settings setting:rated value:off\norg: /tournament start")
    await cup.finish()
    assert await ladder(local) == []
    await cup.start("mode:elsewhere", "a b c")
    (playing,) = await cup.tables()
    await cup.finish()
    assert await ladder(local) == playing


async def test_a_result_that_comes_in_while_the_ratings_are_cleared_is_counted(local):
    await beat(local, "ann", "bo")
    async with local.app.transaction(GUILD) as tx:
        await queries.ladder.clear_ratings(tx.sql, GUILD)
        await keeping.record(tx, GUILD, [user("bo"), user("cy")], 0)
    await local.do("!restart")
    assert await ladder(local) == ["ann", "bo", "cy"]
    await assert_in_step(local)


async def test_a_long_ladder_has_pages_and_keeps_to_its_server(local):
    async with local.app.transaction(GUILD) as tx:
        for number in range(10):
            await keeping.record(tx, GUILD, [user(f"won{number}"), user(f"lost{number}")], 0)
        await keeping.record(tx, GUILD + 1, [user("stranger"), user("won0")], 0)
    first = await local.do("lost9: /ladder")
    assert "page 1 of 2" in first and "You: 20 lost9" in first and "lost8" not in first
    assert "lost8" in await local.do("lost9: Next")
    assert "Lost to won8" in await local.do("lost9: 19. lost8")
    assert "lost 0." in await local.do("lost9: /ladder player:won0")


@pytest.mark.parametrize("played", [True, False])
async def test_a_substitute_is_rated_only_once_she_has_moved(local, played):
    await local.do((LOBBY + START + MOVE).format("ann", "bo", rated="on") + "bo: /game replace player:bo substitute:cy")
    await local.do("!skip\n" + MOVE.format("cy") * played + "cy: /game concede")
    assert await ladder(local) == ["ann", "cy"] * played
