"""The eight special rules, vehicles and terrain."""

from engine.common.actions import Amend
from tests.support.voidsiege_forces import ASH, EMBER, MISSES, REEF, TIDE, ash, at, ember, reef, skirmish, tide, to


def gun(*rules, **more):
    return [{"name": "Gun", "range": 18, "rof": 1, "force": 2, "rules": [*rules], **more}]


def shot(t, *dice, **more):
    t.dice(*dice)
    t.red.declare("Shoot", ASH, TIDE, **more)
    t.blue.passes()
    return t


def test_will_of_the_masters_drops_a_restriction_for_a_test():
    t, red, _ = skirmish([ash(0, rules=["will of the masters"], restrictions=["Shoot"])])
    with t.refused(rule="vs.restrict.block"):
        red.declare("Shoot", ASH)
    assert red.offered("option", command="Shoot", unit=ASH) == ["Drop Shoot"]
    assert shot(t, 5, 6, 6, option="Drop Shoot").status(ASH) == (2, {"Shoot"}) and t.acts == "Blue"


def test_horde_rule_returns_models_after_the_window():
    t = shot(skirmish([ash(0, rules=["Horde Rule"], lost=3)])[0], 5, 4, 6, 6, 6, 6)
    assert t.status(ASH)[0] == 3 and t.acts == "Blue"


def test_toxic_lowers_resolve_and_hurts_a_unit_that_fails_its_test():
    t = shot(skirmish(blue=[tide(8, rules=["Toxic"])])[0], 3, 3, 2, 1, 1, 6, 6, 6)
    assert t.status(ASH)[0] == 3 and t.acts == "Blue"
    assert shot(skirmish(blue=[tide(8, rules=["Toxic"])])[0], 2, *MISSES).status(ASH)[0] == 4


def test_a_unit_that_toxic_destroys_does_nothing():
    t = shot(skirmish([ash(0, lost=3), ember(-9)], [tide(8, rules=["Toxic"])])[0], 6, 6, 1, 1, 1)
    assert t.status(ASH) == (0, set()) and t.acts == "Blue"


def test_fissure_multiplies_locks_but_not_criticals():
    t = shot(skirmish([ash(0, weapons=gun("Fissure"))], [tide(12, models=6)])[0], 1, 2, 6, 6, 4, 4, 1, 1, 1)
    assert t.status(TIDE)[0] == 3 and t.acts == "Blue"


def test_marked_adds_range_until_that_range_is_used():
    assert shot(skirmish([ash(0, weapons=gun("Marked"))])[0], 1, 1, 6, 6).unit(TIDE).marked == 1
    assert shot(skirmish(blue=[tide(20, marked=2)])[0], 1, 6, 6, 6).unit(TIDE).marked == 0
    assert shot(skirmish(blue=[tide(12, marked=2)])[0], 1, 6, 6, 6).unit(TIDE).marked == 2


def test_drag_moves_whoever_has_the_lower_resolve():
    for resolve, places in ((3, (at(0), at(1))), (4, (at(11), at(12)))):
        t = shot(skirmish([ash(0, weapons=gun("Drag"))], [tide(12, resolve=resolve)])[0], 1, 6, 6, 6)
        t.red.choose("yes")
        assert (t.unit(ASH).at, t.unit(TIDE).at) == places


def test_imperfect_host_earns_tokens_and_spends_one_on_each_occasion():
    t = shot(skirmish(blue=[tide(12, rules=["Imperfect Host"])])[0], 1, 2, 2, 6, 6, 6)
    assert (t.status(TIDE)[0], t.unit(TIDE).host) == (3, 1)
    t.restart()
    t.blue.choose("yes")
    assert (t.status(TIDE)[0], t.unit(TIDE).host, t.acts) == (2, 1, "Blue")


def test_schism_spends_a_token_on_dice_force_or_range():
    def host(distance=12):
        return skirmish([ash(0, weapons=gun("Schism"), host=1)], [tide(distance)])[0]

    t = shot(host(), 3, *MISSES, 6, 6, option="Schism RoF")
    assert (t.unit(ASH).host, t.acts) == (0, "Blue")
    assert "attack fails" in shot(host(22), 2, option="Schism Range").trace


