"""Tug of War, an invented game: pull the rope three steps your way. The opponent may answer a pull by bracing."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from engine.common.answers import Suggestion
from engine.common.markup import player
from engine.common.refusal import Refusal
from engine.common.stored import Seat, Stored
from engine.game.ruleset import Ruleset
from engine.game.state import Game
from engine.parts.views import Views
from engine.timing.agenda import Play
from engine.timing.events import CommonEvent, Event, Outcome
from engine.timing.prompts import ChoiceStep

GOAL = 3


class Rope(Stored):
    lead: list[int] = [0, 0]
    braces: list[int] = [2, 2]


class Pulled(Event):
    event: Literal["pulled"] = "pulled"
    seat: Seat
    die: int
    steps: int
    braced: bool


class Pull(ChoiceStep[Rope]):
    step: Literal["pull"] = "pull"
    seat: Seat

    def chooser(self, state: Rope) -> Seat:
        return self.seat

    def question(self, state: Rope) -> str:
        return "how do you pull?"

    def choices(self, state: Rope) -> list[Suggestion]:
        return [Suggestion("steady", "1 step on 2 or more"), Suggestion("heave", "2 steps on 4 or more")]

    def chosen(self, play: Play[Rope], picked: list[str]) -> None:
        opponent = 1 - self.seat
        play.push(Brace(seat=opponent, heave=picked == ["heave"]), Pull(seat=opponent))


class Brace(ChoiceStep[Rope]):
    """The response window. With no brace left there is only one choice, so nobody is asked."""

    step: Literal["brace"] = "brace"
    seat: Seat
    heave: bool

    def chooser(self, state: Rope) -> Seat:
        return self.seat

    def question(self, state: Rope) -> str:
        return "do you brace, to take 2 off the die?"

    def choices(self, state: Rope) -> list[Suggestion]:
        return [Suggestion("no"), Suggestion("yes")] if state.braces[self.seat] else [Suggestion("no")]

    def chosen(self, play: Play[Rope], picked: list[str]) -> None:
        rope, puller, braced = play.state, 1 - self.seat, picked == ["yes"]
        needs, steps = (4, 2) if self.heave else (2, 1)
        if braced:
            rope.braces[self.seat] -= 1
            needs += 2
        die = play.roll(6)
        steps = steps if die >= needs else 0
        rope.lead[puller] += steps
        rope.lead[self.seat] -= steps
        play.emit(Pulled(seat=puller, die=die, steps=steps, braced=braced))
        if rope.lead[puller] >= GOAL:
            play.finish(Outcome(winners=[puller], cause="over-the-line"))


class RopeViews(Views[Rope]):
    def narrate(self, events: Sequence[Event]) -> list[str]:
        pulls = [event for event in events if isinstance(event, Pulled)]
        return [f"{player(pull.seat)} rolls {pull.die}, and gains {pull.steps}." for pull in pulls]

    def ending(self, outcome: Outcome) -> str:
        return "the rope is over the line"

    def board(self, state: Rope) -> str:
        return f"{player(0)} {state.lead[0]:+}, {player(1)} {state.lead[1]:+}"


class TugOfWar(Ruleset[Rope]):
    name = "tug-of-war"
    title = "Tug of War"
    max_seats = 2
    game_type = Game[Rope, Annotated[Pull | Brace, Field(discriminator="step")]]
    events = TypeAdapter(Annotated[Pulled | CommonEvent, Field(discriminator="event")])
    views = RopeViews()

    def new_state(self) -> Rope:
        return Rope()

    def begin(self, play: Play[Rope], seats: Sequence[Seat], first: Seat | None) -> None:
        if len(seats) < 2:
            raise Refusal("A rope has two ends. Someone else must press Join first.")
        play.push(Pull(seat=first or 0))
