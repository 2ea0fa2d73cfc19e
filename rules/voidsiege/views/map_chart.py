"""A sheet to draw part of the table on: its scale, its grid and legend, and the room that is left for words."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import shapely
from PIL import Image, ImageDraw

from engine.render.drawing import length, write
from rules.voidsiege.mechanics.areas import Area
from rules.voidsiege.model.geometry import COLUMNS, SQUARE, TABLE, Point

WIDTH, MARGIN, LEGEND_ROW = 720, 32, 34
# A phone may show the picture 300 pixels wide, and these at 11 and 10.
NAME, SMALL = 27, 24
PAPER, GROUND, FINE, GRID, INK, FAINT = "#15171c", "#3a414a", "#3f4750", "#535c68", "#f8f6f0", "#b9bfc9"
_AROUND, _CLOSEST, _FLATTEST = 3.0, 22.0, 0.62
"""Inches left around what must be shown, the fewest inches across, and the least height for a width of 1."""
_OVERHANG = 2.0
"""Inches shown beyond the table, for a token on its edge."""
_SWATCH = 26

Box = tuple[float, float, float, float]


class Entry(NamedTuple):
    """One item of the legend."""

    look: Literal["area", "line", "dashes", "ring"]
    colour: str
    words: str


@dataclass(frozen=True)
class Frame:
    """The part of the table that is shown."""

    corner: Point
    inch: float
    """In pixels."""
    height: int

    @classmethod
    def around(cls, points: Sequence[Point], tallest: int) -> "Frame":
        """Close in on these points. It moves in whole inches, so that a small move seldom shifts the picture."""
        spans = [
            (max(-_OVERHANG, math.floor(min(axis) - _AROUND)), min(TABLE + _OVERHANG, math.ceil(max(axis) + _AROUND)))
            for axis in zip(*points, strict=True)
        ]
        across, down = (high - low for low, high in spans)
        inch = min((WIDTH - MARGIN) / max(across, _CLOSEST), tallest / down)
        height = round(max(down * inch, min(tallest, WIDTH * _FLATTEST)))
        left, top = map(_start, spans, ((WIDTH - MARGIN) / inch, height / inch))
        return cls((left, top), inch, height)

    @property
    def box(self) -> Box:
        return MARGIN, MARGIN, WIDTH, MARGIN + self.height

    def pixel(self, point: Sequence[float]) -> Point:
        return MARGIN + (point[0] - self.corner[0]) * self.inch, MARGIN + (point[1] - self.corner[1]) * self.inch

    def shows(self, point: Point) -> bool:
        return overlap(around(self.pixel(point), 0, 0), self.box)


def _start(span: tuple[float, float], shown: float) -> float:
    """Centre the span, but show no more than need be of what lies beyond the table."""
    if shown > TABLE + 2 * _OVERHANG:
        return (TABLE - shown) / 2
    return min(max((sum(span) - shown) / 2, -_OVERHANG), TABLE + _OVERHANG - shown)


def around(at: Point, half_width: float, half_height: float) -> Box:
    return at[0] - half_width, at[1] - half_height, at[0] + half_width, at[1] + half_height


def overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


class Chart:
    def __init__(self, points: Sequence[Point], legend: Iterable[Entry]) -> None:
        self.legend = _in_rows(legend)
        self.frame = Frame.around(points, WIDTH - MARGIN - LEGEND_ROW * len(self.legend))
        self.image = Image.new("RGB", (WIDTH, MARGIN + self.frame.height + LEGEND_ROW * len(self.legend)), PAPER)
        self.pen = ImageDraw.Draw(self.image, "RGBA")
        self._opaque = ImageDraw.Draw(self.image)  # It is quicker, since it blends nothing.
        self.taken: list[Box] = []
        """What nothing else may be drawn over."""
        self.avoided: list[Box] = []
        """What words keep off if they can."""
        self._ground()

    def _ground(self) -> None:
        (left, top), (right, bottom) = self.frame.pixel((0, 0)), self.frame.pixel((TABLE, TABLE))
        self._opaque.rectangle((left, top, right, bottom), GROUND)
        for inch in sorted(range(int(TABLE) + 1), key=lambda inch: inch % SQUARE == 0):
            colour, width = (FINE, 1) if inch % SQUARE else (GRID, 2)
            x, y = self.frame.pixel((inch, inch))
            if 0 < x < self.image.width + 1:
                self._opaque.line((x, top, x, bottom), colour, width)
            if 0 < y < self.image.height + 1:
                self._opaque.line((left, y, right, y), colour, width)

    def fill(self, area: Area, colour: str, opacity: float) -> None:
        for polygon in _polygons(area):
            if not polygon.interiors:
                self.pen.polygon(self._pixels(polygon.exterior), f"{colour}{round(255 * opacity):02x}")
                continue
            mask = Image.new("L", self.image.size)
            ImageDraw.Draw(mask).polygon(self._pixels(polygon.exterior), round(255 * opacity))
            for hole in polygon.interiors:
                ImageDraw.Draw(mask).polygon(self._pixels(hole), 0)
            self.image.paste(colour, mask=mask)

    def outline(self, area: Area, colour: str, width: int, dashed: bool = False) -> None:
        for polygon in _polygons(area):
            for ring in (polygon.exterior, *polygon.interiors):
                if not dashed:
                    self.pen.line(self._pixels(ring), colour, width)
                    continue
                count = 2 * max(6, round(ring.length * self.frame.inch / 22))
                ends = shapely.line_interpolate_point(ring, [n / count for n in range(count)], normalized=True)
                pixels = [self.frame.pixel(point) for point in shapely.get_coordinates(ends).tolist()]
                for dash in zip(pixels[::2], pixels[1::2], strict=True):
                    self.pen.line(dash, colour, width)

    def _pixels(self, shape: Area) -> list[Point]:
        return [self.frame.pixel(point) for point in shapely.get_coordinates(shape).tolist()]

    def is_free(self, box: Box) -> bool:
        left, top, right, bottom = self.frame.box
        inside = box[0] >= left and box[1] >= top and box[2] <= right and box[3] <= bottom
        return inside and not any(overlap(box, other) for other in self.taken)

    def room_near(self, at: Point, half: float) -> Point:
        """Take the nearest place for something that would otherwise hide another."""
        for ring in (0, 10, 20, 30, 40, *range(52, 200, 16)):
            for turn in range(8 if ring else 1):
                near = at[0] + ring * math.cos(turn * math.pi / 4), at[1] + ring * math.sin(turn * math.pi / 4)
                if self.is_free(box := around(near, half, half)):
                    self.taken.append(box)
                    return near
        return at

    def room_for_words(self, words: str, size: int, at: Point, clear: float) -> Point | None:
        """Take a place for words, right beside something that needs `clear` pixels around `at`."""
        wide, high = length(words, size) / 2 + 2, size / 2 + 1
        aside, down, slide = clear + wide + 2, clear + high + 1, max(0, wide - clear)
        steps = [(x, y) for x in (0, slide, -slide) for y in (down, -down)]
        steps[2:2] = [(aside, 0), (-aside, 0)]
        steps += [(x, y) for y in (high / 2, -high / 2, high, -high) for x in (aside, -aside)]
        places = [(at[0] + x, at[1] + y) for x, y in ([] if clear else [(0, 0)]) + steps]
        nearby, own = around(at, aside + wide, down + high), around(at, 0, 0)
        others = [box for box in self.avoided if overlap(nearby, box) and not overlap(own, box)]
        best, fewest = None, math.inf
        for box in filter(self.is_free, (around(place, wide, high) for place in places)):
            if (crossed := sum(overlap(box, other) for other in others)) < fewest:
                best, fewest = box, crossed
            if not crossed:
                break
        if best is None:
            return None
        left, top, *_ = best
        self.taken.append(best)
        return left + wide, top + high

    def write(self, at: Point, words: str, size: int, colour: str) -> None:
        write(self.image, at, words, size, colour, "mm", halo=PAPER)

    def finish(self) -> Image.Image:
        """Draw the margins, over whatever ran into them."""
        bottom = self.frame.box[3]
        for strip in ((0, 0, WIDTH, MARGIN - 1), (0, 0, MARGIN - 1, bottom), (0, bottom, WIDTH, WIDTH)):
            self._opaque.rectangle(strip, PAPER)
        for number, letter in enumerate(COLUMNS):
            x, y = self.frame.pixel(((number + 0.5) * SQUARE,) * 2)
            if MARGIN + 8 < x < WIDTH - 8:
                write(self.image, (x, MARGIN / 2 - 1), letter, SMALL, FAINT, "mm")
            if MARGIN + 8 < y < bottom - 8:
                write(self.image, (MARGIN / 2, y), str(number + 1), SMALL, FAINT, "mm")
        for inch in range(0, int(TABLE) + 1, 2 * SQUARE):
            x, y = self.frame.pixel((inch, inch))
            if MARGIN < x < WIDTH - 16:
                write(self.image, (x, MARGIN / 2), f'{inch}"', 17, FAINT, "mm")
            if MARGIN < y < bottom - 8:
                write(self.image, (MARGIN / 2, y), f'{inch}"', 17, FAINT, "mm")
        for row, entries in enumerate(self.legend):
            for left, entry in entries:
                self._explain(entry, left, bottom + (row + 0.5) * LEGEND_ROW)
        return self.image

    def _explain(self, entry: Entry, left: float, y: float) -> None:
        box = around((left + 10, y), 10, 10)
        if entry.look == "area":
            self.pen.rectangle(box, entry.colour, GRID)
        elif entry.look == "ring":
            self.pen.ellipse(box, outline=entry.colour, width=3)
        else:
            for start, end in [(0, 20)] if entry.look == "line" else [(0, 7), (13, 20)]:
                self.pen.line((left + start, y, left + end, y), entry.colour, 4)
        write(self.image, (left + _SWATCH, y - 2), entry.words, SMALL, FAINT, "lm")


def _in_rows(legend: Iterable[Entry]) -> list[list[tuple[float, Entry]]]:
    """Lay the legend out, giving each entry its left edge."""
    rows: list[list[tuple[float, Entry]]] = []
    left = math.inf
    for entry in dict.fromkeys(legend):
        wide = _SWATCH + length(entry.words, SMALL)
        if left + wide > WIDTH - 4:
            rows.append([])
            left = 8
        rows[-1].append((left, entry))
        left += wide + 16
    return rows


def _polygons(area: Area) -> Iterator[shapely.Polygon]:
    return (part for part in shapely.get_parts(area) if isinstance(part, shapely.Polygon) and not part.is_empty)
