"""Terrain: simple shapes that give cover, stop a Run and block line of sight."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Self

import shapely
from pydantic import Field, model_validator

from engine.common.names import Name
from engine.uploads.user_files import UserTable
from rules.voidsiege.model.geometry import TABLE, Point, along

Inches = Annotated[float, Field(ge=0, le=TABLE)]
_SKIN = 0.01


class Piece(UserTable):
    name: Name
    box: tuple[Inches, Inches, Inches, Inches] | None = None
    """Two opposite corners."""
    circle: tuple[Inches, Inches, Inches] | None = None
    """Its centre and radius."""
    cover: int = Field(1, ge=0, le=10)
    blocks_sight: bool = False

    @model_validator(mode="after")
    def _has_one_shape(self) -> Self:
        if (self.box is None) == (self.circle is None) or not self.shape.area:
            raise ValueError("give it either a box of two corners or a circle of centre and radius, with some size")
        return self

    @property
    def shape(self) -> shapely.Polygon:
        return _shape(self.box or self.circle or ())

    @property
    def centre(self) -> Point:
        return self.shape.centroid.x, self.shape.centroid.y

    @property
    def corners(self) -> list[Point]:
        return [(x, y) for x, y, *_ in self.shape.exterior.coords]

    def holds(self, point: Point) -> bool:
        return bool(shapely.intersects_xy(self.shape, *point))


@lru_cache(maxsize=1024)
def _shape(figures: tuple[float, ...]) -> shapely.Polygon:
    if len(figures) == 3:
        return shapely.Point(figures[:2]).buffer(figures[2])
    return shapely.box(figures[0], figures[1], figures[2], figures[3])


def cover_at(pieces: Sequence[Piece], point: Point) -> int:
    return max((piece.cover for piece in pieces if piece.holds(point)), default=0)


def in_the_way(pieces: Sequence[Piece], a: Point, b: Point) -> Piece | None:
    """What blocks sight. A unit inside a piece can see out of it, and be seen."""
    between = (piece for piece in pieces if piece.blocks_sight and not piece.holds(a) and not piece.holds(b))
    return next((piece for piece in between if a != b and shapely.LineString([a, b]).crosses(piece.shape)), None)


def end_of_run(pieces: Sequence[Piece], start: Point, end: Point) -> tuple[Point, Piece | None]:
    """Where a Run stops, and the cover that stopped it. It may leave the cover that it starts in."""
    if start == end:
        return end, None
    stops = []
    for piece in pieces:
        inside = shapely.LineString([start, end]).intersection(piece.shape)
        if piece.cover and inside.length and not piece.holds(start):
            stops.append((inside.distance(shapely.Point(start)), piece))
    gap, stopper = min(stops, key=lambda stop: stop[0], default=(math.inf, None))
    return (along(start, end, max(0, gap - _SKIN)), stopper) if stopper else (end, None)
