"""Command Lifecycle, in the order of its sections."""

from copy import deepcopy

import pytest

from tests.support.voidsiege_forces import (
    ASH,
    CINDER,
    EMBER,
    MISSES,
    REEF,
    TIDE,
    ash,
    at,
    cinder,
    ember,
    reef,
    skirmish,
    tide,
    to,
)


def overridden(command):
    """Ash moves and means to shoot, but Covering Fire destroys it in between."""
    table, red, blue = skirmish([ash(0, lost=3), cinder(-8)], [tide(12), reef(15)])
    red.declare(command, ASH, TIDE, to=to(4))
    table.dice(1, 6, 6, 6)
    blue.respond("Covering Fire", REEF, ASH)
    return table


# The seven stages


def test_a_command_goes_through_its_stages_in_order():
    table, red, blue = skirmish()
    red.declare("Run", ASH, to=to(8))
    blue.passes()
    stages = ["command-declared", "token-assigned", "passed", "moved", "restricted", "finished"]
    assert table.sequence(*stages) == stages


def test_stage_1_the_trigger_becomes_valid():
    table, red, blue = skirmish()
    with table.refused():
        blue.respond("Defend", TIDE)
    red.declare("Shoot", ASH, TIDE)
    assert "Defend" in blue.offered()


def test_stage_2_the_command_is_declared_whole():
    table, red, _ = skirmish()
    red.declare("Advance", ASH, TIDE, to=to(3))
    (declared,) = table.told("command-declared")
    assert (declared.command, declared.unit, declared.target, declared.to) == ("Advance", ASH, TIDE, at(3))


def test_stage_3_eligibility_is_confirmed_before_any_token():
    table, red, _ = skirmish([ash(0, restrictions=["Run"])])
    with table.refused(rule="vs.restrict.block"):
        red.declare("Run", ASH, to=to(8))
    assert (table.unit(ASH).tokens, table.points) == (0, (6, 6))


def test_stage_4_the_token_goes_to_the_unit_commanded():
    table, red, _ = skirmish([ash(0), cinder(-3)])
    red.declare("Shoot", CINDER, TIDE)
    assert [table.unit(name).tokens for name in (ASH, CINDER, TIDE)] == [0, 1, 0]


def test_stage_5_a_command_resolves_at_its_timing_and_not_because_it_was_declared():
    table, red, blue = skirmish()
    red.declare("Run", ASH, to=to(8))
    assert table.unit(ASH).at == at(0)
    blue.passes()
    assert table.unit(ASH).at == at(8)


def test_stage_6_restrictions_come_only_after_the_whole_resolution():
    table, red, blue = skirmish()
    red.declare("Assault", ASH, TIDE, to=to(8))
    assert table.unit(ASH).restrictions == []
    table.dice(2, 6, 6, 6, 5)
    blue.passes()
    assert table.sequence("moved", "damaged", "restricted") == ["moved", "damaged", "restricted"]
    assert table.unit(ASH).restrictions == ["Run", "Shoot"]


def test_stage_7_a_command_is_complete_once_resolved_and_its_after_effects_applied():
    table, red, blue = skirmish()
    red.declare("Shoot", ASH, TIDE)
    table.dice(*MISSES)
    blue.respond("Defend", TIDE)
    assert table.sequence("guarded", "locked", "restricted", "finished") == [
        *["guarded", "restricted", "finished"],
        *["locked", "restricted", "finished"],
    ]


# Declaration


def test_a_command_cannot_be_declared_without_its_trigger():
    table, red, _ = skirmish()
    with table.refused(rule="vs.life.declare"):
        red.declare("Covering Fire", ASH, TIDE)


def test_a_command_cannot_be_declared_for_an_ineligible_unit():
    table, red, _ = skirmish([ash(0), ember(-3)])
    with table.refused("not your unit"):
        red.declare("Defend", TIDE)
    with table.refused("no ranged weapon"):
        red.declare("Shoot", EMBER, TIDE)


def test_a_destroyed_unit_can_be_neither_commanded_nor_targeted():
    table = overridden("Advance")
    with table.refused("destroyed"):
        table.red.declare("Rally", ASH)
    table.red.declare("Discard")
    with table.refused("destroyed"):
        table.blue.declare("Shoot", TIDE, ASH)


def test_a_target_must_be_legal_at_the_moment_of_declaration():
    table, red, blue = skirmish(blue=[tide(19), reef(20)])
    with table.refused(rule="vs.shoot.legal"):
        red.declare("Shoot", ASH, TIDE)
    red.declare("Move", ASH, to=to(5))
    with table.refused(rule="vs.shoot.legal"):
        blue.respond("Snap Fire", TIDE, ASH)


