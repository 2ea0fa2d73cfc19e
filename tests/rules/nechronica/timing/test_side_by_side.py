"""Closing effects that every player is asked about at once."""

import pytest

WON = """
nc: /game new ruleset:nechronica
nc: /roster add template:Zombie at:Limbo
a: /roster add name:Ada parts:Axe
b: /roster add name:Bea parts:Axe
c: /roster add name:Cleo parts:Axe
nc: /game start
nc: /ref what:end value:victory
"""


@pytest.mark.parametrize("order", ["abc", "cab"])
async def test_treasures_are_asked_of_everyone_and_answered_in_any_order(local, order):
    await local.do(WON)
    for answered, player in enumerate(order):
        assert (await local.state())["waiting"] == sorted(order[answered:])
        await local.do(f"{player}: /choose option:Treasure")
    game = (await local.game()).game
    assert game.status == "over"
    assert [doll.fetter("Treasure").madness for doll in game.state.dolls()] == [2, 2, 2]
