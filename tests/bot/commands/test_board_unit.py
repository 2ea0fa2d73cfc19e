from tests.bot.services.games.test_cards import begin
from tests.support.simulated_discord import simulated, words_of


@simulated
async def test_anyone_sees_any_units_reach_and_threat_by_name_or_from_the_boards_menu(server):
    await begin(server)
    typed = await server.ann.slash("board", unit="brine sentries")
    picked = await server.cat.pick(await server.cat.slash("board"), "Brine Sentries")
    for shown in (typed, picked):
        assert 'Reach: Move 5", Run 10" or Overrun 15".' in words_of(shown) and "Threat: Assault" in words_of(shown)
        assert "Brine Sentries can Run up to" in shown.attachments[0].description
    assert "Brine Sentries" in str(await server.ann.suggestions("board", "unit", "Br"))


@simulated
async def test_an_unknown_unit_is_refused_and_one_without_a_map_has_its_sheet(server):
    await server.ann.slash("game new", ruleset="voidsiege", mode="table")
    await server.ann.slash("roster starter")
    assert "Zebra" in words_of(await server.ann.slash("board", unit="Zebra"))
    shown = await server.ann.slash("board", unit="Kiln Rifles")
    assert "Move" in words_of(shown) and not shown.attachments
