"""Why a command or an attack cannot happen. The same facts refuse a declaration and fail a resolution."""

from typing import Annotated, Literal

from pydantic import Field

from engine.common.stored import Stored


class Destroyed(Stored):
    obstacle: Literal["destroyed"] = "destroyed"
    unit: str
    rule: str = "vs.gap.apply"


class Engaged(Stored):
    obstacle: Literal["engaged"] = "engaged"
    unit: str
    foe: str
    after_moving: bool = False
    rule: str = "vs.gap.melee"


class OutOfRange(Stored):
    obstacle: Literal["out-of-range"] = "out-of-range"
    target: str
    distance: float
    weapon: str
    reach: float
    rule: str = "vs.shoot.legal"


class RuledUnseen(Stored):
    obstacle: Literal["ruled-unseen"] = "ruled-unseen"
    unit: str
    target: str
    rule: str = "vs.los"


class SightBlocked(Stored):
    obstacle: Literal["sight-blocked"] = "sight-blocked"
    piece: str
    target: str
    rule: str = "vs.gap.terrain"


class FallsShort(Stored):
    obstacle: Literal["falls-short"] = "falls-short"
    target: str
    distance: float
    rule: str = "vs.cmd.charge"


class NoLongerNeeded(Stored):
    """The attack that it was to go ahead of has already failed."""

    obstacle: Literal["no-longer-needed"] = "no-longer-needed"
    rule: str = "vs.gap.exception-slot"


class ReportedFailed(Stored):
    """In table mode, its player said so."""

    obstacle: Literal["reported-failed"] = "reported-failed"
    rule: str = "vs.turn.override"


Obstacle = Annotated[
    Destroyed | Engaged | OutOfRange | RuledUnseen | SightBlocked | FallsShort | NoLongerNeeded | ReportedFailed,
    Field(discriminator="obstacle"),
]
