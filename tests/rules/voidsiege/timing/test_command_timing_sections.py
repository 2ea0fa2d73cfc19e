"""Command Timing, in the order of its sections."""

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


def return_fire(*dice):
    table, red, blue = skirmish()
    red.declare("Shoot", ASH, TIDE)
    table.dice(*dice)
    blue.respond("Shoot", TIDE, ASH)
    return table


def intervention():
    table, red, blue = skirmish([ember(0)], [tide(11), reef(13)])
    red.declare("Assault", EMBER, TIDE, charge=True)
    blue.respond("Intervene", REEF, to=to(9))
    return table, red


# Core rule


def test_there_is_one_kind_of_command_whether_original_or_response():
    table = return_fire(*MISSES, *MISSES)
    original, response = table.told("locked")
    assert original == response
    assert table.status(ASH) == table.status(TIDE) == (4, {"Shoot"})


def test_a_command_may_be_declared_in_a_normal_activation_and_not_in_the_opponents():
    table, red, blue = skirmish()
    with table.refused("not your turn"):
        blue.declare("Defend", TIDE)
    red.declare("Defend", ASH)
    assert table.order == ["Defend"]


def test_a_command_is_declared_at_another_time_only_where_a_rule_allows_it():
    table, red, blue = skirmish()
    red.declare("Move", ASH, to=to(2))
    with table.refused(rule="vs.life.declare"):
        blue.respond("Move", TIDE, to=to(14))
    assert blue.offered() == ["Snap Fire"]


def test_each_command_defines_its_declaration_trigger_and_resolution_timing():
    commands = skirmish()[0].state.commands
    assert {name for name, command in commands.items() if "activation" not in command.triggers} == {
        "Covering Fire",
        "Intervene",
    }
    assert {name: command.timing for name, command in commands.items() if command.timing != "default"} == {
        "Defend": "before-attack",
        "Covering Fire": "before-shooting",
        "Intervene": "before-charge",
    }


# Structure


def test_the_sequence_is_declare_token_window_original_response():
    table = return_fire(*MISSES, *MISSES)
    assert table.sequence("command-declared", "token-assigned", "locked", "finished") == [
        *["command-declared", "token-assigned"] * 2,
        *["locked", "finished"] * 2,
    ]
    assert [step.unit for step in table.told("resolving")] == [ASH, TIDE]


def test_the_token_is_assigned_before_the_window_opens():
    table, red, _ = skirmish()
    red.declare("Shoot", ASH, TIDE)
    assert (table.prompt, table.unit(ASH).tokens, table.points) == ("response", 1, (5, 6))


def test_the_window_belongs_to_the_opposing_player():
    table, red, _ = skirmish()
    red.declare("Shoot", ASH, TIDE)
    with table.refused("not your turn"):
        red.respond("Defend", ASH)
    with table.refused("not your turn"):
        red.passes()


def test_only_one_window_opens_so_a_pass_is_final():
    table, red, blue = skirmish()
    red.declare("Move", ASH, to=to(2))
    blue.passes()
    with table.refused("No window"):
        blue.respond("Snap Fire", TIDE, ASH)


def test_at_most_one_command_is_declared_in_response():
    table, red, blue = skirmish(blue=[tide(12), reef(15)])
    red.declare("Shoot", ASH, TIDE)
    table.dice(*MISSES)
    blue.respond("Defend", TIDE)
    with table.refused("No window"):
        blue.respond("Covering Fire", REEF, ASH)


def test_the_original_resolves_in_full_before_the_response_begins():
    table = return_fire(2, 6, 6, 6, 5, 6, 6, 6)
    assert table.sequence("locked", "damage-rolled", "damaged", "restricted") == [
        *["locked", "damage-rolled", "damaged", "restricted"],
        *["locked", "restricted"],
    ]


def test_the_response_resolves_on_the_updated_battlefield():
    table = return_fire(1, 1, 1, 6, 6)
    assert [len(roll.dice) for roll in table.told("locked")] == [4, 1]


