"""Where units and objectives may be put."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import shapely

from engine.common.answers import Arrow
from engine.common.language import sentences
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from rules.voidsiege.declaring.bearings import shifted
from rules.voidsiege.mechanics.areas import Area, disc
from rules.voidsiege.model.battle import Battle
from rules.voidsiege.model.geometry import TABLE, Point, from_edge, inches, spot
from rules.voidsiege.model.places import Place, Reason
from rules.voidsiege.model.words import tr

SPACING = 2.0
_HAIR = 0.05
_FLANKS: dict[Reason, float] = {"north": 8, "south": TABLE - 8}


@dataclass(frozen=True)
class Zone:
    seat: Seat
    depth: tuple[float, float]
    others: dict[str, Point]
    apart: float
    rule: str
    margin: float = 0

    def allows(self, point: Point) -> bool:
        depth = from_edge(self.seat, *point)[0]
        inside = self.depth[0] <= depth <= self.depth[1] and self.margin <= point[1] <= TABLE - self.margin
        return inside and self._crowder(point) is None

    def area(self) -> Area:
        """It is a hair wider than the zone, so that a zone along one line can be seen."""
        left, right = sorted(from_edge(self.seat, depth, 0)[0] for depth in self.depth)
        area: Area = shapely.box(left - _HAIR, self.margin, right + _HAIR, TABLE - self.margin)
        return area - shapely.union_all([disc(at, self.apart) for at in self.others.values()])

    def check(self, name: str, point: Point) -> None:
        if self.allows(point):
            return
        left, right = sorted(from_edge(self.seat, depth, 0)[0] for depth in self.depth)
        crowder, nearest = self._crowder(point), self.nearest(point)
        if crowder:
            fault = tr(
                "{name} cannot go at {spot}, which is too near {other}.", name=name, spot=spot(point), other=crowder
            )
        else:
            fault = tr("{name} cannot go at {spot}.", name=name, spot=spot(point))
        x, y = _span(left, right), _span(self.margin, TABLE - self.margin)
        if self.apart:
            gap = inches(round(self.apart))
            where = tr("It may stand where x is {x} and y is {y}, clear of the others by {gap}.", x=x, y=y, gap=gap)
        else:
            where = tr("It may stand where x is {x} and y is {y}.", x=x, y=y)
        advice = tr("The nearest such place is {spot}.", spot=spot(nearest))
        refusal = Refusal(sentences(fault, where, advice), self.rule)
        refusal.nearest = spot(nearest) if self.allows(nearest) else None
        raise refusal

    def nudged(self, start: Point, arrow: Arrow, step: float) -> Point | None:
        """Return the point a step that way, stopping at the zone's edge and hopping over whatever stands there."""
        left, right = sorted(from_edge(self.seat, depth, 0)[0] for depth in self.depth)
        for steps in range(1, math.ceil(TABLE / step)):
            x, y = shifted(start, arrow, step * steps)
            at = round(min(right, max(left, x)), 1), round(min(TABLE - self.margin, max(self.margin, y)), 1)
            if at != start and self.allows(at):
                return at
        return None

    def places(self, now: Point, battle: Battle, for_unit: bool) -> list[Place]:
        """List where it stands now, and a few other places in the zone."""
        found = [Place(now, "stay")]
        if for_unit:
            front = from_edge(self.seat, self.depth[1], now[1])
            cover = [Place(each.just_inside(front), "cover", each.name) for each in battle.terrain if each.cover]
            found += [each for each in cover if self.allows(each.at)][:2]
            found += [Place(self.nearest(each.at), "facing", each.name) for each in battle.objectives[:3]]
        found += [Place(self.nearest((now[0], y)), side) for side, y in _FLANKS.items()]
        found.append(Place(self.nearest(from_edge(self.seat, self.depth[0] + 1, now[1])), "back"))
        distinct: list[Place] = []
        for place in found:
            x, y = place.at
            at = round(x, 1), round(y, 1)
            if self.allows(at) and all(math.dist(at, each.at) >= SPACING for each in distinct):
                distinct.append(place._replace(at=at))
        return distinct

    def nearest(self, wanted: Point) -> Point:
        if self.allows(wanted):
            return wanted
        return next(filter(self.allows, sorted(self._grid(), key=lambda point: math.dist(point, wanted))), wanted)

    def _grid(self) -> Iterator[Point]:
        depths = range(math.ceil(self.depth[0]), int(self.depth[1]) + 1)
        return (from_edge(self.seat, depth, y) for depth in depths for y in range(int(TABLE) + 1))

    def _crowder(self, point: Point) -> str | None:
        return next((name for name, at in self.others.items() if math.dist(at, point) < self.apart - 1e-9), None)


def _span(low: float, high: float) -> str:
    return f"{low:g}" if low == high else tr("{low:g} to {high:g}", low=low, high=high)
