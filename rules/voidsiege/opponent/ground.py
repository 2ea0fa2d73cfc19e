"""What a position is worth to a side, in the forecast's measure of average units."""

import math
from typing import NamedTuple

from rules.voidsiege.mechanics import scoring
from rules.voidsiege.model.battle import SEATS, Battle, Objective, opponent
from rules.voidsiege.model.geometry import SLACK, TABLE, Point
from rules.voidsiege.opponent.outline import Field, Outline

_A_POINT, _A_LAST_POINT, _PAST_THE_GOAL = 0.8, 2.0, -10.0
_ON_THE_WAY, _IN_PLACE, _AN_INCH_TO_A_FIGHT, _GOING_FIRST = 0.7, 0.15, 0.012, 0.05
_HOLDING = 2
"""Close enough to hold any objective, and to deny it to the enemy."""


class Goal(NamedTuple):
    objective: Objective
    weight: float


def goals(battle: Battle, seat: int) -> list[Goal]:
    """The objectives that are worth heading for."""
    scenario, found = battle.scenario, []
    for objective in battle.objectives:
        weight = 1.0
        if "raid" in scenario.scoring and objective.owner == seat:
            continue
        if "citadel" in scenario.scoring:
            weight *= (0.5 if objective.owner == seat else 1) * battle.turn / scoring.last_turn(battle)
        if "wall" in scenario.scoring:
            weight /= 2
        if not (scenario.exact and battle.vp[seat] + (objective.value or 0) > (scenario.goal or 0)):
            found.append(Goal(objective, weight))
    return found


class Ground:
    def __init__(self, field: Field) -> None:
        self.field, battle = field, field.battle
        self.goals = [goals(battle, seat) for seat in SEATS]
        self.last = bool(battle.scenario.number) and battle.turn >= scoring.last_turn(battle)
        self.a_point = _A_LAST_POINT if self.last else _A_POINT
        self._scoring = battle.scenario.scoring if battle.turn >= battle.scenario.scores_from else []
        self._exact = battle.scenario.goal if battle.scenario.exact else None
        self._ranges = [max((gun.range or 0 for gun in guns), default=0) for guns in field.guns]

    def value(self, outline: Outline, seat: int) -> float:
        """As if the turn ended now."""
        total = self.strength(outline, seat) + self.score(outline, seat)
        if self.last:
            return total
        foe = opponent(seat)
        total += self.objectives(outline, seat) - self.objectives(outline, foe) + self.fighting(outline, seat)
        leads = self.field.battle.settings.last_goes_first and outline.last_spender == seat
        return total + (_GOING_FIRST if leads else 0)

    def strength(self, outline: Outline, seat: int) -> float:
        each = zip(outline.health, self.field.worth, self.field.seats, strict=True)
        return sum(health * worth if side == seat else -health * worth for health, worth, side in each)

    def score(self, outline: Outline, seat: int) -> float:
        """The worth of this turn's VP, less the enemy's."""
        if not self._scoring:
            return 0
        return self.a_point * (self.points(outline, seat) - self.points(outline, opponent(seat)))

    def points(self, outline: Outline, seat: int) -> float:
        """The mean of what `scoring.awards_at_turn_end` would give."""
        battle, foe, total = self.field.battle, opponent(seat), 0.0
        for name in self._scoring:
            if name == "wall":
                manned = [_near(outline, seat, each.at, 3) for each in battle.objectives]
                none = math.prod(1 - each for each in manned)
                total += math.prod(manned) - 2 * none if seat == battle.first else 1 - none
                continue
            for each in battle.objectives:
                if name == "hold" and (near := _near(outline, seat, each.at, 3)):
                    total += near * (1 - _near(outline, foe, each.at, 2))
                elif name == "lode" and each.value:
                    total += each.value * _near(outline, seat, each.at, 2) * (1 - _near(outline, foe, each.at, 2))
                elif name == "hq" and each.owner == seat:
                    total -= 3 * _near(outline, foe, each.at, 6)
                elif name == "citadel" and self.last:
                    total += (1 if each.owner == seat else 2) * _near(outline, seat, each.at, 3)
        return _PAST_THE_GOAL if self._exact and battle.vp[seat] + total > self._exact + SLACK else total

    def objectives(self, outline: Outline, seat: int) -> float:
        """For the turns to come. Each objective counts once, for whichever of the side's units is best placed."""
        total = 0.0
        for objective, weight in self.goals[seat]:
            best = 0.0
            for unit in self.field.sides[seat]:
                gap = math.dist(outline.at[unit], objective.at) - _HOLDING
                placed = _ON_THE_WAY + _IN_PLACE if gap <= 0.01 else _ON_THE_WAY * (1 - gap / TABLE)
                best = max(best, placed * min(1, 2 * outline.alive[unit]))
            total += weight * best
        return total

    def fighting(self, outline: Outline, seat: int) -> float:
        return sum(outline.alive[unit] * self.to_a_fight(outline, unit) for unit in self.field.sides[seat])

    def to_a_fight(self, outline: Outline, unit: int) -> float:
        """Zero where it has an enemy in range and in sight, and less for each inch that it has still to go."""
        at, nearest = outline.at[unit], math.inf
        for foe in self.field.sides[opponent(self.field.seats[unit])]:
            gap = math.dist(at, outline.at[foe])
            if outline.alive[foe] and gap <= self._ranges[unit] and self.field.sees(at, outline.at[foe]):
                return 0
            nearest = min(nearest, gap)
        return -_AN_INCH_TO_A_FIGHT * nearest if nearest < math.inf else 0


def _near(outline: Outline, seat: int, place: Point, inches: float) -> float:
    """The chance that one of the side's units still stands this close."""
    nobody, inches = 1.0, inches + SLACK
    for unit in outline.field.sides[seat]:
        if math.dist(outline.at[unit], place) <= inches:
            nobody *= 1 - outline.alive[unit]
    return 1 - nobody
