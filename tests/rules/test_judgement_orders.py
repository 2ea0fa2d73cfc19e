"""The recommended set passes only where no option would do real good, for every entry of the catalogue."""

import pytest

from engine import Choice, Declaration, Pass, Reply
from engine.orders.autoplay import Run
from engine.orders.editing import give, give_set
from engine.parts.standing_orders import Order
from rules.nechronica.mechanics.parts_and_fetters import with_room
from rules.nechronica.model import catalogue
from tests.support.nechronica_party import Battle, ada, bea, fetter, fitted, grim, pawn
from tests.support.voidsiege_forces import ASH, REEF, TIDE, ash, reef, skirmish, tide, to

RESPONSES = [each for each in catalogue.maneuvers().values() if each.windows - {"action"}]
ATTACKS = [("Grim", "Ada", 6), ("Grim", "Bea", 8), ("Ada", "Grim", 5), ("Ada", "Grim", 8)]
STRAINED = [fetter("Treasure", "Dependent", 1), fetter("Bea", madness=2)]


def by_orders(table, seat):
    """What the seat's orders answer now."""
    run = Run(table.ruleset, table.game, lambda sides: 5)
    run.follow_orders(0)
    return [applied.action.answer for applied, _ in run.played if applied.action.seat == seat]


def openings(maneuver, weapon):
    """Windows of Ada's in which a response has every chance to matter: each side attacks, on telling dice."""
    for attacker, target, face in ATTACKS:
        hers = ada(maneuver.name, weapon, ap=9 if attacker == "Ada" else 5, fetters=STRAINED)
        enemy = grim(weapon, ap=9 if attacker == "Grim" else 5)
        table = Battle(hers, bea(), enemy, pawn("Zombie", ap=1), apart=True, dice=[face, *[5] * 9])
        for part in table.unit("Ada").parts:
            part.spent = part.name in ("Foot", "Forearm") and part.name != maneuver.name
        next(part for part in table.unit("Ada").parts if part.name == "Entrails").broken = True
        table.state.attacked.append(("Bea", "Grim"))
        table.use(attacker, weapon, target)
        while table.prompt not in ("action", None):
            if table.prompt != "choice" and 1 in table.game.waiting:
                yield table
            table.lapse()


def outcome(table, answer):
    """The enemy's losses less ours, in parts, if everyone is silent after this answer."""
    run = Run(table.ruleset, table.game, lambda sides: 8)
    run.play(Reply(seat=1, answer=answer))
    while run.game.prompt and run.game.prompt.kind != "action":
        seat = run.game.waiting[0]
        run.play(Reply(seat=seat, answer=run.game.asking.default(run.game.state, seat) or Choice(option="done")))
    return sum(unit.strength if unit.doll else -unit.strength for unit in run.game.state.units.values())


@pytest.mark.parametrize("maneuver", RESPONSES, ids=lambda each: each.name)
@pytest.mark.parametrize("weapon", ["Axe", pytest.param("Shotgun", marks=pytest.mark.slow)])
def test_no_response_that_would_change_the_losses_is_passed(maneuver, weapon):
    """The measure is real play, and owes nothing to the judgement that it checks."""
    for table in openings(maneuver, weapon):
        give_set(table.ruleset, table.game, 1, "recommended")
        answers = by_orders(table, 1)
        table.game.orders = {}
        if answers[:1] != [Pass()]:
            continue
        for option in table.game.asking.options(table.state, 1):
            if option.command.partition(":")[0] == maneuver.name and not maneuver.manual:
                assert outcome(table, option) <= outcome(table, Pass()), (option, table.trace)


def guarded(*parts, face=8):
    table = Battle(ada(*parts, ap=5), bea(), grim("Meat Cleaver", ap=9), apart=True, dice=[face])
    give_set(table.ruleset, table.game, 1, "recommended")
    return table


def test_what_is_free_is_taken_and_what_costs_is_asked():
    table = guarded(fitted("Armor Skin", "Head"), fitted("Scales", "Head"))
    table.use("Grim", "Meat Cleaver", "Ada").until("damage")
    assert [answer.command for answer in by_orders(table, 1)] == ["Armor Skin"]


def test_a_defend_that_could_save_nothing_is_passed():
    table = Battle(ada("Scales", ap=5), grim("Anti-Tank Rifle", ap=9, area="Hades"), dice=[7])
    give_set(table.ruleset, table.game, 1, "recommended")
    table.use("Grim", "Anti-Tank Rifle", "Ada").until("damage")
    assert by_orders(table, 1)[0] == Pass()


def test_the_best_response_spends_ap_and_guards_a_weaker_sister():
    table = guarded("Protect", "Scales", "Axe")
    give(table.ruleset, table.game, 1, Order(do="habit", name="best-response", unit="Ada"))
    table.use("Grim", "Meat Cleaver", "Bea").until("damage")
    assert [answer.command for answer in by_orders(table, 1) if isinstance(answer, Declaration)] == [
        "Protect",
        "Scales",
    ]


def test_nobody_is_asked_only_to_shield_the_enemy():
    table = Battle(ada("Axe"), bea("Protect", "Meat Shield"), pawn("Hound", ap=0), apart=True, dice=[8])
    table.use("Ada", "Axe", "Hound")
    while table.prompt != "action":
        assert table.prompt != "damage"
        table.lapse()
    assert table.unit("Hound").strength < len(table.unit("Hound").parts)


def test_a_pawn_keeps_its_only_weapon_and_tied_madness_spares_the_treasure():
    horror = {"name": "Lump", "kind": "horror", "area": "Limbo", "ap": 0, "parts": ["Jaw", "Brain", "Eyeballs"]}
    table = Battle(ada("Meat Cleaver", "Fury", fetters=[fetter("Treasure"), fetter("Bea")]), bea(), horror, dice=[8])
    table.use("Ada", "Meat Cleaver", "Lump").done()
    assert [part.name for part in table.unit("Lump").intact()] == ["Jaw"]
    assert [each.toward for each in with_room(table.unit("Ada"))] == ["Bea", "Treasure"]


def voidsiege_answers(table, order):
    if order == "recommended":
        give_set(table.ruleset, table.game, 1, order)
    else:
        give(table.ruleset, table.game, 1, order)
    return by_orders(table, 1)


def test_the_recommended_set_keeps_snap_fire_and_passes_one_that_must_fail():
    for inches, expected in ((1, []), (-5, [Pass()])):
        table, red, _ = skirmish(blue=[tide(15)])
        red.declare("Move", ASH, to=to(inches))
        assert voidsiege_answers(table, "recommended") == expected


def test_the_best_response_is_the_one_that_the_forecast_rates_highest():
    table, red, _ = skirmish([ash(0)], [tide(12, weapons=[]), reef(14)])
    red.declare("Shoot", ASH, TIDE)
    (answer,) = voidsiege_answers(table, Order(do="habit", name="best-response"))
    assert (answer.command, answer.unit) == ("Covering Fire", REEF)
    table.game.orders = {}
    (answer,) = voidsiege_answers(table, Order(do="habit", name="best-response", unit=TIDE))
    assert (answer.command, answer.unit) == ("Defend", TIDE)
