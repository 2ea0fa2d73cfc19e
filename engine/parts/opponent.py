"""A game's judgement of what to do. It serves the practice opponent, Suggest, and units that run themselves."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Generic, NamedTuple

from engine.common.answers import Answer
from engine.common.language import tr
from engine.common.stored import Seat
from engine.timing.agenda import PromptStep, S
from engine.timing.events import Event


class Advice(NamedTuple):
    answer: Answer
    why: str = ""


class Hint(NamedTuple):
    """Something to tell a newcomer once."""

    topic: str
    """Saved with the game, so that it is not told again."""
    text: str
    urgent: bool = False
    """It bears on the open question, so it is not put off because there are other hints to read."""


class Opponent(Generic[S]):
    """It is given the position and the open step, and so can see neither the seed nor anybody's orders."""

    plays = False
    runs_single_units = False
    first_game: Mapping[str, str] = {}
    """The settings that a practice game starts with."""
    hints: Mapping[str, str] = {}
    """For a rule, what to tell a newcomer the first time that it comes up."""

    def teach(self, state: S, events: Sequence[Event], asked: Mapping[Seat, PromptStep[S]]) -> Iterator[Hint]:
        """Yield the hints that matter after these events. `asked` holds the question that each person now faces."""
        for event in events:
            if event.rule and event.rule in self.hints:
                yield Hint(event.rule, tr(self.hints[event.rule]))

    def advise(self, state: S, step: PromptStep[S], seat: Seat, units: Collection[str] | None = None) -> Advice | None:
        """Its best answer. Given `units`, None unless the matter is theirs."""
        return None

    def play(self, state: S, step: PromptStep[S], seat: Seat) -> Answer | None:
        """What the practice opponent answers, at the game's level."""
        advice = self.advise(state, step, seat)
        return advice.answer if advice else None

    def obstacle(self, state: S) -> str | None:
        """Why it cannot play under these settings."""
        return None if self.plays else tr("I cannot play this game.")

    def may_suggest(self, state: S) -> bool:
        """Whether Suggest may be used."""
        return self.obstacle(state) is None
