"""What it is worth to a side for a unit to stand somewhere, in the forecast's measure of average units."""

import math
from typing import NamedTuple

from rules.voidsiege.mechanics import battlefield, scoring
from rules.voidsiege.model.battle import Battle, Objective, Unit, opponent
from rules.voidsiege.model.geometry import TABLE, Point

_OBJECTIVE, _ON_THE_WAY, _AN_INCH_TO_A_FIGHT = 0.9, 0.7, 0.007
_HOLDING = 2
"""Close enough to hold any objective, and to deny it to the enemy."""


class Goal(NamedTuple):
    objective: Objective
    weight: float
    """Below zero for one that would score past an exact goal."""


def goals(battle: Battle, seat: int) -> list[Goal]:
    scenario, found = battle.scenario, []
    for objective in battle.objectives:
        weight = _OBJECTIVE
        if "raid" in scenario.scoring and objective.owner == seat:
            continue
        if "citadel" in scenario.scoring:
            weight *= (0.5 if objective.owner == seat else 1) * battle.turn / scoring.last_turn(battle)
        if "wall" in scenario.scoring:
            weight /= 2
        if scenario.exact and battle.vp[seat] + (objective.value or 0) > (scenario.goal or 0):
            weight = -3 * _OBJECTIVE
        found.append(Goal(objective, weight))
    return found


def for_objectives(battle: Battle, unit: Unit, at: Point, wanted: list[Goal]) -> float:
    """Each objective counts once, for whichever of the side's units is nearest to it."""
    places = [at, *(each.at for each in battle.standing(unit.seat) if each is not unit)]
    total = 0.0
    for objective, weight in wanted:
        gap = min(math.dist(place, objective.at) for place in places) - _HOLDING
        if gap <= 0.01:
            total += weight
        elif weight > 0:
            total += weight * _ON_THE_WAY * (1 - gap / TABLE)
    return total


def for_fighting(battle: Battle, unit: Unit, at: Point) -> float:
    """Zero where it has an enemy in range and in sight, and less for each inch that it has still to go."""
    foes = [foe for foe in battle.standing(opponent(unit.seat)) if foe.place == "table"]
    if not foes:
        return 0
    nearest = min(foes, key=lambda foe: math.dist(at, foe.at))
    gap = math.dist(at, nearest.at)
    gun = max(battlefield.weapons(unit, melee=False), key=lambda weapon: weapon.range or 0, default=None)
    if gun and battlefield.obstacle_to_shot(battle, unit, gun, at, nearest) is None:
        return 0
    return -_AN_INCH_TO_A_FIGHT * gap
