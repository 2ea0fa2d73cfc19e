"""The practice opponent: what it sees ahead, and the reasons that it gives."""

import pytest

from engine import Pass
from engine.common import patience
from rules.voidsiege.forecast.exchange import forecast
from rules.voidsiege.mechanics import scoring
from rules.voidsiege.model.battle import Declared
from rules.voidsiege.model.scenarios import scenarios
from rules.voidsiege.model.terrain import Piece
from rules.voidsiege.opponent.ground import Ground
from rules.voidsiege.opponent.outline import Outline
from tests.support import practice_games
from tests.support.voidsiege_forces import ASH, CINDER, REEF, TIDE, ash, cinder, reef, skirmish, tide


def advice(table):
    (seat,) = table.game.waiting
    return table.ruleset.opponent.advise(table.state, table.game.asking.facing(table.state, seat), seat)


@pytest.mark.parametrize("wall", [(20.5, 20, 21.5, 28), (26, 14, 27, 34), (21, 0, 24, 48)])
@pytest.mark.parametrize("level", ["best", "easy"])
def test_it_comes_round_a_wall_to_fight_even_a_far_stronger_unit(wall, level):
    table, red, blue = skirmish([ash(10, models=20, hp=3)], [tide(24)], points=3, seed="1", level=level)
    table.state.terrain = [Piece(name="Wall", box=wall, blocks_sight=True)]
    while table.state.turn <= 2 and not table.told("locked"):
        if table.game.waiting == [1]:
            blue.answer(table.ruleset.opponent.play(table.state, table.game.asking, 1))
        elif table.prompt == "action":
            red.declare("Discard")
        else:
            red.passes()
    assert table.told("locked")


def test_a_move_for_the_objective_says_so():
    table, _, _ = skirmish([ash(8)], [tide(30)], scenario="The Beacon", points=1, terrain=False)
    suggested = advice(table)
    assert suggested.answer.command == "Advance"
    assert suggested.why.startswith(f"This is for the VP: {ASH} would score at") and "It also deals" in suggested.why


def test_it_spends_its_last_point_to_deny_a_score():
    table, _, _ = skirmish([ash(8)], [tide(16.5)], scenario="The Beacon", points=1, terrain=False)
    assert "VP" in advice(table).why


def test_it_keeps_its_last_point_for_the_objective_and_says_why():
    table, red, _ = skirmish([ash(4)], [tide(20, models=8)], scenario="The Beacon", points=1, terrain=False)
    red.declare("Shoot", ASH, TIDE)
    suggested = advice(table)
    assert suggested.answer == Pass()
    assert "looks best" in suggested.why and "an activation that you need for this turn's VP" in suggested.why


def test_it_gives_covering_fire_where_shooting_first_pays():
    table, red, _ = skirmish([cinder(0)], [tide(12), reef(14, models=6)], points=1)
    red.declare("Shoot", CINDER, TIDE)
    suggested = advice(table)
    assert (suggested.answer.command, suggested.answer.unit) == ("Covering Fire", REEF)
    assert "worth the activation" in suggested.why


def test_it_gives_way_when_its_time_is_up_and_changes_nothing():
    table, _, _ = skirmish()
    before = table.state.model_dump()
    with patience.limited(lambda: True), pytest.raises(patience.OutOfTime):
        advice(table)
    assert advice(table) == advice(table) and table.state.model_dump() == before


@pytest.mark.parametrize("target", [{}, {"resolve": 2}, {"hp": 3}, {"models": 1}])
@pytest.mark.parametrize("command", ["Shoot", "Snap Fire"])
@pytest.mark.parametrize("defends", [False, True])
def test_the_outline_of_a_shot_agrees_with_the_exact_forecast(target, command, defends):
    battle = skirmish([ash(0)], [tide(12, **target)])[0].state
    declared = [Declared(seat=0, command=command, unit=ASH, target=TIDE, weapon="Gun")]
    declared += [Declared(seat=1, command="Defend", unit=TIDE)] * defends
    outline = Outline.of(battle)
    outline.exchange(*map(outline.field.order, declared))
    assert outline.health[1] - battle.units[TIDE].health == pytest.approx(forecast(battle, declared).health[TIDE])


@pytest.mark.parametrize("scenario", scenarios())
def test_the_outline_scores_a_turn_as_the_rules_do(scenario):
    table = practice_games.lobby("voidsiege", 1, scenario=scenario)
    table.begin()
    table.skip()
    battle = table.state
    battle.turn = scoring.last_turn(battle)
    for objective in battle.objectives:
        objective.value = 2
    for shift, gap in enumerate((0, 1.5, 2.5, 5, 7)):
        for number, unit in enumerate(battle.units.values()):
            x, y = battle.objectives[(number + shift) % len(battle.objectives)].at
            unit.at, unit.place = (x, y + gap * unit.seat), "table"
        outline, awards = Outline.of(battle), list(scoring.awards_at_turn_end(battle))
        for seat in (0, 1):
            assert Ground(outline.field).points(outline, seat) == sum(a.points for a in awards if a.seat == seat)


@pytest.mark.parametrize("name", ["the Beacon", "beacon", "Objective 1"])
def test_the_beacon_answers_to_its_name_and_its_number(name):
    table, red, _ = skirmish([ash(10)], [tide(36)], scenario="The Beacon")
    red.declare("Move", ASH, to=f"toward {name}")
    assert (table.state.objectives[0].name, table.unit(ASH).at) == ("the Beacon", (24, 24))
