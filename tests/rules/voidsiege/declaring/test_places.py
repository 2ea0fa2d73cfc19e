import random

import pytest

from engine.common.answers import Declaration
from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.declaring.places import places
from rules.voidsiege.model import terrain
from rules.voidsiege.model.battle import Objective
from rules.voidsiege.model.geometry import spot, within
from rules.voidsiege.model.terrain import Piece
from tests.support.voidsiege_forces import ASH, CINDER, TIDE, ash, cinder, skirmish, tide

WALL = Piece(name="Wall", box=(20.5, 20, 21.5, 28), blocks_sight=True)
WOOD = Piece(name="Wood", circle=(15, 24, 2))


def field(red, blue, *pieces):
    battle = skirmish([red], [blue])[0].state
    battle.terrain = list(pieces)
    return battle


def by_reason(battle, unit, command):
    return {each.reason: each.at for each in places(battle, battle.units[unit], battle.commands[command])}


@pytest.mark.parametrize("command", ["Move", "Run"])
def test_a_place_gets_a_shot_past_a_thin_wall(command):
    battle = field(ash(10), tide(14), WALL)
    found = places(battle, battle.units[TIDE], battle.commands[command])
    assert any(not terrain.in_the_way([WALL], each.at, (20, 24)) for each in found if each.reason != "away")


def test_the_longer_gun_is_offered_a_place_beyond_the_reply():
    at = by_reason(field(cinder(0), tide(26)), CINDER, "Move")["outranges"]
    assert within(at, (36, 24), 24) and not within(at, (36, 24), 18)


def test_a_move_may_enter_cover_and_a_run_may_not():
    battle = field(ash(0), tide(30), WOOD)
    assert WOOD.holds(by_reason(battle, ASH, "Move")["cover"])
    assert "cover" not in by_reason(battle, ASH, "Run")


def test_every_place_is_legal_exact_and_true_to_its_reason():
    rng, reasons = random.Random(1), set()
    battle = field(ash(0), cinder(12), WALL, WOOD)
    battle.objectives = [Objective(name="Mast", at=(24, 18))]
    unit, foe = battle.units[ASH], battle.units[CINDER]
    foe.profile = foe.profile.model_copy(update={"weapons": battle.units[ASH].profile.weapons[1:]})
    for _ in range(60):
        unit.at, foe.at = ((rng.uniform(0, 35), rng.uniform(10, 48)) for _ in range(2))
        if within(unit.at, foe.at, battle.settings.engagement):
            continue
        for command, target in (("Move", None), ("Run", None), ("Advance", foe)):
            for at, reason, _ in places(battle, unit, battle.commands[command], target):
                draft = Declaration(command=command, unit=ASH, target=target and target.name, to=spot(at))
                assert Declaring(battle, 0).validate(draft).to == at
                assert reason != "hidden" or terrain.in_the_way(battle.terrain, foe.at, at)
                assert reason != "cover" or terrain.cover_at(battle.terrain, at)
                assert reason != "objective" or within(at, (24, 18), 3)
                reasons.add(reason)
    assert reasons >= {"objective", "cover", "outranges", "hidden", "toward", "away"}
