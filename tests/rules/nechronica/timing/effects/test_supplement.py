"""The supplement's parts and skills that bend a check, a cost or the clock, each played with its limits."""

import pytest

from tests.support.nechronica_party import Battle, ada, bea, covers, fetter, fitted, grim, pawn

TWO = [fetter("Treasure", "Dependent", 1), fetter("Bea", madness=2)]


def swing(*units, weapon="Fist", dice=(7,), target="Grim"):
    return Battle(*units, dice=dice).use("Ada", weapon, target)


@covers("Meat Snake")
def test_meat_snake_has_one_free_reroll_in_its_whole_chain(it):
    b = swing(ada(it), weapon=it, dice=[3, 8, 8]).until("check")
    assert b.offered("Ada", "option", command="Reroll") == [it, "Treasure"]
    b.use("Ada", "Reroll", option=it)
    assert (b.result, b.madness("Ada")) == (8, {"Treasure": 0})
    b.choose("Entrails, Entrails").choose("Grim")
    assert b.offered("Ada", "option", command="Reroll") == ["Treasure"]


@covers("Slurper")
@pytest.mark.parametrize(("victim", "left"), [("Ghoul", []), ("Zombie", ["Entrails"])])
def test_slurper_feeds_on_a_broken_part(it, victim, left):
    assert swing(ada(it, broken=["Entrails"]), pawn(victim), weapon=it, target=victim).done().broken("Ada") == left


@covers("Net Gun")
def test_net_gun_rolls_staggers_and_slows(it):
    b = swing(ada(it), grim(area="Hades", ap=8), weapon=it, dice=[8]).done()
    assert (b.lost("Grim"), b.ap("Grim")) == ({"Torso": 1}, 6)
    assert b.use("Grim", "Bone", to="Limbo").ap("Grim") == 6 - 3 - 2
    assert b.wait_until(2).unit("Grim").boons == {}


@covers("Rip and Tear")
@pytest.mark.parametrize(("weapon", "extras"), [("Jaw", ["dismember"]), ("Fist", ["dismember"]), ("Claws", [])])
def test_rip_and_tear(it, weapon, extras):
    assert swing(ada(it, "Claws"), weapon=weapon).until("check").state.attacks[-1].extras == extras


@covers("Instrument of Evil")
def test_instrument_of_evil_trades_effects_for_damage(it):
    b = Battle(ada(it, "Dynamite"), dice=[9])
    assert b.offered("Ada", "option", command="Dynamite", target="Limbo") == ["As It Is"]
    assert b.offered("Ada", "option", command="Dynamite", target="Grim") == [it]
    b.use("Ada", "Dynamite", "Grim", option=it).done()
    assert (b.lost("Grim"), b.lost("Ada")) == ({"Torso": 3}, {})


@covers("Horn")
def test_horn_adds_to_a_critical_once_a_count(it):
    b = swing(ada(it, "Mad Demon"), pawn("Butcher"), target="Butcher", dice=[10, 10]).until("damage")
    b.use("Ada", it, option="Chain").choose("Entrails, Entrails").choose("Butcher").until("damage")
    assert it not in b.offered("Ada")
    assert it not in swing(ada(it), pawn("Butcher"), target="Butcher", dice=[10]).until("damage").offered("Ada")
    b = swing(ada(it, "Mad Demon"), pawn("Butcher"), target="Butcher", dice=[10]).until("damage")
    assert b.use("Ada", it, option="Stagger").done().ap("Butcher") == 3


@covers("Ultimate Predator")
@pytest.mark.parametrize(("victim", "die", "left"), [("Ghoul", 10, 0), ("Ghoul", 9, 4), ("Zombie", 10, 4)])
def test_ultimate_predator(it, victim, die, left):
    assert swing(ada(it), grim(), pawn(victim), target=victim, dice=[die]).done().unit(victim).strength == left


@covers("Deranged Gears")
def test_deranged_gears(it):
    b = Battle(ada(it, ap=5), pawn("Hound", ap=9), dice=[1]).use("Hound", "Sabretooth").until("damage")
    assert b.use("Ada", it).done().unit("Hound").strength == 2


@covers("Energy Tube")
@pytest.mark.parametrize(("die", "lost"), [(8, 2), (7, 1)])
def test_energy_tube(it, die, lost):
    b = Battle(ada(fitted(it, "Torso"), ap=5), grim(ap=9), dice=[die])
    assert b.max_ap("Ada") == 11
    assert len(b.use("Grim", "Fist").done().broken("Ada")) == lost


@covers("One's Many Charms")
def test_ones_many_charms(it):
    assert swing(ada(it)).until("check").use("Ada", "Forearm").ap("Ada") == 9 - 2


@covers("Defender of Eden")
@pytest.mark.parametrize(("hers", "its", "cost"), [("Elysium", "Eden", 3), ("Limbo", "Eden", 1), ("Eden", "Limbo", 1)])
def test_defenders_of_eden_stack(it, hers, its, cost):
    b = Battle(ada(it, ap=5, area=hers), bea(it, area=hers), grim(area=its, ap=9))
    assert b.use("Grim", "Spine").ap("Grim") == 9 - cost


