"""Facts that every game shares. Each ruleset adds its own, and words them in its narration."""

from typing import Literal

from engine.stored import Seat, Stored


class Event(Stored):
    rule: str | None = None
    """The id of the rule that made this happen."""


class Outcome(Stored):
    winners: list[Seat]
    reason: str
    scores: dict[Seat, int] = {}
    played_out: bool = True
    """False when the game was called off, so that no winner does not mean a draw."""


class Seated(Event):
    event: Literal["seated"] = "seated"
    seat: Seat


class Left(Event):
    event: Literal["left"] = "left"
    seat: Seat


class Enlisted(Event):
    event: Literal["enlisted"] = "enlisted"
    seat: Seat
    units: list[str]


class Configured(Event):
    event: Literal["configured"] = "configured"
    setting: str
    value: str


class Started(Event):
    event: Literal["started"] = "started"
    commitment: str


class TimedOut(Event):
    event: Literal["timed-out"] = "timed-out"
    seat: Seat


class Finished(Event):
    """A declared command or maneuver is over: done, failed or cancelled."""

    event: Literal["finished"] = "finished"
    name: str


class GameOver(Event):
    event: Literal["game-over"] = "game-over"
    outcome: Outcome


CommonEvent = Seated | Left | Enlisted | Configured | Started | TimedOut | Finished | GameOver
