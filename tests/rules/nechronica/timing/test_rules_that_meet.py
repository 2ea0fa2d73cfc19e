"""Rules that meet: disarming, things that do not add up, and removing an attack's effects."""

import pytest

from tests.support.nechronica_party import Battle, ada, bea, doll, fitted, grim, pawn


def shot_by_gun_kata(attacker, weapon, dice=(10, 9)):
    b = Battle(ada("Gun Kata", ap=5), attacker, dice=dice).use(attacker["name"], weapon, "Ada")
    return b.until("check").use("Ada", "Gun Kata").choose("yes")


@pytest.mark.parametrize("weapon", ["Axe", "Lawnmower"])
def test_gun_kata_stops_the_attack_whose_part_it_breaks(weapon):
    b = shot_by_gun_kata(grim(weapon, ap=9), weapon).choose(weapon)
    assert (b.prompt, b.broken("Ada"), b.ap("Grim")) == ("action", [], 6)
    assert [event.rule for event in b.events if event.event == "failed"] == ["nc.use.broken-by-rapid"]


def test_a_disarmed_attack_cannot_fail_critically():
    assert shot_by_gun_kata(grim("Axe", ap=9), "Axe", (2, 9)).choose("Axe").done().broken("Grim") == ["Axe"]


@pytest.mark.parametrize(("more", "lost"), [([], "Shoulder"), ([fitted("Unfazed", "Head")], "Axe")])
def test_an_attack_whose_part_still_works_goes_on(more, lost):
    assert shot_by_gun_kata(grim("Axe", *more, ap=9), "Axe").choose(lost).done().lost("Ada") == {"Torso": 3}


def test_gun_kata_stops_a_legion_that_it_wipes_out():
    assert shot_by_gun_kata(pawn("Zombie", ap=9, members=1), "Rend").done().broken("Ada") == []


def test_gun_kata_stops_an_escape():
    b = Battle(ada("Gun Kata", ap=5, area="Tartarus"), grim(ap=9, area="Tartarus"), dice=[10, 9])
    b.use("Grim", "Shoulder", to="escape").use("Ada", "Gun Kata").choose("yes").choose("Shoulder").done()
    assert b.unit("Grim").status == "field"


def test_a_part_that_she_breaks_as_a_cost_does_not_disarm_her():
    b = Battle(ada("Reckless"), dice=[3, 8]).use("Ada", "Fist").use("Ada", "Reckless", option="Fist").done()
    assert (b.broken("Ada"), b.lost("Grim")) == (["Fist"], {"Torso": 1})


def test_slime_comes_too_late_to_disarm():
    b = Battle(ada("Slime", ap=5), grim("Axe", ap=9), dice=[8, 9]).use("Grim", "Axe").until("damage")
    assert b.use("Ada", "Slime").choose("Axe, Fist").done().lost("Ada") == {"Torso": 3}


def test_a_borrowed_attack_fails_with_its_lender():
    b = Battle(ada("Assassin Blade"), grim("Extra Arm", "Axe"), dice=[9]).use("Ada", "Spine")
    b.use("Grim", "Extra Arm: Axe").use("Ada", "Assassin Blade").choose("Extra Arm, Shoulder").done()
    assert b.broken("Ada") == []
    assert [event.name for event in b.events if event.event == "failed"] == ["Axe"]


@pytest.mark.parametrize(("die", "madness"), [(6, 0), (7, 1)])
def test_two_skills_that_each_need_7_need_7(die, madness):
    b = Battle(ada("Queen of the Underworld", "Foes are Foes", ap=5), pawn("Nightmare", ap=9), dice=[die])
    assert b.use("Nightmare", "Moan").done().madness("Ada") == {"Treasure": madness}


def test_a_boon_does_not_stack_with_itself_under_another_name():
    b = Battle(ada("Waltz", {"name": "Twirl", "like": "Waltz"}, ap=5), grim(ap=9), dice=[9]).use("Grim", "Fist")
    assert b.use("Ada", "Waltz").use("Ada", "Twirl").done().result == 8


@pytest.mark.parametrize(
    ("option", "ap", "netted"), [("All", 5, False), ("Stagger", 5, True), ("Special Effect", 3, False)]
)
def test_meat_shield_strips_a_net(option, ap, netted):
    b = Battle(ada("Net Gun", area="Elysium"), grim("Meat Shield"), dice=[8]).use("Ada", "Net Gun").until("damage")
    b.use("Grim", "Meat Shield", option=option).done()
    assert (b.ap("Grim"), bool(b.unit("Grim").boons), b.lost("Grim")) == (ap, netted, {"Torso": 1})


def test_meat_shield_leaves_slurper_nothing_to_repair_with():
    b = Battle(ada("Slurper", broken=["Entrails"]), grim("Meat Shield"), dice=[8]).use("Ada", "Slurper")
    assert b.until("damage").use("Grim", "Meat Shield").done().broken("Ada") == ["Entrails"]


def test_meat_shield_stops_a_chain_after_the_damage_is_defended():
    b = Battle(ada("Bone Spear"), grim("Meat Shield", "Armor Skin"), dice=[8]).use("Ada", "Bone Spear").until("damage")
    assert b.use("Grim", "Armor Skin").use("Grim", "Meat Shield").prompt == "action"


def test_a_protector_does_not_inherit_an_immunity():
    b = Battle(ada("Nail Bat"), pawn("Marionette"), grim("Protect"), dice=[9]).use("Ada", "Nail Bat", "Marionette")
    assert len(b.until("damage").use("Grim", "Protect").done().broken("Grim")) == 2


def test_a_horror_that_ignores_dismember_takes_no_double_damage():
    b = Battle(ada("Chainsaw"), pawn("Hound", None, "Auto-Separate"), dice=[8]).use("Ada", "Chainsaw")
    assert len(b.done().broken("Hound")) == 2


def test_defend_adds_up_across_a_protect():
    cast = bea("Armor Skin"), doll("Cleo", "Protect", "Armor Skin"), grim("Axe", ap=9)
    b = Battle(*cast, dice=[8]).use("Grim", "Axe", "Bea").until("damage").use("Bea", "Armor Skin")
    assert b.use("Cleo", "Protect").use("Cleo", "Armor Skin").done().lost("Cleo") == {"Torso": 1}
