"""Worked examples E1 to E17."""

from tests.support.nechronica_party import Battle, ada, bea, doll, fetter, fitted, grim, pawn


def test_e1_ap_debt():
    b = Battle(ada(fetters=[fetter("Treasure", "Dependent", 1)]), grim(ap=1))
    b.use("Ada", "Bone", to="Elysium").use("Ada", "Shoulder", to="Limbo")
    assert (b.state.count, b.use("Ada", "Bone", to="Hades").ap("Ada")) == (2, -1)
    b.ref("break", "Ada", "Brain").wait_until(2)
    assert (b.ap("Ada"), b.madness("Ada")) == (6, {"Treasure": 2})


def test_e1_nothing_but_autos_at_ap_0():
    b = Battle(ada(ap=-1), bea(), grim(ap=9), dice=[7]).use("Grim", "Fist", "Ada")
    with b.refused("AP -1", "nc.ap.zero-lockout"):
        b.use("Ada", "Foot")


def test_e2_check_window():
    b = Battle(ada("Meat Cleaver"), bea("Extra Eyes", area="Elysium"), dice=[6]).use("Ada", "Meat Cleaver")
    assert [b.use(*use).result for use in [("Ada", "Forearm"), ("Grim", "Foot"), ("Bea", "Extra Eyes")]] == [7, 6, 8]
    b.done()
    assert (b.broken("Grim"), b.state.count, b.ap("Grim"), b.ap("Bea")) == (["Entrails"] * 2, 6, 4, 4)
    b.dice(5)
    with b.use("Ada", "Fist").refused(rule="nc.use.once-per-round"):
        b.use("Ada", "Forearm")


def test_e3_newest_action_first():
    b = Battle(ada(ap=8), pawn("Ghoul", ap=8)).use("Ghoul", "Biting Jaws").use("Ada", "Bone", to="Elysium").done()
    assert (b.order, b.ap("Ghoul"), b.ap("Ada"), b.lost("Ada")) == (["Bone", "Biting Jaws"], 6, 5, {})


def trading_blows(**settings):
    ghoul = pawn("Ghoul", ap=8, broken=["Bone", "Distorted Arm", "Brain"])
    b = Battle(ada("Meat Cleaver", ap=8), ghoul, dice=[7], **settings)
    return b.use("Ghoul", "Biting Jaws").use("Ada", "Meat Cleaver")


def test_e4_trading_blows():
    b = trading_blows()
    b.dice(8)
    assert (b.done().lost("Ada"), b.game.outcome.winners) == ({"Torso": 2}, [1])


def test_e4_with_dying_blows_off():
    b = trading_blows(**{"dying-blows": "off"}).done()
    assert (b.lost("Ada"), b.game.outcome.winners) == ({}, [1]) and "Biting Jaws fails†" in b.trace


def test_e5_rapid_stack():
    def start():
        b = Battle(ada(), bea("Anticipate", area="Eden"), pawn("Zombie", ap=8))
        return b.use("Ada", "Bone", to="Hades").use("Zombie", "Mob")

    b = start().use("Bea", "Anticipate", "Mob").done()
    assert (b.order, b.unit("Ada").area, b.unit("Zombie").parts[2].spent) == (
        ["Anticipate", "Mob", "Bone"],
        "Hades",
        True,
    )
    b = start().done()
    assert (b.unit("Ada").area, b.ap("Ada")) == ("Limbo", 6)


def test_e6_a_rapid_disarms():
    b = Battle(ada("Assassin Blade", ap=5), grim("Meat Cleaver", ap=9, broken=["Forearm", "Shoulder"]), dice=[9])
    b.use("Grim", "Meat Cleaver").use("Ada", "Assassin Blade").choose("no").done()
    assert (b.ap("Ada"), b.ap("Grim"), b.lost("Grim"), b.lost("Ada")) == (3, 7, {"Arms": 4}, {})
    assert "nc.use.broken-by-rapid" in [event.rule for event in b.events]


def test_e7_critical_with_no_overflow():
    b = Battle(ada("Boot Knife"), grim("Armor Skin", broken=["Jaw"]), dice=[10]).use("Ada", "Boot Knife")
    assert b.use("Ada", "Forearm").result == 12
    b.choose("Head").use("Grim", "Armor Skin").done()
    assert "3 damage to Grim's Head" in b.trace and (b.lost("Grim"), b.ap("Ada")) == ({"Head": 3}, 6)


def test_e8_zero_damage_and_no_effects():
    b = Battle(ada("Flying Guillotine"), grim("Armor Skin"), dice=[8]).use("Ada", "Flying Guillotine")
    assert (b.until("damage").use("Grim", "Armor Skin").done().lost("Grim"), b.ap("Grim")) == ({}, 5)
    b = Battle(ada("Flying Guillotine"), dice=[8, 5]).use("Ada", "Flying Guillotine").done()
    assert (b.lost("Grim"), b.ap("Grim")) == ({"Torso": 3}, 3)


def test_e9_explosive_and_an_empty_location():
    legless = grim(broken=["Bone", "Bone", "Foot"])
    assert Battle(ada("Shotgun"), legless, dice=[7]).use("Ada", "Shotgun").done().lost("Grim") == {
        "Legs": 3,
        "Torso": 1,
        "Arms": 1,
    }
    b = Battle(ada("Shotgun"), legless, dice=[6]).use("Ada", "Shotgun").until("choice")
    assert b.game.waiting == [1] and b.choose("Head").done().lost("Grim") == {"Legs": 3, "Head": 1, "Arms": 1}