def test_a_command_may_state_that_its_target_is_judged_from_where_it_ends():
    table, red, _ = skirmish(blue=[tide(23)])
    with table.refused(rule="vs.shoot.legal"):
        red.declare("Advance", ASH, TIDE, to=to(4))
    red.declare("Advance", ASH, TIDE, to=to(5))
    assert table.prompt == "response"


# Resolution


def test_a_command_resolves_by_its_own_rules():
    table, red, blue = skirmish([cinder(0)])
    red.declare("Snap Fire", CINDER, TIDE)
    table.dice(2, 3)
    blue.passes()
    assert (table.unit(TIDE).models, table.acts) == (4, "Blue")


@pytest.mark.parametrize(("command", "place"), [("Shoot", None), ("Advance", to(2)), ("Assault", to(7))])
def test_a_command_calls_the_shooting_engine_and_applies_its_effects_in_order(command, place):
    table, red, blue = skirmish()
    red.declare(command, ASH, TIDE, to=place)
    table.dice(1, 2, 6, 6, 4)
    blue.passes()
    assert table.sequence("locked", "damaged", "damage-rolled") == ["locked", "damaged", "damage-rolled", "damaged"]
    assert table.unit(TIDE).models == 2


# Failed resolution


def test_as_much_of_a_command_resolves_as_can():
    table = overridden("Assault")
    assert table.unit(ASH).at == at(4)
    assert [failure.part for failure in table.told("failed")] == ["attack"]


def test_an_illegal_portion_does_not_resolve_and_gives_no_restriction():
    table, red, blue = skirmish([ember(0)], [tide(11), reef(13)])
    red.declare("Assault", EMBER, TIDE, charge=True)
    blue.respond("Intervene", REEF, to=to(17))
    red.choose(REEF)
    assert table.unit(EMBER).at == pytest.approx(at(12))
    assert (table.status(EMBER), table.told("locked"), table.acts) == ((3, {"Run"}), [], "Red")


def test_a_portion_fails_when_its_condition_has_lapsed_by_resolution():
    table, red, blue = skirmish()
    red.declare("Assault", ASH, TIDE, to=to(-6))
    table.dice(*MISSES)
    blue.respond("Assault", TIDE, ASH, to=to(14))
    assert [failure.rule for failure in table.told("failed")] == ["vs.shoot.legal"]
    assert (table.unit(TIDE).at, table.status(TIDE), table.acts) == (at(14), (4, {"Run"}), "Red")


def test_a_command_fails_entirely_where_a_rule_says_so():
    table, red, blue = skirmish([ember(0)], [tide(7)])
    red.declare("Move", EMBER, TIDE, charge=True)
    table.dice(6, 6, 6, 6, 6, 6, *MISSES)
    blue.respond("Ditch", TIDE, to=to(12))
    assert [failure.part for failure in table.told("failed")] == ["command"]
    assert (table.unit(TIDE).at, table.unit(TIDE).guarded, table.status(TIDE)) == (at(7), False, (4, set()))


def test_a_failed_command_keeps_its_token_and_its_point_is_not_refunded():
    table = overridden("Advance")
    assert (table.unit(ASH).tokens, table.points) == (1, (5, 5))


# After resolution


def test_a_status_that_the_command_creates_is_applied():
    table, red, _ = skirmish()
    red.declare("Defend", ASH)
    assert (table.unit(ASH).guarded, table.status(ASH)) == (True, (4, {"Defend"}))


def test_a_persistent_effect_outlasts_its_command():
    table, red, blue = skirmish()
    red.declare("Defend", ASH)
    blue.declare("Shoot", TIDE, ASH)
    table.dice(1, 6, 6, 6, 4)
    red.passes()
    assert (table.unit(ASH).models, table.unit(ASH).guarded, table.acts) == (4, False, "Red")


def test_no_after_effect_is_assumed_where_none_is_stated():
    table, red, blue = skirmish()
    before = deepcopy(table.unit(ASH).but(at=at(2), tokens=1))
    red.declare("Move", ASH, to=to(2))
    blue.passes()
    assert table.unit(ASH) == before


def test_once_a_command_is_complete_play_goes_on_from_the_current_timing_state():
    table, red, blue = skirmish([ember(0)], [tide(11), reef(13)])
    red.declare("Assault", EMBER, TIDE, charge=True)
    blue.respond("Intervene", REEF, to=to(9))
    table.restart()
    assert (table.order, table.game.waiting) == (["Intervene"], [0])
    table.dice(*MISSES, *MISSES)
    red.choose(REEF)
    assert (table.order, table.acts) == (["Intervene", "Assault"], "Red")
