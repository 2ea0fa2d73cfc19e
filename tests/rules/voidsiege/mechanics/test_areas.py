"""What is drawn as reachable, seen and scoring is what the rules allow."""

import math
import random

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.common.answers import Declaration
from engine.common.refusal import Refusal
from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.mechanics import areas, battlefield, vantage
from rules.voidsiege.model.battle import Objective
from rules.voidsiege.model.scenarios import scenarios
from rules.voidsiege.model.terrain import Piece
from tests.support.voidsiege_forces import ASH, TIDE, Skirmish, ash, tide

NEAR_AN_EDGE = 0.02
inch = st.integers(0, 96).map(lambda halves: halves / 2)
size = st.integers(1, 40).map(lambda quarters: quarters / 4)
kind = {"name": st.just("Piece"), "cover": st.integers(0, 1), "blocks_sight": st.booleans()}
boxes = st.builds(lambda x, y, a, b: (x * 0.75, y * 0.75, x * 0.75 + a, y * 0.75 + b), inch, inch, size, size)
layouts = st.lists(
    st.builds(Piece, box=boxes, **kind) | st.builds(Piece, circle=st.tuples(inch, inch, size), **kind), max_size=6
)
quick = settings(max_examples=40, deadline=None)


def field(pieces, at, **changes):
    battle = Skirmish([ash(0, **changes)]).state.model_copy(deep=True)
    battle.terrain, battle.units[ASH].at = pieces, at
    battle.units[TIDE].at = (48, 48) if at[0] < 24 else (0, 0)
    return battle, battle.units[ASH]


def samples(area, seed, centre=(24, 24), spread=24):
    """Yield points that are not on the area's very edge, each with whether the area holds it."""
    rng = random.Random(seed)
    for _ in range(40):
        point = tuple(round(value + rng.uniform(-spread, spread), 3) for value in centre)
        inside = shapely.intersects_xy(area, *point)
        if (area & areas.disc(point, NEAR_AN_EDGE)).area == pytest.approx(inside * math.pi * NEAR_AN_EDGE**2, abs=1e-6):
            yield point, inside


def ends_at(battle, command, point):
    try:
        declared = Declaring(battle, 0).validate(Declaration(command=command, unit=ASH, to="{},{}".format(*point)))
    except Refusal:
        return False
    return declared.to == point


@quick
@given(layouts, st.tuples(inch, inch), st.sampled_from(["Move", "Run", "Overrun"]), st.integers())
def test_the_reach_that_is_drawn_is_where_a_declared_move_can_end(pieces, at, name, seed):
    battle, unit = field(pieces, at)
    command = battle.commands[name]
    for point, inside in samples(areas.reachable(battle, unit, command), seed, at, battlefield.reach(unit, command)):
        assert inside == ends_at(battle, name, point), point


@quick
@given(layouts, st.tuples(inch, inch), st.integers())
def test_what_is_drawn_as_hidden_is_what_cannot_be_seen(pieces, at, seed):
    battle, unit = field(pieces, at)
    for point, hidden in samples(areas.hidden(battle, at), seed):
        battle.units[TIDE].at = point
        assert hidden != vantage.sees(battle, unit, battle.units[TIDE]), point


@quick
@given(layouts, st.tuples(inch, inch), st.integers(), st.sets(st.sampled_from(["Run", "Shoot"])))
def test_every_legal_charge_is_within_the_threat_that_is_drawn(pieces, at, seed, restrictions):
    battle, unit = field(pieces, at, restrictions=sorted(restrictions))
    declaring = Declaring(battle, 0)
    for point, inside in samples(areas.threat(battle, unit, charge=True).area, seed, at, 12):
        battle.units[TIDE].at = point
        for charge in declaring.charges() if not inside and all(0 <= value <= 48 for value in point) else ():
            with pytest.raises(Refusal):
                declaring.validate(Declaration(command=charge, unit=ASH, target=TIDE))


@pytest.mark.parametrize(
    ("restrictions", "moves", "charge", "shot"),
    [([], ["Move", "Run", "Overrun"], 11, 28), (["Run"], ["Move"], 6, 23), (["Shoot"], ["Move", "Run"], 6, 18)],
)
def test_restrictions_shrink_reach_and_threat(restrictions, moves, charge, shot):
    battle, unit = field([], (10, 24), restrictions=restrictions)
    assert [command.name for command in areas.distinct_moves(battle, unit)] == moves
    assert areas.threat(battle, unit, charge=True).inches == charge
    assert areas.threat(battle, unit, charge=False).inches == shot


@pytest.mark.parametrize("name", scenarios())
def test_an_objective_matters_just_inside_its_widest_ring_and_not_beyond(name):
    battle = Skirmish([ash(0)], [tide(37)]).state.model_copy(deep=True)
    battle.settings = battle.settings.model_copy(update={"scenario": name})
    battle.objectives = [Objective(name="Prize", at=(24, 24), owner=1, value=1)]
    widest = areas.rings(battle, battle.objectives[0])[0].inches
    assert vantage.vantage(battle, battle.units[ASH], (24 - widest + 0.05, 24)).claims
    assert not vantage.vantage(battle, battle.units[ASH], (24 - widest - 0.05, 24)).claims
