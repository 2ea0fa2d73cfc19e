"""The few places that a move is worth ending in, and why. The menus offer them, and the opponent searches them."""

import math
from collections.abc import Callable, Iterable, Iterator

from rules.voidsiege.mechanics import battlefield
from rules.voidsiege.mechanics.battlefield import CONTESTS_WITHIN
from rules.voidsiege.mechanics.scoring import SCORES_WITHIN
from rules.voidsiege.model import terrain
from rules.voidsiege.model.battle import Battle, Unit, opponent
from rules.voidsiege.model.commands import Command
from rules.voidsiege.model.geometry import Point, along, approach, on_table, within
from rules.voidsiege.model.places import Place, Reason

_SPACING = 2.0
_MARGIN = 0.15
"""More than rounding to a tenth of an inch can shift a point."""
_BEARINGS = [(math.cos(turn * math.tau / 12), math.sin(turn * math.tau / 12)) for turn in range(12)]
_MOST_OBJECTIVES, _MOST_PIECES, _MOST_FOES = 3, 2, 2


def places(battle: Battle, unit: Unit, command: Command, target: Unit | None = None) -> list[Place]:
    """Return distinct legal ends of this move, other than staying. With a `target`, each has a shot at it."""
    if not battlefield.reach(unit, command):
        return []
    found: dict[Point, Place] = {}
    for place in _Survey(battle, unit, command, target).places():
        found.setdefault(place.at, place)
    return [place for place in found.values() if not within(place.at, unit.at, _MARGIN)]


def _range(unit: Unit) -> float:
    return max((weapon.range or 0 for weapon in battlefield.weapons(unit, melee=False)), default=0)