def hosts(distance=12, tokens=3, **more):
    return skirmish([ash(0, weapons=gun("Schism"), host=tokens, **more)], [tide(distance)])[0]


def test_schism_force_is_one_models_alone():
    # Both of the first two models lock. Only the first is Grievous; the second rolls for damage, and fails.
    t = shot(hosts(), 1, 2, 2, 6, 6, 1, option="force")
    assert (t.status(TIDE)[0], t.unit(ASH).host, len(t.queue)) == (3, 2, 0)


def test_schism_range_lets_only_the_models_that_reach_fire():
    # 4" short: gains of 4" and 6" reach, and one of 2" does not.
    t = shot(hosts(22), 4, 1, 6, 1, 1, option="Schism Range ×3")
    assert (t.status(TIDE)[0], t.unit(ASH).host, len(t.queue), t.acts) == (2, 0, 0, "Blue")


def test_schism_takes_a_token_for_each_model_and_no_more():
    t = shot(hosts(), 1, 3, *MISSES, 6, 6, 6, option="Schism RoF、Schism RoF")
    assert (t.unit(ASH).host, len(t.queue), t.acts) == (1, 0, "Blue")
    for t in (hosts(tokens=2), hosts(models=2)):
        assert t.players[0].offered("option", command="Shoot", unit=ASH)[1:4] == [
            "Schism RoF",
            "Schism RoF ×2",
            "Schism Force",
        ]
        with t.refused("3 Schism tokens", "vs.sr.schism"):
            t.players[0].declare("Shoot", ASH, TIDE, option="Schism RoF x2, Schism Force")


def test_a_tag_known_only_by_name_is_mentioned_and_does_nothing():
    t = shot(skirmish([ash(0, rules=["Stealth", "Toxic"], weapons=gun("Piercing"))])[0], *MISSES)
    assert "Yours to apply: Stealth and Piercing." in t.trace


def test_a_vehicles_shield_falls_lock_by_lock():
    t = shot(skirmish(blue=[tide(12, models=1, hp=5, shield=7)])[0], 1, 2, 3, 6, 4, 5, 4)
    assert (t.unit(TIDE).shield, t.unit(TIDE).system_damage, t.unit(TIDE).damage) == (5, 2, 2)


def with_terrain(*pieces, **sides):
    t, red, blue = skirmish(**sides)
    t.play(Amend(content={"terrain": [*pieces]}))
    return t, red, blue


def test_cover_stops_a_run_but_not_a_move_and_counts_with_defend():
    wood = {"name": "Wood", "box": [14, 20, 24, 28], "cover": 2}
    t, red, blue = with_terrain(wood)
    red.declare("Run", ASH, to=to(9))
    blue.passes()
    assert round(t.unit(ASH).at[0], 1) == 14 and "edge of Wood" in t.trace
    t, red, blue = with_terrain(wood)
    t.dice(*MISSES)
    red.declare("Shoot", ASH)
    blue.respond("Defend")
    assert t.told("guarded")[0].after == 6


def test_terrain_blocks_sight_until_both_players_overrule_it():
    t, red, _ = with_terrain({"name": "Keep", "circle": [16, 24, 2], "blocks_sight": True})
    for seat in (0, 1):
        with t.refused("Keep blocks"):
            red.declare("Shoot", ASH)
        t.correct(seat, "sight", ASH, f"{TIDE} yes")
    assert shot(t, *MISSES).acts == "Blue"


def test_moving_needs_no_arithmetic():
    t, red, blue = with_terrain({"name": "Hut", "circle": [10, 4, 1]}, red=[ash(0), ember(0)], blue=[reef(30)])
    red.declare("Move", ASH, to="toward Hut 3")
    blue.declare("Move", REEF, to="g5")
    red.declare("Move", EMBER, to="away from hut")
    assert [t.unit(name).at for name in (ASH, REEF, EMBER)] == [(10, 21), (39, 27), (10, 30)]
