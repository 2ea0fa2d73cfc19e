"""Places given from where something stands: a compass point with inches, or an offset. North is the top."""

import math
import re
from typing import NamedTuple

from engine.common.names import fold
from engine.common.typed_text import normalise
from rules.voidsiege.model.geometry import SQUARES, Point

_NAMES = {
    (0, -1): ("n", "north", "up", "北", "上"),
    (1, -1): ("ne", "northeast", "北東"),
    (1, 0): ("e", "east", "right", "東", "右"),
    (1, 1): ("se", "southeast", "南東"),
    (0, 1): ("s", "south", "down", "南", "下"),
    (-1, 1): ("sw", "southwest", "南西"),
    (-1, 0): ("w", "west", "left", "西", "左"),
    (-1, -1): ("nw", "northwest", "北西"),
}
_COMPASS = {name: way for way, names in _NAMES.items() for name in names}
_INCHES = r"(\d{1,9}(?:\.\d{1,9})?|\.\d{1,9})"
_UNIT = r"\s*(?:\"|in\b|inch(?:es)?\b|インチ)?"
_WAY = r"([a-z][a-z -]{0,10}?|[東西南北上下左右]{1,2})[へに]?"
_BEARING = re.compile(rf"(?:{_INCHES}{_UNIT}\s*)?{_WAY}(?:[\s,]*(?<!-){_INCHES}{_UNIT})?", re.I)
_OFFSET = re.compile(rf"[(\[]?\s*([+-]?){_INCHES}\s*[,;、 ]\s*([+-]?){_INCHES}\s*[)\]]?")


class Bearing(NamedTuple):
    way: Point
    """An inch in that direction."""
    inches: float | None


def bearing(typed: str) -> Bearing | None:
    """Read `north 4`, `4 north`, `NE 5` or `west`. `E4` is a square, and `E 4` is four inches east."""
    words = normalise(typed)
    found = _BEARING.fullmatch(words)
    if not found or words.upper() in SQUARES or (found[1] and found[3]) or fold(found[2]) not in _COMPASS:
        return None
    across, down = _COMPASS[fold(found[2])]
    length, inches = math.hypot(across, down), found[1] or found[3]
    return Bearing((across / length, down / length), float(inches) if inches else None)


def relative(start: Point, typed: str) -> Point | None:
    """Return where a bearing with inches leads, or an offset, which is an x,y with a sign."""
    if (found := bearing(typed)) and found.inches is not None:
        return shifted(start, found.way, found.inches)
    offset = _OFFSET.fullmatch(normalise(typed))
    if offset and (offset[1] or offset[3]):
        return shifted(start, (float(offset[1] + offset[2]), float(offset[3] + offset[4])), 1)
    return None


def shifted(start: Point, way: Point, times: float) -> Point:
    return round(start[0] + way[0] * times, 9), round(start[1] + way[1] * times, 9)