@covers("Cold Light")
@pytest.mark.parametrize(("target", "breaks", "result"), [("Bea", False, 6), ("Ada", False, 7), ("Bea", True, 7)])
def test_cold_light(it, target, breaks, result):
    b = Battle(ada(it), bea(), pawn("Hound", ap=8), dice=[7]).use("Ada", it)
    if breaks:
        b.ref("break", "Ada", it)
    assert b.use("Hound", "Sabretooth", target).use("Ada", "Wait").done().result == result


@covers("Chameleon")
def test_chameleon_hides_her_until_she_attacks(it):
    b = Battle(ada(it), bea(), pawn("Hound", ap=7), grim(ap=7)).use("Ada", it)
    assert "Ada" in b.offered("Grim", "target", command="Fist")
    with b.refused("Hound cannot target Ada"):
        b.use("Hound", "Sabretooth", "Ada")
    b.use("Hound", "Wait").use("Grim", "Wait").dice(2)
    assert b.use("Ada", "Fist", "Grim").unit("Ada").boons == {}


@covers(("Foes are Foes", "Nightmare", "Moan"), ("Queen of the Underworld", "Zombie", "Rend"))
@pytest.mark.parametrize("die", [6, 7])
def test_attacks_that_need_seven(it, die):
    b = Battle(ada(it[0], ap=5), pawn(it[1], ap=8), dice=[die]).use(it[1], it[2]).done()
    assert bool(b.broken("Ada") or b.madness("Ada")["Treasure"]) == (die == 7)
    assert ("a miss, as it needs 7" in b.trace) == (die == 6)


@covers("Queen of the Underworld", "Throne of the Void")
def test_ignoring_hinder_move(it):
    b = Battle(ada(it), pawn("Zombie")).use("Ada", "Bone", to="Hades").use("Zombie", "Mob").done()
    assert b.unit("Ada").area == "Hades"


def test_throne_of_the_void_ignores_only_hinders_from_her_own_area():
    b = swing(ada("Throne of the Void"), grim(), pawn("Banshee", area="Hades")).until("check")
    assert "Foot" not in b.offered("Grim") and b.use("Banshee", "Blood-Stained").result == 6


@covers("Twist of Fate")
def test_twist_of_fate(it):
    b = Battle(ada(it, ap=5), grim(ap=9), dice=[10]).use("Grim", "Fist").until("check").use("Ada", it)
    assert b.prompt == "action", "nothing more can change the check"
    assert (b.broken("Ada"), b.broken("Grim"), b.madness("Ada")) == ([], [], {"Treasure": 1})


@covers("Restraint")
def test_restraint_saves_only_a_plain_failure(it):
    b = Battle(ada(it), dice=[3]).ref("madness-check", "Ada").use("Ada", it, option="Entrails").done()
    assert (b.broken("Ada"), b.madness("Ada")) == (["Entrails"], {"Treasure": 0})
    assert Battle(ada(it), dice=[1]).ref("madness-check", "Ada").prompt == "choice"


@covers("Scapegoat")
def test_scapegoat(it):
    b = Battle(ada(), bea(it, area="Eden"), dice=[1]).ref("madness-check", "Ada").use("Bea", it).done()
    assert (b.broken("Ada"), b.madness("Ada"), b.madness("Bea")) == ([], {"Treasure": 0}, {"Treasure": 1})


@covers("Karma Processor")
def test_karma_processor_is_offered_and_silence_keeps_it(it):
    b = Battle(ada(it), dice=[3]).ref("madness-check", "Ada")
    assert b.choices == ["Treasure", it]
    assert (b.choose(it).broken("Ada"), b.madness("Ada")) == ([it], {"Treasure": 0})


@covers("Tears of Blood")
def test_tears_of_blood_answer_only_a_spirit_attack(it):
    b = Battle(ada(it, ap=5), grim("Mind Taint", ap=9), dice=[8]).use("Grim", "Mind Taint").choose(it).done()
    assert (b.broken("Ada"), b.madness("Ada")) == (["Entrails"], {"Treasure": 0})
    assert Battle(ada(it), dice=[3]).ref("madness-check", "Ada").madness("Ada") == {"Treasure": 1}


@covers("Antenna")
def test_antenna_waives_one_point_a_round(it):
    b = swing(ada(it, "Carnage", "Fury"), dice=[4]).until("check").use("Ada", "Carnage")
    assert b.madness("Ada") == {"Treasure": 0}
    assert b.until("damage").use("Ada", "Fury").madness("Ada") == {"Treasure": 1}


@covers("Warm Smile")
@pytest.mark.parametrize(("die", "left"), [(10, 2), (9, 3)])
def test_warm_smile(it, die, left):
    sister = bea(fetters=[fetter("Treasure", madness=3), fetter("Ada", madness=3)])
    b = Battle(ada(it, "Maiden", "Boy", fetters=TWO), sister, dice=[die]).use("Ada", "Maiden").use("Ada", "Wait").done()
    assert b.madness("Bea") == {"Treasure": 3, "Ada": left}


