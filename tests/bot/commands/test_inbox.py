"""/inbox: what each game wants, from whom, and by when."""

from tests.support.scripts import BEGIN, RUN

EVENT = """
org: /tournament create name:Spring mode:elsewhere
ann: /tournament join
bo: /tournament join
org: /tournament start
"""


async def sections(local, name):
    mine, _, others = (await local.do(f"{name}: /inbox")).partition("Waiting for others")
    return mine, others


async def test_games_that_wait_for_me_come_before_those_that_wait_for_others(local):
    await local.do(f"{BEGIN}\n{RUN}\n!channel 2\n{BEGIN}")
    mine, others = await sections(local, "blue")
    assert "#1 VoidSiege against red · 0–0\nRespond or pass. Time runs out" in mine and "#2" not in mine
    assert "#2 VoidSiege against red · 0–0\nIt waits for red." in others
    mine, others = await sections(local, "red")
    assert "#2 VoidSiege against blue" in mine and "It is your move." in mine
    assert "It waits for blue. Time runs out" in others
    assert "#" not in await local.do("eve: /inbox")


async def test_each_player_reads_her_own_score_first_and_a_finished_game_leaves(local):
    await local.do(f"{BEGIN}\nred: /ref what:vp unit:'Kiln Rifles' value:3\nblue: Agree")
    assert "3–0" in await local.do("red: /inbox") and "0–3" in await local.do("blue: /inbox")
    assert "#1" not in await local.do("blue: /game concede\nred: /inbox")


async def test_a_lobby_waits_for_me_until_i_have_units(local):
    assert "Bring your units" in await local.do("ann: /game new ruleset:voidsiege\nann: /inbox")
    await local.do("ann: /roster starter")
    assert "has not started" in (await sections(local, "ann"))[1]


async def test_a_table_counts_until_its_result_is_settled(local):
    await local.do(EVENT)
    assert "Spring against bo\nPlay, then use /tournament report. Time runs out" in (await sections(local, "ann"))[0]
    assert "Spring" not in await local.do("org: /inbox")
    await local.do("ann: /tournament report result:win")
    assert "Your report waits" in (await sections(local, "ann"))[1]
    assert "Confirm or dispute the reported result. Time runs out" in (await sections(local, "bo"))[0]
    assert "Spring" not in await local.do("bo: /tournament report result:loss\nbo: /inbox")


async def test_a_challenge_waits_for_the_challenged(local):
    await local.do("ann: /game new ruleset:voidsiege against:bo")
    assert "against ann\nAccept or decline" in (await sections(local, "bo"))[0]
    assert "kept for bo" in await local.do("cy: /game list player:bo")


async def test_a_league_takes_one_entry_until_somebody_asks_to_play(local):
    await local.do(EVENT.replace("mode:", "format:league mode:").replace("bo:", "cy: /tournament join\nbo:"))
    assert "Spring\nLeague games to arrange: 2." in (await sections(local, "ann"))[0]
    await local.do("ann: /tournament play against:bo")
    mine, others = await sections(local, "ann")
    assert "arrange: 1." in mine and "against bo\nIt waits for your opponent to be ready." in others
    assert "against ann\nYour opponent is ready." in (await sections(local, "bo"))[0]
