"""Several Dolls' effects that do not depend on each other, so that all their players are asked at once."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from engine.common.answers import Answer
from engine.common.stored import Seat
from engine.timing.agenda import Play
from engine.timing.prompts import ChoiceStep, SimultaneousChoices
from rules.nechronica.model.battle import Battle

if TYPE_CHECKING:
    from rules.nechronica.timing.steps import BattleStep


class SideBySide(SimultaneousChoices[Battle]):
    """Each lane is a small agenda, which runs until it comes to a choice."""

    step: Literal["side-by-side"] = "side-by-side"
    lanes: list[list[Annotated["BattleStep", Field(discriminator="step")]]]

    def remaining(self) -> list[Any]:
        return [lane[-1] for lane in self.lanes]

    def awaited(self, state: Battle) -> list[Seat]:
        return super().awaited(state) if all(isinstance(step, ChoiceStep) for step in self.remaining()) else []

    def run(self, play: Play[Battle]) -> None:
        for number, lane in enumerate(self.lanes):
            with play.aside(lane):
                play.run()
            if not lane or not isinstance(lane[-1], ChoiceStep):
                # A window concerns everyone, so the other lanes wait for this one to finish.
                play.push(*reversed(self.lanes.pop(number)), self)
                return
        if self.lanes:
            play.push(self)

    def answer(self, play: Play[Battle], seat: Seat, answer: Answer) -> None:
        step = self.facing(play.state, seat)
        lane = next(lane for lane in self.lanes if lane[-1] is step)
        lane.pop()
        with play.aside(lane):
            step.answer(play, seat, answer)
        self.lanes = [lane for lane in self.lanes if lane]
        play.push(self)
