"""Each command, who may answer it, and the turn around it."""

import pytest

from bot.formatting import plain
from engine import Declaration, Start
from engine.common.actions import Concede
from engine.common.markup import HOUSE
from engine.game.applying import timeout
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

APPLIES = {
    "Move": set(),
    "Run": {"Run"},
    "Shoot": {"Shoot"},
    "Defend": {"Defend"},
    "Ditch": {"Run", "Shoot"},
    "Advance": {"Shoot"},
    "Assault": {"Run", "Shoot"},
    "Overrun": {"Run", "Shoot", "Defend"},
    "Rally": {"Run", "Shoot", "Defend"},
    "Snap Fire": set(),
}
REACH = {"Move": 5, "Run": 10, "Ditch": 5, "Advance": 5, "Assault": 10, "Overrun": 15}
TARGETED = {"Defend", "Shoot", "Advance", "Assault", "Move", "Run", "Overrun", "Ditch", "Rally"}


def declare(player, command):
    player.declare(command, ASH, to=to(2) if command in REACH else None)


# Commands


@pytest.mark.parametrize("command", APPLIES)
def test_a_command_costs_a_point_and_a_token_and_applies_its_restrictions(command):
    table, red, _ = skirmish()
    table.dice(*MISSES)
    declare(red, command)
    table.skip()
    assert (table.points, table.unit(ASH).tokens, table.status(ASH)) == ((5, 6), 1, (4, APPLIES[command]))


@pytest.mark.parametrize("held", ["Run", "Shoot", "Defend"])
def test_a_restriction_blocks_every_command_that_would_apply_it(held):
    table, red, _ = skirmish([ash(0, restrictions=[held])])
    blocked = {command for command, applies in APPLIES.items() if held in applies}
    assert set(APPLIES) - set(red.offered()) == blocked
    for command in blocked:
        with table.refused("restricted"):
            declare(red, command)


@pytest.mark.parametrize(("command", "reach"), REACH.items())
def test_a_command_moves_up_to_its_distance_and_no_further(command, reach):
    table, red, _ = skirmish(blue=[tide(19)])
    with table.refused("up to"):
        red.declare(command, ASH, to=to(reach + 0.1))
    table.dice(*MISSES)
    red.declare(command, ASH, to=to(reach))
    table.skip()
    assert table.unit(ASH).at == at(reach)


def test_a_move_cannot_leave_the_table():
    table, red, _ = skirmish([ash(-8)])
    with table.refused(rule="vs.gap.table"):
        red.declare("Move", ASH, to=to(-11))


def test_range_includes_the_exact_distance():
    _, red, _ = skirmish(blue=[tide(18), reef(18.1)])
    assert red.offered("target", command="Shoot", unit=ASH) == [TIDE]


def test_a_six_misses_whatever_the_lock():
    table, red, blue = skirmish([ash(0, lock=6)])
    red.declare("Shoot", ASH, TIDE)
    table.dice(5, 6, 6, 6, 1)
    blue.passes()
    assert (table.told("locked")[0].locks, table.acts) == (1, "Blue")


def test_cover_counts_only_for_a_unit_that_defended_and_stayed():
    for command, resolve in [("Defend", 6), ("Ditch", 4)]:
        table, red, _ = skirmish([ash(0, cover=2)])
        red.declare(command, ASH)
        assert table.told("guarded")[0].after == resolve


def test_defend_and_ditch_do_not_stack():
    table, red, blue = skirmish()
    red.declare("Defend", ASH)
    blue.declare("Discard")
    red.declare("Ditch", ASH, to=to(1))
    assert [guard.after for guard in table.told("guarded")] == [4, 4]


def test_rally_clears_damage_and_tests_resolve_for_each_missing_model():
    table, red, _ = skirmish([ash(0, hp=2, lost=3, damage=1)])
    table.dice(3, 4, 1)
    red.declare("Rally", ASH)
    assert (table.unit(ASH).models, table.unit(ASH).damage, table.acts) == (3, 0, "Blue")


# Charge


@pytest.mark.parametrize(("carrier", "reach"), [("Move", 6), ("Advance", 6), ("Assault", 12)])
def test_a_charge_has_its_carriers_distance_restrictions_and_cost(carrier, reach):
    table, red, blue = skirmish([ember(0)], [tide(reach + 1), reef(reach + 1.5)])
    with table.refused(rule="vs.gap.declare"):
        red.declare(carrier, EMBER, REEF, charge=True)
    red.declare(carrier, EMBER, TIDE, charge=True)
    table.dice(1, 6, 6, 6, 6, 6, 1, 6, 6)
    blue.passes()
    assert table.unit(EMBER).at == pytest.approx(at(reach))
    assert (table.status(EMBER), table.unit(TIDE).models) == ((2, APPLIES[carrier]), 3)
    assert (table.points, table.acts) == ((5, 6), "Blue")


@pytest.mark.parametrize("command", sorted(set(APPLIES) - {"Move", "Advance", "Assault"}))
def test_no_other_command_carries_a_charge(command):
    table, red, _ = skirmish(blue=[tide(5)])
    with table.refused(rule="vs.gap.charge"):
        red.declare(command, ASH, TIDE, charge=True)


def test_a_charge_is_not_a_command_of_its_own():
    table, red, _ = skirmish(blue=[tide(5)])
    with table.refused(rule="vs.cmd.charge"):
        red.declare("Charge", ASH, TIDE)


def test_a_response_cannot_be_a_charge():
    table, red, blue = skirmish(blue=[tide(5)])
    red.declare("Shoot", ASH, TIDE)
    with table.refused(rule="vs.gap.who-responds"):
        blue.respond("Move", TIDE, ASH, charge=True)