def test_a_response_that_is_no_longer_valid_does_not_resolve():
    table, red, blue = skirmish(blue=[tide(12), reef(30)])
    red.declare("Shoot", ASH, TIDE)
    table.dice(1, 1, 1, 1)
    blue.respond("Shoot", TIDE, ASH)
    assert [failure.part for failure in table.told("failed")] == ["command"]
    assert (table.unit(ASH).models, table.points, table.acts) == (4, (5, 5), "Red")


# General rules


def test_a_command_declared_from_a_trigger_is_normal_and_pays_a_point_and_a_token():
    table = return_fire(*MISSES, *MISSES)
    assert (table.points, table.unit(TIDE).tokens) == ((5, 5), 1)


def test_a_trigger_makes_no_separate_type_so_a_response_uses_up_the_same_command():
    table = return_fire(*MISSES, *MISSES)
    table.red.declare("Discard")
    with table.refused(rule="vs.restrict.block"):
        table.blue.declare("Shoot", TIDE, ASH)


@pytest.mark.parametrize("command", ["Covering Fire", "Intervene"])
def test_a_command_is_declared_only_while_its_trigger_is_valid(command):
    table, red, blue = skirmish([ember(0)], [tide(7), reef(10)])
    red.declare("Move", EMBER, TIDE, charge=True)
    assert command in blue.offered(unit=REEF)
    table.dice(6, 6, 6, 6, 6, 6, *MISSES)
    blue.passes()
    with table.refused(rule="vs.life.declare"):
        blue.declare(command, REEF)


def test_a_command_declared_from_a_trigger_follows_the_normal_rules():
    table, red, blue = skirmish([cinder(0)], [tide(20, restrictions=["Defend"])])
    red.declare("Shoot", CINDER, TIDE)
    with table.refused(rule="vs.shoot.legal"):
        blue.respond("Shoot", TIDE, CINDER)
    with table.refused(rule="vs.restrict.block"):
        blue.respond("Defend", TIDE)


def test_no_command_interrupts_one_that_has_begun_to_resolve():
    table, red = intervention()
    with table.refused():
        table.blue.respond("Defend", REEF)
    with table.refused():
        red.declare("Defend", EMBER)


@pytest.mark.parametrize("command", ["Move", "Run", "Overrun", "Ditch", "Rally", "Shoot", "Advance", "Assault"])
def test_the_original_resolves_first_unless_the_response_states_an_exception(command):
    table, red, blue = skirmish()
    red.declare("Snap Fire", ASH, TIDE)
    table.dice(*MISSES, *MISSES)
    blue.respond(command, TIDE, to=None if command in ("Rally", "Shoot") else to(14))
    assert table.order == ["Snap Fire", command]


# Principles


def test_the_commands_own_rule_and_not_the_order_of_declaring_decides_when_it_resolves():
    table, red, blue = skirmish()
    red.declare("Shoot", ASH, TIDE)
    table.dice(*MISSES)
    blue.respond("Defend", TIDE)
    assert [each.command for each in table.told("command-declared")] == ["Shoot", "Defend"]
    assert table.order == ["Defend", "Shoot"]


def test_a_response_is_declared_only_after_an_original():
    table, red, _ = skirmish()
    with table.refused("No window"):
        red.respond("Defend", ASH)


def test_a_response_opens_no_window_of_its_own():
    table, red, blue = skirmish()
    red.declare("Shoot", ASH, TIDE)
    table.dice(*MISSES)
    blue.respond("Run", TIDE, to=to(15))
    assert table.acts == "Red"
    with table.refused("No window"):
        red.respond("Snap Fire", ASH, TIDE)


def test_shooting_initiative_orders_critical_damage_when_both_sides_shoot():
    table = return_fire(1, 6, 6, 6, 1, 6, 6)
    assert [each.unit for each in table.told("initiative")] == [ASH]
    assert [hit.unit for hit in table.told("damaged") if hit.critical] == [TIDE, ASH]


