"""What happens in a battle."""

from typing import Literal, NamedTuple

from engine.common.stored import Seat
from engine.timing.events import Event
from rules.voidsiege.model.geometry import Limit, Point
from rules.voidsiege.model.obstacles import Obstacle

Why = Literal[
    "alone",
    "original-first",
    "movement-first",
    "exception",
    "continues",
    "after",
    "moves-first",
    "snap-first",
    "together",
]
NoResponseCause = Literal["no-trigger", "no-points", "no-unit"]
Task = Literal[
    "move", "defend", "ditch", "carry-out", "apply", "melee", "shoot", "lock", "damage-together", "remove-target"
]
Deed = Literal[
    "holds", "works", "threatened", "reaches-wall", "mans-wall", "leaves-wall", "steals", "stands", "raids", "caps"
]


class Resolve(NamedTuple):
    """A unit's Resolve against one attack, piece by piece."""

    base: int
    toxic: int
    guard: int
    cover: int


class RolledOff(Event):
    event: Literal["rolled-off"] = "rolled-off"
    dice: list[int]


class TurnBegan(Event):
    event: Literal["turn-began"] = "turn-began"
    turn: int
    points: int


class CommandDeclared(Event):
    event: Literal["command-declared"] = "command-declared"
    seat: Seat
    command: str
    unit: str | None
    target: str | None
    distance: float | None = None
    to: Point | None
    say: str | None
    response: bool
    stopped_by: str | None = None
    limit: Limit | None = None
    objective: str | None = None
    remark: str | None = None
    named_weapon: str | None = None
    tags: list[str] = []
    waived: bool = False


class TokenAssigned(Event):
    event: Literal["token-assigned"] = "token-assigned"
    unit: str


class Passed(Event):
    event: Literal["passed"] = "passed"
    seat: Seat


class NoResponse(Event):
    """The window closed at once."""

    event: Literal["no-response"] = "no-response"
    seat: Seat
    cause: NoResponseCause
    command: str


class ExchangeBegan(Event):
    event: Literal["exchange-began"] = "exchange-began"
    turn: int
    number: int
    commands: list[str]


class Initiative(Event):
    event: Literal["initiative"] = "initiative"
    unit: str


class Resolving(Event):
    """The trace turns to another command."""

    event: Literal["resolving"] = "resolving"
    number: int
    unit: str
    command: str
    target: str | None
    why: Why


class Moved(Event):
    event: Literal["moved"] = "moved"
    unit: str
    start: Point
    end: Point
    stopped_by: str | None = None
    limit: Limit | None = None


class Retargeted(Event):
    event: Literal["retargeted"] = "retargeted"
    unit: str
    target: str


class Failed(Event):
    event: Literal["failed"] = "failed"
    part: Literal["command", "attack"]
    obstacle: Obstacle


class Guarded(Event):
    event: Literal["guarded"] = "guarded"
    unit: str
    before: int
    after: int
    cover: int


class Rallied(Event):
    event: Literal["rallied"] = "rallied"
    unit: str
    needs: int
    dice: list[int]
    returned: int
    healed: int


class StruckBack(Event):
    event: Literal["struck-back"] = "struck-back"
    unit: str


class Locked(Event):
    event: Literal["locked"] = "locked"
    weapon: str
    needs: int
    dice: list[int]
    locks: int
    criticals: int


class DamageRolled(Event):
    event: Literal["damage-rolled"] = "damage-rolled"
    needs: int
    dice: list[int]
    damage: int
    resolve: Resolve | None = None


class Grievous(Event):
    event: Literal["grievous"] = "grievous"
    force: int
    resolve: int
    damage: int


class Damaged(Event):
    event: Literal["damaged"] = "damaged"
    unit: str
    amount: int
    lost: int
    models: int
    carried: int
    critical: bool
    hp_left: int | None = None
    """Of the wounded model, if there is one."""


class Restricted(Event):
    event: Literal["restricted"] = "restricted"
    unit: str
    restrictions: list[str]


class ExchangeEnded(Event):
    event: Literal["exchange-ended"] = "exchange-ended"
    points: list[int]


class ShieldTested(Event):
    event: Literal["shield-tested"] = "shield-tested"
    force: int
    dice: list[int]
    before: int
    after: int
    breaches: int


class Instructed(Event):
    """Something for the players to do on their own table."""

    event: Literal["instructed"] = "instructed"
    task: Task
    unit: str
    command: str
    target: str | None = None


class Unable(Event):
    event: Literal["unable"] = "unable"
    seat: Seat


class ScenarioBegan(Event):
    event: Literal["scenario-began"] = "scenario-began"
    name: str
    first: Seat
    written: list[str]


class Placed(Event):
    event: Literal["placed"] = "placed"
    seat: Seat
    places: dict[str, Point]


class Scored(Event):
    event: Literal["scored"] = "scored"
    seat: Seat
    points: int
    total: int
    deed: Deed
    objective: str | None


class Quoted(Event):
    """A line that an earlier release logged as words. No rule emits it."""

    event: Literal["quoted"] = "quoted"
    words: str


BattleEvent = (
    RolledOff
    | TurnBegan
    | CommandDeclared
    | TokenAssigned
    | Passed
    | NoResponse
    | ExchangeBegan
    | Initiative
    | Resolving
    | Moved
    | Retargeted
    | Failed
    | Guarded
    | Rallied
    | StruckBack
    | Locked
    | DamageRolled
    | Grievous
    | Damaged
    | Restricted
    | ExchangeEnded
    | ShieldTested
    | Instructed
    | Unable
    | ScenarioBegan
    | Placed
    | Scored
    | Quoted
)
