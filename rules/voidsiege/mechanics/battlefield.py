"""Questions about the battlefield. Declaration and resolution ask the same ones."""

import math

from engine.common.stored import Seat
from rules.voidsiege.mechanics import special_rules, triggers
from rules.voidsiege.model import obstacles, terrain
from rules.voidsiege.model.battle import Battle, Declared, Objective, Unit, opponent
from rules.voidsiege.model.commands import Command
from rules.voidsiege.model.events import Resolve
from rules.voidsiege.model.geometry import SLACK, EndOfMove, Point, along, within
from rules.voidsiege.model.obstacles import Obstacle
from rules.voidsiege.model.profiles import Weapon

CONTACT = 1.0
"""A Charge succeeds this close to its target."""
CONTESTS_WITHIN = 2
"""An enemy this close to an objective keeps it from being held."""


def reach(unit: Unit, command: Command) -> float:
    return unit.profile.move * command.move


def end_of_move(battle: Battle, declared: Declared) -> EndOfMove:
    """As much of a declared move as is legal from where the unit now stands, since Drag may have shifted it."""
    unit, command = battle.actor(declared), battle.commands[declared.command]
    end = EndOfMove(declared.to or unit.at, declared.limit, declared.stopped_by)
    if not within(unit.at, end.at, reach(unit, command)):
        end = EndOfMove(along(unit.at, end.at, reach(unit, command)), "reach")
    return short_of_cover(battle, unit, command, end)


def short_of_cover(battle: Battle, unit: Unit, command: Command, end: EndOfMove) -> EndOfMove:
    if not command.stops_at_cover:
        return end
    at, piece = terrain.end_of_run(battle.terrain, unit.at, end.at)
    return EndOfMove(at, stopped_by=piece.name) if piece else end


def engaged_with(battle: Battle, unit: Unit, at: Point | None = None) -> list[str]:
    spot, seat, limit = at or unit.at, unit.seat, battle.settings.engagement + SLACK
    units = battle.units.values()
    return [each.name for each in units if each.seat != seat and math.dist(spot, each.at) <= limit and each.present]


def _is_under_way(battle: Battle, declared: Declared) -> bool:
    """Whether it is the original command, already declared.

    Command Timing has that resolve in full, or continue after an exception. So our ruling on engagement can bar
    its declaration, but a response that comes into contact cannot cancel it.
    """
    return any(declared is original for original in battle.exchange.declared[:1])


def obstacle_to_beginning(battle: Battle, of: int) -> Obstacle | None:
    """For a command of the open exchange: its unit has fallen, or the attack that it guards against has failed."""
    declared = battle.exchange.declared[of]
    if not battle.actor(declared).models:
        return obstacles.Destroyed(unit=battle.actor(declared).name)
    if of == 0:
        return None
    answered = battle.exchange.declared[of - 1]
    if answered.attack_failed and triggers.timing(battle.commands[declared.command], answered) == "before-attack":
        return obstacles.NoLongerNeeded()
    return None


def fallen_side(battle: Battle, declared: Declared) -> Obstacle | None:
    for unit in (battle.actor(declared), battle.target(declared)):
        if not unit.models:
            return obstacles.Destroyed(unit=unit.name, rule="vs.life.partial")
    return None


def obstacle_to_acting(battle: Battle, declared: Declared) -> Obstacle | None:
    """An engaged unit may only Move, Defend or Charge whoever it is engaged with."""
    unit = battle.actor(declared)
    if not unit.models:
        return obstacles.Destroyed(unit=unit.name)
    foes = [] if _is_under_way(battle, declared) else engaged_with(battle, unit)
    allowed = declared.target in foes if declared.charge else battle.commands[declared.command].while_engaged
    return obstacles.Engaged(unit=unit.name, foe=foes[0]) if foes and not allowed else None


