"""No house ruling overrides Command Timing, and a window names all that can answer."""

import pytest

from engine import Declaration
from tests.support.voidsiege_forces import ASH, MISSES, REEF, TIDE, ash, at, reef, skirmish, tide, to

HOOK = [{"name": "Hook", "range": 18, "rof": 1, "force": 2, "rules": ["Drag"]}]


@pytest.mark.parametrize("edition", ["current", "rulebook"])
@pytest.mark.parametrize("carrier", ["Move", "Advance", "Assault"])
@pytest.mark.parametrize(("target", "blows"), [(TIDE, 4), (REEF, 2)])
def test_a_charge_continues_after_an_intervene_into_contact(edition, carrier, target, blows):
    table, red, blue = skirmish(blue=[tide(5), reef(4)], edition=edition)
    red.declare(carrier, ASH, TIDE, charge=True)
    blue.respond("Intervene", REEF, to=to(0.5))
    table.dice(*MISSES, *[6] * blows)
    red.choose(target)
    assert [each.unit for each in table.told("struck-back")] == [target] and table.acts == "Red"


def test_a_shot_is_completed_after_covering_fire_drags_the_shooter_into_contact():
    table, red, blue = skirmish(blue=[tide(12), reef(15, weapons=HOOK)])
    red.declare("Shoot", ASH, TIDE)
    table.dice(1, 6)
    blue.respond("Covering Fire", REEF)
    table.dice(6, 6, 6)
    blue.choose("yes")
    assert table.unit(ASH).at == at(14) and table.status(ASH) == (3, {"Shoot"}) and table.acts == "Red"


def test_a_dragged_unit_moves_no_farther_than_its_move():
    table, red, blue = skirmish([ash(0, weapons=HOOK)])
    red.declare("Shoot", ASH, TIDE)
    table.dice(1, 6, 6, 6)
    blue.respond("Move", TIDE, to=to(17))
    red.choose("yes")
    assert table.unit(TIDE).at == at(6) and table.told("moved")[0].limit == "reach"


def test_a_response_that_must_fail_is_offered_with_its_warning():
    table, red, blue = skirmish(blue=[tide(16)])
    red.declare("Move", ASH, to=to(-5))
    step = table.game.asking
    (offer,) = step.suggest(table.state, 1, Declaration(), "command")
    assert (offer.value, offer.note) == ("Snap Fire", "will fail")
    assert blue.offered("unit", command="Snap Fire") == [TIDE]
    (line,) = step.outlook(table.state, table.game.waiting)
    assert "Snap Fire" in line and "will fail" in line and '21" away' in line


def test_a_response_that_one_unit_can_make_good_carries_no_warning():
    table, red, blue = skirmish(blue=[tide(16), reef(10)])
    red.declare("Move", ASH, to=to(-5))
    assert blue.offered() == ["Snap Fire"] and blue.offered("unit", command="Snap Fire") == [REEF]
    assert "will fail" not in "".join(table.game.asking.outlook(table.state, table.game.waiting))
