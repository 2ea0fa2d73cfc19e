"""Standing orders and queued activations, and what a game must supply for them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Generic, Literal

from pydantic import Field

from engine.common.answers import Answer, Declaration
from engine.common.refusal import Refusal
from engine.common.stored import Seat, Stored
from engine.timing.agenda import PromptStep, S
from engine.timing.events import Event
from engine.timing.prompts import DeclareStep

Lasts = Literal["exchange", "activation", "turn", "game"]
ANY = "any"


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
    declaration: Declaration
    careful: bool = False
    """Ask again if I am attacked."""


class SwitchedOff(Stored):
    notice: Literal["off"] = "off"
    order: Order


class Unqueued(Stored):
    notice: Literal["unqueued"] = "unqueued"
    dropped: list[Queued]
    cause: Literal["attacked", "refused"]
    rule: str | None = None
    """The rule that refused the first of them."""


class QuotedNotice(Stored):
    """A sentence that format 0001 or 0002 stored."""

    notice: Literal["quoted"] = "quoted"
    words: str


Notice = Annotated[SwitchedOff | Unqueued | QuotedNotice, Field(discriminator="notice")]


class Practice(Stored):
    """Marks the seat that the practice opponent plays."""

    own_force: bool = False
    """It picked its units, so it picks again if the party or the scenario changes."""
    hinted: list[str] = []


class Orders(Stored):
    """One seat's. They are private, and never enter the log."""

    standing: list[Order] = []
    queue: list[Queued] = []
    notices: list[Notice] = []
    """The latest orders that switched themselves off, and why."""
    offered: bool = False
    """The ready-made sets have been offered."""
    practice: Practice | None = None

    @property
    def in_force(self) -> bool:
        return bool(self.standing or self.queue or self.practice)

    def lasting(self) -> "Orders":
        """Those that hold in the next battle of a campaign."""
        kept = [order for order in self.standing if order.lasts == "game"]
        return Orders(standing=kept, offered=self.offered, practice=self.practice)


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


class OrderPolicy(Generic[S]):
    """A game's side of standing orders. By default a player can only order a pass."""

    occasions: Mapping[str, str] = {}
    """What can set an order off, with words to follow "when"."""
    judgement_orders: Mapping[str, JudgementOrder[S]] = {}
    sets: Mapping[str, Sequence[Order]] = {}
    """Ready-made sets of orders."""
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
        raise Refusal("In this game an order lasts until your next activation, or for the game.")

    def attacked(self, state: S, told: Sequence[Event]) -> set[Seat]:
        return set()

    def rehearse(self, state: S, seat: Seat, queued: Sequence[Declaration]) -> DeclareStep[S]:
        """Turn this copy of the state into the seat's next activation, as far as that can be foreseen."""
        raise Refusal("This game cannot look ahead to your next activation.")

    def is_due(self, state: S, unit: str | None) -> bool:
        """Whether the open activation is this unit's to take."""
        return True
