"""Everything that is saved about one game."""

from typing import Any, Generic, Literal, TypeVar

from pydantic import Field

from engine.common.actions import Request
from engine.common.stored import Seat, Stored
from engine.game.clock_settings import ClockSettings
from engine.parts.standing_orders import Orders
from engine.timing.agenda import PromptKind, PromptStep, S, Step
from engine.timing.dice import Dice
from engine.timing.events import Outcome

T = TypeVar("T", bound=Step[Any])
Status = Literal["lobby", "playing", "over"]


class Ask(Stored):
    """One seat's part in a prompt. It outlives a prompt that changed only because someone else answered."""

    opened: int
    """This is the id of the prompt that first asked the seat. A button from an earlier prompt is stale."""
    at: int
    due: int | None = None
    """After a free undo, the seat keeps this deadline from before its move."""


class Checkpoint(Stored):
    """The game as it was before a seat's last move."""

    position: str
    """A compressed snapshot. The bot keeps it apart, and leaves this empty until an undo may need it."""
    entry: int
    drawn: int
    due: int | None
    retry: bool
    answered: bool = False


class Proposal(Stored):
    id: int
    wish: Request = Field(discriminator="action")
    agreed: list[Seat]


class Prompt(Stored):
    id: int
    kind: PromptKind
    asks: dict[Seat, Ask]


class Game(Stored, Generic[S, T]):
    format: int
    rules_format: int
    ruleset: str
    status: Status = "lobby"
    seats: list[Seat] = []
    opener: Seat = 0
    """Who opened the lobby or, once they have left it, a player who stayed."""
    practice_seat: Seat | None = None
    """The practice opponent plays this seat."""

    # The position: all that the rules know.
    state: S
    agenda: list[T] = []

    # What stands apart from the position, and so never rewinds with it.
    prompt: Prompt | None = None
    prompts: int = 0
    dice: Dice
    clock: ClockSettings = ClockSettings()
    outcome: Outcome | None = None
    played: int = 0
    """Actions so far, which is the number of the latest log entry."""
    paused: bool = False
    bank_used: dict[Seat, int] = {}
    lapses: dict[Seat, int] = {}
    """Activations missed in a row."""
    handed_over: list[Seat] = []
    """Seats that have had a fresh clock for a substitute, and have not moved since."""
    proposal: Proposal | None = None
    next_proposals: list[Proposal] = []
    """A deed waits its turn behind another request, so that neither is lost."""
    checkpoints: dict[Seat, Checkpoint] = {}
    retrying: list[Seat] = []
    orders: dict[Seat, Orders] = {}
    answering: int = 0
    """This is 0, except between the slices of a run of automatic answers, when it is the answers so far plus 1."""

    def bank(self, seat: Seat) -> int:
        return max(0, self.clock.bank * (self.clock.window or 0) - self.bank_used.get(seat, 0))

    @property
    def asking(self) -> PromptStep[S] | None:
        """The step behind the open prompt."""
        step = self.agenda[-1] if self.prompt else None
        return step if isinstance(step, PromptStep) else None

    @property
    def waiting(self) -> list[Seat]:
        return sorted(self.prompt.asks) if self.prompt else []


AnyGame = Game[Any, Any]
