"""Where units and objectives may be put."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from engine.common.refusal import Refusal
from engine.common.stored import Seat
from rules.voidsiege.model.geometry import TABLE, Point, from_edge, inches, spot

SPACING = 2.0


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

    def check(self, name: str, point: Point) -> None:
        if self.allows(point):
            return
        left, right = sorted(from_edge(self.seat, depth, 0)[0] for depth in self.depth)
        across = f"x is {left:g}" if left == right else f"x is {left:g} to {right:g}"
        crowder = self._crowder(point)
        raise Refusal(
            f"{name} cannot go at {spot(point)}{f', which is too near {crowder}' if crowder else ''}. It may stand "
            f"where {across} and y is {self.margin:g} to {TABLE - self.margin:g}"
            f"{f', clear of the others by {inches(round(self.apart))}' if self.apart else ''}. "
            f"The nearest such place is {spot(self.nearest(point))}.",
            self.rule,
        )

    def nearest(self, wanted: Point) -> Point:
        if self.allows(wanted):
            return wanted
        return next(filter(self.allows, sorted(self._grid(), key=lambda point: math.dist(point, wanted))), wanted)

    def _grid(self) -> Iterator[Point]:
        depths = range(math.ceil(self.depth[0]), int(self.depth[1]) + 1)
        return (from_edge(self.seat, depth, y) for depth in depths for y in range(int(TABLE) + 1))

    def _crowder(self, point: Point) -> str | None:
        return next((name for name, at in self.others.items() if math.dist(at, point) < self.apart - 1e-9), None)
