"""Every automated entry, played once and checked against its published numbers."""

import re
from collections import Counter
from pathlib import Path

import pytest

from rules.nechronica.model import catalogue
from rules.nechronica.model.terms import AREAS
from rules.nechronica.views import facts
from tests.support.engine_game import SHARED, needs_shared
from tests.support.nechronica_party import Battle, ada, bea, doll, fetter, fitted, grim, pawn

COVERED = set()
MAD = [fetter("Treasure", "Friendly", 4), fetter("Bea")]
FOND = {"Ada": [fetter("Bea", madness=3)], "Bea": [fetter("Ada", madness=3)]}


def covers(*names):
    """Run a test for each entry. A tuple gives the entry and its expected values."""
    COVERED.update(name if isinstance(name, str) else name[0] for name in names)
    return pytest.mark.parametrize("it", names, ids=lambda name: name if isinstance(name, str) else name[0])


def rows(text):
    return [tuple(cell.strip() for cell in row.split("|")) for row in re.split("[;\n]", text) if row.strip()]


def swing(*units, weapon="Fist", die=7, **more):
    """Ada attacks Grim, and the Check window is open."""
    return Battle(*units, dice=[die], **more).use("Ada", weapon, "Grim").until("check")


def struck(*units, weapon="Axe", die=8):
    """Grim hits Ada, and the Damage window is open."""
    return Battle(*units, grim(weapon, ap=9), dice=[die]).use("Grim", weapon, "Ada").until("damage")


def harm(b):
    latest = [event for event in b.events if event.event == "threatened"][-1]
    return [facts.harm([harm]) for harm in latest.harm]


def idle(b):
    """Open a Rapid window."""
    return b.use("Grim", "Spine")


ATTACKS = """
Jaw|2|0|unarmed 1; Fist|2|0|unarmed 1; Nail Bat|2|0|melee 1 explosive; Metal Bar|3|0|melee 2 +1; Axe|3|0|melee 3
Meat Cleaver|2|0|melee 2; Katana|2|0|melee 1 dismember; Chainsaw|3|0|melee 2 dismember; Handcannon|2|0-1|ranged 1
Sniper Rifle|2|2-3|ranged 1 +1; Molotov Cocktail|2|0-1|blast 1 explosive chain1 -1; Boot Knife|2|0|melee 2 +1
Shovel|2|0|melee 1 dismember pierces; Ball & Chain|2|0-1|melee 1 stagger; Shotgun|2|0-1|ranged 1 explosive +1
Machine Gun|3|1|ranged 1 area; Bear Gun|3|0-2|ranged 3; Twin Pistols|3|0-1|ranged 2 chain1; Great Knife|3|0|melee 4 +1
Hand Grenade|2|0-1|blast 2 explosive -1; Lawnmower|3|0|melee 3 chain2; Superior Katana|2|0|melee 2 dismember +1
Monofilament|2|0-1|melee 1 dismember chain1; Flying Guillotine|3|0-1|melee 1 dismember stagger
Anti-Tank Rifle|4|1-3|ranged 5; Undead Gun|3|1-2|ranged 1 explosive area; Flamethrower|2|0-1|blast 1 explosive chain1
Dynamite|3|0-1|blast 2 explosive area -1; Rocket Launcher|4|1-2|blast 4 explosive; Giant Scissors|3|0|melee 2 dismember
Claws|2|0|unarmed 2; Bone Spear|2|0|unarmed 1 chain1; Stinger|3|0|unarmed 3; Flesh Whip|3|0-1|unarmed 2 chain1
Liquid Rot|3|0-1|unarmed 1 explosive stagger; Sabretooth|2|0|unarmed 2; Scissor Hands|2|0|unarmed 1 dismember
Remote Attack|3|0-1|unarmed 1 stagger; Electrigger|2|0|unarmed 1 stagger; Drill|3|0|melee 2 pierces
Assassin Blade|2|0|melee 2 chain1; Laser Beam|3|0-3|ranged 1 dismember; Pilebunker|2|0|melee 2 push pierces
Lightsaber|2|0|melee 1 dismember chain1; Psycho Blaster|1|0-2|ranged 4; Rend|2|0|unarmed 1; Peck|2|0|unarmed 1
Simultaneous Fire|3|0-1|ranged 2; Puppet Strings|3|0-1|melee 1 dismember
"""