def test_an_engaged_unit_may_only_move_defend_or_charge_that_enemy():
    _, red, _ = skirmish(blue=[tide(1), reef(4)])
    charges = {"Charge (Move)", "Charge (Advance)", "Charge (Assault)"}
    assert set(red.offered()) == {"Move", "Defend", "Discard", *charges}
    assert red.offered("target", command="Charge (Move)", unit=ASH) == [TIDE]


# Who may answer


@pytest.mark.parametrize(
    ("command", "charge", "by_tide", "by_reef"),
    [
        *[(name, False, {"Snap Fire"}, {"Snap Fire"}) for name in ("Move", "Run", "Overrun")],
        *[(name, False, TARGETED, {"Covering Fire"}) for name in ("Shoot", "Advance", "Assault", "Snap Fire")],
        *[(name, True, TARGETED, {"Covering Fire", "Intervene"}) for name in ("Advance", "Assault")],
        ("Move", True, TARGETED | {"Snap Fire"}, {"Covering Fire", "Intervene", "Snap Fire"}),
    ],
)
def test_the_window_offers_exactly_the_legal_responses(command, charge, by_tide, by_reef):
    table, red, _ = skirmish(blue=[tide(6), reef(9)])
    target = TIDE if "Defend" in by_tide else None
    red.declare(command, ASH, target, charge=charge, to=to(2) if command in REACH and not charge else None)
    legal = list(table.game.asking.options(table.state, 1)) if table.prompt == "response" else []
    assert [{each.command for each in legal if each.unit == unit} for unit in (TIDE, REEF)] == [by_tide, by_reef]


@pytest.mark.parametrize("command", ["Defend", "Ditch", "Rally"])
def test_nothing_answers_a_command_that_neither_targets_nor_draws_snap_fire(command):
    table, red, _ = skirmish()
    declare(red, command)
    assert ([each.cause for each in table.told("no-response")], table.acts) == (["no-trigger"], "Blue")


def test_the_window_closes_at_once_when_no_unit_can_answer():
    table, red, _ = skirmish(blue=[tide(30)])
    declare(red, "Move")
    assert ([each.cause for each in table.told("no-response")], table.acts) == (["no-unit"], "Blue")


def test_a_response_must_aim_at_the_unit_that_triggered_it():
    table, red, blue = skirmish([ash(0), cinder(3)])
    red.declare("Shoot", ASH, TIDE)
    with table.refused(rule="vs.react.targeted"):
        blue.respond("Shoot", TIDE, CINDER)


def test_the_window_says_which_responses_would_resolve_first():
    table, red, _ = skirmish(blue=[tide(12), reef(15)])
    red.declare("Shoot", ASH, TIDE)
    notes = {each.value: each.note for each in table.game.asking.suggest(table.state, 1, Declaration(), "command")}
    assert notes == dict.fromkeys(TARGETED, "after") | {"Defend": "first", "Covering Fire": "first"}


def test_a_house_ruling_is_spelt_out_in_a_menu_and_marked_in_a_preview():
    table, _, _ = skirmish([ash(0, lost=1)])
    step = table.game.asking
    notes = {each.value: each.note for each in step.suggest(table.state, 0, Declaration(), "command")}
    assert all(note.casefold() != name.casefold() for name, note in notes.items())
    assert "house ruling" in notes["Rally"]
    assert "house ruling" not in notes["Shoot"]
    preview = plain(step.preview(table.state, 0, Declaration(command="Rally")))
    assert HOUSE in preview
    assert "house ruling" not in preview


# Turns and points


def test_the_roll_off_is_repeated_on_a_tie_and_the_higher_die_starts():
    table, _, _ = skirmish(start=False)
    table.dice(3, 3, 2, 5)
    table.play(Start())
    assert table.acts == "Blue"


def test_silence_passes_a_window_for_free_and_discards_a_point_in_an_activation():
    table, red, _ = skirmish()
    declare(red, "Move")
    table.play(timeout(table.game, 1))
    assert (table.points, table.acts) == ((5, 6), "Blue")
    table.play(timeout(table.game, 1))
    assert (table.points, table.acts) == ((5, 5), "Red")


def test_spoils_of_war_cannot_be_answered_and_its_player_starts_the_next_turn():
    table, red, blue = skirmish(points=1)
    red.declare("Discard")
    table.dice(*MISSES)
    blue.declare("Shoot", TIDE, ASH)
    assert [each.rule for each in table.told("no-response")] == ["vs.turn.spoils"]
    assert (table.state.turn, table.points, table.acts) == (2, (1, 1), "Blue")


def test_the_end_of_the_turn_clears_restrictions_tokens_and_an_unused_defend():
    table, red, blue = skirmish(points=1)
    red.declare("Defend", ASH)
    blue.declare("Discard")
    unit = table.unit(ASH)
    assert (unit.restrictions, unit.tokens, unit.guarded) == ([], 0, False)


# Victory


def test_destroying_the_last_enemy_unit_wins():
    table, red, blue = skirmish()
    red.declare("Shoot", ASH, TIDE)
    table.dice(1, 1, 1, 1)
    blue.passes()
    assert (table.game.outcome.winners, table.prompt) == ([0], None)
    with table.refused("over"):
        red.declare("Discard")


def test_a_response_can_win_the_game():
    table, red, blue = skirmish()
    declare(red, "Move")
    table.dice(1, 1, 1, 1)
    blue.respond("Snap Fire", TIDE, ASH)
    assert table.game.outcome.winners == [1]


@pytest.mark.parametrize("seat", [0, 1])
def test_either_player_may_concede_even_in_a_window(seat):
    table, red, _ = skirmish()
    red.declare("Shoot", ASH, TIDE)
    table.play(Concede(seat=seat))
    assert (table.game.outcome.winners, table.prompt) == ([1 - seat], None)
