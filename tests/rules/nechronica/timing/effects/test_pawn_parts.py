"""The supplement's pawn parts, each played once."""

import pytest

from rules.nechronica.model import catalogue
from tests.support.nechronica_party import Battle, ada, bea, covers, fetter, grim, pawn


@covers("Spare Flesh")
def test_a_blank_breaks_first(it):
    b = Battle(ada(), pawn("Hound", None, it, broken=["Entrails"]), dice=[8]).use("Ada", "Fist").done()
    assert b.broken("Hound") == ["Entrails", it]


@covers(("Endless Spasms", 8), ("Loathsome Thing", 6), ("Sensory Confusion", 5))
def test_support_and_hinder(it):
    b = Battle(ada(), grim(it[0]), dice=[7]).use("Ada", "Fist").until("check").use("Grim", it[0])
    assert (b.result, b.ap("Grim")) == (it[1], 3)


@covers("Nightmare Incarnate")
def test_nightmare_incarnate(it):
    b = Battle(ada(ap=5), grim(it, "Mind Taint", ap=9), dice=[5]).use("Grim", "Mind Taint").until("check")
    assert b.use("Grim", it).done().madness("Ada") == {"Treasure": 1}


@covers("ESP Barrier")
def test_esp_barrier(it):
    b = Battle(ada("Axe"), grim(it), dice=[8]).use("Ada", "Axe").until("damage").use("Grim", it)
    assert b.done().lost("Grim") == {"Torso": 2}


@covers("Space Gouge")
def test_space_gouge(it):
    assert len(Battle(ada(ap=5, area="Eden"), grim(it, ap=9)).use("Grim", it).done().broken("Ada")) == 1


@covers("Repair Device")
def test_repair_device(it):
    b = Battle(ada(ap=5), grim(it, ap=9), pawn("Hound", broken=["Tail"])).use("Grim", it, "Hound").done()
    assert b.broken("Hound") == []


def acts(part, *dolls, dice=(), target=None, others=()):
    return Battle(*dolls, grim(part, ap=9), *others, dice=dice).use("Grim", part, target)


@covers("Heartbreaker")
def test_heartbreaker(it):
    b = Battle(ada(ap=5), bea(fetters=[fetter("Ada", madness=4)]), grim(it, ap=9), dice=[8])
    with b.refused("a Doll with no mad fetter"):
        b.use("Grim", it, "Bea")
    assert b.use("Grim", it).done().madness("Ada") == {"Treasure": 1}


@covers("Vector Screen")
def test_vector_screen(it):
    assert Battle(ada("Nail Bat"), grim(it), dice=[8]).use("Ada", "Nail Bat").done().lost("Grim") == {"Torso": 1}
    assert len(Battle(ada(ap=5), grim(it, ap=9), dice=[1]).use("Grim", "Fist").done().broken("Grim")) == 2


@covers(("Seed of Unease", "Dependent"), ("Bud of Malice", "Hateful"), ("Flower of Delusion", "Trusting"))
def test_a_changed_fetter_comes_back_after_the_battle(it):
    b = acts(it[0], ada(ap=5, fetters=[fetter("Treasure"), fetter("Bea", madness=2)])).done()
    assert [each.type for each in b.unit("Ada").fetters] == ["Friendly", it[1]]
    assert b.ref("end", None, "victory").unit("Ada").fetter("Bea").type == "Friendly"


@covers(("Absolute Distortion", 6, 0), ("Malice Made Real", 2, 0), ("Madness Wave", 0, 1))
def test_delayed_parts_go_off_even_if_their_count_is_skipped(it):
    b = acts(it[0], ada(ap=3), others=[pawn("Hound", ap=7)]).done()
    assert (b.broken("Ada"), b.madness("Ada")) == ([], {"Treasure": 0})
    b.ref("ap", "Hound", "1").ref("ap", "Grim", "1").wait_until(1, 3).done()
    assert (len(b.broken("Ada")), b.madness("Ada")["Treasure"]) == it[1:]


@pytest.mark.parametrize(("broken", "lost"), [("Absolute Distortion", 0), ("Jaw", 6)])
def test_only_its_own_breaking_stops_a_delayed_part(broken, lost):
    b = acts("Absolute Distortion", ada("Distorted Power", ap=7)).done()
    b.use("Ada", "Distorted Power", "Grim").choose(f"{broken}, Entrails").ref("repair", "Grim", broken)
    assert len(b.wait_until(1, 3).done().broken("Ada")) == lost


