"""Worked examples, with every die given. The order is the publisher's; the arithmetic is our ruling."""

import pytest

from tests.support.voidsiege_forces import (
    ASH,
    CINDER,
    EMBER,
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


def test_01_an_unanswered_shot():
    table, red, blue = skirmish()
    red.declare("Shoot", ASH, TIDE)
    table.dice(1, 3, 4, 2, 4, 3)
    blue.passes()
    assert [(hit.critical, hit.models) for hit in table.told("damaged")] == [(True, 3), (False, 2)]
    assert (table.status(ASH), table.status(TIDE)) == ((4, {"Shoot"}), (2, set()))
    assert (table.points, table.acts) == ((5, 6), "Blue")


def test_02_defend_goes_first():
    table, red, blue = skirmish()
    red.declare("Shoot", ASH, TIDE)
    table.dice(1, 1, 2, 6, 4, 5, 2)
    blue.respond("Defend", TIDE)
    assert table.order == ["Defend", "Shoot"]
    assert (table.status(ASH), table.status(TIDE)) == ((4, {"Shoot"}), (3, {"Defend"}))
    assert not table.unit(TIDE).guarded
    assert (table.points, table.acts) == ((5, 5), "Red")


def test_03a_grievous_damage_rolls_no_dice():
    table, red, blue = skirmish([cinder(0)], [reef(20)])
    red.declare("Shoot", CINDER, REEF)
    table.dice(2, 3, 3, 5)
    blue.passes()
    assert (table.unit(REEF).models, table.unit(REEF).damage, table.acts) == (1, 1, "Blue")


def test_03b_defend_lifts_resolve_above_grievous_damage():
    table, red, blue = skirmish([cinder(0)], [reef(20)])
    red.declare("Shoot", CINDER, REEF)
    table.dice(2, 3, 3, 5, 5, 6, 1)
    blue.respond("Defend", REEF)
    assert (table.unit(REEF).models, table.unit(REEF).damage, table.acts) == (2, 1, "Red")


def test_04_return_fire():
    table, red, blue = skirmish()
    red.declare("Shoot", ASH, TIDE)
    table.dice(1, 2, 5, 6, 5, 1, 3, 2)
    blue.respond("Shoot", TIDE, ASH)
    assert [roll.dice for roll in table.told("locked")] == [[1, 2, 5, 6], [1, 3]]
    assert (table.status(ASH), table.status(TIDE)) == ((3, {"Shoot"}), (2, {"Shoot"}))
    assert (table.points, table.acts) == ((5, 5), "Red")


def test_05_covering_fire_thins_the_attack():
    table, red, blue = skirmish(blue=[tide(12), reef(15)])
    red.declare("Shoot", ASH, TIDE)
    table.dice(1, 4, 2, 5, 6, 3, 3, 4, 4)
    blue.respond("Covering Fire", REEF, ASH)
    assert table.order == ["Covering Fire", "Shoot"]
    assert [table.status(name) for name in (ASH, TIDE, REEF)] == [(2, {"Shoot"}), (3, set()), (2, {"Shoot"})]
    assert (table.points, table.acts) == ((5, 5), "Red")


def test_06_covering_fire_ends_the_attack():
    table, red, blue = skirmish([ash(0, lost=3), cinder(-8)], [tide(12), reef(15)])
    red.declare("Shoot", ASH, TIDE)
    table.dice(1, 5, 6, 6)
    blue.respond("Covering Fire", REEF, ASH)
    assert [table.status(name) for name in (ASH, TIDE, REEF)] == [(0, set()), (4, set()), (2, {"Shoot"})]
    assert len(table.told("failed")) == 1
    assert (table.points, table.acts) == ((5, 5), "Red")


def test_07_snap_fire_despite_a_restriction():
    table, red, blue = skirmish(blue=[reef(18, restrictions=["Shoot"])])
    red.declare("Run", ASH, to=to(10))
    table.dice(1, 2)
    blue.respond("Snap Fire", REEF, ASH)
    assert table.order == ["Run", "Snap Fire"]
    assert (table.status(ASH), table.unit(ASH).at, table.status(REEF)) == ((3, {"Run"}), at(10), (2, {"Shoot"}))
    assert (table.points, table.acts) == ((5, 5), "Red")


def test_08_snap_fire_loses_its_target():
    table, red, blue = skirmish(blue=[tide(16)])
    red.declare("Move", ASH, to=to(-5))
    blue.respond("Snap Fire", TIDE, ASH)
    assert [failure.rule for failure in table.told("failed")] == ["vs.shoot.legal"]
    assert (table.status(ASH), table.unit(ASH).at, table.status(TIDE)) == ((4, set()), at(-5), (4, set()))
    assert (table.points, table.acts) == ((5, 5), "Red")


def test_09_one_window_one_response():
    table, red, blue = skirmish(blue=[tide(12), reef(15)])
    red.declare("Move", ASH, to=to(5))
    for wish in [("Shoot", TIDE, ASH), ("Defend", TIDE), ("Covering Fire", REEF, ASH)]:
        with table.refused(rule="vs.life.declare"):
            blue.respond(*wish)
    assert (table.points, table.prompt) == ((5, 6), "response")
    table.dice(2, 3, 4, 6)
    blue.respond("Snap Fire", TIDE, ASH)
    with table.refused("No window"):
        blue.respond("Snap Fire", REEF, ASH)
    with table.refused("No window"):
        red.respond("Defend", ASH)
    assert (table.status(ASH), table.unit(ASH).at) == ((4, set()), at(5))
    assert (table.points, table.acts) == ((5, 5), "Red")


def test_10_ditch_comes_too_late_then_pays_off():
    table, red, blue = skirmish()
    red.declare("Shoot", ASH, TIDE)
    table.dice(1, 4, 5, 6)
    blue.respond("Ditch", TIDE, to=to(15))
    assert (table.status(TIDE), table.acts) == ((3, {"Run", "Shoot"}), "Red")
    red.declare("Snap Fire", ASH, TIDE)
    table.dice(1, 1, 3, 6, 4, 5)
    blue.passes()
    assert (table.unit(TIDE).models, table.unit(TIDE).at, table.unit(TIDE).guarded) == (2, at(15), False)
    assert (table.points, table.acts) == ((4, 5), "Blue")


def test_11_intervene():
    table, red, blue = skirmish([ember(0)], [tide(11), reef(13)])
    red.declare("Assault", EMBER, TIDE, charge=True)
    blue.respond("Intervene", REEF, to=to(9))
    table.dice(1, 2, 4, 5, 6, 3, 5, 4, 6, 2)
    red.choose(REEF)
    assert table.unit(EMBER).at == pytest.approx(at(8))
    assert [table.status(name) for name in (EMBER, TIDE, REEF)] == [(2, {"Run", "Shoot"}), (4, set()), (1, set())]
    assert (table.unit(REEF).damage, table.points, table.acts) == (1, (5, 5), "Red")


def test_12_no_running_from_a_charge():
    table, red, blue = skirmish([ember(0)], [tide(7)])
    red.declare("Move", EMBER, TIDE, charge=True)
    table.dice(2, 5, 5, 6, 6, 6, 4, 4, 5, 6)
    blue.respond("Run", TIDE, to=to(17))
    assert (table.status(TIDE), table.unit(TIDE).at, table.status(EMBER)) == ((3, set()), at(7), (3, set()))
    assert (table.points, table.acts) == ((5, 5), "Red")


def test_13_move_defend_shoot():
    table, red, blue = skirmish(blue=[tide(22, cover=3)])
    red.declare("Advance", ASH, TIDE, to=to(5))
    table.dice(2, 3, 1, 5, 5, 6, 4)
    blue.respond("Defend", TIDE)
    assert table.sequence("moved", "guarded", "locked") == ["moved", "guarded", "locked"]
    assert table.told("guarded")[0].after == 7
    assert (table.status(TIDE), table.status(ASH), table.unit(ASH).at) == ((3, {"Defend"}), (4, {"Shoot"}), at(5))
    assert (table.points, table.acts) == ((5, 5), "Red")


def test_14_overlapping_restrictions():
    table, red, blue = skirmish([ash(0), ember(3)], [tide(12), reef(14)], first=1)
    blue.declare("Ditch", TIDE, to="stay")
    red.declare("Assault", EMBER, REEF, charge=True)
    with table.refused(rule="vs.gap.covering-fire"):
        blue.respond("Covering Fire", TIDE, EMBER)
    assert blue.offered(unit=TIDE) == ["Intervene"]

    table, red, blue = skirmish(first=1)
    blue.declare("Ditch", TIDE, to="stay")
    red.declare("Discard")
    for command in ["Run", "Shoot", "Advance", "Assault", "Ditch", "Overrun", "Rally"]:
        with table.refused("restricted"):
            blue.declare(command, TIDE)
    assert set(blue.offered(unit=TIDE)) - {"Discard"} == {"Move", "Defend", "Snap Fire"}


def test_15_a_whole_turn_at_two_points_each():
    table, red, blue = skirmish(points=2)
    red.declare("Move", ASH, to=to(2))
    blue.passes()
    assert table.points == (1, 2)
    blue.declare("Move", TIDE, to=to(11))
    red.passes()
    assert table.points == (1, 1)
    red.declare("Shoot", ASH, TIDE)
    table.dice(4, 5, 6, 6)
    blue.respond("Defend", TIDE)
    assert table.status(ASH) == table.status(TIDE) == (4, set())
    assert (table.state.turn, table.points, table.acts) == (2, (2, 2), "Blue")
