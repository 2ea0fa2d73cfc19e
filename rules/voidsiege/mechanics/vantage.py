"""What a place means to a unit that stands there, if nobody else moves."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from rules.voidsiege.mechanics import battlefield, scoring
from rules.voidsiege.model import terrain
from rules.voidsiege.model.battle import Battle, Objective, Unit, opponent
from rules.voidsiege.model.geometry import Point, within

Claim = Literal["holds", "contests", "denied", "threatens", "raids"]
"""A unit is denied an objective that it is near enough to hold, but too far from to contest."""


class Vantage(NamedTuple):
    """Every list of enemies is sorted by name."""

    cover: int
    claims: dict[str, Claim]
    """By the objective's name."""
    engaged_with: list[str]
    can_shoot: list[str]
    shot_by: list[str]
    seen_by: list[str]
    hidden_from: list[str]


def vantage(battle: Battle, unit: Unit, at: Point | None = None) -> Vantage:
    """From `at`, or else from where the unit stands."""
    if at is not None:
        battle = supposing(battle, unit, at)
        unit = battle.units[unit.name]
    enemies = sorted(battle.standing(opponent(unit.seat)), key=lambda enemy: enemy.name)
    in_sight = [enemy for enemy in enemies if sees(battle, enemy, unit)]
    seen_by = [enemy.name for enemy in in_sight]
    return Vantage(
        cover=battlefield.cover(battle, unit),
        claims={each.name: claim for each in battle.objectives for claim in _claims(battle, unit, each)},
        engaged_with=sorted(battlefield.engaged_with(battle, unit)),
        can_shoot=[enemy.name for enemy in in_sight if can_shoot(battle, unit, enemy)],
        shot_by=[enemy.name for enemy in in_sight if can_shoot(battle, enemy, unit)],
        seen_by=seen_by,
        hidden_from=[enemy.name for enemy in enemies if enemy.name not in seen_by],
    )


def supposing(battle: Battle, unit: Unit, at: Point) -> Battle:
    """The battle with this unit moved. It shares all else with the real one, so it is only for reading."""
    moved = unit.but()
    supposed = battle.model_copy(update={"units": battle.units | {unit.name: moved}})
    supposed.relocate(moved, at)
    return supposed


def sees(battle: Battle, one: Unit, other: Unit) -> bool:
    for first, second, seen in battle.sight:
        if {first, second} == {one.name, other.name}:
            return seen
    return terrain.in_the_way(battle.terrain, one.at, other.at) is None


def can_shoot(battle: Battle, unit: Unit, target: Unit) -> bool:
    """Whether range, sight and engagement allow it. Restrictions and CP are left aside, since they pass."""
    weapon = max(battlefield.weapons(unit, melee=False), key=lambda each: each.range or 0, default=None)
    if weapon is None or "edge" in (unit.place, target.place):
        return False
    return battlefield.obstacle_to_shot(battle, unit, weapon, unit.at, target) is None


def _claims(battle: Battle, unit: Unit, objective: Objective) -> Iterator[Claim]:
    for way in battle.scenario.scoring:
        if way == "raid":
            if scoring.base_to_raid(battle, unit) is objective:
                yield "raids"
        elif not within(unit.at, objective.at, scoring.SCORES_WITHIN[way]):
            continue
        elif way == "hq":
            if objective.owner == opponent(unit.seat):
                yield "threatens"
        elif way in ("wall", "citadel") or battlefield.holds(battle, unit.seat, objective, scoring.SCORES_WITHIN[way]):
            yield "holds"
        else:
            yield "contests" if within(unit.at, objective.at, battlefield.CONTESTS_WITHIN) else "denied"
