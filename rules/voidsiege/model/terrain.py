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
Figures = tuple[float, ...]
"""A shape as it is written. Geometry is slow, so its answers are kept by this."""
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


@lru_cache(maxsize=1024)
def _shape(figures: Figures) -> shapely.Polygon:
    if len(figures) == 3:
        return shapely.Point(figures[:2]).buffer(figures[2])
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
    """The places, in their layout, of the shapes that a line touches."""
    return sorted(tree.query(shapely.linestrings([a, b]), predicate="intersects").tolist())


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
    for piece in _between(pieces, a, b):
        if piece.blocks_sight and not piece.holds(a) and not piece.holds(b) and _crosses(piece.figures, a, b):
            return piece
    return None


def end_of_run(pieces: Sequence[Piece], start: Point, end: Point) -> tuple[Point, Piece | None]:
    """Where a Run stops, and the cover that stopped it. It may leave the cover that it starts in."""
    stops = []
    for piece in _between(pieces, start, end):
        if piece.cover and not piece.holds(start) and (entry := _entry(piece.figures, start, end)) is not None:
            stops.append((entry, piece))
    gap, stopper = min(stops, key=lambda stop: stop[0], default=(math.inf, None))
    return (along(start, end, max(0, gap - _SKIN)), stopper) if stopper else (end, None)