def test_shooting_initiative_goes_to_covering_fire():
    table, red, blue = skirmish(blue=[tide(12), reef(15)])
    red.declare("Shoot", ASH, TIDE)
    table.dice(1, 6, 6, 6, 1, 6, 6)
    blue.respond("Covering Fire", REEF, ASH)
    assert [each.unit for each in table.told("initiative")] == [REEF]
    assert [hit.unit for hit in table.told("damaged") if hit.critical] == [ASH, TIDE]


def test_shooting_initiative_does_not_arise_when_one_side_shoots():
    table, red, blue = skirmish()
    red.declare("Move", ASH, to=to(2))
    table.dice(*MISSES)
    blue.respond("Snap Fire", TIDE, ASH)
    assert not table.told("initiative")


def test_shooting_initiative_changes_no_resolution_timing():
    table = return_fire(1, 2, 6, 6, 5, 1, 6)
    hits = [(hit.unit, hit.critical) for hit in table.told("damaged")]
    assert hits == [(TIDE, True), (TIDE, False), (ASH, True)]


# Movement priority


@pytest.mark.parametrize(("command", "then"), [("Advance", "locked"), ("Assault", "locked"), ("Ditch", "guarded")])
def test_movement_resolves_first_within_a_command(command, then):
    table, red, _ = skirmish()
    table.dice(*MISSES)
    red.declare(command, ASH, to=to(3))
    table.skip()
    assert table.sequence("moved", then) == ["moved", then]


def test_an_original_that_moves_finishes_its_move_before_the_response():
    table, red, blue = skirmish([ash(0), cinder(-8)])
    red.declare("Run", ASH, to=to(9))
    table.dice(1, 1, 1, 1)
    blue.respond("Snap Fire", TIDE, ASH)
    assert (table.unit(ASH).models, table.unit(ASH).at) == (0, at(9))


def test_no_exception_is_implied_for_a_response_that_moves():
    table, red, blue = skirmish()
    red.declare("Shoot", ASH, TIDE)
    table.dice(1, 6, 6, 6)
    blue.respond("Run", TIDE, to=to(22))
    assert table.sequence("damaged", "moved") == ["damaged", "moved"]


def test_movement_comes_even_before_covering_fire():
    table, red, blue = skirmish(blue=[tide(12), reef(15)])
    red.declare("Advance", ASH, TIDE, to=to(4))
    table.dice(*MISSES, *MISSES)
    blue.respond("Covering Fire", REEF, ASH)
    assert table.sequence("moved", "locked") == ["moved", "locked", "locked"]
    assert [step.unit for step in table.told("resolving")] == [ASH, REEF, ASH]


# Restrictions and tokens


def test_a_command_uses_a_token_even_though_its_rule_states_no_restriction():
    table, red, blue = skirmish()
    red.declare("Move", ASH, to=to(2))
    blue.passes()
    assert (table.unit(ASH).tokens, table.unit(ASH).restrictions) == (1, [])


@pytest.mark.parametrize(("command", "restrictions"), [("Move", []), ("Run", ["Run"]), ("Ditch", ["Run", "Shoot"])])
def test_a_response_takes_its_token_and_restrictions_from_its_own_rule(command, restrictions):
    table, red, blue = skirmish()
    red.declare("Shoot", ASH, TIDE)
    table.dice(*MISSES)
    blue.respond(command, TIDE, to=to(14))
    assert (table.unit(TIDE).tokens, table.unit(TIDE).restrictions) == (1, restrictions)


def test_reaction_is_not_a_separate_mechanic():
    table, red, blue = skirmish([ash(0, lost=1)])
    in_activation = set(red.offered())
    red.declare("Shoot", ASH, TIDE)
    assert set(blue.offered()) < in_activation
    assert "react" not in table.trace.lower()


# The three exceptions


def test_covering_fire_resolves_before_the_triggering_attack_completes():
    table, red, blue = skirmish(blue=[tide(12), reef(15)])
    red.declare("Shoot", ASH, TIDE)
    table.dice(1, 1, 6, 6, 6, 6)
    blue.respond("Covering Fire", REEF, ASH)
    assert table.order == ["Covering Fire", "Shoot"]
    assert [len(roll.dice) for roll in table.told("locked")] == [4, 2]


