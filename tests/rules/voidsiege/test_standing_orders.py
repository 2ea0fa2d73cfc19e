"""The dial's middle position, plans and repeats in VoidSiege."""

import pytest

from engine import Declaration, Pass
from engine.orders import plans
from engine.orders.autoplay import Run
from engine.orders.editing import give_set
from engine.parts.standing_orders import WHEN_IT_MATTERS, Queued
from tests.support.voidsiege_forces import ASH, TIDE, ash, reef, skirmish, tide, to


def by_orders(table):
    run = Run(table.ruleset, table.game, lambda sides: 1)
    run.follow_orders(0)
    return [applied.action.answer for applied, _ in run.played]


def queue(table, command, unit=None, target=None, **more):
    plan = Queued(declaration=Declaration(command=command, unit=unit, target=target, **more))
    return plans.enqueue(table.ruleset, table.game, 0, plan)


@pytest.mark.parametrize(("position", "answers"), [(WHEN_IT_MATTERS, [Pass()]), ("recommended", [])])
def test_the_middle_position_passes_a_response_that_does_too_little_for_its_cp(position, answers):
    table, red, _ = skirmish([ash(0, hp=4)], [tide(15, models=1)])
    give_set(table.ruleset, table.game, 1, position)
    red.declare("Move", ASH, to=to(1))
    assert by_orders(table) == answers


def test_the_middle_position_asks_before_it_spends_a_cp():
    table, red, _ = skirmish([ash(0)], [tide(12), reef(14)])
    give_set(table.ruleset, table.game, 1, WHEN_IT_MATTERS)
    red.declare("Shoot", ASH, TIDE)
    assert by_orders(table) == []
    assert table.game.waiting == [1]


def test_a_plan_knows_the_restrictions_of_the_command_in_hand():
    table, red, _ = skirmish([ash(0)], [tide(12)])
    red.declare("Shoot", ASH, TIDE)
    assert "would be refused" in queue(table, "Shoot", ASH, TIDE)


def test_a_plan_knows_the_restrictions_of_earlier_plans_until_the_turn_is_spent():
    table, _, _ = skirmish([ash(0)], [tide(12)])
    assert not queue(table, "Shoot", ASH, TIDE)
    assert "would be refused" in queue(table, "Shoot", ASH, TIDE)
    for _ in range(table.state.points[0] - 2):
        queue(table, "Discard")
    assert not queue(table, "Shoot", ASH, TIDE)


def test_a_plan_starts_from_where_earlier_plans_lead():
    table, _, _ = skirmish([ash(0)], [tide(30)])
    start = table.state.units[ASH].at
    assert not queue(table, "Move", ASH, to=to(4))
    assert not queue(table, "Move", ASH, to=to(8))
    assert table.state.units[ASH].at == start


def test_a_plan_names_the_target_that_was_the_only_one_in_reach():
    table, _, _ = skirmish([ash(0)], [tide(12), reef(30)])
    queue(table, "Shoot", ASH)
    (plan,) = table.game.orders[0].queue
    assert (plan.declaration.target, plan.involves) == (TIDE, [ASH, TIDE])


@pytest.mark.parametrize(("command", "offered"), [("Snap Fire", True), ("Shoot", False), ("Discard", True)])
def test_keeping_at_it_is_offered_for_what_no_restriction_blocks(command, offered):
    table, _, _ = skirmish([ash(0)], [tide(12)])
    declaration = Declaration(command=command) if command == "Discard" else Declaration(command=command, unit=ASH)
    assert table.ruleset.orders.may_repeat(table.state, table.game.asking, 0, declaration) is offered


def test_a_unit_does_not_keep_at_what_does_nothing():
    table, _, _ = skirmish([ash(0)], [tide(12)])
    plan = Queued(declaration=Declaration(command="Rally", unit=ASH), repeat=True)
    assert plans.why_stop(table.ruleset, table.game, 0, plan) == "useless"
