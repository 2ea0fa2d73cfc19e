"""What a player says ahead about her attack missing."""

import pytest

from engine import Declaration
from engine.orders import plans
from engine.parts.standing_orders import NEVER_ASK, WHEN_IT_MATTERS, Queued
from tests.rules.nechronica.standing_orders.test_dial import attacked, attacking, follow
from tests.support.nechronica_party import Battle, ada, fetter, grim, pawn


def say(table, value):
    plan = Queued(declaration=Declaration(command="Jaw", unit="Ada"), if_missed=value)
    plans.begin(table.ruleset, table.game, 1, plan)
    return table


def offered(table, unit, command, target=None):
    wish = Declaration(command=command, unit=unit, target=target)
    found = table.ruleset.orders.if_missed(table.state, table.game.asking, table.unit(unit).seat, wish)
    return [each.value for each in found]


def test_only_what_the_attacker_could_use_is_offered():
    table = Battle(ada(), pawn("Hound", ap=9))
    assert offered(table, "Ada", "Jaw", "Hound") == ["let-miss", "turn", "reroll", "ask"]
    assert offered(table, "Ada", "Wait") == offered(table, "Hound", "Sabretooth", "Ada") == []
    next(part for part in table.unit("Ada").parts if part.name == "Forearm").spent = True
    assert offered(table, "Ada", "Jaw", "Hound") == ["let-miss", "reroll", "ask"]


@pytest.mark.parametrize(
    ("value", "face", "dial", "expected"),
    [
        ("let-miss", 5, WHEN_IT_MATTERS, ([], "action")),
        ("turn", 5, NEVER_ASK, (["Forearm"], "action")),
        ("turn", 3, None, ([], "action")),
        ("reroll", 5, WHEN_IT_MATTERS, (["Forearm"], "action")),
        ("ask", 3, NEVER_ASK, ([], "check")),
        ("ask", 8, NEVER_ASK, ([], "action")),
        ("let-miss", 8, None, ([], "check")),
        ("let-miss", 1, None, ([], "check")),
    ],
)
def test_it_comes_before_the_dial_but_only_on_a_miss(value, face, dial, expected):
    assert follow(say(attacking("Jaw", face), value), dial) == expected


def test_it_rerolls_once_on_the_fetter_with_most_room():
    table = attacking("Jaw", 3, fetters=[fetter("Treasure", "Dependent", 2), fetter("Grim", madness=1)])
    assert follow(say(table, "reroll"), None, 3) == (["Reroll"], "action")
    assert table.madness("Ada") == {"Treasure": 2, "Grim": 2}


def test_a_chain_costs_one_madness_point_at_most():
    table = Battle(ada("Twin Pistols"), grim(ap=0, area="Hades"), dice=[2])
    table.use("Ada", "Twin Pistols", "Grim").until("check")
    assert follow(say(table, "reroll"), NEVER_ASK, 2, 2, 2) == (["Reroll"], "action")


def test_it_says_nothing_about_an_attack_on_her():
    assert follow(say(attacked("Jaw", 3, ada(ap=5)), "let-miss"), None) == ([], "check")
