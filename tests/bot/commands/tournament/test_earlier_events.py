"""An event that is over is still found by its name."""

from tests.support.tournament import Cup


async def test_earlier_events_keep_their_standings_and_exports(local):
    assert "no tournament called “Cup”" in await local.refused("a: /tournament standings name:Cup")
    cup = Cup(local)
    for players in ("ann bo", "cy dee"):
        await cup.start("mode:elsewhere", players)
        await cup.finish()
    await local.do("org: /tournament create name:Autumn")
    assert "dee" in await local.do("a: /tournament standings name:cup")
    assert "ann" in await local.do('a: /tournament standings name:"Cup #1"')
    await local.do("a: /tournament export name:Cup")
    assert b"dee" in local.answer.files[0].content
    assert "Did you mean Autumn?" in await local.refused("a: /tournament export name:Autum")