class _Survey:
    """Each reason sorts some points by preference and takes the first that will do, since sight is dear to test."""

    def __init__(self, battle: Battle, unit: Unit, command: Command, target: Unit | None) -> None:
        self.battle, self.unit, self.command, self.target = battle, unit, command, target
        self.reach = battlefield.reach(unit, command)
        self.foes = sorted(
            (foe for foe in battle.standing(opponent(unit.seat)) if foe.present), key=lambda foe: self._gap(foe.at)
        )
        self.guns = [(foe.at, _range(foe) + unit.marked) for foe in self.foes if _range(foe)]
        self.walls = [piece for piece in battle.terrain if piece.blocks_sight]
        entrances = [(piece, piece.just_inside(unit.at)) for piece in battle.terrain]
        self.entrances = sorted((each for each in entrances if self._in_reach(each[1])), key=lambda e: self._gap(e[1]))
        x, y = unit.at
        radii = (self.reach - _MARGIN / 2, self.reach / 2)
        ring = [(x + dx * radius, y + dy * radius) for radius in radii for dx, dy in _BEARINGS]
        self.points = self._rounded([*(at for _, at in self.entrances), *ring])

    def places(self) -> Iterator[Place]:
        yield from self._objectives()
        yield from self._cover()
        for foe in [self.target] if self.target else self.foes[:_MOST_FOES]:
            yield from self._firing(foe)
        if self.foes:
            yield from self._hidden()
            foe = self.target or self.foes[0]
            yield from self._toward(foe.name, foe.at, _SPACING + _MARGIN)
            yield from self._away(self.foes[0])

    def _objectives(self) -> Iterator[Place]:
        scoring = min((SCORES_WITHIN[way] for way in self.battle.scenario.scoring), default=SCORES_WITHIN["hold"])
        for objective in sorted(self.battle.objectives, key=lambda each: self._gap(each.at))[:_MOST_OBJECTIVES]:
            goal = objective.at
            points = self._rounded([self._straight(goal, CONTESTS_WITHIN - _MARGIN), self._straight(goal, 0)])
            points += self._rounded(piece.just_inside(goal) for piece, _ in self.entrances) + self.points
            near = [at for at in points if within(at, goal, scoring)]
            near.sort(
                key=lambda at: (not within(at, goal, CONTESTS_WITHIN), -terrain.cover_at(self.battle.terrain, at))
            )
            yield from self._first(near, "objective", objective.name) or self._toward(objective.name, goal, 0)

    def _cover(self) -> Iterator[Place]:
        pieces = [(piece, at) for piece, at in self.entrances if piece.cover and not piece.holds(self.unit.at)]
        goals = [each.at for each in self.battle.objectives] or [foe.at for foe in self.foes] or [self.unit.at]
        goal = min(goals, key=self._gap)
        for piece, entrance in pieces[:_MOST_PIECES]:
            points = self._rounded([piece.just_inside(goal), self._straight(piece.centre, 0), entrance])
            yield from self._first(filter(piece.holds, points), "cover", piece.name)

    def _firing(self, foe: Unit) -> Iterator[Place]:
        """Where it can shoot this enemy: unanswered if that can be, and otherwise from cover or from far off."""
        farthest = _range(self.unit) + foe.marked
        if not _range(self.unit) or self._gap(foe.at) > farthest + self.reach:
            return
        points = self._rounded([along(foe.at, self.unit.at, farthest - _MARGIN)]) + self.points
        points = [at for at in points if within(at, foe.at, farthest)]
        beyond = [at for at in points if not any(within(at, gun, reach) for gun, reach in self.guns)]
        points.sort(key=lambda at: (-terrain.cover_at(self.battle.terrain, at), self._gap(at)))
        if safe := self._first(beyond, "outranges", foe.name, lambda at: self._can_shoot(at, foe)):
            yield from safe
        elif not self._can_shoot(self.unit.at, foe):
            yield from self._first(points, "firing", foe.name, lambda at: self._can_shoot(at, foe))

    def _hidden(self) -> list[Place]:
        if not self.walls or self.target:
            return []
        return self._first(sorted(self.points, key=self._gap), "hidden", "", self._is_hidden)

    def _toward(self, name: str, goal: Point, short: float) -> list[Place]:
        """Straight there or, where cover would stop a Run, round it."""
        points = self._rounded([self._straight(goal, short)]) + self.points
        nearer = [at for at in points if short - _MARGIN <= math.dist(at, goal) < self._gap(goal) - _MARGIN]
        return self._first(sorted(nearer, key=lambda at: math.dist(at, goal)), "toward", name)

    def _away(self, foe: Unit) -> list[Place]:
        points = self._rounded([along(self.unit.at, foe.at, _MARGIN / 2 - self.reach)]) + self.points
        farther = [at for at in points if math.dist(at, foe.at) > self._gap(foe.at) + _MARGIN]
        return self._first(sorted(farther, key=lambda at: -math.dist(at, foe.at)), "away", foe.name)

    def _first(
        self, points: Iterable[Point], reason: Reason, about: str, suits: Callable[[Point], bool] = lambda _: True
    ) -> list[Place]:
        return next(([Place(at, reason, about)] for at in points if suits(at) and self._is_open(at)), [])

    def _is_open(self, at: Point) -> bool:
        """Whether the move would end there, on nobody's token, clear of a fight and with its shot."""
        if battlefield.engaged_with(self.battle, self.unit, at):
            return False
        if any(within(at, each.at, 1) for each in self.battle.standing(self.unit.seat) if each is not self.unit):
            return False
        if self.command.stops_at_cover and terrain.end_of_run(self.battle.terrain, self.unit.at, at)[1]:
            return False
        return self.target is None or self._can_shoot(at, self.target)

    def _can_shoot(self, at: Point, foe: Unit) -> bool:
        gun = max(battlefield.weapons(self.unit, melee=False), key=lambda weapon: weapon.range or 0, default=None)
        return gun is not None and battlefield.obstacle_to_shot(self.battle, self.unit, gun, at, foe) is None

    def _is_hidden(self, at: Point) -> bool:
        return all(terrain.in_the_way(self.walls, foe.at, at) for foe in self.foes)

    def _straight(self, goal: Point, short: float) -> Point:
        """Return the point as far that way as it can go, which rounding will not put out of reach."""
        end = approach(self.unit.at, goal, self.reach, short)
        return end if self._rounded([end]) else approach(self.unit.at, goal, self.reach - _MARGIN / 2, short)

    def _rounded(self, points: Iterable[Point]) -> list[Point]:
        """Round the points to a tenth of an inch, and keep those in reach."""
        return [at for x, y in points if self._in_reach(at := (round(x, 1), round(y, 1)))]

    def _in_reach(self, at: Point) -> bool:
        return within(self.unit.at, at, self.reach) and on_table(at)

    def _gap(self, at: Point) -> float:
        return math.dist(self.unit.at, at)
