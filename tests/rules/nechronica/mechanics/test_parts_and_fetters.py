"""The default break keeps what a unit needs in order to act."""

from rules.nechronica.mechanics.parts_and_fetters import breakable
from tests.support.nechronica_party import Battle, ada, pawn


def order(table, name, location=None):
    return [part.name for part in breakable(table.unit(name), "any", location, table.state)]


def test_a_distant_hound_keeps_its_move():
    table = Battle(ada(), pawn("Hound", area="Tartarus"))
    assert order(table, "Hound")[-2:] == ["Animal Legs", "Sabretooth"]


def test_a_pawn_keeps_the_attack_that_can_reach():
    for area, last in (("Tartarus", "Sniper Rifle"), ("Limbo", "Axe")):
        lump = {"name": "Lump", "kind": "horror", "area": area, "parts": ["Sniper Rifle", "Axe", "Brain"]}
        assert order(Battle(ada(), lump), "Lump")[-1] == last


def test_a_doll_keeps_a_move_only_when_it_is_her_last():
    table = Battle(ada())
    assert order(table, "Ada", "Legs") == ["Bone", "Bone", "Foot"]
    next(part for part in table.unit("Ada").parts if part.name == "Shoulder").broken = True
    assert order(table, "Ada", "Legs") == ["Bone", "Foot", "Bone"]
