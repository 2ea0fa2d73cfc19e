from tests.support.nechronica_party import Battle, ada, bea, grim, pawn


def test_japanese_names_serve_as_command_unit_and_target():
    b = Battle(ada("Axe", ap=7), pawn("Zombie"), pawn("Zombie", "Zombie 2"), dice=[7])
    assert b.pc.offered("target", command="斧", unit="Ada")[:2] == ["Zombie", "Zombie 2"]
    b.pc.declare("【斧】", target="ぞんび2")
    b.done()
    assert (b.unit("Zombie").members, b.unit("Zombie 2").members) == (5, 2)
    b.nc.declare("待機", unit="ゾンビ")
    assert (b.ap("Zombie"), b.ap("Zombie 2")) == (4, 5)


def test_defend_is_the_guides_name_for_protect():
    b = Battle(ada(ap=5), bea("Protect"), grim("Axe", ap=9), dice=[8])
    b.use("Grim", "Axe", "Ada").until("damage").use("Bea", "Defend", "Ada").done()
    assert not b.broken("Ada") and b.broken("Bea")
