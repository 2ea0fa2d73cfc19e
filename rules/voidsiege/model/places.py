"""A point on the table, with the reason to go there."""

from typing import Literal, NamedTuple

from rules.voidsiege.model.geometry import Point

Reason = Literal[
    "objective", "cover", "outranges", "firing", "hidden", "toward", "away", "stay", "facing", "north", "south", "back"
]


class Place(NamedTuple):
    at: Point
    """To a tenth of an inch, so `geometry.spot` writes it exactly."""
    reason: Reason
    about: str = ""
    """The objective, piece of terrain or enemy that the reason speaks of."""
