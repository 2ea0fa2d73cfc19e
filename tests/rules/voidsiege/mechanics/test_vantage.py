"""What a place means: the facts agree with what the rules then allow, and the line says them."""

import random

import pytest

from engine.common.answers import Declaration
from engine.common.refusal import Refusal
from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.mechanics import scoring
from rules.voidsiege.mechanics.vantage import vantage
from rules.voidsiege.model.battle import Battle, Declared, Objective, Unit
from rules.voidsiege.model.profiles import Profile, Weapon
from rules.voidsiege.model.settings import VoidSiegeSettings
from rules.voidsiege.model.terrain import Piece
from rules.voidsiege.timing.deployment import Deploy
from rules.voidsiege.views import board
from rules.voidsiege.views import vantage as words

WALL = Piece(name="Wall", box=(20, 10, 22, 22), blocks_sight=True)


def field(*units, scenario="none", **more):
    battle = Battle(settings=VoidSiegeSettings(scenario=scenario), terrain=[WALL], turn=5, points=[6, 6], **more)
    for name, seat, at, reach in units:
        gun = Weapon(name="Gun", force=2, range=reach, rof=1)
        profile = Profile(name=name, models=2, move=5, resolve=3, hp=1, lock=3, weapons=[gun])
        battle.units[name] = Unit(seat=seat, profile=profile, at=at, models=2)
    return battle


def may_shoot(battle, unit, target):
    try:
        Declaring(battle, battle.units[unit].seat).validate(Declaration(command="Shoot", unit=unit, target=target))
    except Refusal:
        return False
    return True


def test_who_can_shoot_whom_is_what_the_rules_allow_once_the_unit_is_there():
    rng, shots = random.Random(1), 0

    def spot():
        return rng.uniform(14, 28), rng.uniform(8, 26)

    for _ in range(200):
        battle = field(("Ash", 0, spot(), 9), ("Reef", 1, spot(), 6), ("Tide", 1, spot(), 12))
        battle.units["Reef"].marked = rng.randrange(3)
        before, to = battle.model_dump(), spot()
        there = vantage(battle, battle.units["Ash"], to)
        assert battle.model_dump() == before
        battle.relocate(battle.units["Ash"], to)
        assert there.can_shoot == [name for name in ("Reef", "Tide") if may_shoot(battle, "Ash", name)]
        assert there.shot_by == [name for name in ("Reef", "Tide") if may_shoot(battle, name, "Ash")]
        shots += len(there.can_shoot)
    assert 50 < shots < 350


def test_a_ruling_on_sight_counts_until_the_unit_moves():
    battle = field(("Ash", 0, (14, 18), 18), ("Tide", 1, (28, 18), 18), sight=[("Tide", "Ash", True)])
    assert vantage(battle, battle.units["Ash"]).shot_by == ["Tide"]
    assert vantage(battle, battle.units["Ash"], (15, 18)).hidden_from == ["Tide"]


@pytest.mark.parametrize(
    ("own", "enemy", "claim"), [(3, 9, "holds"), (3, 2.5, "holds"), (2, 2, "contests"), (3, 2, "denied"), (4, 9, None)]
)
def test_an_objective_is_held_just_where_it_would_score(own, enemy, claim):
    units = ("Ash", 0, (30 - own, 30), 1), ("Tide", 1, (30 + enemy, 30), 1)
    battle = field(*units, scenario="King of the Castle", objectives=[Objective(name="Hill", at=(30, 30))])
    assert vantage(battle, battle.units["Ash"]).claims.get("Hill") == claim
    assert any(award.seat == 0 for award in scoring.awards_at_turn_end(battle)) == (claim == "holds")


@pytest.mark.parametrize(
    ("at", "line"),
    [
        ((14, 18), "In the open. Out of the enemy's sight."),
        ((21, 18), "In cover. Can shoot Tide. Seen by Tide, who cannot shoot it from there."),
        ((26, 18), "In the open. Can shoot Tide. Seen by Tide, who can shoot it."),
        ((27.5, 18), "In the open. Engaged with Tide."),
    ],
)
def test_the_line(at, line):
    battle = field(("Ash", 0, (14, 18), 18), ("Tide", 1, (28, 18), 6))
    assert words.line(vantage(battle, battle.units["Ash"], at)) == line


def test_a_response_is_judged_with_the_enemy_where_it_is_going():
    battle = field(("Ash", 0, (14, 18), 18), ("Tide", 1, (24, 22), 18))
    advance = Declared(seat=1, command="Advance", unit="Tide", target="Ash", to=(22, 26))
    line = words.after_move(battle, Declared(seat=0, command="Move", unit="Ash", to=(14, 17)), advance)
    assert line == "Once Tide has moved: In the open. Can shoot Tide. Seen by Tide, who can shoot it."


def test_a_deployment_and_a_sheet_say_it_too():
    battle = field(("Ash", 0, (10, 40), 30), ("Tide", 1, (28, 18), 6))
    placing = Deploy(seat=0, units=["Ash"]).preview(battle, 0, Declaration(command="Place", to="12,18"))
    assert placing.endswith("In the open. Out of the enemy's sight.")
    assert "Seen by Ash, who can shoot it." in board.sheet(battle, battle.units["Tide"])
