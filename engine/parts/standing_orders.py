"""Standing orders and queued activations, and what a game must supply for them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Generic, Literal

from pydantic import Field

from engine.common.answers import Answer, Declaration, Pass, Suggestion
from engine.common.language import tr
from engine.common.refusal import Refusal
from engine.common.stored import Seat, Stored
from engine.timing.agenda import PromptStep, S, Step
from engine.timing.events import Event
from engine.timing.prompts import DeclareStep

Lasts = Literal["exchange", "activation", "turn", "game"]
StopCause = Literal["attacked", "refused", "target-fell", "useless", "hurt"]
ANY = "any"
ALWAYS_ASK, WHEN_IT_MATTERS, NEVER_ASK = DIAL = ("always-ask", "when-it-matters", "never-ask")
"""The sets of orders that players are offered, from the least help to the most."""
IF_MISSED = "if-missed"
"""The judgement order that carries out what a player has said about one attack."""


class Order(Stored):
    do: Literal["use", "pass", "habit", "autopilot"]
    name: str = ""
    """The command to use, or the judgement order, whose stored kind is "habit"."""
    unit: str | None = None
    when: str = ANY
    values: list[str] = []
    lasts: Lasts = "game"
    period: int = 0
    """The exchange, turn or prompt in which it was given."""


class Queued(Stored):
    """A plan: a declaration that is played when its unit is next due."""

    declaration: Declaration
    careful: bool = False
    """Ask again if I am attacked."""
    repeat: bool = False
    """It is played each time that the unit is due, until the turn in which it was first played ends."""
    turn: int | None = None
    """That turn, once it is known."""
    strength: int = 0
    """The unit's, when the plan was made."""
    if_missed: str = ""
    """One of the values of `OrderPolicy.if_missed`."""
    involves: list[str] | None = None
    """The units whose state it rests on. None stands for any, as with an attack on a whole area."""
    placement: bool = False
    """It is for the deployment, and never for an activation. With no unit, it accepts the other default places."""
    suspended: bool = False
    """An undo or a correction may have spoilt it, so it waits until its player resumes it."""


class SwitchedOff(Stored):
    notice: Literal["off"] = "off"
    order: Order


class Unqueued(Stored):
    notice: Literal["unqueued"] = "unqueued"
    dropped: list[Queued]
    cause: StopCause
    rule: str | None = None
    """The rule that refused the first of them."""


class Suspended(Stored):
    notice: Literal["suspended"] = "suspended"


class QuotedNotice(Stored):
    """A sentence that format 0001 or 0002 stored."""

    notice: Literal["quoted"] = "quoted"
    words: str


Notice = Annotated[SwitchedOff | Unqueued | Suspended | QuotedNotice, Field(discriminator="notice")]


class Practice(Stored):
    """Marks the seat that the practice opponent plays."""

    own_force: bool = False
    """It picked its units, so it picks again if the party or the scenario changes."""
    hinted: list[str] = []


class Done(Stored):
    """What a seat's orders have answered since its player last moved in person."""

    declared: dict[str, int] = {}
    passes: int = 0
    choices: int = 0

    def count(self, answer: Answer) -> None:
        if isinstance(answer, Declaration):
            self.declared[answer.command] = self.declared.get(answer.command, 0) + 1
        elif isinstance(answer, Pass):
            self.passes += 1
        else:
            self.choices += 1


class Orders(Stored):
    """One seat's. They are private, and never enter the log."""

    standing: list[Order] = []
    queue: list[Queued] = []
    notices: list[Notice] = []
    """The latest orders that switched themselves off, and why."""
    done: Done = Done()
    practice: Practice | None = None

    @property
    def in_force(self) -> bool:
        return bool(self.standing or self.queue or self.practice)

    def suspend(self, unit: str | None = None) -> None:
        """Suspend the plans that a change to this unit could affect or, with no unit, all of them."""
        for plan in self.queue:
            if unit is None or plan.involves is None or unit in plan.involves:
                plan.suspended = True
        if unit is None:  # The attack may have been taken back, and the next must not inherit what was said of it.
            self.standing = [order for order in self.standing if order.name != IF_MISSED]

    def lasting(self) -> "Orders":
        """Those that hold in the next battle of a campaign."""
        kept = [order for order in self.standing if order.lasts == "game"]
        return Orders(standing=kept, practice=self.practice)