def test_a_delayed_part_that_the_necromancer_breaks_does_not_go_off():
    b = acts("Absolute Distortion", ada(ap=7)).done().ref("break", "Grim", "Absolute Distortion")
    assert b.wait_until(1, 3).done().broken("Ada") == []


@covers("Saddle-Trained")
def test_a_rider_goes_along_and_cannot_be_staggered(it):
    b = Battle(ada("Caress", ap=5), grim(), pawn("Hound", None, it, ap=9)).use("Hound", "Animal Legs", to="Hades")
    b.use("Ada", "Caress", "Grim").done()
    assert (b.unit("Grim").area, b.ap("Grim")) == ("Hades", 5)


@covers("Guardian Instinct")
def test_a_guardian_takes_over(it):
    b = Battle(ada(), grim(), pawn("Hound", None, it), dice=[8]).use("Ada", "Fist", "Grim").choose("yes").done()
    assert (b.broken("Grim"), b.broken("Hound")) == ([], ["Entrails"])


@covers("Send the Defiled")
def test_send_the_defiled(it):
    b = acts(it, ada(ap=5), others=[pawn("Hound"), pawn("Zombie")]).done()
    assert (b.unit("Hound").area, b.unit("Hound").strength) == ("Eden", 3)


@covers(("Emergency Jump", 2, "Tartarus"), ("Emergency Jump", 3, "Hades"), ("Emergency Jump", 10, "Eden"))
def test_emergency_jump(it):
    b = Battle(ada(), grim(it[0]), dice=[it[1]]).use("Ada", "Spine").use("Grim", it[0])
    assert (b.prompt, b.unit("Grim").area, b.unit("Grim").parts[-1].spent) == ("action", it[2], False)


@covers("Psychic Link")
def test_psychic_link(it):
    near, far = (pawn("Hound", area, area=area, broken=["Tail", "Brain"]) for area in ("Limbo", "Eden"))
    b = Battle(ada(), grim(it, area="Tartarus", broken=["Jaw", "Fist", "Entrails"]), near, far).wait_until(2)
    assert (b.broken("Grim"), b.broken("Limbo"), len(b.broken("Eden"))) == (["Entrails"], [], 2)


@covers("ESP Resonance", "Remote Self-Destruct")
def test_parts_that_count_what_a_doll_has(it):
    b = acts(it, ada("Distorted Power", "Shared Loss", "Scope", "Drill", "Hopper", ap=5, broken=["Hopper"]), bea())
    assert (len(b.done().broken("Ada")), b.broken("Bea")) == (1 + 2, [])


@covers("Scar Gouge")
def test_scar_gouge(it):
    b = acts(it, ada(ap=5, memories=3), dice=[8]).done()
    assert (len(b.broken("Ada")), b.madness("Ada")) == (3, {"Treasure": 0})


@covers("Reactivation")
def test_reactivation_costs_the_targets_threat(it):
    b = Battle(ada(ap=5), grim(it, ap=9, threat=5), pawn("Butcher", broken=["Bone", "Brain"]), pawn("Banshee"))
    with b.refused("a Horror of lower Threat"):
        b.use("Grim", it, "Banshee")
    assert (b.use("Grim", it, "Butcher").done().broken("Butcher"), b.ap("Grim")) == ([], 5)


@covers("King of the Dead")
def test_king_of_the_dead(it):
    b = Battle(ada(ap=5), grim(it), pawn("Zombie", ap=9), dice=[7]).use("Zombie", "Rend").done()
    assert (b.result, b.max_ap("Zombie"), b.max_ap("Grim")) == (8, 9, 9)


@covers("Trauma Switch")
def test_trauma_switch(it):
    b = Battle(ada(), pawn("Hound", None, it), dice=[8]).use("Ada", "Fist").choose(it).done()
    assert b.madness("Ada") == {"Treasure": 1}


def test_each_manual_entry_tells_players_why():
    manual = [entry for entry in catalogue.maneuvers().values() if entry.manual]
    assert len(manual) == 9 and all("This is uncertain: " in entry.text for entry in manual)
