"""Points on the table, in inches from its top left corner."""

import math
from functools import lru_cache
from typing import Literal, NamedTuple

from engine.common.language import tr

Point = tuple[float, float]
TABLE = 48.0
SLACK = 1e-6
DEPLOYMENT = 12.0
COLUMNS, SQUARE = "ABCDEFGH", 6
SQUARES: dict[str, Point] = {
    f"{letter}{row + 1}": ((column + 0.5) * SQUARE, (row + 0.5) * SQUARE)
    for column, letter in enumerate(COLUMNS)
    for row in range(len(COLUMNS))
}


Limit = Literal["reach", "table-edge", "spacing"]


class EndOfMove(NamedTuple):
    """Where a move ends and, if that is short of where it was sent, the limit or the cover that stops it."""

    at: Point
    limit: Limit | None = None
    stopped_by: str | None = None


def within(a: Point, b: Point, inches: float) -> bool:
    return math.dist(a, b) <= inches + SLACK


def on_table(point: Point) -> bool:
    return all(-SLACK <= value <= TABLE + SLACK for value in point)


def along(start: Point, toward: Point, inches: float) -> Point:
    """`inches` from `start` on the line through `toward`, stopping at the table's edge. Negative is away."""
    gap = math.dist(start, toward)
    if gap == 0:
        return start
    dx, dy = ((end - begin) / gap * inches for begin, end in zip(start, toward, strict=True))
    room = [((TABLE if d > 0 else 0) - at) / d for at, d in zip(start, (dx, dy), strict=True) if d]
    share = min([1.0, *room])
    return round(start[0] + dx * share, 9), round(start[1] + dy * share, 9)


def approach(start: Point, goal: Point, reach: float, short: float = 0) -> Point:
    """As near to `goal` as `reach` allows, stopping `short` inches from it."""
    return along(start, goal, max(0, min(reach, math.dist(start, goal) - short)))


def from_edge(seat: int, depth: float, y: float) -> Point:
    """Red's edge is on the left and Blue's on the right."""
    return (TABLE - depth if seat else depth), y


def inches(length: float) -> str:
    return tr('{length:g}"', length=round(length, 2))


def spot(point: Point) -> str:
    return ",".join(f"{round(value, 1) + 0:g}" for value in point)


def square(point: Point) -> str:
    column, row = (min(len(COLUMNS) - 1, max(0, int(value // SQUARE))) for value in point)
    return f"{COLUMNS[column]}{row + 1}"


@lru_cache(maxsize=1024)
def place(point: Point) -> str:
    """As the map shows it: the square, and the inches across and down."""
    return f"{square(point)} ({spot(point)})"