@covers(*rows(ATTACKS))
def test_attacks(it):
    name, cost, reach, effect = it
    kind, damage, *more = effect.split()
    hit = sum(int(word) for word in more if word[0] in "+-")
    line = [pawn("Ghoul", f"At {gap}", area=area) for gap, area in enumerate(AREAS)]
    aims = Battle(ada(name, area="Eden"), *line).offered("Ada", "target", command=name)
    gaps = sorted(AREAS.index(aim) if aim in AREAS else int(aim[-1]) for aim in aims if aim != "Ada")
    assert gaps == list(range(int(reach[0]), int(reach[-1]) + 1))

    victim = grim(*[fitted("Entrails", "Torso")] * 12, "Armor Skin", area=AREAS[gaps[-1]])
    b = Battle(ada(name, area="Eden"), victim, dice=[8 - hit]).use("Ada", name, "Grim")
    assert b.ap("Ada") == 9 - int(cost)
    attack = b.until("damage").state.attacks[-1]
    assert (attack.strike.type, attack.chain) == (kind, sum(int(w[-1]) for w in more if w.startswith("chain")))
    assert ("area" in attack.extras) == ("area" in more)
    b.dice(*[10] * ("dismember" in more))
    if "pierces" in more:
        b.use("Grim", "Armor Skin")
    b.until("choice") if "push" not in more else b.choose("Entrails, Entrails").choose("Elysium")
    lost = b.done().lost("Grim")
    assert lost.pop("Torso") == int(damage) and bool(lost) == ("explosive" in more)
    assert b.ap("Grim") == 5 - 2 * ("stagger" in more)
    assert (b.unit("Grim").area != victim["area"]) == ("push" in more)


@covers(("Shovel", 4, False), ("Shovel", 3, True), ("Giant Scissors", 7, True), ("Giant Scissors", 8, False))
def test_weapons_that_shift_the_dismemberment_check(it):
    b = Battle(ada(it[0]), dice=[8, it[1]]).use("Ada", it[0]).done()
    assert (b.lost("Grim") == {"Torso": 3}) == it[2]


@covers("African Throwing Knife")
def test_a_mode_is_picked_at_declaration(it):
    b = Battle(ada(it), dice=[8])
    with b.refused("Dismember or Stagger"):
        b.use("Ada", it)
    assert b.use("Ada", it, option="stagger").done().ap("Grim") == 3
    assert Battle(ada(it), dice=[8, 2]).use("Ada", it, option="切断").done().lost("Grim") == {"Torso": 3}


@covers("Rend", "Peck", "Simultaneous Fire", "Moan", "Puppet Strings")
def test_a_crowd_chains_once_for_every_ten(it):
    b = Battle(ada(ap=5), pawn("Zombie", None, it, members=29, ap=9), dice=[7]).use("Zombie", it, "Ada")
    assert b.until("check").state.attacks[-1].chain == 2


@covers(("Moan", 0), ("Mind Taint", 0), ("Song of Madness", 1))
def test_spirit_attacks(it):
    b = Battle(ada("Protect", ap=5), bea(), grim(it[0], ap=9), dice=[10]).use("Grim", it[0], "Ada").done()
    assert (b.madness("Ada"), b.madness("Bea"), b.lost("Ada")) == ({"Treasure": 1}, {"Treasure": it[1]}, {})


@covers(*rows("Brain|2; Eyeballs|1; Kung Fu|1; Heart|1; Tail|1; Animal Ears|1; Extra Head|2; Adrenaline|1; Reflexes|1"))
def test_ap_parts(it):
    b = Battle(ada(it[0]))
    assert b.max_ap("Ada") == 9 + int(it[1]) and b.ref("break", "Ada", it[0]).max_ap("Ada") == 9


@covers("Battle Maiden")
def test_battle_maiden(it):
    assert Battle(ada(it, ap=None)).ap("Ada") == 11


@covers("Entrails", "Extreme Mutation", "Clockwork")
def test_entries_that_do_nothing_in_battle(it):
    b = Battle(ada(it))
    with b.refused("Auto"):
        b.use("Ada", it)


MOVES = """Shoulder|4|1; Bone|3|1; Adhesive Pads|3|1; Animal Legs|2|1 2; Hopper|2|1; Rocket Pack|0|1 2; Shamble|3|1
Flap Wings|2|1 2; Wire Reel|3|1"""


@covers(*rows(MOVES))
def test_moves(it):
    name, cost, lengths = it
    b, ends = Battle(ada(name, area="Eden")), [AREAS[int(length)] for length in lengths.split()]
    assert b.offered("Ada", "to", command=name, target="Ada") == [*ends, "escape"]
    assert b.use("Ada", name, to=ends[-1]).ap("Ada") == 9 - int(cost)
    assert b.wait_until(1, 8).unit("Ada").area == ends[-1]


@covers("Rocket Pack")
def test_rocket_pack_works_once_a_battle(it):
    assert it not in Battle(ada(it)).use("Ada", it, to="Eden").wait_until(2).use("Grim", "Wait").offered("Ada")


@covers("Adhesive Pads", "Hopper")
def test_moves_that_cannot_be_hindered(it):
    b = Battle(ada(it), pawn("Zombie")).use("Ada", it, to="Hades").use("Zombie", "Mob").done()
    assert b.unit("Ada").area == "Hades"


@covers(("Boost", 5), ("Wire Reel", 5), ("Pawn's Gambit", 3))
def test_moving_someone_else(it):
    b = Battle(ada(it[0])).use("Ada", it[0], "Grim", to="Hades").wait_until(1, 8)
    assert (b.unit("Grim").area, b.ap("Grim")) == ("Hades", it[1])


