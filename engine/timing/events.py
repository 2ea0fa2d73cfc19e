"""Facts that every game shares. Each ruleset adds its own, and words them in its narration."""

from typing import Any, Literal

from engine.common.stored import Seat, Stored

UndoObstacle = Literal["rolled", "answered", "retried"]


class Event(Stored):
    rule: str | None = None
    """The id of the rule that made this happen."""


class Outcome(Stored):
    winners: list[Seat]
    cause: str = ""
    """A tag for why the game ended: one of the engine's, or one that its ruleset words."""
    about: list[Seat] = []
    figure: int = 0
    reason: str = ""
    """Format 1 kept the cause in words. They are read only when there is no `cause`."""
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
    to: Any = None
    value: str = ""
    """Only in format 1, which kept the new value as words."""


class Started(Event):
    event: Literal["started"] = "started"
    commitment: str


class Reseeded(Event):
    event: Literal["reseeded"] = "reseeded"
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


class Proposed(Event):
    event: Literal["proposed"] = "proposed"
    seat: Seat
    request: dict[str, Any] = {}
    """The action that is asked for."""
    obstacle: UndoObstacle | None = None
    wish: str = ""
    """Only in format 1, which kept the request as words."""


class Considered(Event):
    event: Literal["considered"] = "considered"
    seat: Seat
    agreed: bool


class Undone(Event):
    event: Literal["undone"] = "undone"
    seat: Seat
    since: int
    """The first entry of the log that no longer counts."""


class ClocksChanged(Event):
    event: Literal["clocks-changed"] = "clocks-changed"
    paused: bool
    absent: Seat | None = None


class Extended(Event):
    event: Literal["extended"] = "extended"
    seat: Seat
    seconds: int
    left: int


class Intervened(Event):
    event: Literal["intervened"] = "intervened"
    how: Literal["substitute", "stand-in", "closed"]
    seat: Seat


class Narrated(Event):
    event: Literal["narrated"] = "narrated"
    seat: Seat
    words: str


CommonEvent = (
    Seated
    | Left
    | Enlisted
    | Configured
    | Started
    | Reseeded
    | TimedOut
    | Finished
    | GameOver
    | Proposed
    | Considered
    | Undone
    | ClocksChanged
    | Extended
    | Intervened
    | Narrated
)
