"""Cards say each thing once, label their figures, and tell nothing that did not happen."""

import re

import pytest

from bot.formatting import plain
from engine import Declaration
from engine.odds.chances import Odds
from rules.voidsiege.model.forecast import Forecast, Weighed
from rules.voidsiege.views import odds
from tests.rules.voidsiege.views.test_card import card
from tests.support.voidsiege_forces import ASH, MISSES, REEF, TIDE, ash, reef, skirmish, tide, to


def preview(table, **declared):
    return plain(table.game.asking.preview(table.state, table.game.waiting[0], Declaration(**declared)))


def outlook(table):
    return "\n".join(map(plain, table.game.asking.outlook(table.state, table.game.waiting)))


def test_a_ruling_is_marked_once_on_a_card_and_again_on_the_next():
    table, red, blue = skirmish()
    red.declare("Shoot", ASH, TIDE)
    table.dice(1, 2, 6, 6, 1, 1, 2, 6, 1)
    blue.respond("Shoot", TIDE)
    told = " ".join(card(table))
    assert [told.count(words) for words in ("3 or less", "Damage, 4+", "Critical")] == [2, 2, 2]
    assert [told.count(words + "†") for words in ("3 or less", "Damage, 4+", "Critical")] == [1, 1, 1]
    assert " ".join(card(table)) == told


def test_the_preview_of_a_response_marks_the_damage_ruling_once():
    table, red, _ = skirmish()
    red.declare("Shoot", ASH, TIDE)
    text = preview(table, command="Shoot", unit=TIDE)
    assert (text.count("Resolve 3"), text.count("Resolve 3†")) == (2, 1)


def test_a_score_below_zero_is_not_run_into_a_dash():
    table, _, _ = skirmish()
    table.state.vp = [0, -2]
    assert "VP: Red 0, Blue -2" in table.ruleset.views.standing(table.state)


@pytest.mark.parametrize(("seat", "health"), [(0, 0.9), (0, -0.9), (1, 0.9), (1, -0.9)])
@pytest.mark.parametrize("losses", [0.1, 1, 1.9])
def test_no_change_is_told_with_a_minus_sign(seat, health, losses):
    table, red, _ = skirmish()
    red.declare("Shoot", ASH, TIDE)
    planned = table.game.asking.declaring(table.state).validate(Declaration(command="Defend"))
    name = (ASH, TIDE)[seat]
    passing = Forecast({name: Odds(losses=1)}, {name: -1})
    answered = Forecast({name: Odds(losses=losses)}, {name: health - 1})
    said = odds.change(table.state, passing, Weighed(Declaration(), planned, answered, 0))
    assert "-" not in said and "0.9" in said
    assert ("fewer" in said) == (seat == 0 and losses < 1)


@pytest.mark.parametrize(("defender", "name"), [(tide(12), TIDE), (reef(12), REEF), (tide(12, hp=3), TIDE)])
def test_no_response_saves_more_than_is_at_stake(defender, name):
    table, red, _ = skirmish([ash(0, models=6)], [defender])
    table.unit(name).models = 2
    red.declare("Shoot", ASH, name)
    text = outlook(table)
    at_stake = float(re.search(r"([\d.]+) on average", text)[1])
    assert all(float(saved) <= at_stake for saved in re.findall(r"saves ([\d.]+)", text))
    assert re.search(r"Defend: (saves|stops)", text) and "Rally: saves" not in text
    assert name == REEF or re.search(r"Rally: (brings back|recovers)", text)


@pytest.mark.parametrize(
    ("command", "where", "moves"), [("Shoot", None, 0), ("Advance", "stay", 0), ("Advance", to(3), 1)]
)
def test_moving_first_is_said_only_of_a_move(command, where, moves):
    table, red, blue = skirmish()
    red.declare(command, ASH, TIDE, to=where)
    table.dice(*MISSES)
    blue.respond("Defend", TIDE)
    assert " ".join(card(table)).count("moving first") == moves
    assert table.trace.count("Its movement comes before") == moves


@pytest.mark.parametrize(
    ("where", "told"), [(to(3), f'{ASH} moved 3", but could not attack {TIDE}.'), ("stay", "came to nothing.")]
)
def test_a_real_move_does_not_come_to_nothing(where, told):
    table, red, blue = skirmish([ash(0, models=1), ash(-5, name="Spare")], [tide(12), reef(14)])
    red.declare("Advance", ASH, TIDE, to=where)
    table.dice(1, 6, 6, 6)
    blue.respond("Covering Fire", REEF)
    assert card(table)[0].endswith(told)


@pytest.mark.parametrize(("gap", "goes_on"), [(1, True), (4, False)])
def test_a_charge_from_contact_is_a_fight_going_on(gap, goes_on):
    table, red, blue = skirmish(blue=[tide(gap)])
    told = [preview(table, command="Charge (Move)", unit=ASH, target=TIDE)]
    red.declare("Charge (Move)", ASH, TIDE)
    told += card(table)
    assert ("melee attack" in table.game.asking.question(table.state)) == goes_on
    table.dice(*MISSES, *MISSES)
    blue.passes()
    told += card(table)[:2]
    assert [bool(re.search("f(i|ou)ght on", words)) for words in told] == [goes_on] * 4
    assert not re.search(r'\b0"|Stays put', " ".join(told))


def test_each_distance_says_what_it_is():
    table, red, blue = skirmish()
    assert 'at range 9"' in preview(table, command="Advance", unit=ASH, target=TIDE, to=to(3))
    red.declare("Advance", ASH, TIDE, to=to(3))
    assert card(table)[0] == f'{ASH}: Advance at {TIDE}, range 9", from C5.'
    table.dice(*MISSES)
    blue.passes()
    assert 'Goes 3"† to C5.' in card(table)[1]


def test_a_unit_that_closes_in_to_fire_is_not_said_to_stop_short():
    table, red, blue = skirmish()
    red.declare("Advance", ASH, TIDE, to=f"toward {TIDE}")
    told = card(table)
    table.dice(*MISSES)
    blue.passes()
    assert "stops short" not in " ".join([*told, *card(table)])


def test_initiative_is_not_told_of_a_unit_without_a_critical():
    table, red, blue = skirmish()
    red.declare("Shoot", ASH, TIDE)
    table.dice(*MISSES, 1, 6, 6, 6)
    blue.respond("Shoot", TIDE)
    assert "initiative" not in " ".join(card(table))


def test_a_sure_failure_is_not_blamed_on_a_death_that_may_not_come():
    table, red, _ = skirmish(blue=[tide(4, models=2)])
    red.declare("Charge (Move)", ASH, TIDE)
    assert "is engaged" in outlook(table) and "is destroyed" not in outlook(table)


def test_a_critical_is_not_credited_with_what_other_hits_felled():
    table, red, blue = skirmish()
    red.declare("Shoot", ASH, TIDE)
    table.dice(1, 2, 6, 6, 6)
    blue.passes()
    assert card(table)[0] == f"{ASH} felled two of {TIDE}. Two stand."
