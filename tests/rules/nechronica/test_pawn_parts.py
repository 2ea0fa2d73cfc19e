"""The supplement's pawn parts, each played once."""

from tests.support.nechronica_party import Battle, ada, covers, grim, pawn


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
