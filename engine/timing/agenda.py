"""Work still to do is a stack of small steps, saved with the game.

A step changes the state and may push further steps. A `PromptStep` blocks while it awaits someone. So
windows nest to any depth and a restart is just a load.
"""

from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Generic, Literal, TypeVar

from engine.common.answers import Answer, Pass
from engine.common.language import tr
from engine.common.refusal import Refusal
from engine.common.stored import Seat, Stored
from engine.timing.dice import Dice, Roll, Roller
from engine.timing.events import Event, Outcome

S = TypeVar("S", bound=Stored)
PromptKind = Literal["action", "response", "rapid", "check", "damage", "choice"]

MAX_STEPS = 10_000
"""One action may run this many steps. No legal play comes near it, but a home-made rule that loops does."""


class Play(Generic[S]):
    """What a step may do while one action is being applied."""

    def __init__(self, state: S, agenda: list["Step[S]"], dice: Dice, scripted_dice: Roller | None = None) -> None:
        self.state = state
        self.seats: list[Seat] = []
        self.asked: list[Seat] = []
        """Who was awaited when the action came."""
        self.agenda = agenda
        self.events: list[Event] = []
        self.rolls: list[Roll] = []
        self.outcome: Outcome | None = None
        self.outcome_rule: str | None = None
        self.resumed: dict[Seat, int] = {}
        """After a free undo, the next prompt keeps these deadlines."""
        self._dice = dice
        self._scripted_dice = scripted_dice

    def push(self, *steps: "Step[S]") -> None:
        """Run these next, in the order given."""
        self.agenda.extend(reversed(steps))

    def queue(self, *steps: "Step[S]") -> None:
        """Run these once all else on the agenda is done."""
        self.agenda[:0] = reversed(steps)

    @contextmanager
    def aside(self, agenda: list[Any]) -> Iterator[None]:
        """Push to and run another agenda for a while."""
        main, self.agenda = self.agenda, agenda
        try:
            yield
        finally:
            self.agenda = main

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def roll(self, sides: int) -> int:
        self.rolls.append(self._dice.roll(sides, self._scripted_dice))
        return self.rolls[-1].face

    def finish(self, outcome: Outcome, rule: str | None = None) -> None:
        self.outcome, self.outcome_rule = outcome, rule

    def run(self) -> list[Seat]:
        """Run steps until one awaits somebody or the game is over. Returns who is awaited."""
        for _ in range(MAX_STEPS):
            if self.outcome:
                self.agenda.clear()
                return []
            if not self.agenda:  # A check made in a lobby is over.
                return []
            step = self.agenda[-1]
            if isinstance(step, PromptStep) and (seats := step.awaited(self.state)):
                return seats
            self.agenda.pop().run(self)
        raise Refusal(tr("That would set off an endless chain of effects, so it was not played."))


class Step(Stored, Generic[S]):
    @abstractmethod
    def run(self, play: Play[S]) -> None:
        """Do the work. The step has already left the agenda."""


class PromptStep(Step[S]):
    """A step that needs people. Its `run` is what happens once nobody is awaited.

    Questions and options are worked out from the state whenever they are needed and never saved, so a
    corrected rule applies to prompts that are already open.
    """

    @property
    @abstractmethod
    def kind(self) -> PromptKind: ...

    @abstractmethod
    def awaited(self, state: S) -> list[Seat]: ...

    def facing(self, state: S, seat: Seat) -> "PromptStep[S]":
        """The step that one awaited seat answers, where several are asked at once."""
        return self

    def seen_from(self, state: S, seat: Seat) -> S:
        """Return the state with this seat's question in hand, where several are open at once."""
        return state

    def disturbs(self, answer: Answer) -> bool:
        """Say whether this answer changes things for the other awaited seats, so that their clocks start again."""
        return not isinstance(answer, Pass) and self.kind != "action"

    def changes_nothing(self, answer: Answer) -> bool:
        """Say whether this answer is sure to leave exactly the other awaited seats still awaited."""
        return False

    @property
    def offered_order(self) -> str | None:
        """A standing order that would answer this prompt and those like it, to offer beside it."""
        return None

    def situation(self, state: S) -> list[str]:
        """Lines to show above the question, such as a die or a stack."""
        return []

    def outlook(self, state: S, waiting: list[Seat]) -> list[str]:
        """A few lines to follow the situation, on what each answer would come to. They may be slow to find."""
        return []

    @abstractmethod
    def question(self, state: S) -> str:
        """What the awaited players are asked, to follow their names."""

    @abstractmethod
    def default(self, state: S, seat: Seat) -> Answer | None:
        """Return the answer that is given when the seat's time runs out, or None to wait for ever."""

    @abstractmethod
    def silence(self, state: S) -> str:
        """Describe the default answer, in words that follow "Silence" in a sentence."""

    @abstractmethod
    def answer(self, play: Play[S], seat: Seat, answer: Answer) -> None:
        """Take an answer or refuse it. The step has left the agenda, and pushes itself to ask again."""