def obstacle_to_shot(
    battle: Battle, unit: Unit, weapon: Weapon, start: Point, target: Unit, extra: float = 0, under_way: bool = False
) -> Obstacle | None:
    """What would stop this unit shooting from `start`, with `extra` inches added to its range."""
    farthest = (weapon.range or 0) + target.marked + extra
    if not within(start, target.at, farthest):
        distance = math.dist(start, target.at)
        return obstacles.OutOfRange(target=target.name, distance=distance, weapon=weapon.name, reach=farthest)
    if not under_way and (foes := engaged_with(battle, unit, start)):
        return obstacles.Engaged(unit=unit.name, foe=foes[0], after_moving=start != unit.at)
    for one, other, seen in battle.sight:
        if start == unit.at and {one, other} == {unit.name, target.name}:
            return None if seen else obstacles.RuledUnseen(unit=unit.name, target=target.name)
    if piece := terrain.in_the_way(battle.terrain, start, target.at):
        return obstacles.SightBlocked(piece=piece.name, target=target.name)
    return None


def obstacle_to_attack(battle: Battle, declared: Declared) -> Obstacle | None:
    """What stops a declared attack, from where both units now stand."""
    unit, target = battle.actor(declared), battle.target(declared)
    if not declared.charge:
        weapon = unit.weapon(declared.weapon or "")
        extra = extra_range(unit, declared)
        return obstacle_to_shot(battle, unit, weapon, unit.at, target, extra, _is_under_way(battle, declared))
    if within(unit.at, target.at, CONTACT):
        return None
    return obstacles.FallsShort(target=target.name, distance=math.dist(unit.at, target.at))


def attack_distance(battle: Battle, declared: Declared) -> float:
    """How far a Charge has to go, or the range of a shot from where it will be fired."""
    start = battle.actor(declared).at
    if declared.to and not declared.charge:
        start = declared.to
    return math.dist(start, battle.target(declared).at)


def extra_range(unit: Unit, declared: Declared) -> int:
    """How much farther than its weapon the best-boosted model still standing can reach."""
    return max((boost.gain for boost in declared.boosts[: unit.models] if boost.stat == "range"), default=0)


def weapons(unit: Unit, melee: bool) -> list[Weapon]:
    return [weapon for weapon in unit.profile.weapons if (weapon.att if melee else weapon.rof)]


def near(battle: Battle, seat: Seat, objective: Objective, distance: float) -> bool:
    return any(within(unit.at, objective.at, distance) for unit in battle.standing(seat))


def holds(battle: Battle, seat: Seat, objective: Objective, distance: float) -> bool:
    return near(battle, seat, objective, distance) and not near(battle, opponent(seat), objective, CONTESTS_WITHIN)


def barred(battle: Battle, seat: Seat) -> bool:
    """From spending threat points and from Rally."""
    return battle.scenario.holder_barred and any(holds(battle, seat, each, 3) for each in battle.objectives)


def reinforced(battle: Battle, unit: Unit) -> bool:
    return battle.scenario.reinforced and any(within(unit.at, each.at, 3) for each in battle.objectives)


def cover(battle: Battle, unit: Unit) -> int:
    by_objective = 3 if reinforced(battle, unit) else 0
    return max(unit.cover, terrain.cover_at(battle.terrain, unit.at), by_objective)


def cover_bonus(battle: Battle, unit: Unit) -> int:
    return cover(battle, unit) if unit.dug_in or battle.settings.cover_always else 0


def standing_resolve(battle: Battle, unit: Unit) -> int:
    poisoned = special_rules.poisoners(battle, unit)
    return unit.profile.resolve - 1 if poisoned else unit.profile.resolve


def resolve_in_pieces(battle: Battle, unit: Unit) -> Resolve:
    base = unit.profile.resolve
    return Resolve(base, standing_resolve(battle, unit) - base, int(unit.guarded), cover_bonus(battle, unit))


def resolve(battle: Battle, unit: Unit) -> int:
    """Resolve against an attack made now."""
    return sum(resolve_in_pieces(battle, unit))


def passes_test(roll: int, attribute: int) -> bool:
    return roll <= attribute and roll != 6