@covers(*rows("Tentacles|1|0; Mecha-Tentacle|1|0; Manipulator|2|2; Lick Jowls|0|0; Mob|0|0"))
def test_hinder_move(it):
    b = Battle(ada(it[0], ap=5), grim(ap=9)).use("Grim", "Bone", to="Hades").use("Ada", it[0]).done()
    assert (b.unit("Grim").area, b.ap("Ada"), b.ap("Grim")) == ("Limbo", 5 - int(it[1]), 6 - int(it[2]))


CHECKS = """Forearm|1|0|+1; Foot|1|0|-1; Albino|1|1|+1; Blood-Stained|1|1|-1; Slobber|2|1|-1; Extra Eyes|1|1|+2
Corpse Mushroom|0|0|-2; Embalming|2|0|-2; Crawling Flesh|0|2|-3; Command the Dead|0|1|+2; Gun Kata|2|1|-2
Vine|0|0|+1 -1; Arm Vise|1|0|+2 -2; Advice|0|2|+1 -1; Corpse Style|0|1|+2 -2"""


@covers(*rows(CHECKS))
def test_support_and_hinder(it):
    name, cost, reach, shifts = it
    helper, far = (doll(who, name, area=AREAS[int(reach) + n], broken=["Jaw"]) for n, who in enumerate(["Bea", "Far"]))
    for shift in map(int, shifts.split()):
        b = swing(ada(area="Eden"), helper, far, grim(area="Eden"))
        assert name not in b.offered("Far")
        b.use("Bea", name, option=("Support" if shift > 0 else "Hinder") if " " in shifts else None)
        if name == "Corpse Style":
            assert b.choose("Entrails").broken("Bea") == ["Jaw", "Entrails"]
        assert (b.result, b.ap("Bea"), b.ap("Ada")) == (7 + shift, 5 - int(cost), 5 if name == "Slobber" else 7)


@covers(*rows("Bolt Head|Fist|2; Scope|Handcannon|2; Carnage|Fist|3; God of Death|Axe|1; Gun God|Handcannon|1"))
def test_support_for_her_own_check(it):
    name, weapon, by = it
    b = swing(ada(name, weapon), bea(name), weapon=weapon)
    assert name not in b.offered("Bea") and b.use("Ada", name).result == 7 + int(by) and name not in b.offered("Ada")
    assert b.madness("Ada")["Treasure"] == (name == "Carnage")
    assert (name in swing(ada(name)).offered("Ada")) == (weapon == "Fist")


@covers("Hole", "Slippery")
def test_hinders_for_attacks_on_her(it):
    b = Battle(ada(it, ap=5), bea(it), grim(ap=9), dice=[7]).use("Grim", "Fist", "Ada")
    assert it not in b.offered("Bea") and b.use("Ada", it).result == 6


@covers("Embalming", "Slippery")
def test_hinders_that_repeat_once_for_each_check(it):
    b = Battle(ada(it, ap=6), grim(ap=9), dice=[5, 5]).use("Grim", "Fist").use("Ada", it)
    assert it not in b.offered("Ada")
    b.skip()
    assert it in b.use("Grim", "Fist").offered("Ada")


@covers("Gun Kata")
def test_gun_kata_shoots_inside_the_window(it):
    b = Battle(ada(it, ap=5), grim(ap=9), dice=[9, 10]).use("Grim", "Fist").use("Ada", it).choose("yes").done()
    assert (b.lost("Grim"), b.lost("Ada"), b.order) == ({"Head": 1}, {"Legs": 1}, [it, "Fist"])
    assert "│ │ Ada's attack check" in b.trace


@covers("Skinny")
def test_skinny(it):
    assert swing(ada(it)).use("Grim", "Foot").use("Ada", it).result == 7


@covers(("Reckless", 1), ("Dance of Death", 0))
def test_rerolls(it):
    b = swing(ada(it[0])).use("Ada", "Forearm")
    b.dice(3)
    b.use("Ada", it[0], option="Entrails" if it[1] else None)
    assert (b.result, len(b.broken("Ada"))) == (4, it[1])


@covers("Judgment")
def test_judgment(it):
    b = swing(ada(it, "Axe"), weapon="Axe", die=1).use("Ada", it)
    assert "Reroll" not in b.offered("Ada") and b.use("Ada", "Forearm").result == 7


@covers("Drama of Death")
def test_drama_of_death(it):
    assert it not in swing(ada(it)).offered("Ada")
    b = Battle(ada(it), bea(ap=9), dice=[7, 2]).use("Bea", "Fist").use("Ada", "Fist").use("Ada", it).done()
    assert b.lost("Grim") == {"Torso": 2}


@covers(
    ("Insane Swiftness", {"fetters": MAD}, 1),
    ("Insane Swiftness", {}, 0),
    ("Dweller in Hades", {"area": "Hades"}, 1),
    ("Dweller in Hades", {}, 0),
    ("Lame Beast", {"broken": ["Bone", "Bone", "Foot"]}, 1),
    ("Made to be Broken", {}, 1),
    ("Mad Demon", {}, 1),
)
def test_standing_attack_bonuses(it):
    assert swing(ada(it[0], **it[1]), grim(area=it[1].get("area", "Limbo"))).result == 7 + it[2]