def test_e10_multipliers():
    b = Battle(ada("Chainsaw"), pawn("Butcher"), dice=[7]).use("Ada", "Chainsaw").until("damage")
    assert b.use("Butcher", "Armor Skin").done().unit("Butcher").strength == 5
    b = Battle(ada("Nail Bat"), pawn("Zombie", members=12, ap=8), dice=[10]).use("Ada", "Nail Bat")
    assert b.use("Ada", "Forearm").done().unit("Zombie").members == 8
    b.dice(7)
    assert "Chain" not in b.use("Zombie", "Rend").done().trace


def test_e11_area():
    b = Battle(ada("Armor Skin", ap=5), bea(), grim("Machine Gun", area="Hades", ap=9), pawn("Zombie"), dice=[9])
    with b.refused("exactly 1", "nc.map.range"):
        b.use("Grim", "Machine Gun", "Hades")
    b.use("Grim", "Machine Gun", "Limbo").until("damage").use("Ada", "Armor Skin").done()
    assert (b.lost("Ada"), b.lost("Bea"), b.unit("Zombie").members) == ({}, {"Arms": 1}, 3)


def test_e12_chain():
    cast = ada("Twin Pistols", area="Elysium"), pawn("Ghoul", "A"), pawn("Ghoul", "B")
    b = Battle(*cast, dice=[6, 9]).use("Ada", "Twin Pistols", "A").choose("Entrails, Bone").choose("B").done()
    assert (b.unit("A").strength, b.unit("B").strength, b.ap("Ada"), b.order) == (3, 3, 6, ["Twin Pistols"])
    b = Battle(*cast, dice=[5]).use("Ada", "Twin Pistols", "A")
    b.pc.passes()
    assert b.prompt == "action"


def test_e13_two_actions_in_one_count():
    b = Battle(ada("Rocket Pack", "Bear Gun", area="Elysium"), pawn("Ghoul", area="Hades"), dice=[7])
    b.use("Ada", "Rocket Pack", to="Hades").use("Ada", "Bear Gun").done()
    assert (b.order, b.unit("Ghoul").strength, b.unit("Ada").area) == (["Bear Gun", "Rocket Pack"], 2, "Hades")


def test_e14_critical_failure():
    b = Battle(
        ada(ap=5), bea("Bear Gun", area="Elysium", ap=9), pawn("Ghoul"), grim("Blood-Stained"), dice=[2], apart=True
    )
    b.use("Bea", "Bear Gun", "Ghoul").use("Grim", "Blood-Stained").until("choice")
    assert (b.game.waiting, b.choices) == ([2], ["Bea", "Ada"])
    assert b.choose("Ada").game.waiting == [1]
    assert (b.choose("Torso").done().lost("Ada"), b.unit("Ghoul").strength) == ({"Torso": 3}, 5)


def test_e15_meat_shield_then_protect():
    b = Battle(bea(), doll("Cleo", "Meat Shield", "Protect", area="Elysium"), grim("Chainsaw", ap=9), dice=[10])
    b.use("Grim", "Chainsaw").until("damage").use("Cleo", "Meat Shield", option="Dismember").use("Cleo", "Protect")
    assert (b.done().lost("Cleo"), b.lost("Bea"), b.ap("Cleo")) == ({"Head": 2}, {}, 5)
    b.dice(9)
    assert b.use("Grim", "Chainsaw").until("damage").offered("Cleo") == ["Protect"]


def test_e16_madness():
    fetters = [fetter("Treasure", "Dependent", 3), fetter("Bea")]
    b = Battle(ada(fetters=fetters), bea(area="Eden"), grim(ap=0), pawn("Nightmare", ap=8), dice=[3, 4, 9])
    assert b.use("Ada", "Fist", "Grim").use("Ada", "Reroll", option="Bea").result == 4
    with b.refused("same fetter", "nc.check.madness-reroll"):
        b.use("Ada", "Reroll", option="Treasure")
    assert b.use("Ada", "Reroll", option="Bea").done().lost("Grim") == {"Arms": 1}
    b.dice(7)
    b.use("Nightmare", "Moan").choose("Treasure").done()
    assert (b.madness("Ada"), b.max_ap("Ada"), b.lost("Ada")) == ({"Treasure": 4, "Bea": 2}, 7, {})
    assert (b.wait_until(2).ap("Ada"), b.madness("Ada")["Bea"]) == (7, 3)


def test_e17_escape():
    b = Battle(ada(area="Eden"), bea(area="Eden", ap=9), dice=[6, 1])
    b.use("Ada", "Bone", to="escape").use("Bea", "Bone", to="escape").done()
    assert (b.unit("Bea").status, b.unit("Ada").status, b.state.count) == ("escaped", "field", 6)
    with b.refused("this Round", "nc.end.escape"):
        b.use("Ada", "Bone", to="escape")
    b.wait_until(2).use("Grim", "Wait").dice(9)
    assert b.use("Ada", "Bone", to="escape").done().game.outcome.cause == "escape"


def test_a_check_can_be_supported_only_from_one_area_nearer_while_escaping():
    b = Battle(ada(area="Eden"), bea(fitted("Extra Eyes", "Head"), area="Eden"), dice=[5]).use(
        "Ada", "Bone", to="escape"
    )
    assert b.offered("Bea") == ["Extra Eyes"]