@dataclass(frozen=True)
class JudgementOrder(Generic[S]):
    """An order that takes some judgement, such as asking only when a die could be turned."""

    words: str
    answer: Callable[[S, PromptStep[S], Seat, Order], Answer | None]
    topic: str
    """Two of these on one topic, or one and an order to pass on the occasion of that name, contradict each other."""
    ranks: Callable[[S, str], list[str]] | None = None
    """For one that puts something of a unit's in order: what there is to rank."""
    for_one_unit: bool = False
    """It may be given to one unit, as well as to all."""
    listed: bool = False
    """Menus offer it. Any other can still be typed."""
    asks: Callable[[S, PromptStep[S], Seat, Order], bool] | None = None
    """Says when its player wants to be asked, whatever her other orders would answer."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """Words for those of its values that are not names."""


class OrderPolicy(Generic[S]):
    """A game's side of standing orders. By default a player can only order a pass."""

    occasions: Mapping[str, str] = {}
    """What can set an order off, with words to follow "when"."""
    judgement_orders: Mapping[str, JudgementOrder[S]] = {}
    sets: Mapping[str, Sequence[Order]] = {}
    """Ready-made sets of orders. A game that has any has one for each position of the `DIAL`."""
    gives_up: Mapping[str, str] = {}
    """For each set, a sentence on what it does and what that costs its player."""
    one_response = True
    """Whether a window takes only one answer from a seat."""

    def responses(self, state: S, unit: str) -> dict[str, list[str]]:
        """What this unit could ever still respond with, and the occasions for each."""
        return {}

    def arises(self, state: S, step: DeclareStep[S], seat: Seat, when: str, unit: str | None) -> bool:
        return False

    def response(self, state: S, step: DeclareStep[S], seat: Seat, order: Order) -> Declaration | None:
        """The legal declaration that a `use` order amounts to, if there is just one."""
        return None

    def period(self, state: S, lasts: Literal["exchange", "turn"]) -> int:
        """A number that changes when the present or coming exchange, or the turn, ends."""
        raise Refusal(tr("In this game an order lasts until your next activation, or for the game."))

    def attacked(self, state: S, told: Sequence[Event]) -> set[Seat]:
        return set()

    def rehearse(self, state: S, seat: Seat, queued: Sequence[Declaration]) -> DeclareStep[S]:
        """Turn this copy of the state into the seat's next activation, as far as that can be foreseen."""
        raise Refusal(tr("This game cannot look ahead to your next activation."))

    def rehearse_placing(
        self, state: S, agenda: list[Step[S]], seat: Seat, planned: Sequence[Declaration]
    ) -> DeclareStep[S] | None:
        """Turn these copies into all that the seat has still to place, or return None if there is nothing."""
        return None

    def to_place(self, state: S, step: PromptStep[S]) -> list[str]:
        """List what this prompt places, if plans may answer it."""
        return []

    def is_due(self, state: S, unit: str | None) -> bool:
        """Whether the open activation is this unit's to take."""
        return True

    def pinned(self, state: S, step: DeclareStep[S], seat: Seat, declaration: Declaration) -> Declaration:
        """Return the declaration with its unit and target named in full, or raise the refusal that it would meet."""
        return declaration

    def strength(self, state: S, unit: str | None) -> int:
        """Count what a unit has left to lose."""
        return 0

    def may_repeat(self, state: S, step: DeclareStep[S], seat: Seat, declaration: Declaration) -> bool:
        """Say whether doing this again and again makes enough sense to offer it."""
        return False

    def why_stop(self, state: S, step: DeclareStep[S], seat: Seat, declaration: Declaration) -> StopCause | None:
        """Say why a repeated declaration has lost its point, if it has."""
        return None

    def if_missed(self, state: S, step: DeclareStep[S], seat: Seat, declaration: Declaration) -> list[Suggestion]:
        """List what a player can say ahead about this attack missing. The `IF_MISSED` order takes the value."""
        return []