@covers("Floater")
def test_floater(it):
    assert (swing(ada(), grim(it)).result, swing(ada("Handcannon"), grim(it), weapon="Handcannon").result) == (6, 7)


@covers("Lullaby")
def test_lullaby(it):
    b = swing(ada(it, "Bear Gun"), weapon="Bear Gun")
    assert (b.result, b.ap("Ada")) == (6, 7)


@covers("Struggle")
def test_struggle(it):
    b = swing(ada(it))
    b.dice(7)
    assert (b.result, b.use("Ada", "Reroll").result) == (7, 8)


@covers(("Concentration", "Ada", 8), ("Waltz", "Grim", 6))
def test_boons_last_for_the_round(it):
    name, who, result = it
    b = Battle(ada(name), grim(name), dice=[7]).use("Ada", "Fist").use(who, name).until("check")
    assert b.result == result and b.wait_until(2).unit(who).boons == {}


@covers(("Composure", "action"), ("Heart of Ice", "madness"), ("Self-Control", "madness"))
def test_bonuses_on_called_checks(it):
    assert Battle(ada(it[0], fetters=MAD), dice=[6]).ref(f"{it[1]}-check", "Ada").result == 7


@covers("Animal Ears")
def test_animal_ears_survive_staking(it):
    b = Battle(ada(it), dice=[1, 2, 3]).ref("action-check", "Ada", f"{it}, Jaw").done()
    assert b.broken("Ada") == ["Jaw"]


@covers(("Boy", "Ada"), ("Undefeatable Heart", "Ada"), ("Healing", "Bea"), ("Maiden", "Ada"))
def test_conversation(it):
    cast = [doll(name, "Maiden", *[it[0]] * (name == it[1]), fetters=FOND[name]) for name in FOND]
    b = idle(Battle(*cast, grim(ap=9), dice=[6 if it[0] == "Maiden" else 5])).use("Ada", "Maiden").done()
    assert (b.madness("Ada"), b.madness("Bea")) == ({"Bea": 2}, {"Ada": 3})


@covers("Voice Effect", "Secret Whisper", "Grace")
def test_conversations_that_others_join(it):
    b = Battle(ada(it, fetters=FOND["Ada"]), bea(fetters=FOND["Bea"]), dice=[6, 6, 6][: 2 + (it == "Grace")])
    if it == "Grace":
        b.use("Ada", "Fist").use("Ada", "Reroll")
    b.use("Ada", it) if it == "Voice Effect" else b.choose("Bea")
    assert (b.done().madness("Ada"), b.madness("Bea")) == ({"Bea": 4 if it == "Grace" else 2}, {"Ada": 2})


DEFENDS = """Metal Case|0|1|explosive; Scales|1|2|; Cracked Flesh|0|2|; Armor Skin|0|1|; Steel Bones|1|1|dismember
Cyborg|0|2|; Regeneration|1|1|; Will To Refuse|2|1|; Crystallization|1|0|explosive dismember"""
CRUEL = {"name": "Cruel", "timing": "action", "cost": 1, "range": "0"}
CRUEL["effects"] = [{"do": "attack", "type": "melee", "damage": 3, "extras": ["explosive", "dismember"]}]


@covers(*rows(DEFENDS))
def test_defends(it):
    name, cost, by, cancels = it
    b = Battle(ada(name, ap=5), grim(CRUEL, ap=9), dice=[8]).use("Grim", "Cruel").until("damage").use("Ada", name)
    left = ", ".join(extra for extra in ("explosive", "dismember") if extra not in cancels)
    assert harm(b) == [f"{3 - int(by)} damage to Ada's Torso" + (f" ({left})" if left else "")]
    assert b.ap("Ada") == 5 - int(cost)
    assert b.unit("Ada").parts[-1].spent == (name not in ("Regeneration", "Will To Refuse", "Crystallization"))


@covers(*rows("Barbed Wire|1|0; Jet Nozzle|1|0; Spikes|2|1; Fury|2|0"))
def test_boosts(it):
    b = swing(ada(it[0]), bea(it[0])).until("damage")
    assert b.offered("Bea") == []
    b.use("Ada", it[0], option="Entrails" if it[0] == "Jet Nozzle" else None)
    assert (harm(b), b.ap("Ada")) == ([f"{1 + int(it[1])} damage to Grim's Legs"], 7 - int(it[2]))


@covers("Super Strength", "Gauntlet")
def test_standing_damage(it):
    assert swing(ada(it)).done().lost("Grim") == {"Legs": 2}
    assert swing(ada(it), weapon="Jaw").done().lost("Grim") == {"Legs": 1 + (it == "Super Strength")}


@covers(("Gauntlet", 9), ("Crab Legs", 7))
def test_standing_defend(it):
    assert swing(ada(), grim(it[0]), die=it[1]).done().lost("Grim") == {}
    assert swing(ada(), grim(it[0]), die=8).done().lost("Grim") == {"Torso": 1}


@covers("Crab Legs")
def test_crab_legs_attack_on_the_move(it):
    b = Battle(ada(it), dice=[8]).use("Ada", "Bone", to="Hades").choose("Fist at Grim").done()
    assert (b.lost("Grim"), b.ap("Ada")) == ({"Torso": 1}, 4)


