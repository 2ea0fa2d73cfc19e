"""What happens between battles."""

from typing import Literal

from rules.nechronica.model.campaign import PhaseName, RepairPool
from rules.nechronica.model.events import Fact


class PhaseBegan(Fact):
    event: Literal["phase-began"] = "phase-began"
    phase: PhaseName
    repairs_lost: int = 0


class KarmaStated(Fact):
    event: Literal["karma-stated"] = "karma-stated"
    goal: str
    doll: str | None


class KarmaWithdrawn(Fact):
    event: Literal["karma-withdrawn"] = "karma-withdrawn"
    goal: str


class KarmaMet(Fact):
    event: Literal["karma-met"] = "karma-met"
    goal: str
    dolls: list[str]


class FavorChanged(Fact):
    event: Literal["favor-changed"] = "favor-changed"
    unit: str
    before: int
    after: int
    cause: Literal["karma", "necromancer", "spent"]


class RepairsSet(Fact):
    event: Literal["repairs-set"] = "repairs-set"
    left: dict[RepairPool, int]


class Mended(Fact):
    event: Literal["mended"] = "mended"
    unit: str
    part: str
    other_parts: list[str] = []
    """Those that were repaired along with it."""
    swapped_for: str | None = None
    left: dict[RepairPool, int] | None = None
    """What remains in the party's pools, if one of them paid."""


class Gained(Fact):
    event: Literal["gained"] = "gained"
    unit: str
    name: str


class FetterDropped(Fact):
    event: Literal["fetter-dropped"] = "fetter-dropped"
    unit: str
    toward: str


class Conversed(Fact):
    event: Literal["conversed"] = "conversed"
    unit: str
    partner: str
    at_limit: bool
    """She can remove no more madness in this phase."""


class Staked(Fact):
    event: Literal["staked"] = "staked"
    unit: str
    parts: list[str]
    memories: int


CampaignEvent = (
    PhaseBegan
    | KarmaStated
    | KarmaWithdrawn
    | KarmaMet
    | FavorChanged
    | RepairsSet
    | Mended
    | Gained
    | FetterDropped
    | Conversed
    | Staked
)
