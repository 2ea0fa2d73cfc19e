"""What happens in a battle."""

from typing import Literal

from engine.common.stored import Seat
from engine.timing.agenda import Play
from engine.timing.events import Event
from rules.nechronica.model.battle import Battle
from rules.nechronica.model.facts import Aim, Bonus, Harm, Obstacle, Prospect
from rules.nechronica.model.terms import AreaName, CheckKind, LocationName, TimingName


class Fact(Event):
    depth: int = 0
    """How many attacks and checks it happened inside."""


def tell(play: Play[Battle], fact: Fact) -> None:
    fact.depth = len(play.state.attacks) + len({check.kind for check in play.state.checks} - {"attack"})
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
    aim: Aim = Aim()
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
    aim: Aim
    how: Literal["action", "rapid", "auto", "chain", "follow-up", "delayed"]
    ahead_of: int = 0
    """Pending maneuvers that were declared before it."""


class Failed(Fact):
    event: Literal["failed"] = "failed"
    name: str
    obstacle: Obstacle


class Rolled(Fact):
    """The check as it stands, when it is rolled and after each change."""

    event: Literal["rolled"] = "rolled"
    unit: str
    kind: CheckKind
    dice: list[int]
    bonuses: list[Bonus]
    prospect: Prospect
    first: bool


class CheckClosed(Fact):
    """Check timing is over, so this is what the check comes to."""

    event: Literal["check-closed"] = "check-closed"
    unit: str
    kind: CheckKind
    prospect: Prospect


class Threatened(Fact):
    """The damage as it stands, when the attack hits and after each change."""

    event: Literal["threatened"] = "threatened"
    harm: tuple[Harm, ...]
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


class WentMad(Fact):
    event: Literal["went-mad"] = "went-mad"
    unit: str
    toward: str
    type: str


class FetterRolled(Fact):
    event: Literal["fetter-rolled"] = "fetter-rolled"
    unit: str
    toward: str
    type: str
    new: bool


class Arrived(Fact):
    event: Literal["arrived"] = "arrived"
    unit: str
    area: AreaName
    strength: int
    noun: Literal["part", "member"]
    ap: int


Change = Literal[
    "asks", "barred", "boon-for-battle", "boon-for-round", "broken-hearted", "cancelled", "discount", "escapes",
    "hindered", "ignores-dismember", "ignores-hinder", "ignores-move", "ignores-stagger", "inspired", "manual",
    "misfire", "no-room", "pays", "refreshed", "refuses", "repaired", "spared-effects", "spine", "stopped", "strays",
    "too-few", "transforms", "tuned", "unharmed", "withdraws", "boon-ends", "delayed", "interrupted", "partner",
    "takes-over", "true-type", "wards", "dying-blow", "works-destroyed", "works-this-count", "works-broken",
]  # fmt: skip


class Affected(Fact):
    """Something that needs no more than a name or a number to tell."""

    event: Literal["affected"] = "affected"
    unit: str
    change: Change
    name: str = ""
    """The other unit, maneuver, area or fetter that it is about."""
    amount: int = 0
    parts: list[str] = []
    """Empty for a hidden pawn, where `amount` counts them."""


Ruling = Literal[
    "secret", "ap", "members", "base_ap", "threat", "memories", "hidden", "not-hidden", "broken-hearted",
    "not-broken-hearted", "broken", "repaired", "spent", "refreshed", "area", "madness", "fetter", "action-check",
    "staked-check", "madness-check", "result", "damage", "reinforcements", "enter", "remove", "merge", "clock", "end",
]  # fmt: skip


class Corrected(Fact):
    """What the Necromancer changed with /ref. Each kind of ruling fills in the fields that it needs."""

    event: Literal["corrected"] = "corrected"
    rule: str | None = "nc.ruling.correction"
    what: Ruling
    unit: str = ""
    units: list[str] = []
    name: str = ""
    type: str = ""
    parts: list[str] = []
    count: int = 0
    before: int = 0
    after: int = 0


class Quoted(Fact):
    """A line that an earlier release logged as words. No rule emits it."""

    event: Literal["quoted"] = "quoted"
    words: str


class VictoryStated(Fact):
    event: Literal["victory-stated"] = "victory-stated"
    condition: str
    """In the Necromancer's words. It is empty if every pawn must be destroyed."""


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
    | CheckClosed
    | Threatened
    | Broke
    | Moved
    | ApLost
    | MadnessChanged
    | Affected
    | Arrived
    | WentMad
    | FetterRolled
    | Quoted
    | Corrected
    | VictoryStated
    | RepairsEarned
)