@covers("Charge")
def test_charge(it):
    b = Battle(ada(ap=5), grim(it, area="Hades", ap=9), dice=[8])
    assert it not in b.offered("Grim")
    assert b.use("Grim", "Bone", to="Limbo").use("Grim", it).done().lost("Ada") == {"Torso": 3}


@covers("Slime")
def test_slime(it):
    b = struck(ada(it, ap=5))
    b.dice(7)
    assert (b.use("Ada", it).done().lost("Grim"), b.lost("Ada")) == ({"Legs": 2}, {"Torso": 3})


@covers("Happy Pills", "Limits of Madness")
def test_calm_in_damage_timing(it):
    b = struck(ada(it, ap=5, fetters=MAD), bea()).use("Ada", it).done()
    assert (b.madness("Ada")["Treasure"], b.madness("Bea")["Treasure"]) == (3, it == "Limits of Madness")


@covers("Embrace of Souls")
def test_embrace_of_souls(it):
    b = Battle(ada(it), bea(fetters=MAD)).use("Ada", it, "Bea").done()
    assert (b.madness("Ada")["Treasure"], b.madness("Bea")["Treasure"]) == (1, 3)


@covers("Princess")
def test_princess(it):
    b = struck(ada(it, ap=4), bea(ap=7)).use("Ada", it).done()
    assert b.use("Bea", "Bone", to="Hades").ap("Bea") == 5


@covers("Foresight")
def test_foresight_stacks(it):
    b = Battle(ada(it), bea(ap=7)).use("Ada", it, "Bea").use("Ada", it, "Bea")
    assert b.use("Bea", "Bone", to="Hades").ap("Bea") == 6 and b.unit("Bea").discount == 0


@covers("Spine")
def test_spine_builds_up_and_lapses(it):
    assert Battle(ada()).use("Ada", it).use("Ada", it).use("Ada", "Bone", to="Hades").ap("Ada") == 6
    assert Battle(ada()).use("Ada", it).use("Ada", "Wait").use("Ada", "Bone", to="Hades").ap("Ada") == 4
    b = Battle(ada(), dice=[7]).use("Ada", it).use("Ada", "Fist", option="Keep Spine")
    assert b.use("Ada", "Forearm").ap("Ada") == 6


@covers("Protect")
def test_protect(it):
    b = struck(ada(it, ap=5), bea(it, "Scales")).use("Bea", it)
    assert it not in b.offered("Ada") and (b.use("Bea", "Scales").done().lost("Bea"), b.lost("Ada")) == (
        {"Torso": 1},
        {},
    )


@covers("Meat Shield")
def test_meat_shield(it):
    b = struck(ada(it, ap=5), weapon="Liquid Rot").use("Ada", it, option="Stagger").done()
    assert (b.ap("Ada"), len(b.broken("Ada"))) == (5, 2)


@covers("Corpse Shield")
def test_corpse_shield(it):
    b = swing(ada("Axe"), grim(it), pawn("Zombie"), weapon="Axe").until("damage").use("Grim", it, option="2").done()
    assert (b.lost("Grim"), b.unit("Zombie").members) == ({"Legs": 1}, 3)


@covers("Unlimited Destruction")
def test_unlimited_destruction(it):
    b = swing(ada(it)).until("damage").use("Ada", it)
    b.dice(10)
    assert b.choices == ["no", "Jaw at Grim"]
    assert (b.choose("Jaw at Grim").done().lost("Grim"), b.ap("Ada")) == ({"Head": 1, "Legs": 1}, 5)


@covers("Calamity")
def test_calamity(it):
    b = (
        swing(ada(it, "Axe"), bea(), grim(), pawn("Zombie", members=9), weapon="Axe")
        .until("damage")
        .use("Ada", it)
        .done()
    )
    assert (b.lost("Ada"), b.lost("Bea"), b.lost("Grim"), b.unit("Zombie").members) == ({}, {"Legs": 3}, {"Legs": 3}, 3)


@covers("Predator")
def test_predator(it):
    b = swing(ada(it), bea(), grim(), pawn("Ghoul")).until("damage").use("Ada", it)
    assert [b.ap(name) for name in ("Bea", "Grim", "Ghoul")] == [5, 3, 3]


@covers("Delight in Corruption")
def test_delight_in_corruption(it):
    b = struck(ada(it, "Armor Skin", ap=5)).use("Ada", "Armor Skin").use("Ada", it).use("Ada", "Armor Skin")
    assert b.done().lost("Ada") == {"Torso": 1}


@covers(("Caress", 3), ("Sister's Kiss", 1))
def test_lost_ap(it):
    assert Battle(ada(it[0])).use("Ada", "Spine").use("Ada", it[0]).done().ap("Grim") == it[1]


@covers(*rows("Angel of Eden|Eden|Limbo; Fall Into Hades|Hades|Limbo; Gathering in Elysium|Elysium|Elysium"))
def test_placing(it):
    b = Battle(ada(it[0]), bea(), pawn("Zombie")).use("Ada", it[0]).wait_until(1, 8)
    assert (b.unit("Ada").area, b.unit("Bea").area) == it[1:]


