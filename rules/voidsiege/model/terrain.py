"""Terrain: simple shapes that give cover, stop a Run and block line of sight."""

import math
from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Annotated, NamedTuple, Self

import shapely
from pydantic import Field, model_validator

from engine.common.language import tr
from engine.common.names import Name
from engine.uploads.user_files import UserTable
from rules.voidsiege.model.geometry import TABLE, Point, along, approach, on_table

Inches = Annotated[float, Field(ge=0, le=TABLE)]
Figures = tuple[float, ...]
"""A shape as it is written. Geometry is slow, so its answers are kept by this."""
_SKIN = 0.01
_INSET = 0.2
_HAIR = 0.005
"""A line gets past terrain only with this much room on one side of it, so a seam is no gap."""
_ARC_SEGMENTS = 64
"""Enough that circles which touch leave less than a hair between them."""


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
            raise ValueError(tr("give it either a box of two corners or a circle of centre and radius, with some size"))
        return self

    @property
    def figures(self) -> Figures:
        return self.box or self.circle or ()

    @property
    def shape(self) -> shapely.Polygon:
        return _shape(self.figures)

    @property
    def centre(self) -> Point:
        return _centre(self.figures)

    @property
    def corners(self) -> list[Point]:
        return [(x, y) for x, y, *_ in self.shape.exterior.coords]

    def holds(self, point: Point) -> bool:
        return _holds(self.figures, point)

    def just_inside(self, point: Point) -> Point:
        """Return the nearest point to this one that is clearly within the piece."""
        if self.circle:
            centre = self.circle[:2]
            return approach(centre, point, max(0, self.circle[2] - _INSET))
        x1, y1, x2, y2 = self.figures
        return _between_sides(point[0], x1, x2), _between_sides(point[1], y1, y2)


def _between_sides(value: float, one: float, other: float) -> float:
    middle, room = (one + other) / 2, max(0, abs(one - other) / 2 - _INSET)
    return min(middle + room, max(middle - room, value))


class _Meeting(NamedTuple):
    """A piece that a line meets, and how far along the line."""

    distance: float
    piece: Piece


_distance = attrgetter("distance")


@lru_cache(maxsize=1024)
def _shape(figures: Figures) -> shapely.Polygon:
    if len(figures) == 3:
        return shapely.Point(figures[:2]).buffer(figures[2], quad_segs=_ARC_SEGMENTS)
    return shapely.box(figures[0], figures[1], figures[2], figures[3])


@lru_cache(maxsize=1024)
def _centre(figures: Figures) -> Point:
    centroid = _shape(figures).centroid
    return centroid.x, centroid.y


@lru_cache(maxsize=8192)
def _holds(figures: Figures, point: Point) -> bool:
    return bool(shapely.intersects_xy(_shape(figures), *point))


@lru_cache(maxsize=64)
def _tree(layout: tuple[Figures, ...]) -> shapely.STRtree:
    return shapely.STRtree([_shape(figures) for figures in layout])


@lru_cache(maxsize=16384)
def _touched(tree: shapely.STRtree, a: Point, b: Point) -> list[int]:
    """The places, in their layout, of the shapes within a hair of a line."""
    return sorted(tree.query(shapely.linestrings([a, b]), predicate="dwithin", distance=_HAIR).tolist())


def _between(pieces: Sequence[Piece], a: Point, b: Point) -> list[Piece]:
    if not pieces or a == b:
        return []
    tree = _tree(tuple([piece.box or piece.circle or () for piece in pieces]))
    return [pieces[place] for place in _touched(tree, a, b)]


@lru_cache(maxsize=16384)
def _entry(figures: Figures, a: Point, b: Point) -> float | None:
    """How far from `a` a line enters a shape, or None if it only grazes a corner."""
    inside = shapely.intersection(shapely.linestrings([a, b]), _shape(figures))
    return float(inside.distance(shapely.points(a))) if inside.length else None


@lru_cache(maxsize=16384)
def _crosses(figures: Figures, a: Point, b: Point) -> bool:
    return bool(shapely.crosses(shapely.linestrings([a, b]), _shape(figures)))


def cover_at(pieces: Sequence[Piece], point: Point) -> int:
    return max((piece.cover for piece in pieces if piece.holds(point)), default=0)


def in_the_way(pieces: Sequence[Piece], a: Point, b: Point) -> Piece | None:
    """What blocks sight. A unit inside a piece can see out of it, and be seen."""
    walls = [piece for piece in _between(pieces, a, b) if piece.blocks_sight and not (piece.holds(a) or piece.holds(b))]
    for wall in walls:
        if _crosses(wall.figures, a, b):
            return wall
    seam = _seam(walls, a, b)
    return seam.piece if seam else None


def end_of_run(pieces: Sequence[Piece], start: Point, end: Point) -> tuple[Point, Piece | None]:
    """Where a Run stops, and the cover that stopped it. It may leave the cover that it starts in."""
    cover = [piece for piece in _between(pieces, start, end) if piece.cover and not piece.holds(start)]
    stops = [stop for stop in (_first_met(cover, start, end), _seam(cover, start, end)) if stop]
    # A piece's outline is part of it, so a Run cannot end there either.
    stops += [_Meeting(math.dist(start, end), piece) for piece in cover if piece.holds(end)]
    if not stops:
        return end, None
    first = min(stops, key=_distance)
    return along(start, end, max(0, first.distance - _SKIN)), first.piece


def _first_met(pieces: Sequence[Piece], a: Point, b: Point) -> _Meeting | None:
    met = [_Meeting(entry, piece) for piece in pieces if (entry := _entry(piece.figures, a, b)) is not None]
    return min(met, key=_distance, default=None)


def _seam(pieces: Sequence[Piece], a: Point, b: Point) -> _Meeting | None:
    """Where a line has been shut in on both sides, by two pieces or by one and the table's edge."""
    if not pieces:
        return None
    scale = _HAIR / math.dist(a, b)
    across, down = (a[1] - b[1]) * scale, (b[0] - a[0]) * scale
    met = []
    for side in (1, -1):
        start, end = ((x + side * across, y + side * down) for x, y in (a, b))
        if meeting := _first_met(pieces, start, end):
            met.append(meeting)
        elif on_table(((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)):
            return None
    return max(met, key=_distance, default=None)
