"""Each scenario played to its victory condition, as a script."""

import pytest

from tests.support.voidsiege_forces import ASH, ash, skirmish, tide

KNIVES, RIFLES, CANNONS = '"Spark Knives"', '"Kiln Rifles"', '"Slag Cannons"'


async def open_(local, scenario, *settings):
    await local.do(f"red: /game new ruleset:voidsiege scenario:{scenario}\nred: /roster starter\nblue: /roster starter")
    for setting, value in settings:
        await local.do(f"red: /game settings setting:{setting} value:{value}")
    await local.do("red: /game start first:red")


async def march(local, orders=(), blue=()):
    """Each side plays its lines and then discards, and nobody responds, until the game is over."""
    lines, said = {"red": list(orders), "blue": list(blue)}, ""
    while True:
        said += await local.do("!skip")
        if (table := await local.game()).game.status == "over":
            return table.game, said
        side = ("red", "blue")[table.game.waiting[0]]
        said += await local.do(f"{side}: /declare {lines[side].pop(0) if lines[side] else 'command:Discard'}")


def go(unit, to, times):
    return [f'command:Move unit:{unit} to:"{to}"'] * times


async def test_king_of_the_castle(local):
    await open_(local, 1, ("points", 3))
    assert "threat points" in await local.do("red: /board")
    game, said = await march(local, go(RIFLES, "Objective 1", 5))
    assert (game.outcome.winners, game.state.vp, game.state.turn) == ([0], [5, 0], 6)
    assert game.state.units["Slag Cannons"].present and "holds Objective 1" in said


async def test_raid_and_repeat(local):
    await open_(local, '"raid and repeat"')
    game, said = await march(local, [*go(KNIVES, "Blue Base", 5)] * 3 + go(KNIVES, "Blue Base", 3))
    assert (game.outcome.winners, said.count("raids Blue Base")) == ([0], 3)


async def test_all_out_war(local):
    await open_(local, 3, ("points", 4))
    game, _ = await march(local, go(RIFLES, "Objective 1", 2) + go(KNIVES, "Objective 2", 2))
    assert (game.outcome.winners, game.state.vp, game.state.turn) == ([0], [6, 0], 4)


async def test_the_wall(local):
    await open_(local, 4, ("points", 2))
    game, _ = await march(local, go(RIFLES, "12,24", 1) + go(CANNONS, "12,33", 1) + go(KNIVES, "12,18", 1))
    assert (game.outcome.winners, game.state.vp, game.state.turn) == ([0], [4, 0], 5)


async def test_war_zone(local):
    await open_(local, 5, ("points", 4))
    game, _ = await march(local, blue=go('"Gull Scouts"', "Red HQ", 4))
    assert (game.outcome.winners, game.state.vp[0], game.state.turn) == ([1], -9, 3)


async def test_citadel_clash(local):
    await open_(local, 6, ("points", 2))
    game, _ = await march(local, go(KNIVES, "Blue Tower", 4))
    assert (game.outcome.winners, game.state.vp, game.state.turn) == ([0], [3, 1], 5)


@pytest.mark.parametrize(("die", "winner"), [(1, 0), (5, 1)])
async def test_motherlode(local, die, winner):
    await open_(local, 7, ("points", 2))
    await local.do(f"!dice {die}")
    game, _ = await march(local, [*go(RIFLES, "Objective 1", 2), "command:Tap"])
    assert game.outcome.winners == [winner] and game.state.vp[0] == (9 if winner else 7)


async def test_the_turn_limit_lets_victory_points_decide(local):
    await open_(local, 3, ("points", 1), ("turn-limit", 2))
    game, said = await march(local)
    assert (game.outcome.winners, game.state.turn) == ([], 2) and "after turn 2†" in said


async def test_illegal_placing_says_where_things_may_stand(local):
    await open_(local, 7)
    assert "x is 12 to 36 and y is 12 to 36" in await local.refused("red: /declare command:Place to:24,20")
    await local.do("red: /declare command:Place to:C3\nred: /pass\nblue: Keep as shown")
    assert "x is 0 to 12" in await local.refused(f"red: /declare command:Place unit:{RIFLES} to:20,20")
    assert "too near Slag Cannons" in await local.refused(f"red: /declare command:Place unit:{RIFLES} to:12,28")
    await local.do(f"red: /declare command:Place unit:{RIFLES} to:A1\n!skip")
    assert (await local.state())["units"]["Kiln Rifles"]["at"] == [3, 3]


@pytest.mark.parametrize(("before", "winner"), [(5, 1), (4, 0)])
def test_example_16_motherlode_overshoot(before, winner):
    t, red, blue = skirmish([ash(13)], [tide(30)], scenario=7)
    t.skip()
    t.state.turn, t.state.vp[0] = 2, before
    t.dice(5)
    red.declare("Tap", ASH)
    assert (t.state.objectives[0].value, t.points) == (3, (5, 6))
    blue.declare("Discard")
    red.declare("Cap", ASH)
    assert (t.points, t.state.vp[0], t.game.outcome.winners, len(t.state.objectives)) == (
        (4, 5),
        before + 3,
        [winner],
        2,
    )


def test_scouts_cost_threat_cannot_be_targeted_and_an_undeployed_side_is_not_annihilated():
    t, red, blue = skirmish([ash(0, at=None, cost=4)], [tide(0, at=None, cost=9), tide(2, name="Post")], scenario=1)
    red.passes()
    assert (t.state.threat, t.unit(ASH).place) == ([2, 6], "edge")
    with t.refused(rule="vs.scen.scout"):
        red.declare("Shoot", ASH)
    red.declare("Discard")
    with t.refused("cannot be targeted"):
        blue.declare("Shoot", "Post", ASH)
    t, red, blue = skirmish([ash(0, at=None, cost=9)], scenario=1)
    assert t.game.status == "playing" and t.points == (5, 6) and "no unit to command" in t.trace


def test_lost_units_refund_threat_and_can_come_back():
    t, red, blue = skirmish([ash(0)], [tide(12, lost=3, cost=3)], scenario=3, points=1, **{"reserve-threat": 1})
    t.skip()
    t.dice(1, 6, 6, 6)
    red.declare("Shoot", ASH)
    blue.passes()
    assert (t.game.status, t.state.threat, t.prompt) == ("playing", [1, 3], "choice")
    blue.passes()
    assert t.status("Tide Guard")[0] == 4


def test_reinforced_defenses_and_the_holders_ban_on_rally():
    t, red, _ = skirmish([ash(5)], [tide(2)], scenario=4)
    t.skip()
    with t.refused(rule="vs.scen.reinforced"):
        red.declare("Advance", ASH, charge=True)
    t, red, _ = skirmish([ash(13)], [tide(30)], scenario=1)
    with t.refused("cannot Rally"):
        red.declare("Rally", ASH)
