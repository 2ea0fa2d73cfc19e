"""Everything that is saved about one game."""

from typing import Any, Generic, Literal, TypeVar

from engine.agenda import PromptKind, PromptStep, S, Step
from engine.clocks import ClockSettings
from engine.dice import Dice
from engine.events import Outcome
from engine.stored import Seat, Stored

T = TypeVar("T", bound=Step[Any])
Status = Literal["lobby", "playing", "over"]


class Ask(Stored):
    """One seat's part in a prompt. It outlives a prompt that changed only because someone else answered."""

    opened: int
    """The prompt that first asked. A button from an earlier one is stale."""
    at: int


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

    # The position: all that the rules know.
    state: S
    agenda: list[T] = []

    # What stands apart from the position, and so never rewinds with it.
    prompt: Prompt | None = None
    prompts: int = 0
    dice: Dice
    clock: ClockSettings = ClockSettings()
    outcome: Outcome | None = None

    @property
    def asking(self) -> PromptStep[S] | None:
        """The step behind the open prompt."""
        step = self.agenda[-1] if self.prompt else None
        return step if isinstance(step, PromptStep) else None

    @property
    def waiting(self) -> list[Seat]:
        return sorted(self.prompt.asks) if self.prompt else []


AnyGame = Game[Any, Any]