@covers("Tactics")
def test_tactics(it):
    b = Battle(ada(it), bea()).choose("Bea")
    assert "Tartarus" not in b.choices and b.choose("Hades").unit("Bea").area == "Hades"


@covers("Follow")
def test_follow(it):
    assert Battle(ada(), bea(it)).use("Ada", "Spine").prompt == "action"
    assert (
        Battle(ada(), bea(it)).use("Ada", "Bone", to="Hades").use("Bea", it, to="Elysium").done().unit("Bea").area
        == "Elysium"
    )


@covers("Extra Arm", "Hand of Death")
def test_borrowing(it):
    for spelling in ({"command": f"{it}: Fist"}, {"command": it, "option": "Fist"}):
        b = idle(Battle(ada(it, ap=5), grim(ap=9), dice=[7])).use("Ada", **spelling).done()
        assert (b.order, b.lost("Grim"), b.ap("Ada")) == (["Fist", it, "Spine"], {"Legs": 1}, 3)
    assert (f"{it}: Bone" in idle(Battle(ada(it, ap=5), grim(ap=9))).offered("Ada")) == (it == "Extra Arm")


@covers("Order")
def test_order(it):
    b = idle(Battle(ada(it, ap=5), bea(), grim(ap=9), dice=[7, 8])).use("Ada", it).use("Bea", "Fist")
    assert b.offered("Bea") == [] and b.use("Ada", "Jaw").done().lost("Grim") == {"Torso": 1, "Legs": 1}


@covers("Anticipate")
def test_anticipate_cancels_what_was_borrowed_too(it):
    b = Battle(ada(it), grim("Extra Arm")).use("Ada", "Spine").use("Grim", "Extra Arm: Fist")
    assert b.use("Ada", it, "Extra Arm").done().lost("Ada") == {}


@covers("Impulse")
def test_impulse(it):
    b = Battle(ada(it)).use("Ada", "Shoulder", to="Hades", option=it)
    assert (b.ap("Ada"), b.madness("Ada"), b.offered("Ada", "option", command="Bone")) == (9, {"Treasure": 1}, [])


@covers("Cover")
def test_cover_needs_consent(it):
    b = Battle(ada(), bea(it), apart=True).use("Ada", "Shoulder", to="Hades", option=it)
    assert b.game.waiting == [2] and (b.choose("no").ap("Ada"), b.state.actions) == (9, [])
    b.use("Ada", "Shoulder", to="Hades", option=it).choose("yes")
    assert (b.ap("Ada"), b.ap("Bea"), len(b.state.actions)) == (9, 4, 1)


@covers(*rows("Drawn to Tartarus|Hades|Elysium; Trample Eden|Elysium|Hades"))
def test_cheaper_in_one_direction(it):
    assert [Battle(ada(it[0])).use("Ada", "Bone", to=area).ap("Ada") for area in it[1:]] == [7, 6]


@covers("Even Unto Tartarus")
def test_even_unto_tartarus(it):
    cast = ada(it, "Waltz", "Concentration", area="Tartarus")
    assert [Battle(cast).use("Ada", name).ap("Ada") for name in ("Bone", "Spine", "Concentration")] == [7, 8, 7]


@covers(("Magic Bullet", "Handcannon", "Tartarus"), ("Long Arms", "Fist", "Hades"))
def test_longer_range(it):
    assert "Grim" in Battle(ada(*it[:2]), grim(area=it[2])).offered("Ada", "target", command=it[1])


@covers("Long Legs")
def test_long_legs(it):
    assert Battle(ada(it)).offered("Ada", "to", command="Bone") == ["Eden", "Elysium", "Hades", "Tartarus"]


@covers(*rows("Remain Dead|Jaw; Feast of Flesh|Jaw; Voracity|Axe; Trusted Companion|Axe"))
def test_repairs(it):
    b = Battle(ada(it[0], "Axe", "Treasure", broken=["Jaw", "Axe", "Treasure"])).use("Ada", it[0]).wait_until(1, 8)
    assert set(b.broken("Ada")) == {"Jaw", "Axe", "Treasure"} - {it[1]}


@covers("Tuning")
def test_tuning(it):
    b = Battle(ada(it, broken=["Fist"])).use("Ada", "Spine").use("Ada", it).done()
    assert "Fist" in b.offered("Ada") and not b.wait_until(2).unit("Ada").parts[3].lingers


@covers("Distorted Power")
def test_distorted_power_works_when_annihilated(it):
    b = Battle(ada(it, ap=5), bea(), grim(ap=9)).ref("break", "Ada", "Head, Arms, Torso, Legs")
    assert len(idle(b).use("Ada", it, "Grim").done().broken("Grim")) == 2


