"""What special rules and scenario rules do to a unit."""

from typing import Literal

from engine.timing.events import Event
from rules.voidsiege.model.battle import BoostStat


class WillUsed(Event):
    event: Literal["will-used"] = "will-used"
    unit: str
    dropped: str
    die: int | None = None
    """None in table mode, where the players make the test."""
    needs: int = 0
    lost: int = 0


class HordeReturned(Event):
    event: Literal["horde-returned"] = "horde-returned"
    unit: str
    dice: list[int]
    returned: int


class ToxicTested(Event):
    event: Literal["toxic-tested"] = "toxic-tested"
    unit: str
    source: str
    die: int
    needs: int
    passed: bool


class FissureSpread(Event):
    event: Literal["fissure-spread"] = "fissure-spread"
    unit: str
    damage_dice: int


class MarkChanged(Event):
    event: Literal["mark-changed"] = "mark-changed"
    unit: str
    before: int
    after: int


class Dragged(Event):
    event: Literal["dragged"] = "dragged"
    unit: str
    toward: str


class HostGained(Event):
    event: Literal["host-gained"] = "host-gained"
    unit: str
    held: int


class HostSpent(Event):
    event: Literal["host-spent"] = "host-spent"
    unit: str
    cancelled: int


class SchismRolled(Event):
    event: Literal["schism-rolled"] = "schism-rolled"
    unit: str
    die: int
    stat: BoostStat
    gain: int


class LodeValued(Event):
    event: Literal["lode-valued"] = "lode-valued"
    unit: str
    objective: str
    die: int
    value: int


class ThreatRegained(Event):
    event: Literal["threat-regained"] = "threat-regained"
    unit: str
    threat: int


SpecialEvent = (
    WillUsed
    | HordeReturned
    | ToxicTested
    | FissureSpread
    | MarkChanged
    | Dragged
    | HostGained
    | HostSpent
    | SchismRolled
    | LodeValued
    | ThreatRegained
)
