"""Reach, sight and scoring as areas of the table, for drawing. The rules themselves ask about one point at a time."""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from rules.voidsiege.mechanics import battlefield, special_rules
from rules.voidsiege.mechanics.scoring import SCORES_WITHIN
from rules.voidsiege.model.battle import Battle, Objective, Unit
from rules.voidsiege.model.commands import Command
from rules.voidsiege.model.geometry import TABLE, Point

Area = BaseGeometry
WHOLE_TABLE = shapely.box(0, 0, TABLE, TABLE)
_FAR = 4 * TABLE
_ARC_SEGMENTS = 32


class Ring(NamedTuple):
    """A distance from an objective's centre that matters to the score."""

    inches: float
    does: Literal["scores", "contests", "costs"]


class Threat(NamedTuple):
    """The farthest that one command carries an attack."""

    command: Command
    inches: float
    area: Area


def disc(centre: Point, inches: float) -> Area:
    return shapely.Point(centre).buffer(inches, quad_segs=_ARC_SEGMENTS)


def reachable(battle: Battle, unit: Unit, command: Command) -> Area:
    """Find where this command can end the unit's move."""
    area = whole = disc(unit.at, battlefield.reach(unit, command)) & WHOLE_TABLE
    for piece in battle.terrain if command.stops_at_cover else ():
        if piece.cover and not piece.holds(unit.at) and whole.intersects(piece.shape):
            area -= piece.shape | _behind(piece.shape, unit.at)
    return area


def hidden(battle: Battle, eye: Point) -> Area:
    """Find what terrain hides from a point. A unit inside a piece can see out of it, and be seen."""
    walls = [piece for piece in battle.terrain if piece.blocks_sight and not piece.holds(eye)]
    return shapely.union_all([_behind(wall.shape, eye) - wall.shape for wall in walls]) & WHOLE_TABLE


def _behind(shape: shapely.Polygon, eye: Point) -> Area:
    """Every piece is convex, so its shadow is the wedge beyond its two outermost corners."""
    ahead = math.atan2(shape.centroid.y - eye[1], shape.centroid.x - eye[0])

    def bearing(corner: Point) -> float:
        return math.remainder(math.atan2(corner[1] - eye[1], corner[0] - eye[0]) - ahead, math.tau)

    corners = sorted(shapely.get_coordinates(shape).tolist(), key=bearing)
    first, last = bearing(corners[0]), bearing(corners[-1])
    angles = [ahead + turn for turn in (first, (first + last) / 2, last)]
    far = [(eye[0] + _FAR * math.cos(angle), eye[1] + _FAR * math.sin(angle)) for angle in angles]
    return shapely.MultiPoint([corners[0], *far, corners[-1]]).convex_hull


def open_commands(battle: Battle, unit: Unit) -> Iterator[Command]:
    """List the commands that the unit could be given in an activation, as it stands now."""
    may_drop = int(special_rules.has(special_rules.WILL, unit))
    engaged = battlefield.engaged_with(battle, unit)
    for command in battle.commands.values():
        blocked = len(command.restrictions.all.intersection(unit.restrictions)) > may_drop and not command.never_blocked
        stuck = (engaged and not command.while_engaged) or (unit.place == "edge" and not command.move)
        if "activation" in command.triggers and not blocked and not stuck:
            yield command


def distinct_moves(battle: Battle, unit: Unit) -> list[Command]:
    """List the first open command for each reach that the unit has, the shortest first."""
    found: dict[tuple[float, bool], Command] = {}
    for command in open_commands(battle, unit):
        if battlefield.reach(unit, command):
            found.setdefault((command.move, command.stops_at_cover), command)
    return [found[key] for key in sorted(found)]


def longest_range(unit: Unit) -> float:
    return max((weapon.range or 0 for weapon in battlefield.weapons(unit, melee=False)), default=0)


def threat(battle: Battle, unit: Unit, charge: bool) -> Threat | None:
    """Find how far it could move and then fight, or move and then shoot if it had a line of sight."""
    beyond = battlefield.CONTACT if charge else longest_range(unit)
    commands = [each for each in open_commands(battle, unit) if (each.carries_charge if charge else each.attack)]
    if not commands or not beyond or battlefield.engaged_with(battle, unit):
        return None
    stands = shapely.union_all([shapely.Point(unit.at), *(reachable(battle, unit, each) for each in commands)])
    farthest = max(commands, key=lambda each: each.move)
    area = stands.buffer(beyond, quad_segs=_ARC_SEGMENTS) & WHOLE_TABLE
    return Threat(farthest, battlefield.reach(unit, farthest) + beyond, area)


def rings(battle: Battle, objective: Objective) -> list[Ring]:
    """List an objective's zones, the widest first."""
    scoring = battle.scenario.scoring
    found = [Ring(SCORES_WITHIN["hq"], "costs")] if "hq" in scoring and objective.owner is not None else []
    found += [Ring(SCORES_WITHIN[way], "scores") for way in scoring if way != "hq"]
    if "hold" in scoring or "lode" in scoring:
        found.append(Ring(battlefield.CONTESTS_WITHIN, "contests"))
    return found