@covers(
    ("Maggots", ["Maggots"], []),
    ("Patchwork", ["Patchwork", "Jaw"], []),
    ("Junk Part", ["Jaw", "Spine", "Entrails"], ["Jaw"]),
    ("Organ Donor", ["Jaw", "Entrails", "Entrails"], ["Jaw"]),
    ("Karmic Corpse", ["Brain", "Jaw", "Entrails"], ["Entrails"]),
    ("Made to be Broken", [], ["Entrails"]),
)
def test_when_the_battle_ends(it):
    assert Battle(ada(it[0], broken=it[1])).ref("end", value="victory").done().broken("Ada") == it[2]


@covers(("Maggots", ["Maggots"], []), ("Made to be Broken", [], ["Entrails"]))
def test_when_the_round_ends(it):
    assert Battle(ada(it[0], broken=it[1])).wait_until(2).broken("Ada") == it[2]


@covers("Treasure")
def test_treasure(it):
    assert Battle(ada(it, fetters=MAD)).ref("end", value="victory").done().madness("Ada")["Treasure"] == 3
    b = struck(ada(it, "Scales", ap=5), weapon="Great Knife", die=7).choose("Treasure, Spine, Entrails, Scales")
    assert b.madness("Ada") == {"Treasure": 1}


@covers("Damaged Goods")
def test_damaged_goods(it):
    assert Battle(ada(it)).wait_until(2).madness("Ada") == {"Treasure": 0}


@covers("I am a Doll")
def test_i_am_a_doll(it):
    b = Battle(ada(it, fetters=[fetter("Treasure", "Dependent", 4), fetter("Bea")]))
    assert (b.max_ap("Ada"), b.wait_until(2).max_ap("Ada")) == (9, 7)


@covers("Prisoner in Limbo")
def test_prisoner_in_limbo(it):
    b = Battle(ada(it, ap=-3), bea(it, ap=-3, area="Eden")).wait_until(2)
    assert (b.ap("Ada"), b.ap("Bea")) == (9, 6)


@covers("Limiter")
def test_limiter(it):
    b = Battle(ada(it, "Voracity", ap=5), grim("Axe", ap=9), dice=[8]).use("Grim", "Axe")
    b.choose("Limiter, Entrails, Entrails").choose("yes").done()
    assert b.max_ap("Ada") == 11 and "Voracity" not in idle(b).offered("Ada")


@covers("Zombie Bomb")
def test_zombie_bomb(it):
    b = Battle(ada("Great Knife", "Spikes"), pawn("Bubblehead"), dice=[7]).use("Ada", "Great Knife").until("damage")
    assert b.use("Ada", "Spikes").done().lost("Ada")["Torso"] == 2 and len(b.broken("Ada")) == 4


@covers("Second Form")
def test_second_form(it):
    b = Battle(ada("Axe"), pawn("Ghoul", None, it), pawn("Butcher", reserve=True), dice=[7]).use("Ada", "Axe")
    b.choose(f"{it}, Bone, Entrails").choose("Hades")
    assert [(unit.name, unit.area, unit.ap) for unit in b.state.standing() if not unit.doll] == [
        ("Butcher", "Hades", 8)
    ]


@covers(*rows("Flesh-eating Insects|Dobsonfly|5|; Corpse Fusion|Butcher|4|6; Corpse Frenzy|Ghoul|9|"))
def test_reinforcements_from_a_legion(it):
    name, arrival, left, die = it
    b = Battle(ada(ap=5), grim(name, ap=7), pawn("Zombie", members=10), dice=map(int, die)).use("Grim", name).done()
    assert (b.unit("Zombie").members, b.ap(arrival), b.unit(arrival).area) == (int(left), 6, "Limbo")
    if name != "Corpse Frenzy":
        b = Battle(ada(ap=5), grim(name, ap=7), pawn("Zombie", members=4), dice=map(int, die)).use("Grim", name).done()
        assert b.unit("Zombie").members == 0 and arrival not in b.state.units


@covers("Wake the Dead")
def test_wake_the_dead(it):
    risen = Battle(ada(ap=5), grim(it, ap=9), dice=[7]).use("Grim", it, "Hades").done().unit("Zombie")
    assert (risen.members, risen.area, risen.ap) == (7, "Hades", 8)


@covers("Unfazed", "Extra Legs")
def test_broken_parts_that_still_work(it):
    b = Battle(ada(it, ap=7), grim("Axe", ap=9), dice=[7]).use("Grim", "Axe")
    b = b.choose("Bone, Bone, Foot") if it == "Extra Legs" else b
    assert "Bone" in b.done().offered("Ada") and b.lost("Ada") == {"Legs": 3}
    assert ("Bone" in b.wait_until(2).use("Grim", "Wait").offered("Ada")) == (it == "Extra Legs")


@covers("Quadruple Amputee")
def test_quadruple_amputee(it):
    b = Battle(ada(it, ap=5), grim("Chainsaw", ap=9), dice=[9, 2]).use("Grim", "Chainsaw").choose("Jaw, Bone")
    assert b.choose("Legs").done().lost("Ada") == {"Head": 1, "Legs": 3}


@covers("Auto-Separate")
def test_auto_separate(it):
    assert swing(ada("Katana"), grim(it), weapon="Katana").done().lost("Grim") == {"Legs": 1}


