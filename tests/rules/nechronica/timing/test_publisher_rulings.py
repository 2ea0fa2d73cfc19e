"""Answers from the publisher's FAQ and errata, each played out."""

import pytest

from rules.nechronica.mechanics.victory import total_threat
from tests.support.nechronica_party import Battle, ada, bea, doll, fetter, grim, pawn

BASIC = ["Brain", "Eyeballs", "Jaw", "Fist", "Forearm", "Shoulder", "Spine", "Foot", *["Entrails", "Bone"] * 2]
BANDAGE = {"name": "Bandage", "timing": "action", "cost": 1, "range": "0", "effects": [{"do": "repair"}]}


def won(*units):
    return Battle(*units).ref("end", None, "victory")


def test_a_sister_may_follow_a_pilebunker_that_misses():
    b = Battle(ada("Pilebunker"), bea("Follow"), dice=[3]).use("Ada", "Pilebunker", "Grim")
    assert b.use("Bea", "Follow", to="Hades").done().unit("Bea").area == "Hades"


@pytest.mark.parametrize(("to", "cost"), [("Hades", 1), ("Elysium", 2)])
def test_a_pilebunker_at_herself_is_drawn_to_tartarus(to, cost):
    b = Battle(ada("Pilebunker", "Drawn to Tartarus"), dice=[8]).use("Ada", "Pilebunker", "Ada", to=to).done()
    assert (b.ap("Ada"), b.unit("Ada").area) == (9 - cost, to)


@pytest.mark.parametrize("die", [3, 8])
def test_hinder_move_answers_a_pilebunker_before_its_die(die):
    b = Battle(ada("Pilebunker"), grim("Tentacles"), dice=[die]).use("Ada", "Pilebunker", "Grim", to="Hades")
    b.use("Grim", "Tentacles", "Grim").done()
    assert (b.unit("Grim").area, b.ap("Grim"), bool(b.broken("Grim"))) == ("Limbo", 4, die == 8)


@pytest.mark.parametrize(("target", "area"), [("Ada", "Limbo"), ("Grim", "Hades")])
def test_a_hindered_pilebunker_that_fumbles_is_stopped_only_for_its_target(target, area):
    b = Battle(ada("Pilebunker"), grim("Tentacles"), dice=[1]).use("Ada", "Pilebunker", target)
    b.use("Grim", "Tentacles", target).choose("Torso").choose("Entrails, Entrails")
    if b.prompt == "choice":
        b.choose("Hades")
    assert b.unit("Ada").area == area


def test_she_orders_her_closing_effects_and_silence_takes_the_kindest():
    cast = ada("Treasure", fetters=[fetter("Treasure", "Dependent", 4), fetter("Bea", "Devoted", 4)]), bea()
    b = Battle(*cast).done().ref("end", None, "victory")
    assert b.choices == ["Treasure", "Devoted toward Bea"]
    assert (len(b.done().broken("Ada")), b.madness("Ada")["Bea"]) == (1, 3), "only the battle's start broke a part"
    b = Battle(*cast).done().ref("end", None, "victory").choose("Devoted toward Bea")
    assert len(b.done().broken("Ada")) == 2


def test_nobody_is_asked_for_an_order_that_cannot_matter():
    b = won(ada("Treasure", "Karmic Corpse", broken=["Jaw"], fetters=[fetter("Treasure", madness=2)]))
    assert (b.game.status, b.broken("Ada"), b.madness("Ada")) == ("over", [], {"Treasure": 1})


def test_maggots_regrow_after_made_to_be_broken():
    assert won(ada("Maggots", "Made to be Broken")).choose("Maggots").broken("Ada") == []


def test_a_first_aid_kit_that_the_coffin_mends_then_works():
    b = won(ada("First Aid Kit", "Coffin", broken=["First Aid Kit"]), bea(broken=["Jaw"]))
    assert b.broken("Ada") == b.broken("Bea") == []


def test_an_annihilated_doll_is_mended_by_a_sister_but_not_by_her_own_skill():
    b = Battle(ada(BANDAGE), bea(broken=BASIC)).use("Ada", "Bandage", "Bea").done()
    assert b.unit("Bea").standing
    assert won(ada(), bea("Karmic Corpse", broken=BASIC)).unit("Bea").strength == 0


@pytest.mark.parametrize(("down", "parts"), [(False, 2), (True, 0)])
def test_no_part_brings_anyone_back_once_everyone_is_down(down, parts):
    b = Battle(ada("Organ Donor"), bea(broken=BASIC))
    if down:
        b.ref("broken-hearted", "Ada", "yes")
    if b.game.status != "over":
        b.ref("end", None, "defeat")
    assert b.done().unit("Bea").strength == parts


def test_a_refused_anticipate_names_its_setting():
    b = Battle(ada("Anticipate"), dice=[7]).use("Ada", "Fist").until("check").use("Grim", "Foot")
    with b.refused("setting:anticipate value:on", "nc.ruling.anticipate-option"):
        b.use("Ada", "Anticipate")


def test_anticipate_cannot_stop_second_form():
    first = pawn("Hound", None, "Second Form")
    b = Battle(ada("Anticipate"), first, pawn("Ghoul", reserve=True), dice=[8], anticipate=True).use("Ada", "Fist")
    assert b.choose("Second Form").done().unit("Ghoul").standing


@pytest.mark.parametrize(("weapon", "dice", "lost"), [("Nail Bat", [1], 2), ("Katana", [1, 2], 3)])
def test_a_critical_failure_keeps_explosive_and_dismember(weapon, dice, lost):
    assert len(Battle(ada(weapon), dice=dice).use("Ada", weapon).choose("Legs").done().broken("Ada")) == lost


