"""What happens in a battle."""

from typing import Annotated, Literal

from pydantic import Field

from engine.common.stored import Seat
from engine.timing.agenda import Play
from engine.timing.events import CommonEvent, Event
from rules.nechronica.mechanics.modifiers import Bonus
from rules.nechronica.model.battle import Battle
from rules.nechronica.model.terms import AreaName, CheckKind, LocationName, TimingName


class Fact(Event):
    depth: int = 0
    """How many attacks and checks it happened inside."""


def tell(play: Play[Battle], fact: Fact) -> None:
    fact.depth = len(play.state.attacks) + sum(check.kind != "attack" for check in play.state.checks)
    play.emit(fact)


class RoundBegan(Fact):
    event: Literal["round-began"] = "round-began"
    round: int
    ap: dict[str, int]


class RoundEnded(Fact):
    event: Literal["round-ended"] = "round-ended"
    round: int


class CountBegan(Fact):
    event: Literal["count-began"] = "count-began"
    count: int


class Declared(Fact):
    event: Literal["declared"] = "declared"
    unit: str
    name: str
    timing: TimingName
    aimed: str = ""
    victims: list[str] = []
    option: str | None = None
    cost: int = 0
    ap: int
    say: str | None = None


class Waited(Fact):
    event: Literal["waited"] = "waited"
    unit: str
    ap: int
    say: str | None = None


class Passed(Fact):
    event: Literal["passed"] = "passed"
    seat: Seat


class Resolving(Fact):
    event: Literal["resolving"] = "resolving"
    unit: str
    name: str
    aimed: str
    how: Literal["action", "rapid", "auto", "chain", "follow-up"]
    ahead_of: int = 0
    """Pending maneuvers that were declared before it."""


class Failed(Fact):
    event: Literal["failed"] = "failed"
    name: str
    reason: str


class Rolled(Fact):
    """The check as it stands, when it is rolled and after each change."""

    event: Literal["rolled"] = "rolled"
    unit: str
    kind: CheckKind
    dice: list[int]
    bonuses: list[Bonus]
    prospect: str
    first: bool


class Threatened(Fact):
    """The damage as it stands, when the attack hits and after each change."""

    event: Literal["threatened"] = "threatened"
    harm: list[str]
    first: bool


class Broke(Fact):
    event: Literal["broke"] = "broke"
    unit: str
    count: int
    parts: list[str]
    """Empty for a Legion or a hidden pawn."""
    location: LocationName | None = None
    noun: Literal["part", "member"] = "part"
    left: int


class Moved(Fact):
    event: Literal["moved"] = "moved"
    unit: str
    start: AreaName
    end: AreaName


class ApLost(Fact):
    event: Literal["ap-lost"] = "ap-lost"
    unit: str
    cause: str
    ap: int


class MadnessChanged(Fact):
    event: Literal["madness-changed"] = "madness-changed"
    unit: str
    toward: str
    before: int
    after: int


Change = Literal[
    "arrives",
    "asks",
    "barred",
    "boon",
    "broken-hearted",
    "cancelled",
    "discount",
    "escapes",
    "fetter",
    "hindered",
    "ignores",
    "inspired",
    "manual",
    "misfire",
    "no-room",
    "pays",
    "refreshed",
    "refuses",
    "repaired",
    "spine",
    "stopped",
    "too-few",
    "transforms",
    "tuned",
    "unharmed",
    "went-mad",
    "withdraws",
]


class Affected(Fact):
    """Something that needs no more than a name and a detail."""

    event: Literal["affected"] = "affected"
    unit: str
    change: Change
    detail: str = ""


class Corrected(Fact):
    event: Literal["corrected"] = "corrected"
    words: str


class VictoryStated(Fact):
    event: Literal["victory-stated"] = "victory-stated"
    condition: str


class RepairsEarned(Fact):
    event: Literal["repairs-earned"] = "repairs-earned"
    threat: int
    basic: int
    reinforcements: int


BattleEvent = (
    RoundBegan
    | RoundEnded
    | CountBegan
    | Declared
    | Waited
    | Passed
    | Resolving
    | Failed
    | Rolled
    | Threatened
    | Broke
    | Moved
    | ApLost
    | MadnessChanged
    | Affected
    | Corrected
    | VictoryStated
    | RepairsEarned
)
AnyEvent = Annotated[BattleEvent | CommonEvent, Field(discriminator="event")]