@covers("Vile Repast")
def test_vile_repast(it):
    assert Battle(ada(it, "Katana"), dice=[7, 7]).use("Ada", "Katana").done().lost("Grim") == {"Legs": 3}


@covers("Instantaneous")
def test_instantaneous(it):
    b = Battle(ada(it), bea(), grim("Hopper"), dice=[7]).use("Ada", "Fist")
    assert (b.prompt, b.game.waiting, b.offered("Bea")) == ("check", [1], [])


@covers("Dead on Target", "Mutated Being")
def test_who_picks_the_location(it):
    b = swing(ada(it), grim(it), die=6 if it == "Dead on Target" else 10).until("choice")
    assert b.game.waiting == [it == "Dead on Target"] and b.choose("Arms").done().lost("Grim") == {"Arms": 1}


@covers("Rear Guard's Pride")
def test_rear_guards_pride(it):
    assert swing(ada(it, "Handcannon"), weapon="Handcannon", die=1).done().lost("Ada") == {}
    assert swing(ada(it), die=1).done().lost("Ada") != {}


@covers("Immovable", "Flesh Bonds")
def test_pawns_that_ignore_stagger_and_moves(it):
    b = Battle(ada("Caress", "Boost"), grim(*[it] * (it == "Immovable")), pawn("Ghoul", None, it)).use("Ada", "Spine")
    b.use("Ada", "Caress", "Grim").use("Ada", "Boost", "Grim", to="Hades").done()
    assert (b.ap("Grim"), b.unit("Grim").area) == (5, "Limbo")


@covers("Linked Bodies")
def test_linked_bodies(it):
    b = Battle(ada(ap=5), grim(ap=9), pawn("Ghoul", None, it)).use("Grim", "Bone", to="Hades").done()
    assert [unit.name for unit in b.state.standing("Hades")] == ["Grim", "Ghoul"]


@covers("Countermeasures")
def test_countermeasures(it):
    b = Battle(ada(ap=5), grim("Dynamite", it, ap=9), dice=[8]).use("Grim", "Dynamite", "Limbo").done()
    assert b.lost("Grim") == {} != b.lost("Ada")


ENEMIES = """Zombie|8|5; Soldier|8|5; Nightmare|8|5; Witch Bird|9|5; Ghoul|8|5; Hound|9|5; Sniper|8|6; Dobsonfly|8|6
Butcher|8|8; Matango|8|7; Lift Vise|9|8; Mad Gasser|8|7; Bubblehead|8|6; Drug Eater|10|7; Banshee|10|9; Rafflesia|8|9
Meat Shredder|9|9; Nemesis|11|18; Chimera|11|17; Fallen Warrior|13|10; Carrion Bug|10|11; Monster|10|14
Goliath|10|15; Marionette|6|7; Mount|8|10; Phobia|11|9; Reanimator|11|15; Valkyrie|14|16; Zombie Queen|13|18
Oracle|14|18; Hiruko|8|14"""


@pytest.mark.parametrize(("name", "ap", "parts"), rows(ENEMIES))
def test_sample_enemies(name, ap, parts):
    unit = Battle(ada(ap=20), pawn(catalogue.enemies()[name].japanese, name, ap=None)).unit(name)
    assert (unit.ap, unit.strength) == (int(ap), int(parts))


def covered_next_door():
    """The entries that the other test files name in a `@covers`."""
    others = [path for path in Path(__file__).parents[2].rglob("test_*.py") if path != Path(__file__)]
    lines = [line for path in others for line in path.read_text().splitlines() if line.startswith("@covers(")]
    return set(re.findall(r'"(.+?)"', "".join(lines))) & set(catalogue.maneuvers())


def test_every_automated_entry_is_covered_and_the_docs_count_the_rest():
    entries = catalogue.maneuvers().values()
    assert {entry.name for entry in entries if not entry.manual} == COVERED | covered_next_door()
    manual = [entry for entry in entries if entry.manual]
    assert all(entry.supplement and entry.text for entry in manual)
    assert Counter(entry.category == "pawn" for entry in entries) == {False: 217, True: 62}
    docs = (Path(__file__).parents[5] / "docs" / "nechronica.md").read_text()
    assert f"{len(manual)} are manual" in docs and all(entry.name in docs.replace("\n", " ") for entry in manual)


@needs_shared
def test_names_timings_costs_and_ranges_match_the_digest():
    tables = (SHARED / "rules" / "nechronica.md").read_text().split("### 12.1")[1].split("### 12.8")[0]
    found = re.findall(
        r"^\| (.+?)[ †★!]* \| (\S+) \|(?: \w+ \|)? (Auto|Action|Rapid|Check|Damage) \| (.+?) \| (.+?) \|", tables, re.M
    )
    later = [entry for entry in catalogue.maneuvers().values() if entry.category == "pawn" and entry.supplement]
    assert len(found) == len(catalogue.maneuvers()) - len(later)
    for name, japanese, timing, cost, reach in found:
        entry = catalogue.maneuvers()[name]
        assert (entry.japanese, entry.timing) == (japanese, timing.lower())
        assert not cost.isdigit() or entry.cost == int(cost), name
        assert not reach[0].isdigit() or entry.range == reach, name