@pytest.mark.parametrize(("spreads", "lost"), [("no", {"Arms": 1}), ("yes", {"Torso": 2})])
def test_gauntlet_does_not_guard_damage_that_is_spread(spreads, lost):
    b = Battle(ada("Gauntlet", "Quadruple Amputee", "Mutated Being", ap=5), grim("Claws", ap=9), dice=[10])
    assert b.use("Grim", "Claws").choose("Arms").choose(spreads).done().lost("Ada") == lost


def test_jet_nozzle_and_spikes_add_up():
    b = Battle(ada("Jet Nozzle", "Spikes"), pawn("Zombie"), dice=[8]).use("Ada", "Fist").until("damage")
    assert b.use("Ada", "Spikes").use("Ada", "Jet Nozzle", option="Entrails").done().unit("Zombie").members == 1


@pytest.mark.parametrize("broken", [[], ["Jaw"]])
def test_crawling_flesh_counts_a_part_broken_before_the_battle(broken):
    b = Battle(ada("Crawling Flesh", ap=5, broken=broken), grim(ap=9), dice=[7]).use("Grim", "Fist").until("check")
    assert ("Crawling Flesh" in b.offered("Ada")) == bool(broken)


def test_made_to_be_broken_helps_only_the_dismemberment_checks_that_she_rolls():
    b = Battle(ada("Made to be Broken", ap=5), grim("Katana", ap=9), dice=[7, 5]).use("Grim", "Katana").done()
    assert b.result == 6
    assert Battle(ada("Made to be Broken", "Katana"), dice=[6, 5]).use("Ada", "Katana").done().result == 5


@pytest.mark.parametrize("victim", ["Hound", "Zombie"])
def test_vile_repast_and_dead_on_target_do_nothing_to_horrors_or_legions(victim):
    b = Battle(ada("Vile Repast", "Dead on Target", "Katana"), pawn(victim), dice=[6]).use("Ada", "Katana").done()
    assert b.unit(victim).strength == 3


def test_a_broken_hearted_doll_can_still_help():
    lost = doll("Cleo", "Scapegoat", "Prayer", "Embrace of Souls", "Maiden", ap=9, broken_hearted=True)
    lost["fetters"] = [fetter("Ada", madness=4), fetter("Bea", madness=4)]
    others = ada(ap=5, fetters=[fetter("Treasure", madness=1)]), bea(broken_hearted=True)
    b = Battle(lost, *others, dice=[2])
    assert {"Prayer", "Embrace of Souls"} <= set(b.offered("Cleo"))
    assert b.offered("Cleo", "target", command="Maiden") == ["Ada"]
    assert b.ref("madness-check", "Ada").use("Cleo", "Scapegoat").done().madness("Ada") == {"Treasure": 1}
    b.dice(7)
    assert b.ref("action-check", "Cleo").done().result == 7


def test_each_treasure_removes_a_point():
    assert won(ada("Treasure", "Treasure", fetters=[fetter("Treasure", madness=3)])).madness("Ada") == {"Treasure": 1}


def test_a_scenario_may_name_the_way_out_and_the_necromancer_may_modify_the_check():
    b = Battle(ada(area="Hades"), bea(area="Eden", ap=9), dice=[5], **{"escape-from": "Hades"})
    with b.refused("Only a Doll in Hades"):
        b.use("Bea", "Bone", to="escape")
    b.use("Bea", "Wait").use("Ada", "Bone", to="escape").until("check")
    assert b.state.checks[-1].dice == [5]
    assert b.ref("result", None, "+1").done().unit("Ada").status == "escaped"


def test_only_the_pawn_that_a_part_names_arrives():
    b = Battle(ada(ap=5), grim("Corpse Frenzy", ap=9), pawn("Zombie"))
    with b.refused("no option"):
        b.use("Grim", "Corpse Frenzy", option="Hound")
    assert b.use("Grim", "Corpse Frenzy").done().unit("Ghoul").standing


def test_each_later_form_adds_half_its_threat():
    forms = [pawn("Hound", f"Form {n}", "Second Form", threat=n, reserve=n > 10) for n in (10, 20, 39)]
    b = Battle(ada(), *forms, dice=[8, 8])
    for name in ("Form 10", "Form 20"):
        b.use("Ada", "Fist", name).choose("Second Form").choose("Limbo")
        while b.game.waiting == [0]:
            b.lapse()
    assert total_threat(b.done().state) == 10 + 10 + 20
    assert [event.threat for event in b.ref("end", None, "victory").events if event.event == "repairs-earned"] == [40]


@pytest.mark.parametrize(("area", "chain"), [("Limbo", 1), ("Hades", 0)])
def test_rend_counts_the_zombies_of_the_whole_area(area, chain):
    b = Battle(ada(ap=5), pawn("Zombie", ap=8), pawn("Zombie", "More", area=area), pawn("Soldier"), dice=[7])
    assert b.use("Zombie", "Rend").until("check").state.attacks[-1].chain == chain


def test_outside_a_battle_only_autos_and_rerolls_answer_a_check():
    b = Battle(ada("Reckless"), bea(), dice=[3]).ref("action-check", "Ada")
    assert "Forearm" in b.offered("Ada")
    b.state.round = 0
    assert (set(b.offered("Ada")), b.offered("Bea")) == ({"Reckless", "Reroll"}, [])