def test_covering_fire_has_no_shooting_attack_to_precede_in_a_charge():
    table, red, blue = skirmish([ember(0)], [tide(7), reef(15)])
    red.declare("Move", EMBER, TIDE, charge=True)
    table.dice(6, 6, 6, 6, 6, 6, *MISSES, *MISSES)
    blue.respond("Covering Fire", REEF, EMBER)
    assert (table.order, table.acts) == (["Move", "Covering Fire"], "Red")


def test_defend_resolves_before_target_lock_critical_damage_damage_rolls_and_application():
    table, red, blue = skirmish()
    red.declare("Shoot", ASH, TIDE)
    table.dice(1, 2, 6, 6, 4, 5)
    blue.respond("Defend", TIDE)
    stages = ["guarded", "locked", "damage-rolled", "damaged"]
    assert table.sequence(*stages) == stages
    assert (table.told("locked")[0].criticals, table.unit(TIDE).models) == (0, 3)


def test_defend_precedes_a_melee_attack_too():
    table, red, blue = skirmish([ember(0)], [tide(7)])
    red.declare("Move", EMBER, TIDE, charge=True)
    table.dice(1, 6, 6, 6, 6, 6, 4, *MISSES)
    blue.respond("Defend", TIDE)
    assert (table.order, table.unit(TIDE).models, table.acts) == (["Defend", "Move"], 4, "Red")


def test_intervene_resolves_before_the_charge_moves():
    table, _ = intervention()
    assert (table.order, table.unit(REEF).at, table.unit(EMBER).at) == (["Intervene"], at(9), at(0))


@pytest.mark.parametrize(("target", "stop", "blows"), [(TIDE, 10, 4), (REEF, 8, 2)])
def test_the_charge_continues_with_the_intervening_unit_added_as_a_valid_target(target, stop, blows):
    table, red = intervention()
    table.dice(*[6] * (6 + blows))
    red.choose(target)
    assert table.unit(EMBER).at == pytest.approx(at(stop))
    assert [each.unit for each in table.told("struck-back")] == [target]
    assert (table.order, table.acts) == (["Intervene", "Assault"], "Red")


# Notes


def test_defend_is_declared_in_an_activation_or_by_the_unit_that_is_attacked():
    _, red, blue = skirmish(blue=[tide(12), reef(15)])
    assert red.offered("unit", command="Defend") == [ASH]
    red.declare("Shoot", ASH, TIDE)
    assert blue.offered("unit", command="Defend") == [TIDE]


@pytest.mark.parametrize("command", ["Move", "Run", "Overrun"])
def test_snap_fire_is_declared_in_an_activation_or_against_a_move_run_or_overrun(command):
    table, red, blue = skirmish()
    assert "Snap Fire" in red.offered()
    red.declare(command, ASH, to=to(3))
    table.dice(*MISSES)
    blue.respond("Snap Fire", TIDE, ASH)
    assert table.order == [command, "Snap Fire"]


def test_covering_fire_is_declared_when_an_enemy_targets_one_of_your_units():
    table, red, blue = skirmish(blue=[tide(12), reef(15)])
    red.declare("Shoot", ASH, TIDE)
    assert blue.offered("unit", command="Covering Fire") == [REEF]
    with table.refused(rule="vs.gap.who-responds"):
        blue.respond("Covering Fire", TIDE, ASH)


def test_intervene_is_declared_against_a_charge_if_its_own_conditions_are_met():
    table, red, blue = skirmish([ember(0)], [tide(7), reef(13), tide(13.5, name="Far Guard")])
    red.declare("Move", EMBER, TIDE, charge=True)
    assert blue.offered("unit", command="Intervene") == [REEF]
    with table.refused(rule="vs.gap.intervene"):
        blue.respond("Intervene", "Far Guard", to="stay")
