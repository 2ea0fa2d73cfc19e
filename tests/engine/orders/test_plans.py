"""What a player says ahead about one attack holds for that attack alone."""

from engine import Declaration
from engine.common.actions import Propose, Undo
from engine.orders import plans
from engine.parts.standing_orders import IF_MISSED, Queued
from tests.support.nechronica_party import Battle, ada, bea, grim

ATTACK = Declaration(command="Axe", unit="Ada", target="Grim")


def about_to_attack():
    table = Battle(ada("Axe", ap=9), bea(ap=9), grim(ap=1), apart=True)
    plans.declared(table.ruleset, table.game, 1, [ATTACK], Queued(declaration=ATTACK, if_missed="reroll"))
    assert said(table) == [["reroll"]]
    return table


def said(table):
    return [order.values for order in table.game.orders[1].standing if order.name == IF_MISSED]


def test_an_undo_takes_back_what_was_said_of_the_attack():
    table = about_to_attack()
    table.use("Ada", "Axe", "Grim")
    table.play(Propose(seat=1, wish=Undo(seat=1)))
    assert not table.state.actions
    assert said(table) == []


def test_the_units_next_plan_does_not_inherit_it():
    table = about_to_attack()
    plans.begin(table.ruleset, table.game, 1, Queued(declaration=ATTACK))
    assert said(table) == []