@covers("Tough Love")
@pytest.mark.parametrize("madness", [3, 4])
def test_tough_love_calms_only_a_mad_fetter(it, madness):
    b = swing(ada(it), bea(fetters=[fetter("Ada", madness=madness)]), target="Bea").done()
    assert b.madness("Bea") == {"Ada": 3}


@covers("Prayer")
def test_prayer_goes_off_as_the_fifth_count_ends(it):
    b = Battle(ada(it, fetters=TWO), bea(fetters=[fetter("Ada", madness=1)])).use("Ada", it).wait_until(1, 5)
    b.restart()
    assert b.madness("Bea") == {"Ada": 1}
    assert (b.wait_until(1, 4).madness("Bea"), b.madness("Ada")["Bea"]) == ({"Ada": 0}, 1)


def test_prayer_needs_five_counts_and_a_repair_does_not_save_it():
    b = Battle(ada("Prayer", ap=4, fetters=TWO), grim(ap=1))
    with b.refused("needs 5 Counts"):
        b.use("Ada", "Prayer")
    b = Battle(ada("Prayer", fetters=TWO), grim(ap=8)).use("Ada", "Prayer").use("Ada", "Wait")
    b.dice(10)
    b.use("Grim", "Fist").use("Ada", "Wait").choose("Jaw")
    assert b.ref("repair", "Ada", "Jaw").wait_until(1, 3).madness("Ada") == {"Treasure": 1, "Bea": 2}


@covers("Coffin")
def test_coffin_defends_and_still_repairs(it):
    b = Battle(ada(it, ap=5, broken=["Jaw"]), grim("Axe", ap=9), dice=[8]).use("Grim", "Axe").until("damage")
    assert b.use("Ada", it).done().broken("Ada") == ["Jaw", "Entrails"]
    assert b.ref("end", None, "victory").broken("Ada") == []


@covers("First Aid Kit")
def test_first_aid_kit_shares_three_repairs_among_the_others(it):
    b = Battle(ada(it, broken=["Jaw"]), bea(broken=["Jaw", "Fist", "Foot", "Brain"])).ref("end", None, "victory")
    b.choose("Jaw (Bea), Foot (Bea), Brain (Bea)")
    assert (b.broken("Ada"), b.broken("Bea")) == (["Jaw"], ["Fist"])


@covers("Shared Loss")
def test_shared_loss(it):
    b = Battle(ada(it, broken=["Jaw", "Eyeballs", "Fist"]), pawn("Ghoul")).use("Ada", it).done()
    assert b.unit("Ghoul").strength == 3


@covers("Vortex of Destruction")
def test_vortex_costs_a_point_on_each_fetter(it):
    b = Battle(ada(it, ap=20, fetters=TWO), grim(), pawn("Zombie", members=30))
    with b.refused("does not apply now"):
        b.use("Ada", it)
    b.ref("round", None, "2").use("Ada", it).use("Ada", "Wait").done()
    assert b.madness("Ada") == {"Treasure": 2, "Bea": 3}
    assert (len(b.broken("Ada")), len(b.broken("Grim")), b.unit("Zombie").members) == (4, 4, 0)


def test_a_use_that_was_saved_while_its_entry_was_manual_goes_to_the_necromancer():
    b = Battle(ada("Net Gun"), bea(ap=9), grim(area="Hades")).use("Ada", "Net Gun", "Grim")
    b.state.actions[0].effects = []
    b.restart()
    b.use("Bea", "Wait")
    assert (b.game.waiting, b.choices) == ([0], ["done"])
    assert b.choose("done").prompt == "action"


def test_a_manual_attack_is_played_before_it_goes_to_the_necromancer():
    hook = {"name": "Hook", "timing": "action", "cost": 2, "range": "0", "manual": True, "text": "It drags."}
    hook["effects"] = [{"do": "attack", "type": "melee", "damage": 2}]
    b = Battle(ada(hook), grim("Armor Skin"), dice=[7])
    with b.refused("combatant"):
        b.use("Ada", "Hook", "Limbo")
    b.use("Ada", "Hook", "Grim").until("check").use("Ada", "Forearm").until("damage").use("Grim", "Armor Skin")
    assert (b.choose("Entrails").choices, b.game.waiting, b.lost("Grim")) == (["done"], [0], {"Torso": 1})


def test_a_blank_or_a_treasure_is_never_a_response():
    ribbon = {"name": "Ribbon", "category": "treasure", "timing": "check", "manual": True, "text": "A gift."}
    locket = {"name": "Locket", "category": "treasure", "manual": True, "text": "A gift."}
    b = swing(ada("Treasure", ribbon, locket, {"name": "Husk", "manual": True})).until("check")
    assert set(b.offered("Ada")) == {"Forearm", "Foot", "Reroll"}
