"""What the players entered themselves: with /ref, in a file of house rules, or from their own table."""

from typing import Any, Literal

from engine.common.stored import Seat
from engine.timing.events import Event
from rules.voidsiege.model.geometry import Point

Tally = Literal["points", "vp", "threat"]


class FigureCorrected(Event):
    event: Literal["figure-corrected"] = "figure-corrected"
    unit: str
    figure: str
    before: int
    after: int


class TallyCorrected(Event):
    event: Literal["tally-corrected"] = "tally-corrected"
    seat: Seat
    tally: Tally
    before: int
    after: int


class PlaceCorrected(Event):
    event: Literal["place-corrected"] = "place-corrected"
    unit: str
    at: Point


class RestrictionsCorrected(Event):
    event: Literal["restrictions-corrected"] = "restrictions-corrected"
    unit: str
    restrictions: list[str]


class StatsCorrected(Event):
    event: Literal["stats-corrected"] = "stats-corrected"
    unit: str
    typed: str


class UnitAdded(Event):
    event: Literal["unit-added"] = "unit-added"
    unit: str
    seat: Seat
    at: Point


class SightRuled(Event):
    event: Literal["sight-ruled"] = "sight-ruled"
    unit: str
    other: str
    seen: bool


class TurnCorrected(Event):
    event: Literal["turn-corrected"] = "turn-corrected"
    turn: int


class ScoreEntered(Event):
    event: Literal["score-entered"] = "score-entered"
    seat: Seat
    points: int
    total: int


class ScoreReopened(Event):
    event: Literal["score-reopened"] = "score-reopened"
    vp: list[int]


class UnitDestroyed(Event):
    event: Literal["unit-destroyed"] = "unit-destroyed"
    unit: str


class Amended(Event):
    event: Literal["amended"] = "amended"
    commands: dict[str, dict[str, Any]]
    """The keys that the file gave for each command."""
    terrain: list[str]


CorrectionEvent = (
    FigureCorrected
    | TallyCorrected
    | PlaceCorrected
    | RestrictionsCorrected
    | StatsCorrected
    | UnitAdded
    | SightRuled
    | TurnCorrected
    | ScoreEntered
    | ScoreReopened
    | UnitDestroyed
    | Amended
)
